package dev.polyhedra.cli.history;

import dev.polyhedra.cli.format.Csv;
import java.util.List;

/** A history for programs and spreadsheets: a row for each measurement. */
public final class HistoryCsv {
  private static final String HEADINGS =
      "file,line,function,fingerprint,versions,machine,threads,magnitude,best,model,settled,"
          + "round,cold,sizes,seconds,work\n";

  private HistoryCsv() {}

  /** Returns the lines of the file. */
  public static String of(List<Nest> nests) {
    StringBuilder text = new StringBuilder(HEADINGS);
    for (Nest nest : nests) {
      for (Problem problem : nest.problems()) {
        for (Measurement measurement : problem.measurements()) {
          text.append(
              Csv.row(
                  problem.file(),
                  problem.line(),
                  problem.function(),
                  problem.fingerprint(),
                  problem.versions(),
                  problem.machine(),
                  problem.threads(),
                  problem.magnitude(),
                  problem.best(),
                  problem.model(),
                  problem.settled(),
                  measurement.round(),
                  measurement.cold(),
                  measurement.sizes(),
                  measurement.seconds(),
                  measurement.work()));
        }
      }
    }
    return text.toString();
  }
}
