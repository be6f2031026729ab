package dev.polyhedra.codegen.pipeline.function;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.scop.Scop;
import java.util.List;
import java.util.Optional;

/** What the language of a function allows for its new code. The defaults suit a built program. */
public interface Outlet {
  /** Returns a new name for an entry. */
  String entryName();

  /** Returns why a SCoP's statements cannot be replaced, if they cannot. */
  default Optional<String> obstacle(Scop scop) {
    return Optional.empty();
  }

  /** Returns whether a SCoP may have multiplications fused with additions. */
  default boolean contracts(Scop scop) {
    return true;
  }

  /** Returns the same for statements that get a call with these arguments. */
  default boolean contracts(List<Stmt> statements, List<Expr> arguments) {
    return true;
  }

  /** Returns whether such a call can stand before them. */
  default boolean admits(List<Stmt> statements, List<Expr> arguments) {
    return true;
  }

  /** Returns whether those may in turn hold a call. */
  default boolean nestsCalls() {
    return true;
  }
}
