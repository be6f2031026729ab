package dev.polyhedra.frontend.passes.inline;

import dev.polyhedra.frontend.ir.IrFunction;
import org.jspecify.annotations.Nullable;

/** What a reader knows of the functions that its source defines. */
public interface Callees {
  /** Returns the function of that name, if the source has its body. */
  @Nullable IrFunction definition(String function);

  /**
   * Says why a call may not mean the same as the body of a function that has one, as a phrase that
   * follows the function's name: "which is weak". Empty if it does.
   */
  String obstacle(String function);

  /** Returns whether the source asks for a function that has a body to be kept out of line. */
  boolean isKeptApart(String function);

  /** Returns whether new code in and just before a function can use a global name. */
  boolean isVisible(String name, String function);

  /** Says why new code cannot call a function that is not visible, as a phrase after its name. */
  default String whyHidden() {
    return "which is not declared before the function";
  }

  /**
   * Returns whether to look through a function's calls outside of loops too. That is for a language
   * in which even the start of an array is the result of a call.
   */
  default boolean isAccessor(String function) {
    return false;
  }

  /** Returns a function whose calls have been looked through, in the form of a definition. */
  default IrFunction simplified(IrFunction expanded) {
    return expanded;
  }
}
