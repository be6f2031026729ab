package dev.polyhedra.codegen.pipeline.file;

import dev.polyhedra.codegen.splice.c.SourceLines;
import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.ir.Position;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Looks up positions in the user's own text, which preprocessing has changed. */
public final class Quotations {
  /** The most bytes that are shown on either side of the caret. */
  private static final int REACH = 120;

  private final Function<Position, SourceLines.Spot> lines;

  private Quotations(Function<Position, SourceLines.Spot> lines) {
    this.lines = lines;
  }

  /** Returns the way that looks nothing up. */
  public static Quotations none() {
    return new Quotations(at -> new SourceLines.Spot("", at.column()));
  }

  static Quotations of(TranslationUnit unit) {
    return new Quotations(new SourceLines(unit)::find);
  }

  /** For positions that are exact already, in files that may not be at hand. */
  static Quotations fromFiles() {
    Map<String, String[]> files = new HashMap<>();
    return new Quotations(at -> spot(files.computeIfAbsent(at.file(), Quotations::linesOf), at));
  }

  /** Returns the column of a position in the user's own text. */
  public int column(Position at) {
    return lines.apply(at).column();
  }

  /** Returns the line of a position and one with a caret below it, or else an empty string. */
  public String excerpt(Position at) {
    SourceLines.Spot spot = lines.apply(at);
    return spot.text().isEmpty() ? "" : excerpt(spot);
  }

  private static String[] linesOf(String name) {
    try {
      Path file = Path.of(name);
      String text =
          Files.isRegularFile(file) ? Files.readString(file, StandardCharsets.ISO_8859_1) : "";
      return text.split("\n", -1);
    } catch (IOException | InvalidPathException e) {
      return new String[0];
    }
  }

  private static SourceLines.Spot spot(String[] lines, Position at) {
    String line = at.line() < 1 || at.line() > lines.length ? "" : lines[at.line() - 1];
    boolean isInside = at.column() >= 1 && at.column() <= line.length();
    return new SourceLines.Spot(isInside ? line : "", at.column());
  }

  /** The caret's line has the same tabs as the quoted one, so they align at any tab width. */
  private static String excerpt(SourceLines.Spot spot) {
    String line = spot.text();
    int at = spot.column() - 1;
    String before = shown(line.substring(Math.max(0, at - REACH), at));
    String after = shown(line.substring(at, Math.min(line.length(), at + REACH)));
    return before + after.stripTrailing() + "\n" + before.replaceAll("[^\t]", " ") + "^";
  }

  /** Returns bytes as text that cannot steer a terminal. */
  private static String shown(String bytes) {
    return new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8)
        .replaceAll("[\\p{Cc}\\p{Cf}&&[^\t]]", " ");
  }
}
