package dev.polyhedra.benchmarks.peers;

import java.util.Locale;

/** The ways to build a program that are compared. */
enum Toolchain {
  GCC,
  CLANG,
  POLLY,
  POLYHEDRA;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
