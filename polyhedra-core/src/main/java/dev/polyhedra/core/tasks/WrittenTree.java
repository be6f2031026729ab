package dev.polyhedra.core.tasks;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.core.yaml.StatementNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/**
 * A tree that the scheduler made, whose text is what isl reads. It has bands without floors, and
 * sequences of whole statements.
 *
 * @param domain in the tuples of the file, whereas the tree goes by {@code names}
 */
record WrittenTree(UnionSet domain, ScheduleNode root, StatementNames names) {
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder("domain: \"" + domain + "\"\n");
    child(root, "", text);
    return text.toString();
  }

  private void child(ScheduleNode node, String outer, StringBuilder text) {
    String indent = outer + "  ";
    if (node instanceof Sequence sequence) {
      text.append(outer + "child:\n" + indent + "sequence:\n");
      for (Filter filter : sequence.children()) {
        text.append(indent + "- filter: \"" + statements(filter) + "\"\n");
        child(filter.child(), indent + "  ", text);
      }
    } else if (node instanceof Band band) {
      text.append(outer + "child:\n" + indent + "schedule: \"" + functions(band) + "\"\n");
      if (band.permutable()) {
        text.append(indent + "permutable: 1\n");
      }
      StringJoiner flags = new StringJoiner(", ", "[ ", " ]");
      for (Member member : band.members()) {
        flags.add(member.coincident() ? "1" : "0");
      }
      if (flags.toString().contains("1")) {
        text.append(indent + "coincident: " + flags + "\n");
      }
      child(band.child(), indent, text);
    }
  }

  private String statements(Filter filter) {
    StringJoiner text = new StringJoiner("; ", "{ ", " }");
    for (IntegerSet set : filter.instances().sets()) {
      Tuple tuple = names.original(set.tuple().name());
      text.add(tuple(tuple, dimensions(tuple, Set.of())));
    }
    return text.toString();
  }

  private String functions(Band band) {
    Set<String> parameters = parameters(band);
    String prefix = parameters.isEmpty() ? "" : parameters + " -> ";
    StringJoiner text = new StringJoiner(", ", prefix + "[", "]");
    for (Member member : band.members()) {
      StringJoiner function = new StringJoiner("; ", "{ ", " }");
      for (Map.Entry<String, Affine> entry : member.values().entrySet()) {
        Tuple tuple = names.original(entry.getKey());
        List<String> dimensions = dimensions(tuple, parameters);
        function.add(
            tuple(tuple, dimensions) + " -> [(" + entry.getValue().toString(dimensions) + ")]");
      }
      text.add(function.toString());
    }
    return text.toString();
  }

  private static Set<String> parameters(Band band) {
    Set<String> parameters = new TreeSet<>();
    for (Member member : band.members()) {
      for (Affine value : member.values().values()) {
        for (Atom atom : value.atoms()) {
          if (atom instanceof Atom.Parameter parameter) {
            parameters.add(parameter.name());
          }
        }
      }
    }
    return parameters;
  }

  /** Returns distinct names for the dimensions: their own, where those will do. */
  private static List<String> dimensions(Tuple tuple, Set<String> parameters) {
    List<String> dimensions = new ArrayList<>();
    for (int k = 0; k < tuple.size(); k++) {
      String name = tuple.dimensionName(k).isEmpty() ? "i" + k : tuple.dimensionName(k);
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
}
