package dev.polyhedra.codegen.runtime.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.polyhedra.frontend.ir.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The text of loops as it was written, so that a profile can show it when the files are gone. */
final class Listings {
  private static final int MOST_LINES = 40;
  private static final int MOST_COLUMNS = 200;

  private final Map<String, List<String>> files = new HashMap<>();

  /** Returns a name that holds in any folder. */
  static String absolute(String file) {
    try {
      return Path.of(file).toAbsolutePath().normalize().toString();
    } catch (InvalidPathException e) {
      return file;
    }
  }

  /** Returns a loop's lines, or nothing if they cannot be read. */
  String of(ProbedLoop loop) {
    Position start = loop.origin().position();
    List<String> lines = files.get(start.file());
    if (lines == null) {
      lines = read(start.file());
      files.put(start.file(), lines);
    }
    if (start.line() < 1 || start.line() > lines.size()) {
      return "";
    }
    int end = end(lines, indent(lines.get(start.line() - 1)), loop.lastLine());
    StringJoiner text = new StringJoiner("\n");
    for (String line :
        lines.subList(start.line() - 1, Math.min(end, start.line() - 1 + MOST_LINES))) {
      text.add(line.substring(0, Math.min(line.length(), MOST_COLUMNS)).stripTrailing());
    }
    return text.toString();
  }

  /** The rest of the last statement, and the ends of the blocks, are told by their indentation. */
  private static int end(List<String> lines, int indent, int lastLine) {
    int end = Math.min(lastLine, lines.size());
    while (end < lines.size() && indent(lines.get(end)) > indent) {
      end++;
    }
    String next = end < lines.size() && indent(lines.get(end)) == indent ? lines.get(end) : "";
    boolean closes =
        next.strip().startsWith("}") || next.strip().regionMatches(true, 0, "end", 0, 3);
    return closes ? end + 1 : end;
  }

  private static int indent(String line) {
    return line.isBlank() ? -1 : line.length() - line.stripLeading().length();
  }

  private static List<String> read(String name) {
    try {
      Path file = Path.of(name);
      String text = Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
      return text.replace("\uFEFF", "").lines().toList();
    } catch (IOException | InvalidPathException e) {
      return List.of();
    }
  }
}
