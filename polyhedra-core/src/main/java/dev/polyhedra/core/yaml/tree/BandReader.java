package dev.polyhedra.core.yaml.tree;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Expansion;
import dev.polyhedra.core.schedule.Isolation;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.LoopKind;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.PiecewiseAffine;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.core.yaml.Yaml;
import dev.polyhedra.core.yaml.tree.Arrivals.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * Reads one band, or the loops over its tiles. A member has a single expression for each statement,
 * so where the schedule is piecewise, an {@link Expansion} above the band makes a statement of each
 * piece.
 */
final class BandReader {
  private static final Tuple ISOLATE = Tuple.of("isolate", 0);

  private final Yaml.Mapping node;
  private final StatementNames names;
  private final UnionSet options;

  /** For each member, its values. */
  private final List<Map<String, Affine>> values = new ArrayList<>();

  private final List<Statement> statements = new ArrayList<>();
  private final List<IntegerMap> splits = new ArrayList<>();

  BandReader(Yaml.Mapping node, StatementNames names) {
    this.node = node;
    this.names = names;
    options = node.has("options") ? node.get("options").parse(UnionSet::parse) : UnionSet.empty();
  }

  /** Returns the band, with the child that is read for what leaves it. */
  ScheduleNode read(Arrivals arrivals, Function<Arrivals, ScheduleNode> child) {
    Map<Tuple, List<PiecewiseAffine.Piece>> pieces = new HashMap<>();
    for (PiecewiseAffine.Piece piece :
        node.get("schedule").parse(PiecewiseAffine::parse).pieces()) {
      if (piece.values().isEmpty()) {
        return child.apply(arrivals);
      }
      while (values.size() < piece.values().size()) {
        values.add(new LinkedHashMap<>());
      }
      pieces.computeIfAbsent(piece.domain().tuple(), unused -> new ArrayList<>()).add(piece);
    }
    for (Statement statement : arrivals.statements()) {
      place(statement, pieces.getOrDefault(statement.original(), List.of()));
    }
    if (pieces.isEmpty()) {
      return new Leaf(); // nothing passes this band, nor can its members be counted
    }

    int depth = arrivals.depth() + values.size();
    Band band =
        new Band(members(), flag("permutable"), child.apply(new Arrivals(statements, depth)));
    ScheduleNode result = node.has("tile_sizes") ? tiles(band) : isolated(band, depth);
    return splits.isEmpty() ? result : new Expansion(UnionMap.of(splits), result);
  }

  private boolean flag(String key) {
    return node.has(key) && node.get(key).flag();
  }

  private Tiles tiles(Band band) {
    List<IntegerSet> named = statements.stream().map(Statement::instances).toList();
    String text = node.get("tile_sizes").text();
    boolean wavefront = flag("wavefront");
    boolean isolateFull = flag("separate_full_tiles");
    try {
      List<TileSize> sizes = new ArrayList<>();
      for (String size : text.split(",", -1)) {
        sizes.add(TileSize.parse(size.strip(), named));
      }
      return new Tiles(band.members(), sizes, wavefront, isolateFull, band.child());
    } catch (IllegalArgumentException e) {
      throw node.get("tile_sizes").error(String.valueOf(e.getMessage()));
    }
  }

  private void place(Statement statement, List<PiecewiseAffine.Piece> pieces) {
    IntegerSet missing = statement.instances();
    for (PiecewiseAffine.Piece piece : pieces) {
      missing = missing.subtract(piece.domain());
      Tuple tuple = statement.tuple();
      if (pieces.size() > 1) {
        tuple = names.alias(statement.original());
        splits.add(piece.domain().identity().withTuples(statement.tuple(), tuple));
      }
      IntegerSet instances = statement.instances().intersect(piece.domain());
      statements.add(new Statement(tuple, instances, statement.isExact()));
      if (piece.values().size() != values.size()) {
        throw node.get("schedule").error("expected " + values.size() + " values for " + tuple);
      }
      for (int k = 0; k < values.size(); k++) {
        values.get(k).put(tuple.name(), piece.values().get(k).floorDivide(piece.denominator()));
      }
    }
    if ((statement.isExact() || pieces.isEmpty()) && !missing.isEmpty()) {
      throw node.get("schedule").error("the band gives no time to " + missing);
    }
    if (pieces.isEmpty()) {
      statements.add(statement);
      for (Map<String, Affine> member : values) {
        member.put(statement.tuple().name(), Affine.ZERO); // it has no instances here
      }
    }
  }

  private List<Member> members() {
    List<Yaml> flags = node.has("coincident") ? node.get("coincident").values() : List.of();
    List<Member> members = new ArrayList<>();
    for (int k = 0; k < values.size(); k++) {
      boolean coincident = k < flags.size() && flags.get(k).flag();
      members.add(new Member(values.get(k), coincident, kind(k, false), Execution.SERIAL));
    }
    return members;
  }

  /** Looks for an option such as {@code unroll[k]}, or {@code [isolate[] -> unroll[k]]}. */
  private LoopKind kind(int member, boolean isIsolated) {
    for (LoopKind kind : List.of(LoopKind.UNROLL, LoopKind.SEPARATE, LoopKind.ATOMIC)) {
      Tuple option = Tuple.of(kind.name().toLowerCase(Locale.ROOT), 1);
      IntegerSet members = options.in(isIsolated ? Tuple.wrap(ISOLATE, option) : option);
      if (!members.fix(0, member).isEmpty()) {
        return kind;
      }
    }
    return LoopKind.DEFAULT;
  }

  /** Applies the option {@code isolate[[outer] -> [band]]}, if there is one. */
  private ScheduleNode isolated(Band band, int depth) {
    for (IntegerSet part : options.sets()) {
      if (part.tuple().name().equals(ISOLATE.name()) && !statements.isEmpty() && !part.isEmpty()) {
        if (part.dimensions() != depth) {
          throw node.get("options").error("expected 'isolate' to have " + depth + " dimensions");
        }
        List<LoopKind> kinds = new ArrayList<>();
        for (int k = 0; k < values.size(); k++) {
          kinds.add(kind(k, true));
        }
        return new Isolation(part.withTuple(Tuple.anonymous(depth)), kinds, band);
      }
    }
    return band;
  }
}
