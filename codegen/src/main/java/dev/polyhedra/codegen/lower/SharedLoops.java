package dev.polyhedra.codegen.lower;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/** Forms of a loop that threads divide. */
final class SharedLoops {
  /** So many iterations keep any team busy. */
  private static final long PLENTY = 128;

  private SharedLoops() {}

  /** Returns a loop that takes the same values from the last to the first. */
  static Stmt.For reversed(Stmt.For loop) {
    Variable turn = Variable.local(loop.counter().name() + "_turn", Type.I64);
    Expr step = Expr.integer(Type.I64, loop.step());
    Expr left = new Expr.Binary(Operator.SUBTRACT, loop.upper(), new Expr.Read(turn));
    if (loop.step() > 1) {
      left = Arithmetic.times(step, new Expr.Binary(Operator.DIVIDE, left, step));
    }
    List<Stmt> body = new ArrayList<>();
    body.add(new Stmt.Declare(loop.counter(), Origin.NONE));
    body.add(new Stmt.Assign(loop.counter(), Arithmetic.plus(loop.lower(), left), Origin.NONE));
    body.addAll(loop.body());
    return new Stmt.For(
        turn, loop.lower(), loop.upper(), loop.step(), loop.mode(), body, Origin.NONE);
  }

  /**
   * Returns code that divides a loop together with the shared loops inside it if it is short, and
   * else alone, which spares the threads from asking for each small piece.
   */
  static Stmt withInnerLoops(Stmt.For loop) {
    Expr length = new Expr.Binary(Operator.SUBTRACT, loop.upper(), loop.lower());
    Expr plenty = Expr.integer(Type.I64, PLENTY * loop.step());
    Stmt alone = loop.with(loop.expressions(), List.of(serial(loop.body())));
    Stmt together = withMode(loop, Stmt.For.Mode.THREADS_DYNAMIC, loop.body());
    Expr isLong = new Expr.Binary(Operator.GREATER_EQUAL, length, plenty);
    return new Stmt.If(isLong, List.of(alone), List.of(together), Origin.NONE);
  }

  private static List<Stmt> serial(List<Stmt> code) {
    List<Stmt> result = new ArrayList<>();
    for (Stmt statement : code) {
      List<List<Stmt>> bodies = new ArrayList<>();
      for (List<Stmt> body : statement.bodies()) {
        bodies.add(serial(body));
      }
      result.add(
          statement instanceof Stmt.For loop && loop.mode() == Stmt.For.Mode.THREADS_DYNAMIC
              ? withMode(loop, Stmt.For.Mode.SERIAL, bodies.get(0))
              : statement.with(statement.expressions(), bodies));
    }
    return result;
  }

  private static Stmt withMode(Stmt.For loop, Stmt.For.Mode mode, List<Stmt> body) {
    return new Stmt.For(
        loop.counter(), loop.lower(), loop.upper(), loop.step(), mode, body, Origin.NONE);
  }
}
