package dev.polyhedra.stress.limits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * An input that can be made large in one way. In its template, what stands between {@code <<<} and
 * {@code >>>} is repeated, with {@code {i}} counting from 0; {@code {j}} is one more, and {@code
 * {n}} the size.
 *
 * @param extension that of its file, which decides the command
 * @param usual a size that is large among real inputs
 * @param extreme a size past a limit, or far above the usual one
 */
record Shape(String name, String extension, int usual, int extreme, String template) {
  /**
   * Returns the shapes of the resource, where each starts with {@code == NAME.EXT USUAL EXTREME}.
   */
  static List<Shape> all() throws IOException {
    List<Shape> shapes = new ArrayList<>();
    try (InputStream in = requireNonNull(Shape.class.getResourceAsStream("shapes.txt"))) {
      for (String entry : new String(in.readAllBytes(), UTF_8).substring(3).split("\n== ", -1)) {
        String[] head = entry.substring(0, entry.indexOf('\n')).split("[. ]", -1);
        String template = entry.substring(entry.indexOf('\n') + 1) + "\n";
        int usual = Integer.parseInt(head[2]);
        shapes.add(new Shape(head[0], head[1], usual, Integer.parseInt(head[3]), template));
      }
    }
    return shapes;
  }

  String fileName() {
    return name + "." + extension;
  }

  String text(int size) {
    StringBuilder text = new StringBuilder();
    String[] parts = template.replace("{n}", "" + size).split("<<<|>>>", -1);
    for (int part = 0; part < parts.length; part++) {
      for (int i = 0; i < (part % 2 == 0 ? 1 : size); i++) {
        text.append(parts[part].replace("{i}", "" + i).replace("{j}", "" + (i + 1)));
      }
    }
    return text.toString();
  }

  /** Returns the arguments of {@code polyhedra} that read a file of this shape. */
  List<String> arguments(Path file) {
    return switch (extension) {
      case "cases" -> List.of("calc", file.toString());
      case "ai" -> List.of("isl", "flow", file.toString());
      case "sc" -> List.of("isl", "schedule", file.toString());
      case "st" -> List.of("isl", "loops", file.toString());
      default -> List.of("opt", file.toString(), "-o", file + ".out." + extension);
    };
  }
}
