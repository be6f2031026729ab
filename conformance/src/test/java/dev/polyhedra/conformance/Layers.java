package dev.polyhedra.conformance;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The layers of packages, read from the manual so that the two cannot part. Each row of the tables
 * under its heading "Layers" is one, and its first cell names the packages. A package that is not
 * named belongs to the nearest one around it that is, which cannot be the top of a library.
 */
final class Layers {
  private static final String PREFIX = "dev.polyhedra.";
  private static final Pattern NAME = Pattern.compile("`([a-z.]+)`");
  private static final Set<String> TOPS = Set.of("core", "frontend", "codegen", "cli");

  private final Map<String, Integer> heights = new HashMap<>();

  private Layers() {}

  static Layers ofTheManual() {
    String page = Checkout.read(Path.of("docs/architecture.md"));
    Layers layers = new Layers();
    for (String line : page.split("\n## Layers\n")[1].split("\n## ")[0].split("\n")) {
      if (line.startsWith("| `")) {
        int height = layers.heights.size();
        NAME.matcher(line.split("\\|")[1])
            .results()
            .forEach(name -> layers.heights.put(PREFIX + name.group(1), height));
      }
    }
    return layers;
  }

  Set<String> packages() {
    return heights.keySet();
  }

  /** Returns whether one package may use another. Neighbours in a layer may not. */
  boolean allows(String user, String used) {
    if (!used.startsWith(PREFIX)) {
      return true;
    }
    String from = listed(user);
    String to = listed(used);
    return from.equals(to) || heights.get(from) > heights.get(to);
  }

  private String listed(String name) {
    if (heights.containsKey(name)) {
      return name;
    }
    String outer = name.substring(0, name.lastIndexOf('.'));
    if (!outer.startsWith(PREFIX) || TOPS.contains(outer.substring(PREFIX.length()))) {
      throw new AssertionError("docs/architecture.md gives " + name + " no layer");
    }
    return listed(outer);
  }
}
