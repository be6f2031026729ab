package dev.polyhedra.core.tasks;

import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.scheduler.Scheduler;
import dev.polyhedra.core.scheduler.SchedulingProblem;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.core.yaml.Yaml;
import dev.polyhedra.core.yaml.tree.StatementNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The scheduling problem of an {@code .sc} file. */
final class ScheduleTask implements Task {
  private final UnionSet domain;

  /** For each tuple of the domain, the one under which the scheduler knows it. */
  private final Map<Tuple, Tuple> statements = new HashMap<>();

  private final StatementNames names = new StatementNames();
  private final SchedulingProblem problem;

  private ScheduleTask(Yaml.Mapping file) {
    domain = file.get("domain").parse(UnionSet::parse);
    for (IntegerSet set : domain.sets()) {
      if (set.tuple().isNone()) {
        throw file.get("domain").error("expected statements but found a set of parameters");
      }
      statements.put(set.tuple(), names.named(set.tuple()));
    }
    problem =
        new SchedulingProblem(
            names.named(domain),
            file.has("context") ? context(file.get("context")) : IntegerSet.universe(Tuple.NONE),
            pairs(file, "validity"),
            pairs(file, "proximity"),
            pairs(file, "coincidence"),
            pairs(file, "condition"),
            pairs(file, "conditional_validity"));
  }

  static ScheduleTask read(Yaml.Mapping file) {
    return new ScheduleTask(
        file.allowing(
            "domain",
            "context",
            "validity",
            "proximity",
            "coincidence",
            "condition",
            "conditional_validity"));
  }

  private static IntegerSet context(Yaml yaml) {
    IntegerSet context = yaml.parse(IntegerSet::parse);
    if (context.dimensions() > 0) {
      throw yaml.error("expected a set of parameters, such as [n] -> { : n > 0 }");
    }
    return context.parameterSet();
  }

  private UnionMap pairs(Yaml.Mapping file, String key) {
    List<IntegerMap> renamed = new ArrayList<>();
    for (IntegerMap map : file.maps(key).maps()) {
      renamed.add(map.withTuples(end(map.domainTuple()), end(map.rangeTuple())));
    }
    return UnionMap.of(renamed);
  }

  /** Renames a statement, which may be tagged with a reference. */
  private Tuple end(Tuple tuple) {
    Tuple tagged = tuple.isWrapped() ? statements.get(tuple.domain()) : null;
    return statements.getOrDefault(
        tuple, tagged == null ? tuple : Tuple.wrap(tagged, tuple.range()));
  }

  @Override
  public WrittenTree run() {
    return new WrittenTree(Scheduler.schedule(problem), names);
  }
}
