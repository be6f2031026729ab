package dev.polyhedra.codegen.lower.loops;

import static dev.polyhedra.frontend.ir.Build.assign;
import static dev.polyhedra.frontend.ir.Build.atMost;
import static dev.polyhedra.frontend.ir.Build.declare;
import static dev.polyhedra.frontend.ir.Build.store;
import static dev.polyhedra.frontend.ir.Build.when;
import static dev.polyhedra.frontend.ir.Build.zero;

import dev.polyhedra.codegen.lower.loops.References.Reference;
import dev.polyhedra.codegen.lower.loops.References.Use;
import dev.polyhedra.codegen.lower.storage.Values;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Scalar replacement in an innermost loop, where a C compiler cannot do it: in an array that the
 * loop writes and also reaches by other subscripts. In {@code x[i] -= l[i][j] * x[j]} only the
 * statement's domain says that {@code x[i]} may stay in a register.
 */
final class HeldElements {
  private final LoopLowering lowering;

  /** What stays in a variable for the whole loop, and what for one iteration. */
  private final List<Reference> acrossLoop = new ArrayList<>();

  private final List<Reference> inIteration = new ArrayList<>();
  private final Map<List<Object>, Variable> variables = new HashMap<>();
  private final IdentityHashMap<LoopNode.Instance, Map<Variable, Expr>> addresses =
      new IdentityHashMap<>();

  HeldElements(LoopLowering lowering) {
    this.lowering = lowering;
  }

  /** Chooses the elements for a loop that holds neither loops nor conditions. */
  void choose(Scop scop, Values values, LoopNode.For loop) {
    if (scop.isIrregular() || !References.areLinear(loop.body())) {
      return;
    }
    References references = new References(scop, values, loop.body());
    for (Reference reference : references.all()) {
      boolean stays = !reference.involves(Set.of(loop.counter()));
      boolean isWritten = reference.isWritten();
      boolean gains = stays || (isWritten && reference.writes() > 1);
      boolean mayAlias =
          isWritten ? references.hasOthers(reference) : references.isWrittenBeside(reference);
      if (gains && mayAlias && references.isSteady(reference) && isPlain(reference)) {
        (stays ? acrossLoop : inIteration).add(reference);
        hold(reference);
      }
    }
  }

  private static boolean isPlain(Reference reference) {
    ScopArray array = reference.array();
    if (array.kind() == ScopArray.Kind.TEMPORARY
        || !array.element().isArithmetic()
        || !reference.isSure()) {
      return false;
    }
    for (Use use : reference.uses) {
      if (!use.statement().domain().isSubset(use.access().relation().domain())) {
        return false;
      }
    }
    return true;
  }

  private void hold(Reference reference) {
    ScopArray array = reference.array();
    Variable variable = Variable.local(array.variable().name() + "_held", array.element());
    variables.put(reference.key, variable);
    for (Use use : reference.uses) {
      addresses.putIfAbsent(use.instance(), new HashMap<>());
      addresses(use.instance()).put(use.access().address(), new Expr.AddressOf(variable));
    }
  }

  /** Returns what stands for the addresses of an instance's held elements. */
  Map<Variable, Expr> addresses(LoopNode.Instance instance) {
    return addresses.getOrDefault(instance, Map.of());
  }

  /** Returns the body of the loop between the loads and stores of one iteration. */
  List<Stmt> iteration(List<Stmt> body) {
    return between(inIteration, body);
  }

  /** Returns the loop between its loads and stores, which are made only if it runs. */
  Stmt around(Stmt loop, Expr lower, Expr upper) {
    if (acrossLoop.isEmpty()) {
      return loop;
    }
    Expr runs = atMost(lower, upper);
    return when(runs, between(acrossLoop, List.of(loop)));
  }

  private List<Stmt> between(List<Reference> held, List<Stmt> inner) {
    List<Stmt> code = new ArrayList<>();
    List<Stmt> stores = new ArrayList<>();
    for (Reference reference : held) {
      Use use = reference.uses.get(0);
      Expr address = lowering.address(use.statement(), use.access(), use.point());
      Variable variable = Objects.requireNonNull(variables.get(reference.key));
      code.add(declare(variable));
      Expr first =
          reference.isOverwritten()
              ? zero(variable.type())
              : new Expr.Load(variable.type(), address);
      code.add(assign(variable, first));
      if (reference.isWritten()) {
        stores.add(store(address, new Expr.Read(variable)));
      }
    }
    code.addAll(inner);
    code.addAll(stores);
    return code;
  }
}
