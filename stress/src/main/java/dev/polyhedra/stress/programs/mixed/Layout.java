package dev.polyhedra.stress.programs.mixed;

/** A way in which C programs keep an array. */
enum Layout {
  /** {@code double A[][40]} */
  FIXED,
  /** {@code double A[][m]} */
  VARIABLE,
  /** {@code A[i * m + j]} */
  FLAT,
  /** {@code A[j * n + i]} */
  COLUMNS,
  /** {@code A[(i * m + j) * step]} */
  STRIDED,
  /** {@code A[i * m + j].x} */
  FIELD,
  /** {@code A->data[i * A->columns + j]} */
  DESCRIPTOR,
  /** {@code *at(A, i, j)} */
  ACCESSOR,
  /** {@code double **A} */
  ROWS,
  GLOBAL,
  LOCAL;

  /** Whether a pointer can walk along the last subscript. */
  boolean hasDenseRows() {
    return this != COLUMNS && this != STRIDED && this != FIELD;
  }
}
