package dev.polyhedra.frontend.detect.walk;

import dev.polyhedra.frontend.detect.candidate.Candidate;
import dev.polyhedra.frontend.detect.candidate.Incident;
import dev.polyhedra.frontend.detect.candidate.NotInvariant;
import dev.polyhedra.frontend.detect.value.Formula;
import dev.polyhedra.frontend.ir.Variable;
import java.util.List;
import java.util.Set;

/**
 * Keeps a load from being made only in the cases that its own value decides.
 *
 * <p>{@code y[MIN(*k, n)] = 0} becomes one statement for {@code *k < n}, and one for the rest. Each
 * reads {@code *k} in its own case, but the original reads it before it knows the case. So what
 * leads up to the split is noted once, for the whole domain.
 */
final class Splits {
  private Splits() {}

  /**
   * Notes the incidents that have come before a split, as far as its guard needs them.
   *
   * @throws NotInvariant if such a read follows a write, which only the cases can describe
   */
  static void noteLeadUp(List<Incident> incidents, Formula guard, int depth, Candidate candidate) {
    Set<Variable> deciding = candidate.symbols().variables(guard.toSet(depth).parameters());
    boolean hasWritten = false;
    int noted = 0;
    for (int at = 0; at < incidents.size(); at++) {
      hasWritten |= incidents.get(at) instanceof Incident.Write;
      if (incidents.get(at) instanceof Incident.Read read
          && deciding.contains(read.load().variable())
          && !candidate.timeline().repeats(read)) {
        if (hasWritten) {
          throw new NotInvariant(List.of(read.source()), null);
        }
        candidate.assumptions().note(incidents.subList(noted, at + 1));
        noted = at + 1;
      }
    }
  }
}
