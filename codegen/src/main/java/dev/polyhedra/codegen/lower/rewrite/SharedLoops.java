package dev.polyhedra.codegen.lower.rewrite;

import static dev.polyhedra.frontend.ir.Build.atLeast;
import static dev.polyhedra.frontend.ir.Build.choose;
import static dev.polyhedra.frontend.ir.Build.define;
import static dev.polyhedra.frontend.ir.Build.minus;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.plus;
import static dev.polyhedra.frontend.ir.Build.times;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/** Forms of a loop that threads divide. */
public final class SharedLoops {
  /** So many iterations keep any team busy. */
  private static final long PLENTY = 128;

  private SharedLoops() {}

  /** Returns a loop that takes the same values from the last to the first. */
  public static Stmt.For reversed(Stmt.For loop) {
    Variable turn = Variable.local(loop.counter().name() + "_turn", Type.I64);
    Expr step = number(loop.step());
    Expr left = minus(loop.upper(), new Expr.Read(turn));
    if (loop.step() > 1) {
      left = times(step, new Expr.Binary(Operator.DIVIDE, left, step));
    }
    List<Stmt> body = new ArrayList<>();
    define(loop.counter(), plus(loop.lower(), left), body);
    body.addAll(loop.body());
    return new Stmt.For(
        turn, loop.lower(), loop.upper(), loop.step(), loop.mode(), body, Origin.NONE);
  }

  /**
   * Returns code that divides a loop together with the shared loops inside it if it is short, and
   * else alone, which spares the threads from asking for each small piece.
   */
  public static Stmt withInnerLoops(Stmt.For loop) {
    Expr length = minus(loop.upper(), loop.lower());
    Expr plenty = number(PLENTY * loop.step());
    Stmt alone = loop.with(loop.expressions(), List.of(serial(loop.body())));
    Stmt together = withMode(loop, Stmt.For.Mode.THREADS_DYNAMIC, loop.body());
    Expr isLong = atLeast(length, plenty);
    return choose(isLong, List.of(alone), List.of(together));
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
