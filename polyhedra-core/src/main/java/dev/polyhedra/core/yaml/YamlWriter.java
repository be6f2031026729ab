package dev.polyhedra.core.yaml;

import java.util.List;
import java.util.StringJoiner;

/** Writes YAML in the indented style of isl. */
public final class YamlWriter {
  private final StringBuilder text = new StringBuilder();

  private YamlWriter() {}

  /** Returns text that reads as the same keys and values. */
  public static String write(Yaml.Mapping mapping) {
    YamlWriter writer = new YamlWriter();
    writer.entries(mapping, "", "");
    return writer.text.toString();
  }

  private void entries(Yaml.Mapping mapping, String firstIndent, String indent) {
    String start = firstIndent;
    for (Yaml.Entry entry : mapping.entries().values()) {
      text.append(start).append(entry.key()).append(':');
      start = indent;
      if (entry.value() instanceof Yaml.Mapping inner) {
        text.append('\n');
        entries(inner, indent + "  ", indent + "  ");
      } else if (entry.value() instanceof Yaml.Items list && holdsMappings(list)) {
        text.append('\n');
        list.values().forEach(item -> entries(item.mapping(), indent + "- ", indent + "  "));
      } else {
        text.append(' ').append(inline(entry.value())).append('\n');
      }
    }
  }

  private static boolean holdsMappings(Yaml.Items list) {
    return !list.values().isEmpty() && list.values().get(0) instanceof Yaml.Mapping;
  }

  private static String inline(Yaml value) {
    if (value instanceof Yaml.Items list) {
      StringJoiner items = new StringJoiner(", ", "[ ", " ]");
      list.values().forEach(item -> items.add(inline(item)));
      return items.toString();
    }
    return List.of("0", "1", "leaf").contains(value.text())
        ? value.text()
        : '"' + value.text() + '"';
  }
}
