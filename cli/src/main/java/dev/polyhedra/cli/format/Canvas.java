package dev.polyhedra.cli.format;

import java.util.List;
import java.util.Locale;

/** An SVG file as it is being drawn. It widens to hold its captions. All lengths are in pixels. */
public final class Canvas {
  public static final List<String> COLOURS =
      List.of("#1d4e89", "#c2410c", "#15803d", "#7e22ce", "#a16207", "#0e7490");
  public static final String INK = "#1f2937";
  public static final String GREY = "#6b7280";
  public static final int MARGIN = 20;

  private final StringBuilder body = new StringBuilder();
  private int width;

  /** Makes an empty one. */
  public Canvas() {}

  /** Makes it at least so wide. */
  public void widenTo(int least) {
    width = Math.max(width, least);
  }

  /** Writes a line at the left margin. */
  public void caption(int y, int size, String colour, String words) {
    text(MARGIN, y, "start", size, colour, words);
    widenTo(2 * MARGIN + words.length() * size * 11 / 20);
  }

  /** Writes the meaning of a mark in a legend, and returns where the next mark goes. */
  public int explain(int x, int y, String meaning) {
    text(x, y + 4, "start", 12, GREY, meaning);
    int next = x + 6 * meaning.length() + MARGIN;
    widenTo(next);
    return next;
  }

  /** Writes words whose {@code anchor} (start, middle or end) is at a point. */
  public void text(int x, int y, String anchor, int size, String colour, String words) {
    if (!words.isEmpty()) {
      element(
          "<text x=\"%d\" y=\"%d\" text-anchor=\"%s\" font-size=\"%d\" fill=\"%s\">%s</text>",
          x, y, anchor, size, colour, escape(words));
    }
  }

  /** Adds a line of SVG. */
  @SuppressWarnings("AnnotateFormatMethod") // the annotation would be a dependency
  public void element(String template, Object... values) {
    body.append(format(template, values)).append('\n');
  }

  /** Returns the text of the file. */
  public String finish(String title, String definitions, int height) {
    return format(
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" \
        font-family="Helvetica, Arial, sans-serif">
        <title>%3$s</title>
        <defs>%4$s</defs>
        <rect width="100%%" height="100%%" fill="white"/>
        %5$s</svg>
        """,
        width, height, escape(title), definitions, body);
  }

  /** Formats alike in every locale. */
  @SuppressWarnings("AnnotateFormatMethod")
  public static String format(String template, Object... values) {
    return String.format(Locale.ROOT, template, values);
  }

  /** Keeps a user's text as text. What XML cannot hold at all becomes a space. */
  public static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replaceAll("[\\p{Cntrl}\\p{Cs}\\uFFFE\\uFFFF]", " ");
  }
}
