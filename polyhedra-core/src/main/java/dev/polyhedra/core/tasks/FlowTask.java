package dev.polyhedra.core.tasks;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.dependence.ValueFlow;
import dev.polyhedra.core.schedule.Placement;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.PiecewiseAffine;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.yaml.Yaml;
import dev.polyhedra.core.yaml.tree.StatementNames;
import dev.polyhedra.core.yaml.tree.TreeReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The dataflow problem of an {@code .ai} file. */
record FlowTask(
    UnionMap sinks,
    UnionMap mustSources,
    UnionMap maySources,
    UnionMap kills,
    Supplier<List<Placement>> order)
    implements Task {

  static FlowTask read(Yaml.Mapping file) {
    file.allowing("sink", "must_source", "may_source", "kill", "schedule", "schedule_map");
    if (file.has("schedule") == file.has("schedule_map")) {
      throw file.error("expected either 'schedule' or 'schedule_map'");
    }
    return new FlowTask(
        file.get("sink").parse(UnionMap::parse),
        file.maps("must_source"),
        file.maps("may_source"),
        file.maps("kill"),
        file.has("schedule") ? tree(file.get("schedule")) : times(file.get("schedule_map")));
  }

  private static Supplier<List<Placement>> tree(Yaml yaml) {
    StatementNames names = new StatementNames();
    Schedule schedule = TreeReader.read(yaml, names);
    return () -> names.placements(schedule);
  }

  private static Supplier<List<Placement>> times(Yaml yaml) {
    List<IntegerMap> maps = yaml.parse(UnionMap::parse).maps();
    for (IntegerMap map : maps) {
      if (!map.isSingleValued()) {
        throw yaml.error("an instance of " + map.domainTuple() + " has more than one time");
      }
    }
    return () -> placements(maps);
  }

  /** Shorter times are filled up with zeros. */
  private static List<Placement> placements(List<IntegerMap> maps) {
    int length = 0;
    for (IntegerMap map : maps) {
      length = Math.max(length, map.rangeTuple().size());
    }
    List<Placement> placements = new ArrayList<>();
    for (IntegerMap map : maps) {
      for (PiecewiseAffine.Piece piece : map.lexMinFunction().pieces()) {
        List<Affine> time = new ArrayList<>(piece.values());
        while (time.size() < length) {
          time.add(Affine.ZERO);
        }
        placements.add(new Placement(piece.domain(), time, Set.of()));
      }
    }
    return placements;
  }

  @Override
  public ValueFlow run() {
    return ValueFlow.of(sinks, mustSources, maySources, kills, order.get());
  }
}
