package dev.polyhedra.frontend.ir;

import java.util.List;

/** The hint, in lowered code, that memory will soon be read. It does nothing, at any address. */
public final class Prefetch {
  private static final String FUNCTION = "__builtin_prefetch";

  private Prefetch() {}

  /** Returns the hint for the line of the cache that holds an address. */
  public static Stmt of(Expr address) {
    Expr call = new Expr.Call(Type.VOID, FUNCTION, List.of(address), true, Position.NONE);
    return Build.evaluate(call);
  }

  /** Returns whether a call is such a hint. */
  public static boolean matches(Expr.Call call) {
    return call.function().equals(FUNCTION);
  }
}
