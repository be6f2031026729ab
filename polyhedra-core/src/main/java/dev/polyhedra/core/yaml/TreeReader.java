package dev.polyhedra.core.yaml;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.AffinePiece;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads a schedule tree as isl writes it. The first key of a mapping decides the node's kind. */
public final class TreeReader {
  private final StatementNames names;

  private TreeReader(StatementNames names) {
    this.names = names;
  }

  /** Reads a tree, whose statements go by the names that {@code names} gives them. */
  public static Schedule read(Yaml yaml, StatementNames names) {
    TreeReader reader = new TreeReader(names);
    Yaml.Mapping root = yaml.mapping().allowing("domain", "child");
    return new Schedule(reader.instances(root.get("domain")), reader.child(root));
  }

  private ScheduleNode child(Yaml.Mapping parent) {
    return parent.has("child") ? node(parent.get("child").mapping()) : new Leaf();
  }

  private ScheduleNode node(Yaml.Mapping node) {
    String kind = node.entries().keySet().iterator().next();
    return switch (kind) {
      case "schedule", "permutable", "coincident", "options" -> band(node);
      case "sequence", "set" -> sequence(node.allowing(kind).get(kind), kind.equals("sequence"));
      case "filter" -> filter(node);
      case "mark" -> new Mark(node.allowing("mark", "child").get("mark").text(), child(node));
      case "leaf" -> new Leaf();
      default -> throw node.error("'" + kind + "' is not a kind of node");
    };
  }

  private Sequence sequence(Yaml list, boolean ordered) {
    List<Filter> children = new ArrayList<>();
    for (Yaml child : list.values()) {
      children.add(filter(child.mapping()));
    }
    return new Sequence(children, ordered);
  }

  private Filter filter(Yaml.Mapping node) {
    return new Filter(instances(node.allowing("filter", "child").get("filter")), child(node));
  }

  private UnionSet instances(Yaml yaml) {
    return names.named(yaml.parse(UnionSet::parse));
  }

  private Band band(Yaml.Mapping node) {
    node.allowing("schedule", "permutable", "coincident", "options", "child");
    Yaml schedule = node.get("schedule");
    List<Member> members = new ArrayList<>();
    for (UnionMap function : schedule.parse(TreeReader::functions)) {
      members.add(member(function, schedule));
    }
    if (node.has("coincident")) {
      List<Yaml> flags = node.get("coincident").values();
      for (int k = 0; k < Math.min(flags.size(), members.size()); k++) {
        members.set(k, members.get(k).withCoincident(flags.get(k).flag()));
      }
    }
    return new Band(members, node.has("permutable") && node.get("permutable").flag(), child(node));
  }

  /** Splits {@code [n] -> L[{ ... }, { ... }]} into its members. */
  private static List<UnionMap> functions(String text) {
    int arrow = text.indexOf("->");
    int open = text.indexOf('{');
    String parameters = arrow >= 0 && arrow < open ? text.substring(0, arrow + 2) : "";
    List<UnionMap> functions = new ArrayList<>();
    for (; open >= 0; open = text.indexOf('{', open + 1)) {
      int close = text.indexOf('}', open);
      try {
        functions.add(UnionMap.parse(parameters + text.substring(open, Math.max(open, close) + 1)));
      } catch (NotationException e) {
        int shift = e.offset() < parameters.length() ? 0 : open - parameters.length();
        throw new NotationException(String.valueOf(e.getMessage()), e.offset() + shift);
      }
    }
    return functions;
  }

  private Member member(UnionMap function, Yaml where) {
    Map<String, Affine> values = new LinkedHashMap<>();
    for (IntegerMap map : function.maps()) {
      List<AffinePiece> pieces;
      try {
        pieces = map.lexMinFunction().pieces();
      } catch (UnboundedException e) {
        pieces = List.of();
      }
      if (pieces.size() != 1 || map.rangeTuple().size() != 1) {
        throw where.error("expected one expression for " + map.domainTuple());
      }
      values.put(names.named(map.domainTuple()).name(), pieces.get(0).values().get(0));
    }
    return Member.of(values);
  }
}
