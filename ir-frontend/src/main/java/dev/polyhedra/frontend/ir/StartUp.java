package dev.polyhedra.frontend.ir;

import java.util.List;

/**
 * The functions of the support code by which a guard puts off costs that a process pays once. Each
 * takes an estimate in cycles, as a {@code double}, adds it to those of earlier calls, and gives 1
 * if they repay the cost, and else 0. Always giving 1 would do.
 */
public final class StartUp {
  /** For starting threads, given the cycles of the work. */
  public static final String THREADS = "polyhedra_can_afford";

  /** For the first use of buffers, given the cycles that the new code saves. */
  public static final String BUFFERS = "polyhedra_is_warm";

  /** For the first run of code that has no buffers, given the same. */
  public static final String CODE = "polyhedra_is_fetched";

  private StartUp() {}

  /** Returns whether a call is of one of the functions. */
  public static boolean matches(Expr.Call call) {
    return List.of(THREADS, BUFFERS, CODE).contains(call.function());
  }
}
