package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.loops.facts.Conjunction;
import dev.polyhedra.core.loops.facts.Inequality;
import java.util.List;

/**
 * A place in the generated code.
 *
 * @param facts what the context and the enclosing loops and conditions guarantee here
 * @param prefix the start of every counter's name, which digits follow in no parameter's
 * @param depth the number of counters in scope
 * @param growth the factor by which splitting loops may still multiply the statements
 * @param unrolls whether loops that ask for it are unrolled
 * @param allowsEndless whether a loop may have no upper bound
 */
record Scope(
    Conjunction facts,
    Iteration iteration,
    String prefix,
    int depth,
    double growth,
    boolean unrolls,
    boolean allowsEndless) {
  /** Returns the counter for a loop that starts here. */
  Atom.Parameter counter() {
    return new Atom.Parameter(prefix + depth);
  }

  /** Returns the scope in which {@link #counter} is taken. */
  Scope deeper() {
    return new Scope(facts, iteration, prefix, depth + 1, growth, unrolls, allowsEndless);
  }

  Scope assuming(List<Inequality> more) {
    return new Scope(facts.and(more), iteration, prefix, depth, growth, unrolls, allowsEndless);
  }

  Scope in(Iteration other) {
    return new Scope(facts, other, prefix, depth, growth, unrolls, allowsEndless);
  }

  /** Returns the scope after the statements have been multiplied by a factor. */
  Scope grownBy(double factor) {
    return new Scope(facts, iteration, prefix, depth, growth / factor, unrolls, allowsEndless);
  }

  /** Returns the scope for code that seldom runs: only innermost loops are split, none unrolled. */
  Scope compact() {
    return new Scope(facts, iteration, prefix, depth, Math.min(growth, 1), false, allowsEndless);
  }

  Scope unrolling() {
    return new Scope(facts, iteration, prefix, depth, growth, true, allowsEndless);
  }

  /** Returns the depth of the counter that has this name, or -1 for a parameter. */
  int depthOf(String name) {
    int level = name.startsWith(prefix) ? depth - 1 : -1;
    while (level >= 0 && !name.equals(prefix + level)) {
      level--;
    }
    return level;
  }
}
