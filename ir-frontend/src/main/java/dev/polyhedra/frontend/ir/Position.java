package dev.polyhedra.frontend.ir;

/** A place in the user's source. Lines and columns count from 1. */
public record Position(String file, int line, int column) {
  /** The position of what has no source. */
  public static final Position NONE = new Position("", 0, 0);

  @Override
  public String toString() {
    return file + ":" + line + ":" + column;
  }
}
