package dev.polyhedra.frontend.ir;

import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Opens the builder's programs for the code generator. Their class is exported, so it cannot have a
 * public method that shows the IR; it leaves a key here when it is loaded.
 */
public final class Handles {
  private static volatile @Nullable Function<Object, IrFunction> key;

  private Handles() {}

  /** Sets the way from a program to its function. */
  public static void register(Function<Object, IrFunction> opener) {
    key = opener;
  }

  /** Returns the function of a {@code Program}. */
  public static IrFunction function(Object program) {
    return Objects.requireNonNull(key, "no program has been built").apply(program);
  }
}
