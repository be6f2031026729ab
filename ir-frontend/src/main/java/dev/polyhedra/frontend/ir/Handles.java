package dev.polyhedra.frontend.ir;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Opens the builder's programs for the code generator. Their class is exported, so it cannot have a
 * public method that shows the IR; it leaves a key here when it is loaded.
 */
public final class Handles {
  /** The ways into a {@code Program}. */
  public interface Key {
    /** Returns the program's function. */
    IrFunction function(Object program);

    /** Runs the program as some functions, one of which has its name and its parameters. */
    void run(Object program, List<IrFunction> functions, Object[] arguments);
  }

  private static volatile @Nullable Key key;

  private Handles() {}

  /** Sets the key. */
  public static void register(Key newKey) {
    key = newKey;
  }

  /** Returns the key, which is there once a program has been built. */
  public static Key key() {
    return Objects.requireNonNull(key, "no program has been built");
  }
}
