package dev.polyhedra.frontend.ir;

import java.util.List;

/**
 * What the source declares of a loop whose iterations it lets run at the same time. The loop still
 * means what it would on one thread, but for its private variables.
 *
 * @param description a phrase for the user: "#pragma omp parallel for"
 * @param threads whether threads share the iterations as the loop is written
 * @param independent whether it promises that no iteration touches memory which another writes. A
 *     loop for the lanes of vectors does not: those keep {@code a[i] = a[next[i]]} in order.
 * @param privates each thread may have a copy of these, in which case the loop leaves the variables
 *     themselves as they were
 */
public record Forall(
    String description, boolean threads, boolean independent, List<Variable> privates) {
  /** Returns the same declaration for other variables. */
  public Forall withPrivates(List<Variable> variables) {
    return new Forall(description, threads, independent, variables);
  }
}
