package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Context;
import dev.polyhedra.core.schedule.Expansion;
import dev.polyhedra.core.schedule.Extension;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Guard;
import dev.polyhedra.core.schedule.Isolation;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Chooses names for counters that no parameter or statement has. */
final class Names {
  /** The parameters that end in a digit, without their trailing digits. */
  private final Set<String> stems = new HashSet<>();

  private Names() {}

  /** Returns {@code c}, or {@code cc} if there is a parameter such as {@code c0}, and so on. */
  static String counterPrefix(Schedule schedule, IntegerSet context) {
    Names names = new Names();
    names.reserve(UnionSet.of(context));
    names.reserve(schedule.domain());
    names.reserve(schedule.root());
    String prefix = "c";
    while (names.stems.contains(prefix)) {
      prefix += "c";
    }
    return prefix;
  }

  private void reserve(ScheduleNode node) {
    if (node instanceof Sequence sequence) {
      for (Filter filter : sequence.children()) {
        reserve(filter);
      }
    } else if (node instanceof Filter filter) {
      reserve(filter.instances());
      reserve(filter.child());
    } else if (node instanceof Mark mark) {
      reserve(mark.child());
    } else if (node instanceof Band band) {
      reserve(band.members());
      reserve(band.child());
    } else if (node instanceof Tiles tiles) {
      for (TileSize size : tiles.sizes()) {
        if (size instanceof TileSize.Symbol symbol) {
          reserve(symbol.name());
        }
      }
      reserve(tiles.members());
      reserve(tiles.child());
    } else if (node instanceof Isolation isolation) {
      reserve(UnionSet.of(isolation.part()));
      reserve(isolation.child());
    } else if (node instanceof Context context) {
      reserve(UnionSet.of(context.parameters()));
      reserve(context.child());
    } else if (node instanceof Guard guard) {
      reserve(UnionSet.of(guard.condition()));
      reserve(guard.child());
    } else if (node instanceof Extension extension) {
      reserve(extension.instances());
      reserve(extension.child());
    } else if (node instanceof Expansion expansion) {
      reserve(expansion.groups());
      reserve(expansion.child());
    }
  }

  private void reserve(UnionMap maps) {
    for (IntegerMap map : maps.maps()) {
      reserve(map.rangeTuple().name());
      for (String parameter : map.parameters()) {
        reserve(parameter);
      }
    }
  }

  private void reserve(UnionSet sets) {
    for (IntegerSet set : sets.sets()) {
      reserve(set.tuple().name());
      for (String parameter : set.parameters()) {
        reserve(parameter);
      }
    }
  }

  private void reserve(List<Member> members) {
    for (Member member : members) {
      for (Affine value : member.values().values()) {
        for (String parameter : value.parameters()) {
          reserve(parameter);
        }
      }
    }
  }

  private void reserve(String parameter) {
    int end = parameter.length();
    while (end > 0 && Character.isDigit(parameter.charAt(end - 1))) {
      end--;
    }
    if (end < parameter.length()) {
      stems.add(parameter.substring(0, end));
    }
  }
}
