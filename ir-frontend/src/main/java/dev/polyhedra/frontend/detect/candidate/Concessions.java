package dev.polyhedra.frontend.detect.candidate;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;

/**
 * What earlier attempts at a SCoP have had to give up. The first attempt takes all that it can for
 * counters, invariants and affine loops. Each later one concedes more, so the attempts end.
 *
 * @param data variables that have no affine value somewhere
 * @param banned loads that count as data even if their addresses do not change; by identity
 * @param whole loops, and conditions around loops, that stay within one statement; by identity
 */
public record Concessions(Set<Variable> data, Set<Expr.Load> banned, Set<Stmt> whole) {
  /** Makes those of a first attempt: none. */
  public Concessions() {
    this(
        new HashSet<>(),
        Collections.newSetFromMap(new IdentityHashMap<>()),
        Collections.newSetFromMap(new IdentityHashMap<>()));
  }
}
