package dev.polyhedra.codegen.command;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds which instances share a tile. A tile is named by its node, the values of the loops around
 * that node, and its indices. Strips of one loop, and the blocks of unroll-and-jam, are no tiles.
 */
final class TileMap {
  private final List<IntegerMap> maps = new ArrayList<>();

  private TileMap() {}

  static UnionMap of(Schedule schedule) {
    TileMap tiles = new TileMap();
    tiles.visit(schedule.root(), schedule.domain(), List.of());
    return UnionMap.of(tiles.maps);
  }

  private void visit(ScheduleNode node, UnionSet instances, List<Member> around) {
    if (node instanceof Sequence sequence) {
      for (Filter child : sequence.children()) {
        visit(child, instances, around);
      }
    } else if (node instanceof Filter filter) {
      visit(filter.child(), instances.intersect(filter.instances()), around);
    } else if (node instanceof Mark mark) {
      visit(mark.child(), instances, around);
    } else if (node instanceof Band band) {
      visit(band.child(), instances, joined(around, band.members()));
    } else if (node instanceof Tiles tiles && tiles.hasConstantSizes()) {
      if (tiles.members().size() > 1 && !tiles.isolateFull()) {
        add(instances, joined(around, tiles.indices()));
      } else {
        visit(tiles.child(), instances, joined(around, tiles.indices()));
      }
    }
  }

  private static List<Member> joined(List<Member> outer, List<Member> inner) {
    List<Member> members = new ArrayList<>(outer);
    members.addAll(inner);
    return members;
  }

  private void add(UnionSet instances, List<Member> members) {
    Tuple tile = Tuple.of("tile" + maps.size(), members.size());
    for (IntegerSet statement : instances.sets()) {
      List<Affine> values = new ArrayList<>();
      for (Member member : members) {
        values.add(member.value(statement.tuple().name()));
      }
      maps.add(IntegerMap.function(statement.tuple(), tile, values).intersectDomain(statement));
    }
  }
}
