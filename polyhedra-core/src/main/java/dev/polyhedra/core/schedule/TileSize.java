package dev.polyhedra.core.schedule;

/** The extent of a tile along one member. */
public sealed interface TileSize {
  /** A size that is known now. */
  record Constant(long value) implements TileSize {
    /** Refuses a size below 1. */
    public Constant {
      if (value < 1) {
        throw new IllegalArgumentException("the tile size " + value + " is not positive");
      }
    }

    @Override
    public String toString() {
      return Long.toString(value);
    }
  }

  /** A size that the generated loops read from a variable, which must hold at least 1. */
  record Symbol(String name) implements TileSize {
    @Override
    public String toString() {
      return name;
    }
  }

  /** Returns a constant size. */
  static TileSize of(long value) {
    return new Constant(value);
  }
}
