package dev.polyhedra.codegen.specialise;

import dev.polyhedra.codegen.plan.unroll.Unrolled;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import java.util.ArrayList;
import java.util.List;

/** Marks the largest stretches of lowered code that gain from being {@link Unrolled}. */
public final class Unroller extends Rewriter {
  /** What reports say of such code. */
  public static final String NOTE = "unrolled into registers";

  private final List<IrFunction> functions = new ArrayList<>();
  private double leastGain = Double.POSITIVE_INFINITY;

  /** How many loops are around this point, and the most around any that is marked, or is not. */
  private int depth;

  private int deepestMarked;
  private int deepestLeft;

  private Unroller() {}

  /** Marks some functions. */
  public static Unroller of(List<IrFunction> functions) {
    Unroller unroller = new Unroller();
    for (IrFunction function : functions) {
      unroller.functions.add(function.withBody(unroller.statements(function.body())));
    }
    return unroller;
  }

  /** Returns the functions with their marks. */
  public List<IrFunction> functions() {
    return functions;
  }

  /** Returns whether they have any. */
  public boolean hasUnrolled() {
    return deepestMarked > 0;
  }

  /** Returns by what factor the deepest loops are expected to take fewer instructions. */
  public double gain() {
    return deepestMarked > deepestLeft ? leastGain : 1;
  }

  @Override
  public Expr expression(Expr expression) {
    return expression;
  }

  /** A whole list is tried first, and then each of its loops. */
  @Override
  public List<Stmt> statements(List<Stmt> statements) {
    if (statements.size() > 1 && accepts(statements)) {
      return List.of(new Stmt.Unrolled(statements));
    }
    List<Stmt> marked = new ArrayList<>();
    for (Stmt statement : statements) {
      if (!(statement instanceof Stmt.For loop)) {
        marked.add(statement(statement));
      } else if (accepts(List.of(loop))) {
        marked.add(new Stmt.Unrolled(List.of(loop)));
      } else {
        deepestLeft = Math.max(deepestLeft, ++depth);
        marked.add(loop.mode() == Stmt.For.Mode.LANES ? loop : statement(loop));
        depth--;
      }
    }
    return marked;
  }

  /** A single loop is better left to the compiler, which may vectorise the one around it. */
  private boolean accepts(List<Stmt> code) {
    int levels = levels(code);
    List<Unrolled> forms = levels > 1 ? Unrolled.of(code) : List.of();
    if (!forms.isEmpty()) {
      deepestMarked = Math.max(deepestMarked, depth + levels);
      leastGain = Math.min(leastGain, forms.get(0).gain());
    }
    return !forms.isEmpty();
  }

  private static int levels(List<Stmt> code) {
    int deepest = 0;
    for (Stmt statement : code) {
      for (List<Stmt> body : statement.bodies()) {
        deepest = Math.max(deepest, levels(body) + (statement instanceof Stmt.For ? 1 : 0));
      }
    }
    return deepest;
  }
}
