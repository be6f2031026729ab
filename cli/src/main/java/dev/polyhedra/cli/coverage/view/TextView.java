package dev.polyhedra.cli.coverage.view;

import dev.polyhedra.cli.coverage.Study;
import dev.polyhedra.cli.format.Columns;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A study for a terminal. What sums it up comes last, where it stays in sight. */
public final class TextView {
  private TextView() {}

  /** Returns the lines of text. */
  public static String of(Study study) {
    StringJoiner text = new StringJoiner("\n");
    for (ProfileTables profile : ProfileTables.of(study.programs())) {
      String title = Columns.printable(study.label(profile.program()) + ": " + profile.summary());
      text.add(title + "\n" + "=".repeat(title.length()) + "\n");
      profile.tables().forEach(table -> text.add(of(table)));
    }
    if (!study.profiled().isEmpty() && study.programs().size() > 1) {
      text.add("All programs\n============\n");
    }
    StudyTables.overview(study).forEach(table -> text.add(of(table)));
    StudyTables.statistics(study).forEach(table -> text.add(of(table)));
    return text.toString();
  }

  private static String of(Table table) {
    List<List<String>> lines = new ArrayList<>(List.of(table.headings()));
    table.rows().forEach(row -> lines.add(row.stream().map(Cell::text).toList()));
    String note = table.note().length() > 100 ? table.note().replace(". ", ".\n") : table.note();
    return table.title() + "\n" + (Columns.of(lines, table::isNumeric) + note).indent(2);
  }
}
