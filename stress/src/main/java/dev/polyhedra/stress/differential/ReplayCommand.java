package dev.polyhedra.stress.differential;

import dev.polyhedra.stress.differential.Case.Context;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code bin/stress replay}. */
@Command(name = "replay", description = "Checks the programs again that a run has saved.")
public final class ReplayCommand implements Callable<Integer> {
  @Parameters(arity = "1..*", paramLabel = "FILE")
  private List<Path> files = new ArrayList<>();

  @Option(names = "--source", description = "Only prints each as C, to link with harness.c.")
  private boolean printsSource;

  @Option(names = "--shrink", paramLabel = "BUILDS", description = "Shrinks and prints a failure.")
  private int shrinkingBuilds;

  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec command;

  @Override
  public Integer call() throws IOException {
    PrintWriter out = command.commandLine().getOut();
    int status = 0;
    try (Bench bench = new Bench(Product.REAL)) {
      for (Path file : files) {
        Case saved = Case.parse(Files.readString(file, StandardCharsets.ISO_8859_1));
        Context context = saved.context();
        Batch batch = new Batch(context.family(), List.of(saved.program()));
        if (printsSource) {
          out.print(batch.withHeader());
          continue;
        }
        Verdict verdict = bench.check(batch, context.setup(), context.inputs()).get(0);
        out.println(file + ": " + verdict.kind());
        verdict.messages().lines().forEach(line -> out.println("    " + line));
        if (verdict.isFailure() && shrinkingBuilds > 0) {
          out.print(Reducer.shrink(bench, saved, verdict.kind(), shrinkingBuilds).text());
        }
        status |= verdict.isFailure() ? 1 : 0;
      }
    }
    out.flush();
    return status;
  }
}
