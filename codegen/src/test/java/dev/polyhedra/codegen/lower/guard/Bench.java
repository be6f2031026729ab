package dev.polyhedra.codegen.lower.guard;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.interpreter.Interpreter;
import dev.polyhedra.frontend.interpreter.Memory;
import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Layout;
import dev.polyhedra.frontend.scop.Parameter;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A guard over the parameters {@code n} and {@code m} and two addresses, which the interpreter
 * runs.
 */
final class Bench {
  static final Affine N = Affine.parameter("n");
  static final Affine M = Affine.parameter("m");

  final Variable first = Variable.local("first", Type.I64);
  final Variable second = Variable.local("second", Type.I64);
  final Arithmetic arithmetic = new Arithmetic();
  final Guard guard;

  private final List<Stmt> code = new ArrayList<>();
  private final List<Variable> inputs = new ArrayList<>();

  /** Limits two parameters of a type to {@code 2^bits}. */
  Bench(Type type, int bits, String context) {
    guard = new Guard(IntegerSet.parse(context), arithmetic, code);
    for (String name : List.of("n", "m")) {
      Parameter parameter = new Parameter(name, new Expr.Read(Variable.local(name, type)), name);
      inputs.add(Variable.local(name, Type.I64));
      guard.limit(parameter, inputs.get(inputs.size() - 1), bits);
      guard.requireLimit(parameter, bits);
    }
    inputs.addAll(List.of(first, second));
  }

  Bench(int bits) {
    this(Type.I64, bits, "{ : }");
  }

  /** Runs the guard, and returns the number of the outcome that ends it, or else a value. */
  long run(Expr value, long n, long m, long firstAddress, long secondAddress) {
    List<Stmt> body = new ArrayList<>(code);
    body.add(Build.returning(Expr.convert(Type.I64, value)));
    IrFunction function = new IrFunction("f", inputs, Type.I64, body, Position.NONE);
    return new Interpreter(List.of(function), new Memory())
        .call("f", List.of(n, m, firstAddress, secondAddress))
        .longValue();
  }

  long run(Expr value, long n, long m) {
    return run(value, n, m, 0, 0);
  }

  String outcome(long n, long m) {
    return guard.outcomes().get((int) run(Build.ZERO, n, m));
  }

  static Box box(String... parts) {
    List<IntegerSet> sets =
        Stream.of(parts).map(part -> IntegerSet.parse("[n, m] -> { " + part + " }")).toList();
    return new Box(sets.get(0).dimensions(), sets);
  }

  static ScopArray array(Layout layout, Type element) {
    return new ScopArray(
        Tuple.of("a", layout.dimensions().size()),
        ScopArray.Kind.POINTER,
        Variable.local("a", Type.I64),
        element,
        layout,
        true,
        true,
        true);
  }
}
