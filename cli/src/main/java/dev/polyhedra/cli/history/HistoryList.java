package dev.polyhedra.cli.history;

import dev.polyhedra.cli.format.Columns;
import dev.polyhedra.cli.format.Durations;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/** A history for people: a table for each nest, with a row for each problem. */
public final class HistoryList {
  private static final List<String> HEADINGS =
      List.of(
          "", "work", "threads", "best", "model", "time", "gain", "timings", "state", "machine");

  private static final String LEGEND =
      "* what --tile-sizes-from takes    ? from a single timing, and perhaps only noise\n";

  private HistoryList() {}

  /** Returns the lines of text. */
  public static String of(List<Nest> nests) {
    StringBuilder text = new StringBuilder();
    for (Nest nest : nests) {
      text.append(Columns.printable(nest.place() + " [" + nest.fingerprint() + "]")).append('\n');
      List<List<String>> rows = new ArrayList<>(List.of(HEADINGS));
      Problem winner = nest.winner();
      for (Problem problem : nest.problems()) {
        rows.add(row(problem, problem.equals(winner)));
      }
      text.append(Columns.of(rows, column -> false)).append('\n');
    }
    return nests.isEmpty() ? "" : text + LEGEND;
  }

  private static List<String> row(Problem problem, boolean isWinner) {
    OptionalDouble seconds = problem.seconds();
    return List.of(
        isWinner ? "*" : " ",
        String.format(Locale.ROOT, "%.1e", problem.work()),
        Integer.toString(problem.threads()),
        problem.best(),
        problem.model(),
        seconds.isPresent() ? Durations.text(seconds.getAsDouble()) : "-",
        problem.gain().map(Gain::text).orElse("-"),
        Integer.toString(problem.current().size()),
        state(problem),
        problem.machine());
  }

  /** Returns how far the search has got. */
  static String state(Problem problem) {
    return (problem.settled() ? "settled" : "searching")
        + (problem.versions().isEmpty() ? "" : " among " + problem.versions());
  }
}
