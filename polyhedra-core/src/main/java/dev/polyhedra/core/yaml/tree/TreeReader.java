package dev.polyhedra.core.yaml.tree;

import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.schedule.Context;
import dev.polyhedra.core.schedule.Expansion;
import dev.polyhedra.core.schedule.Extension;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Guard;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.PiecewiseAffine;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.core.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;

/** Reads a schedule tree as isl writes it. The first key of a mapping decides the node's kind. */
public final class TreeReader {
  private final StatementNames names;
  private final boolean allowsExtensions;
  private final boolean allowsTiles;

  private TreeReader(StatementNames names, boolean allowsExtensions, boolean allowsTiles) {
    this.allowsTiles = allowsTiles;
    this.names = names;
    this.allowsExtensions = allowsExtensions;
  }

  /** Reads a tree that only orders its domain. Statements go by what {@code names} gives them. */
  public static Schedule read(Yaml yaml, StatementNames names) {
    return new TreeReader(names, false, false).tree(yaml);
  }

  /** Reads a tree that may also add instances, and so has loops but no placements. */
  public static Schedule readExtended(Yaml yaml, StatementNames names) {
    return new TreeReader(names, true, false).tree(yaml);
  }

  /** Reads a tree that may also have tiles, which isl's files cannot. */
  public static Schedule readWithTiles(Yaml yaml, StatementNames names) {
    return new TreeReader(names, true, true).tree(yaml);
  }

  private Schedule tree(Yaml yaml) {
    Yaml.Mapping root = yaml.mapping().allowing("domain", "child");
    UnionSet domain = root.get("domain").parse(UnionSet::parse);
    if (!domain.in(Tuple.NONE).isPlainlyEmpty()) {
      throw root.get("domain").error("expected instances but found a set of parameters");
    }
    return new Schedule(names.named(domain), child(root, Arrivals.NONE.plus(domain, true, names)));
  }

  private ScheduleNode child(Yaml.Mapping parent, Arrivals arrivals) {
    boolean isLeaf =
        !parent.has("child")
            || (parent.get("child") instanceof Yaml.Scalar word
                && word.text().matches("leaf|\\{\\s*leaf\\s*}"));
    return isLeaf ? new Leaf() : node(parent.get("child").mapping(), arrivals);
  }

  private ScheduleNode node(Yaml.Mapping node, Arrivals arrivals) {
    if (node.entries().isEmpty()) {
      throw node.error("expected a node");
    }
    if (allowsTiles && node.has("tile_sizes")) {
      node.allowing("schedule", "tile_sizes", "wavefront", "separate_full_tiles", "child");
      return band(node, arrivals);
    }
    String kind = node.entries().keySet().iterator().next();
    return switch (kind) {
      case "schedule", "permutable", "coincident", "options" ->
          band(node.allowing("schedule", "permutable", "coincident", "options", "child"), arrivals);
      case "sequence", "set" ->
          sequence(node.allowing(kind).get(kind), kind.equals("sequence"), arrivals);
      case "filter" -> filter(node, arrivals);
      case "mark" -> new Mark(only(node, kind).text(), child(node, arrivals));
      case "context", "guard" -> condition(node, kind, arrivals);
      case "extension" -> extension(node, arrivals);
      case "contraction", "expansion" -> expansion(node, arrivals);
      case "leaf" -> new Leaf();
      default -> throw node.error("'" + kind + "' is not a kind of node");
    };
  }

  private ScheduleNode band(Yaml.Mapping node, Arrivals arrivals) {
    return new BandReader(node, names).read(arrivals, inside -> child(node, inside));
  }

  /** Returns the value of a node's one key besides its child. */
  private static Yaml only(Yaml.Mapping node, String key) {
    return node.allowing(key, "child").get(key);
  }

  private Sequence sequence(Yaml list, boolean ordered, Arrivals arrivals) {
    List<Filter> children = new ArrayList<>();
    for (Yaml child : list.values()) {
      children.add(filter(child.mapping(), arrivals));
    }
    return new Sequence(children, ordered);
  }

  private Filter filter(Yaml.Mapping node, Arrivals arrivals) {
    UnionSet filter = only(node, "filter").parse(UnionSet::parse);
    Arrivals passed = arrivals.filtered(filter);
    return new Filter(passed.named(filter), child(node, passed));
  }

  private ScheduleNode condition(Yaml.Mapping node, String kind, Arrivals arrivals) {
    IntegerSet condition = only(node, kind).parse(IntegerSet::parse);
    if (condition.dimensions() > 0) {
      requireTime(condition.tuple(), node.get(kind), arrivals);
    }
    IntegerSet parameters = condition.parameterSet();
    ScheduleNode child = child(node, arrivals.assuming(parameters));
    return kind.equals("guard") ? new Guard(condition, child) : new Context(parameters, child);
  }

  private Extension extension(Yaml.Mapping node, Arrivals arrivals) {
    Yaml yaml = only(node, "extension");
    if (!allowsExtensions) {
      throw yaml.error("only a tree for loop generation can have an extension");
    }
    UnionMap extension = yaml.parse(UnionMap::parse);
    List<IntegerMap> maps = new ArrayList<>();
    for (IntegerMap map : extension.maps()) {
      requireTime(map.domainTuple(), yaml, arrivals);
      maps.add(map.withTuples(map.domainTuple(), names.named(map.rangeTuple())));
    }
    Arrivals all = arrivals.plus(extension.range(), false, names);
    return new Extension(UnionMap.of(maps), child(node, all));
  }

  private static void requireTime(Tuple tuple, Yaml where, Arrivals arrivals) {
    if (tuple.size() != arrivals.depth()) {
      throw where.error(
          "expected " + arrivals.depth() + " dimensions, one for each member of the bands above");
    }
  }

  private Expansion expansion(Yaml.Mapping node, Arrivals arrivals) {
    node.allowing("contraction", "expansion", "child");
    node.get("contraction").parse(PiecewiseAffine::parse); // it says nothing more
    UnionMap expansion = node.get("expansion").parse(UnionMap::parse);
    List<IntegerMap> groups = new ArrayList<>();
    Arrivals expanded = arrivals.expanded(expansion, names, groups);
    return new Expansion(UnionMap.of(groups), child(node, expanded));
  }
}
