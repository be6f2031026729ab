package dev.polyhedra.core.schedule;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** Prints a schedule tree as YAML. */
final class SchedulePrinter {
  private final StringBuilder text = new StringBuilder();

  /** For each statement, the names of its dimensions. */
  private final Map<String, List<String>> dimensions = new HashMap<>();

  private SchedulePrinter() {}

  static String print(Schedule schedule) {
    SchedulePrinter printer = new SchedulePrinter();
    printer.introduce(schedule.domain());
    printer.line("", "domain: " + quote(schedule.domain().toString()));
    printer.child(schedule.root(), "");
    return printer.text.toString();
  }

  private void introduce(UnionSet statements) {
    for (IntegerSet set : statements.sets()) {
      List<String> names = new ArrayList<>();
      for (int k = 0; k < set.dimensions(); k++) {
        String name = set.tuple().dimensionName(k);
        names.add(name.isEmpty() ? Affine.dimension(k).toString() : name);
      }
      dimensions.put(set.tuple().name(), names);
    }
  }

  private void child(ScheduleNode node, String outer) {
    if (node instanceof Leaf) {
      return;
    }
    line(outer, "child:");
    String indent = outer + "  ";
    if (node instanceof Sequence sequence) {
      line(indent, "sequence:");
      for (Filter filter : sequence.children()) {
        line(indent, "- filter: " + quote(filter.instances().toString()));
        child(filter.child(), indent + "  ");
      }
    } else if (node instanceof Filter filter) {
      simple("filter", filter.instances(), filter.child(), indent);
    } else if (node instanceof Mark mark) {
      simple("mark", mark.label(), mark.child(), indent);
    } else if (node instanceof Band band) {
      members("band:", band.members(), indent);
      flag("permutable", band.permutable(), indent);
      child(band.child(), indent);
    } else if (node instanceof Tiles tiles) {
      members("tiles:", tiles.members(), indent);
      line(indent, "sizes: " + tiles.sizes());
      flag("wavefront", tiles.wavefront(), indent);
      flag("isolate full", tiles.isolateFull(), indent);
      child(tiles.child(), indent);
    } else if (node instanceof Isolation isolation) {
      simple("isolate", isolation.part() + " " + isolation.kinds(), isolation.child(), indent);
    } else if (node instanceof Context context) {
      simple("context", context.parameters(), context.child(), indent);
    } else if (node instanceof Guard guard) {
      simple("guard", guard.condition(), guard.child(), indent);
    } else if (node instanceof Extension extension) {
      introduce(extension.instances().range());
      simple("extension", extension.instances(), extension.child(), indent);
    } else if (node instanceof Expansion expansion) {
      introduce(expansion.groups().range());
      simple("expansion", expansion.groups(), expansion.child(), indent);
    }
  }

  private void simple(String key, Object value, ScheduleNode child, String indent) {
    line(indent, key + ": " + quote(value.toString()));
    child(child, indent);
  }

  private void members(String heading, List<Member> members, String indent) {
    line(indent, heading);
    for (Member member : members) {
      StringJoiner values = new StringJoiner("; ", "{ ", " }");
      for (Map.Entry<String, Affine> entry : member.values().entrySet()) {
        List<String> names = dimensions.get(entry.getKey());
        if (names != null) {
          values.add(entry.getKey() + names + " -> " + entry.getValue().toString(names));
        }
      }
      line(indent, "- loop: " + quote(values.toString()));
      flag("coincident", member.coincident(), indent + "  ");
      if (member.kind() != LoopKind.DEFAULT) {
        line(indent, "  kind: " + member.kind().name().toLowerCase(Locale.ROOT));
      }
      if (member.execution() != Execution.SERIAL) {
        line(indent, "  execution: " + member.execution().name().toLowerCase(Locale.ROOT));
      }
    }
  }

  private void flag(String name, boolean isSet, String indent) {
    if (isSet) {
      line(indent, name + ": true");
    }
  }

  private void line(String indent, String content) {
    text.append(indent).append(content).append('\n');
  }

  private static String quote(String content) {
    return '"' + content.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }
}
