package dev.polyhedra.codegen.pipeline.region;

import dev.polyhedra.codegen.plan.Cause;
import dev.polyhedra.codegen.plan.Work;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.dependence.Dependences;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The results of a SCoP's phases, as far as they have come. They become text only on demand. */
public final class Details {
  /**
   * A way to run the SCoP that has been weighed.
   *
   * @param gain 0 if it has no estimate
   * @param problem why it dropped out, or an empty string
   */
  public record Entry(String description, double gain, boolean chosen, String problem) {}

  private final Scop scop;
  private final Map<String, Object> results = new LinkedHashMap<>();
  private final List<Cause> faults = new ArrayList<>();
  private @Nullable Dependences dependences;
  private @Nullable Schedule schedule;
  private List<Entry> weighed = List.of();
  private Work work = Work.ALWAYS_PAYS;

  Details(Scop scop) {
    this.scop = scop;
  }

  void add(String heading, Object result) {
    results.put(heading, result);
  }

  void setDependences(Dependences found) {
    dependences = found;
    add("dependences", found);
  }

  void setSchedule(Schedule planned) {
    schedule = planned;
    add("schedule", planned);
  }

  /** Records an internal error that has cost only one of the candidates. */
  void addFault(Cause fault) {
    faults.add(fault);
  }

  /** Records what the cost model has weighed, and the tests of size of what it has chosen. */
  void conclude(List<Entry> entries, Work ofChosen) {
    weighed = List.copyOf(entries);
    work = ofChosen;
  }

  /** Returns the dependences that plans for the processor must respect. */
  public @Nullable Dependences dependences() {
    return dependences;
  }

  /** Returns the schedule for the processor, with the tile sizes that a program starts from. */
  public @Nullable Schedule schedule() {
    return schedule;
  }

  /** Returns what has been weighed, starting with the original. */
  public List<Entry> weighed() {
    return weighed;
  }

  /** Returns the estimates of the chosen plan. */
  public Work work() {
    return work;
  }

  /** Returns the internal errors of candidates, whether or not another has taken their place. */
  public List<Cause> faults() {
    return faults;
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder("domains:\n");
    for (Statement statement : scop.statements()) {
      text.append("  ").append(statement.domain());
      text.append("  (line ").append(statement.position().line()).append(")\n");
    }
    text.append("accesses:\n");
    for (Statement statement : scop.statements()) {
      for (Access access : statement.accesses()) {
        text.append("  ").append(statement.name()).append(statement.dimensionNames()).append(' ');
        text.append(access.kind().name().toLowerCase(Locale.ROOT).replace('_', '-'));
        text.append(' ').append(access.array().name());
        for (Affine subscript : access.subscripts()) {
          text.append('[').append(subscript.toString(statement.dimensionNames())).append(']');
        }
        text.append('\n');
      }
    }
    for (Map.Entry<String, Object> result : results.entrySet()) {
      String lines = result.getValue().toString().stripTrailing();
      text.append(result.getKey())
          .append(":\n")
          .append((lines.isEmpty() ? "none" : lines).indent(2));
    }
    return text.toString();
  }
}
