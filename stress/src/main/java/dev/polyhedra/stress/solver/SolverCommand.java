package dev.polyhedra.stress.solver;

import dev.polyhedra.stress.run.RunOptions;
import dev.polyhedra.stress.solver.Trial.Verdict;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The subcommand {@code solver}. */
@Command(name = "solver", description = "Checks random operations on sets and maps against isl.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
public final class SolverCommand implements Callable<Integer> {
  @Spec private CommandSpec command;
  @Mixin private RunOptions options;

  @Option(
      names = "--isl",
      paramLabel = "PREFIX",
      description = "Where isl is, if not the system's.")
  private @Nullable Path isl;

  @Option(names = "--only", paramLabel = "CALL", description = "Only calls that start like this.")
  private String only = "";

  /** Creates the subcommand, for picocli. */
  public SolverCommand() {}

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<Call> calls = Call.ALL.stream().filter(call -> call.pattern().startsWith(only)).toList();
    if (calls.isEmpty()) {
      throw new ParameterException(command.commandLine(), "no call starts with " + only);
    }
    PrintWriter out = command.commandLine().getOut();
    Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);
    Random random = new Random(options.seed());
    try (Judge judge = new Judge(isl)) {
      Trial trial = Trial.ofPolyhedra(judge);
      for (int number = 0; number < options.count(); number++) {
        Case one = RandomCases.draw(random, calls.get(number % calls.size()));
        Verdict verdict = trial.run(one).verdict();
        counts.merge(verdict, 1, Integer::sum);
        if (verdict.isFault()) {
          Case least = trial.shrink(one, verdict);
          String report = least + "\n# " + trial.run(least).evidence() + "\n";
          out.println(
              options.save(
                      "solver-" + options.seed() + "-" + number + ".cases", report + one + "\n")
                  + ":");
          out.println(report);
        }
      }
    }
    for (Verdict verdict : Verdict.values()) {
      String name = verdict.name().toLowerCase(Locale.ROOT).replace('_', ' ');
      out.println(name + ": " + counts.getOrDefault(verdict, 0));
    }
    return counts.keySet().stream().anyMatch(Verdict::isFault) ? 1 : 0;
  }
}
