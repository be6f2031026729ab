package dev.polyhedra.codegen.plan.unroll;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Variable;
import java.util.List;

/**
 * An instruction of unrolled code. A target is a new variable: a scalar, or a vector of its type.
 */
public sealed interface Step {
  /** Computes from variables that are all scalars, or else all vectors. */
  record Operation(Variable target, boolean isVector, Expr value) implements Step {}

  /** Loads an element, or a vector of those from it on. */
  record Load(Variable target, boolean isVector, Stream stream, long index) implements Step {}

  /** Takes a scalar from a vector. */
  record Extract(Variable target, Variable vector, int lane) implements Step {}

  /** Makes a vector of a scalar for each lane. */
  record Build(Variable target, List<Variable> scalars) implements Step {}

  /** Picks each lane from two vectors, whose lanes are numbered on from one to the other. */
  record Shuffle(Variable target, Variable first, Variable second, List<Integer> lanes)
      implements Step {}

  /** Stores a scalar, or the first two, four or more lanes of a vector. */
  record Store(Stream stream, long index, Variable source, int count) implements Step {}

  /** Sets a scalar that is declared around the code. */
  record Result(Variable variable, Variable source) implements Step {}
}
