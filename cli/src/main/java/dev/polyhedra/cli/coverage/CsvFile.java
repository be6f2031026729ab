package dev.polyhedra.cli.coverage;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.polyhedra.cli.format.Columns;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A table of programs and their coverage, as a spreadsheet saves it. The headings give the rest
 * away: the table starts at the row that has them, and its separator is the one that parts them.
 */
final class CsvFile {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int ROWS_SEARCHED = 100; // for the headings
  private static final List<String> NEEDED = List.of("program", "static", "dynamic", "extended");
  private static final String DOMAIN = "domain";
  private static final Pattern UNIT = Pattern.compile(" ?(%|\\(%\\)|\\[%])$");
  private static final Pattern SPACES = Pattern.compile("^[\\h\\v]+|(?<![\\h\\v])[\\h\\v]++$");
  private static final Pattern SUMMARY = Pattern.compile("(?i)(total|sum|mean|average|median):?");

  /** No percentage reaches a thousand, so a comma can only be a decimal one. */
  private static final Pattern PERCENTAGE =
      Pattern.compile("\\+?((?:\\d++[.,]?\\d*|[.,]\\d+)(?:[eE][+-]?\\d+)?)\\h?%?");

  private record Row(long line, List<String> cells, boolean endsInLineBreak) {
    static Row of(CsvRecord record) {
      List<String> cells = new ArrayList<>();
      record.getFields().forEach(field -> cells.add(SPACES.matcher(field).replaceAll("")));
      while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
        cells.remove(cells.size() - 1);
      }
      String last = record.getField(record.getFieldCount() - 1);
      return new Row(record.getStartingLineNumber(), cells, last.endsWith("\n"));
    }

    List<String> asHeadings() {
      return cells.stream()
          .map(cell -> UNIT.matcher(cell).replaceFirst("").toLowerCase(Locale.ROOT))
          .map(heading -> heading.equals("name") ? "program" : heading)
          .toList();
    }

    List<String> missingHeadings() {
      List<String> headings = asHeadings();
      return NEEDED.stream().filter(heading -> !headings.contains(heading)).toList();
    }
  }

  private final String file;
  private final List<String> headings;

  private CsvFile(String file, Row header) throws IOException {
    this.file = file;
    this.headings = header.asHeadings();
    for (String heading : headings) {
      boolean isRead = NEEDED.contains(heading) || heading.equals(DOMAIN);
      if (isRead && headings.indexOf(heading) != headings.lastIndexOf(heading)) {
        throw failure(file, header, "there are two columns '" + heading + "'");
      }
    }
  }

  /** Returns the programs in the order of their rows. */
  static List<Program> read(String file, byte[] contents) throws IOException {
    Row nearest = new Row(1, List.of(), false);
    for (char separator : SEPARATORS) {
      List<Row> top = rows(file, contents, separator, ROWS_SEARCHED);
      for (int i = 0; i < top.size(); i++) {
        Row row = top.get(i);
        int missing = row.missingHeadings().size();
        if (missing == 0) {
          List<Row> rows = rows(file, contents, separator, Integer.MAX_VALUE);
          checkEnd(file, contents, rows.get(rows.size() - 1));
          return new CsvFile(file, row).programs(rows.subList(i + 1, rows.size()));
        } else if (missing < nearest.missingHeadings().size()) {
          nearest = row;
        }
      }
    }
    if (nearest.cells.isEmpty()) {
      throw new IOException(
          file
              + " is not a profile, and not a table with the columns "
              + String.join(", ", NEEDED));
    }
    String missing = String.join("' or '", nearest.missingHeadings());
    throw failure(file, nearest, "there is no column '" + missing + "'");
  }

  private static List<Row> rows(String file, byte[] contents, char separator, int most)
      throws IOException {
    List<CsvRecord> records;
    try (CsvReader<CsvRecord> reader =
        CsvReader.builder()
            .detectBomHeader(true)
            .fieldSeparator(separator)
            .allowExtraFields(true)
            .allowMissingFields(true)
            .allowExtraCharsAfterClosingQuote(true)
            .ofCsvRecord(new ByteArrayInputStream(contents), UTF_8)) {
      records = reader.stream().limit(most).toList();
    } catch (CsvParseException e) {
      throw new IOException(file + " is not a profile, and not a table: " + e.getMessage(), e);
    }
    List<Row> rows = records.stream().map(Row::of).toList();
    if (rows.stream().flatMap(row -> row.cells.stream()).anyMatch(cell -> cell.contains("\0"))) {
      throw new IOException(
          file + " is not a profile, or is damaged; if it is a table, save it as CSV in UTF-8");
    }
    return rows;
  }

  /** A quote that stays open takes in all later rows, and the file's last line break. */
  private static void checkEnd(String file, byte[] contents, Row last) throws IOException {
    if (last.endsInLineBreak && !new String(contents, UTF_8).trim().endsWith("\"")) {
      throw failure(file, last, "a quote is not closed");
    }
  }

  /** Passes over empty rows, and the headings of another table that was joined on. */
  private List<Program> programs(List<Row> rows) throws IOException {
    List<Program> programs = new ArrayList<>();
    for (Row row : rows) {
      if (!row.cells.isEmpty() && !row.asHeadings().equals(headings)) {
        programs.add(program(row));
      }
    }
    return programs;
  }

  private Program program(Row row) throws IOException {
    if (row.cells.size() > headings.size()) {
      throw failure(
          file,
          row,
          "there are %d cells under %d headings; a cell that holds the separator needs quotes"
              .formatted(row.cells.size(), headings.size()));
    }
    String name = cell(row, "program");
    String domain = cell(row, DOMAIN);
    if (name.isEmpty()) {
      throw failure(file, row, "the program has no name");
    }
    if (domain.isEmpty() && headings.contains(DOMAIN) && SUMMARY.matcher(name).matches()) {
      throw failure(file, row, "'" + name + "' sums up other rows; remove it, or give it a domain");
    }
    Map<Reach, Double> shares = new EnumMap<>(Reach.class);
    for (Reach reach : Reach.CLASSES) {
      shares.put(reach, percentage(row, reach.word()));
    }
    return new Program(name, domain, file, shares, Optional.empty());
  }

  private double percentage(Row row, String heading) throws IOException {
    String text = cell(row, heading);
    Matcher number = PERCENTAGE.matcher(text);
    if (number.matches()) {
      double value = Double.parseDouble(number.group(1).replace(',', '.'));
      if (value <= 100) {
        return value;
      }
    }
    String found = text.isEmpty() ? "an empty cell" : "'" + text + "'";
    throw failure(file, row, heading + " needs a percentage from 0 to 100, not " + found);
  }

  private String cell(Row row, String heading) throws IOException {
    int column = headings.indexOf(heading);
    String text = column >= 0 && column < row.cells.size() ? row.cells.get(column) : "";
    if (text.contains("\uFFFD")) {
      throw failure(file, row, "the text is not UTF-8; save the file as CSV in UTF-8");
    }
    return text;
  }

  private static IOException failure(String file, Row row, String cause) {
    return new IOException(file + ":" + row.line + ": " + Columns.printable(cause));
  }
}
