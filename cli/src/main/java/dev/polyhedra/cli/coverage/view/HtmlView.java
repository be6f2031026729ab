package dev.polyhedra.cli.coverage.view;

import static dev.polyhedra.cli.format.Canvas.escape;
import static dev.polyhedra.cli.format.Canvas.format;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.polyhedra.cli.coverage.Loop;
import dev.polyhedra.cli.coverage.Study;
import dev.polyhedra.cli.scops.StoredReason;
import dev.polyhedra.codegen.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;

/** A study as one page that needs no other file. Users' text is escaped, and never an attribute. */
public final class HtmlView {
  private static final String PAGE =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>%1$s</title>
      <style>
      %2$s</style>
      </head>
      <body>
      <header>
      <h1>%1$s</h1>
      <p>How much of the run time is spent in loop nests that a polyhedral optimiser can describe.
      <b>Static</b> nests are affine as they stand, <b>dynamic</b> ones once their parameters and
      pointers are known, and <b>extended</b> ones have a known course but are not affine.
      Click a heading to sort a table.</p>
      </header>
      <main>
      %3$s</main>
      <script>
      %4$s</script>
      </body>
      </html>
      """;
  private static final int OPEN_LOOPS = 3;
  private static final int TAB = 4;

  private final StringBuilder body = new StringBuilder();

  private HtmlView() {}

  /** Returns the text of the page. */
  public static String of(Study study) throws IOException {
    HtmlView view = new HtmlView();
    int programs = study.programs().size();
    if (programs > 1) {
      view.addBoxPlots(study);
    }
    view.addSection("Overview", StudyTables.overview(study));
    view.addSection("Statistics", StudyTables.statistics(study));
    for (ProfileTables profile : ProfileTables.of(study.programs())) {
      view.addProfile(study.label(profile.program()), profile);
    }
    String subject = programs == 1 ? study.programs().get(0).name() : programs + " programs";
    return format(
        PAGE,
        escape("SCoP coverage of " + subject),
        resource("page.css"),
        view.body,
        resource("page.js"));
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(HtmlView.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private void addBoxPlots(Study study) {
    add("<section><h2>Share of the run time</h2>");
    add(
        "<p class=\"note\">Each dot is a program; point at it for its name. A box spans the middle"
            + " half and marks the median. Whiskers reach at most 1.5 lengths of their box.</p>");
    add("<figure>%s</figure></section>", BoxPlot.of(StudyTables.groups(study)));
  }

  private void addSection(String title, List<Table> tables) {
    if (!tables.isEmpty()) {
      add("<section><h2>%s</h2>", title);
      tables.forEach(this::addTable);
      add("</section>");
    }
  }

  private void addProfile(String label, ProfileTables tables) {
    add("<section id=\"%s\">", tables.anchor());
    add("<h2>%s <small>%s</small></h2>", escape(label), escape(tables.summary()));
    add("<figure>%s</figure>", ShareBar.of(tables.program()));
    tables.tables().forEach(this::addTable);
    List<Loop> loops = tables.hotLoops();
    if (!loops.isEmpty()) {
      add("<h3>Source of the hottest loops</h3>");
    }
    for (int i = 0; i < loops.size(); i++) {
      add("<details id=\"%s\"%s>", tables.anchor(i), i < OPEN_LOOPS ? " open" : "");
      addLoop(loops.get(i), tables.profile().percent(loops.get(i).seconds()));
      add("</details>");
    }
    add("</section>");
  }

  private void addTable(Table table) {
    add("<h3>%s</h3><p class=\"note\">%s</p>", escape(table.title()), escape(table.note()));
    add("<div class=\"wide\"><table><thead><tr>");
    for (int i = 0; i < table.headings().size(); i++) {
      add(
          "<th%s><button>%s</button></th>",
          table.isNumeric(i) ? " class=\"number\"" : "", escape(table.headings().get(i)));
    }
    add("</tr></thead><tbody>");
    for (List<Cell> row : table.rows()) {
      add("<tr>%s</tr>", String.join("", row.stream().map(HtmlView::cell).toList()));
    }
    add("</tbody></table></div>");
  }

  private static String cell(Cell cell) {
    String text = escape(cell.text());
    return switch (cell.kind()) {
      case WORDS ->
          cell.target().isEmpty()
              ? format("<td>%s</td>", text)
              : format("<td><a href=\"#%s\">%s</a></td>", cell.target(), text);
      case NUMBER -> format("<td class=\"number\" data-value=\"%s\">%s</td>", cell.value(), text);
      case PERCENTAGE ->
          format(
              "<td class=\"number bar\" data-value=\"%1$s\" style=\"--share:%1$.1f%%\">%2$s</td>",
              cell.value(), text);
    };
  }

  private void addLoop(Loop loop, double share) {
    Loop.Site site = loop.site();
    add(
        "<summary><b>%s</b> <code>%s</code> <span class=\"class %3$s\">%3$s</span>"
            + " <span class=\"note\">%4$s</span></summary>",
        Cell.percentage(share).text(),
        escape(ProfileTables.place(site.file(), site.line())),
        site.loopClass(),
        escape(ProfileTables.fate(loop)));
    add("<p class=\"note\">%s in %s</p>", escape(site.function()), escape(site.file()));
    if (loop.source().isBlank()) {
      add("<p class=\"note\">The source could not be read when the program was built.</p>");
    } else {
      addSource(loop);
    }
    for (StoredReason reason : loop.reasons()) {
      add(
          "<p class=\"reason\"><code>%s</code> %s <span class=\"note\">[%s]</span></p>",
          escape(ProfileTables.place(reason.file(), reason.line())),
          escape(reason.message() + (reason.remedy().isEmpty() ? "" : "; " + reason.remedy())),
          escape(reason.code()));
    }
  }

  /** The numbers of the lines are drawn by the style sheet, so that they are not copied. */
  private void addSource(Loop loop) {
    body.append("<pre>");
    int number = loop.site().line();
    String source = loop.source().stripTrailing().replace("\t", " ".repeat(TAB)).stripIndent();
    for (String line : source.lines().toList()) {
      String marker = isBlamed(loop, number) ? " class=\"culprit\"" : "";
      add("<span data-line=\"%d\"%s>%s</span>", number++, marker, escape(line));
    }
    add("</pre>");
  }

  private static boolean isBlamed(Loop loop, int line) {
    return loop.reasons().stream()
        .filter(reason -> !reason.code().equals(Reason.NO_GAIN))
        .anyMatch(reason -> reason.line() == line && reason.file().equals(loop.site().file()));
  }

  @SuppressWarnings("AnnotateFormatMethod") // the annotation would be a dependency
  private void add(String template, Object... values) {
    body.append(format(template, values)).append('\n');
  }
}
