package dev.polyhedra.frontend.scop;

/** How far a loop nest is from being affine. Each class is wider than those before it. */
public enum NestClass {
  /** Affine without any assumption. */
  STATIC,
  /** Affine once parameters, aliasing and invariant loads are known. */
  DYNAMIC,
  /** Its control flow is known beforehand, but something is not affine. */
  EXTENDED,
  NONE;

  /** Returns the wider of two classes. */
  public NestClass or(NestClass other) {
    return compareTo(other) < 0 ? other : this;
  }
}
