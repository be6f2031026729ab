package dev.polyhedra.core.yaml.tree;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.notation.Tokens;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.LoopKind;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.schedule.Tiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Writes a tree of bands and sequences as isl reads it, and tiles as {@link TreeReader} does. */
public final class TreeWriter {
  private final StatementNames names;
  private final StringBuilder text = new StringBuilder();

  private TreeWriter(StatementNames names) {
    this.names = names;
  }

  /** Returns the text of a tree, whose statements go by the names that {@code names} gave them. */
  public static String write(Schedule schedule, StatementNames names) {
    TreeWriter writer = new TreeWriter(names);
    writer.entry("", "domain", names.original(schedule.domain()));
    writer.child(schedule.root(), "");
    return writer.text.toString();
  }

  private void child(ScheduleNode node, String indent) {
    if (!(node instanceof Leaf)) {
      line(indent, "child:");
      node(node, indent + "  ");
    }
  }

  private void node(ScheduleNode node, String indent) {
    if (node instanceof Sequence sequence) {
      String key = sequence.ordered() ? "sequence:" : "set:";
      line(indent, sequence.children().isEmpty() ? key + " []" : key);
      for (Filter filter : sequence.children()) {
        entry(indent, "- filter", names.original(filter.instances()));
        child(filter.child(), indent + "  ");
      }
    } else if (node instanceof Band band) {
      band(band, indent);
    } else if (node instanceof Tiles tiles) {
      tiles(tiles, indent);
    } else {
      throw new IllegalArgumentException("cannot write the node " + node);
    }
  }

  private void band(Band band, String indent) {
    entry(indent, "schedule", functions(band.members()));
    if (band.permutable()) {
      line(indent, "permutable: 1");
    }
    StringJoiner flags = new StringJoiner(", ", "[ ", " ]");
    StringJoiner options = new StringJoiner("; ", "{ ", " }").setEmptyValue("");
    for (int k = 0; k < band.members().size(); k++) {
      Member member = band.members().get(k);
      flags.add(member.coincident() ? "1" : "0");
      if (member.kind() != LoopKind.DEFAULT) {
        options.add(member.kind().name().toLowerCase(Locale.ROOT) + "[" + k + "]");
      }
    }
    if (flags.toString().contains("1")) {
      line(indent, "coincident: " + flags);
    }
    if (options.length() > 0) {
      entry(indent, "options", options);
    }
    child(band.child(), indent);
  }

  private void tiles(Tiles tiles, String indent) {
    entry(indent, "schedule", functions(tiles.members()));
    StringJoiner sizes = new StringJoiner(", ");
    tiles.sizes().forEach(size -> sizes.add(size.toString()));
    entry(indent, "tile_sizes", sizes);
    if (tiles.wavefront()) {
      line(indent, "wavefront: 1");
    }
    if (tiles.isolateFull()) {
      line(indent, "separate_full_tiles: 1");
    }
    child(tiles.child(), indent);
  }

  private String functions(List<Member> members) {
    Set<String> parameters = new TreeSet<>();
    for (Member member : members) {
      member.values().values().forEach(value -> addParameters(value, parameters));
    }
    String prefix = parameters.isEmpty() ? "" : parameters + " -> ";
    StringJoiner all = new StringJoiner(", ", prefix + "[", "]");
    for (Member member : members) {
      StringJoiner function = new StringJoiner("; ", "{ ", " }");
      for (Map.Entry<String, Affine> entry : member.values().entrySet()) {
        Tuple tuple = names.original(entry.getKey());
        List<String> dimensions = dimensions(tuple, parameters);
        String value = entry.getValue().toString(dimensions);
        function.add(tuple(tuple, dimensions) + " -> [(" + value + ")]");
      }
      all.add(function.toString());
    }
    return all.toString();
  }

  private static void addParameters(Affine value, Set<String> parameters) {
    for (Atom atom : value.atoms()) {
      if (atom instanceof Atom.Parameter parameter) {
        parameters.add(parameter.name());
      } else if (atom instanceof Atom.Floor floor) {
        addParameters(floor.numerator(), parameters);
      }
    }
  }

  /** Returns distinct names for the dimensions: their own, where those will do. */
  public static List<String> dimensions(Tuple tuple, Set<String> parameters) {
    List<String> dimensions = new ArrayList<>();
    for (int k = 0; k < tuple.size(); k++) {
      String name = Tokens.isName(tuple.dimensionName(k)) ? tuple.dimensionName(k) : "i" + k;
      while (parameters.contains(name) || dimensions.contains(name)) {
        name += "_";
      }
      dimensions.add(name);
    }
    return dimensions;
  }

  private static String tuple(Tuple tuple, List<String> dimensions) {
    if (!tuple.isWrapped()) {
      return tuple.name() + dimensions;
    }
    int middle = tuple.domain().size();
    String first = tuple(tuple.domain(), dimensions.subList(0, middle));
    String second = tuple(tuple.range(), dimensions.subList(middle, dimensions.size()));
    return tuple.name() + "[" + first + " -> " + second + "]";
  }

  private void entry(String indent, String key, Object value) {
    line(indent, key + ": \"" + value + '"');
  }

  private void line(String indent, String content) {
    text.append(indent).append(content).append('\n');
  }
}
