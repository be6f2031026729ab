package dev.polyhedra.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.polyhedra.cli.history.History;
import dev.polyhedra.cli.history.HistoryCsv;
import dev.polyhedra.cli.history.HistoryList;
import dev.polyhedra.cli.history.Nest;
import dev.polyhedra.cli.history.TimeChart;
import dev.polyhedra.cli.usage.Invocation;
import dev.polyhedra.cli.usage.Option;
import dev.polyhedra.cli.usage.Subcommand;
import dev.polyhedra.cli.usage.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** {@code polyhedra history}: shows, exports and forgets what tuned programs have learnt. */
final class HistoryCommand {
  private HistoryCommand() {}

  static int run(Invocation invocation, Streams streams) throws IOException {
    List<String> operands = invocation.operands("", 0, Integer.MAX_VALUE);
    String action = operands.isEmpty() ? "list" : operands.get(0);
    List<String> names = operands.stream().skip(1).toList();
    checkUsage(action, names, invocation);
    Path file =
        invocation.has(Option.HISTORY)
            ? invocation.existingFile(Option.HISTORY)
            : History.defaultFile(System.getenv());
    Output output = new Output(invocation, streams);
    if (Files.exists(file)) {
      output.mustNotBe(file);
    }

    List<Nest> nests = select(Nest.group(History.read(file)), names, file);
    if (nests.isEmpty()) {
      String emptiness = "no tuned program has left anything in " + file;
      if (action.equals("plot")) {
        throw new IOException(emptiness);
      }
      streams.err().println("polyhedra: " + emptiness);
    }
    String result =
        switch (action) {
          case "list" -> HistoryList.of(nests);
          case "csv" -> HistoryCsv.of(nests);
          case "plot" -> TimeChart.of(nests.stream().flatMap(n -> n.problems().stream()).toList());
          default -> forget(nests, file);
        };
    output.write(result.getBytes(UTF_8));
    return Main.DONE;
  }

  private static void checkUsage(String action, List<String> names, Invocation invocation) {
    if (!Subcommand.HISTORY.actions().contains(action)) {
      String hint = Files.isRegularFile(Path.of(action)) ? " (a history goes in --history)" : "";
      throw new UsageException("expected list, csv, plot or forget, not '" + action + "'" + hint);
    }
    if (invocation.has(Option.ALL) && !action.equals("forget")) {
      throw new UsageException("--all goes only with forget");
    }
    if (invocation.has(Option.ALL) && !names.isEmpty()) {
      throw new UsageException("give either some nests or --all");
    }
    if (action.equals("forget") && names.isEmpty() && !invocation.has(Option.ALL)) {
      throw new UsageException("forget needs some nests, or --all");
    }
  }

  private static List<Nest> select(List<Nest> nests, List<String> names, Path file)
      throws IOException {
    for (String name : names) {
      if (nests.stream().noneMatch(nest -> nest.isCalled(name))) {
        throw new IOException(file + " has no nest '" + name + "'");
      }
    }
    return nests.stream()
        .filter(nest -> names.isEmpty() || names.stream().anyMatch(nest::isCalled))
        .toList();
  }

  private static String forget(List<Nest> nests, Path file) throws IOException {
    History.forget(file, nests.stream().map(Nest::fingerprint).toList());
    return "forgot " + nests.size() + (nests.size() == 1 ? " nest\n" : " nests\n");
  }
}
