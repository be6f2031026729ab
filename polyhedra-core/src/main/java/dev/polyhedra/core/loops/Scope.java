package dev.polyhedra.core.loops;

import dev.polyhedra.core.affine.Atom;
import java.util.List;

/**
 * A place in the generated code.
 *
 * @param facts what the context and the enclosing loops and conditions guarantee here
 * @param prefix the start of every counter's name, which digits follow in no parameter's
 * @param depth the number of counters in scope
 * @param growth the factor by which splitting loops may still multiply the statements
 * @param unrolls whether loops that ask for it are unrolled
 */
record Scope(Conjunction facts, String prefix, int depth, double growth, boolean unrolls) {
  /** Returns the counter for a loop that starts here. */
  Atom.Parameter counter() {
    return new Atom.Parameter(prefix + depth);
  }

  /** Returns the scope in which {@link #counter} is taken. */
  Scope deeper() {
    return new Scope(facts, prefix, depth + 1, growth, unrolls);
  }

  Scope assuming(List<Inequality> more) {
    return new Scope(facts.and(more), prefix, depth, growth, unrolls);
  }

  /** Returns the scope after the statements have been multiplied by a factor. */
  Scope grownBy(double factor) {
    return new Scope(facts, prefix, depth, growth / factor, unrolls);
  }

  /** Returns the scope for code that seldom runs: only innermost loops are split, none unrolled. */
  Scope compact() {
    return new Scope(facts, prefix, depth, Math.min(growth, 1), false);
  }

  Scope unrolling() {
    return new Scope(facts, prefix, depth, growth, true);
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
