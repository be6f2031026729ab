package dev.polyhedra.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.polyhedra.cli.coverage.Input;
import dev.polyhedra.cli.coverage.Program;
import dev.polyhedra.cli.coverage.Study;
import dev.polyhedra.cli.coverage.view.CsvView;
import dev.polyhedra.cli.coverage.view.HtmlView;
import dev.polyhedra.cli.coverage.view.JsonView;
import dev.polyhedra.cli.coverage.view.TextView;
import dev.polyhedra.cli.database.Database;
import dev.polyhedra.cli.usage.Invocation;
import dev.polyhedra.cli.usage.Option;
import dev.polyhedra.cli.usage.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** {@code polyhedra report}: how much of programs' time is within reach, and what is in the way. */
final class ReportCommand {
  private ReportCommand() {}

  static int run(Invocation invocation, Streams streams) throws IOException {
    checkOptions(invocation);
    List<Input> inputs =
        invocation.operands("FILE", 1, Integer.MAX_VALUE).stream().map(Input::of).toList();
    Output output = new Output(invocation, streams);
    Output page = new Output(invocation.value(Option.HTML, "-"), streams);
    Set<Path> files = new HashSet<>();
    List<Program> programs = new ArrayList<>();
    for (Input input : inputs) {
      output.mustNotBe(input.file());
      page.mustNotBe(input.file());
      if (Files.isRegularFile(input.file()) && !files.add(input.file().toRealPath())) {
        throw new UsageException(input.file() + " is given twice");
      }
      programs.addAll(input.read(streams.in()));
    }

    Study study = new Study(programs);
    if (invocation.has(Option.HTML)) {
      page.write(HtmlView.of(study).getBytes(UTF_8));
    }
    if (invocation.has(Option.JSON)) {
      output.write(JsonView.of(study).getBytes(UTF_8));
    } else if (invocation.has(Option.CSV)) {
      output.write(CsvView.of(study).getBytes(UTF_8));
    } else if (invocation.has(Option.OUTPUT) || !invocation.has(Option.HTML)) {
      output.write(TextView.of(study).getBytes(UTF_8));
    }
    return Main.DONE;
  }

  /** In {@code report --html *.db}, the first input would be taken for the output. */
  private static void checkOptions(Invocation invocation) throws IOException {
    if (invocation.has(Option.CSV) && invocation.has(Option.JSON)) {
      throw new UsageException("give either --csv or --json");
    }
    String page = invocation.value(Option.HTML, "-");
    if (page.isEmpty() || page.startsWith("--") || page.toLowerCase(Locale.ROOT).endsWith(".csv")) {
      throw new UsageException("--html needs the name of the page to write, not '" + page + "'");
    }
    for (String name : List.of(page, invocation.value(Option.OUTPUT, "-"))) {
      if (Database.isOne(Path.of(name))) {
        throw new UsageException("the output would overwrite a database, " + name);
      }
    }
  }
}
