package dev.polyhedra.benchmarks.peers;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** What was measured of one program: for each toolchain its best time, or why it has none. */
final class Timings {
  private final String program;
  private final Map<Toolchain, Double> seconds = new EnumMap<>(Toolchain.class);
  private final Map<Toolchain, String> faults = new EnumMap<>(Toolchain.class);

  Timings(String program) {
    this.program = program;
  }

  void add(Toolchain toolchain, double time) {
    seconds.merge(toolchain, time, Math::min);
  }

  /** Takes a toolchain out of the comparison, with a word for its cell. */
  void disqualify(Toolchain toolchain, String fault) {
    faults.put(toolchain, fault);
    seconds.remove(toolchain);
  }

  boolean isQualified(Toolchain toolchain) {
    return !faults.containsKey(toolchain);
  }

  private double seconds(Toolchain toolchain) {
    return seconds.getOrDefault(toolchain, Double.NaN);
  }

  private double speedUp(Toolchain toolchain) {
    return seconds(Toolchain.GCC) / seconds(toolchain);
  }

  /** Returns the seconds of each toolchain, then the speed-ups over gcc with their summaries. */
  static Table table(List<Timings> all, List<Toolchain> toolchains) {
    List<Toolchain> rivals = toolchains.subList(1, toolchains.size());
    List<String> headings = new ArrayList<>(List.of("program"));
    toolchains.forEach(toolchain -> headings.add(toolchain + " s"));
    rivals.forEach(toolchain -> headings.add(toolchain + " x"));
    Table table = new Table(headings);
    for (Timings timings : all) {
      List<String> row = new ArrayList<>(List.of(timings.program));
      for (Toolchain toolchain : toolchains) {
        row.add(
            timings.faults.getOrDefault(toolchain, Table.figure(timings.seconds(toolchain), 4)));
      }
      rivals.forEach(toolchain -> row.add(Table.figure(timings.speedUp(toolchain), 2)));
      table.add(row);
    }

    List<String> mean = new ArrayList<>(List.of("geometric mean"));
    List<String> worst = new ArrayList<>(List.of("worst"));
    for (int column = 0; column < toolchains.size(); column++) {
      mean.add("");
      worst.add("");
    }
    for (Toolchain toolchain : rivals) {
      DoubleSummaryStatistics logs = speedUps(all, toolchain).map(Math::log).summaryStatistics();
      boolean none = logs.getCount() == 0;
      String share = none || logs.getCount() == all.size() ? "" : " (of " + logs.getCount() + ")";
      mean.add(Table.figure(none ? Double.NaN : Math.exp(logs.getAverage()), 2) + share);
      worst.add(Table.figure(none ? Double.NaN : Math.exp(logs.getMin()), 2));
    }
    table.add(mean);
    table.add(worst);
    return table;
  }

  private static DoubleStream speedUps(List<Timings> all, Toolchain toolchain) {
    return all.stream()
        .mapToDouble(timings -> timings.speedUp(toolchain))
        .filter(speedUp -> speedUp > 0 && Double.isFinite(speedUp));
  }
}
