package dev.polyhedra.codegen.lower.packing;

import static dev.polyhedra.frontend.ir.Build.element;
import static dev.polyhedra.frontend.ir.Build.plus;
import static dev.polyhedra.frontend.ir.Build.times;

import dev.polyhedra.codegen.lower.storage.Storage;
import dev.polyhedra.codegen.plan.microkernel.Operands.Operand;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The one allocation of a block, with an array for each packed operand on a line of its own. */
final class PackedOperands {
  /** The most that one thread packs at a time. A larger block runs as plain loops. */
  static final long MOST_BYTES = 16 << 20;

  /** The array of an operand: so many elements {@code across} for each step and each spare one. */
  private record Share(Operand operand, Affine across, long spareSteps) {}

  private final CodeWriter code;
  private final List<Share> shares = new ArrayList<>();
  private final Map<Variable, Expr> arrays = new HashMap<>();

  PackedOperands(CodeWriter code) {
    this.code = code;
  }

  void reserve(Operand operand, Affine across, long spareSteps) {
    shares.add(new Share(operand, across, spareSteps));
  }

  /** Returns the bytes for so many steps. They are counted in the type of that number. */
  Expr bytes(Expr depth) {
    Affine ofStep = Affine.ZERO;
    Affine rest = Affine.constant(Storage.LINE * shares.size());
    for (Share share : shares) {
      Affine bytes = share.across().times(share.operand().variable().type().bytes());
      ofStep = ofStep.plus(bytes);
      rest = rest.plus(bytes.times(share.spareSteps()));
    }
    Type type = depth.type();
    return plus(
        times(depth, Expr.convert(type, code.value(ofStep))), Expr.convert(type, code.value(rest)));
  }

  /** Divides memory for so many steps among the operands. */
  void place(Variable memory, Affine depth) {
    Expr next = new Expr.Read(memory);
    for (Share share : shares) {
      Variable operand = share.operand().variable();
      Expr start = Storage.atLine(code.variable("next", next));
      Variable array = code.variable(operand.name() + "_packed", start);
      arrays.put(operand, new Expr.Read(array));
      next =
          address(
              share.operand(),
              times(code.value(depth.plus(share.spareSteps())), code.value(share.across())));
    }
  }

  /** Returns the address of an element of an operand's array. */
  Expr address(Operand operand, Expr index) {
    Expr array = Objects.requireNonNull(arrays.get(operand.variable()));
    return element(array, index, operand.variable().type().bytes());
  }

  Expr load(Operand operand, Expr index) {
    return new Expr.Load(operand.variable().type(), address(operand, index));
  }
}
