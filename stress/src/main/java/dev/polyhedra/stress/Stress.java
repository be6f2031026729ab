package dev.polyhedra.stress;

import dev.polyhedra.stress.differential.CsmithCommand;
import dev.polyhedra.stress.differential.LoopsCommand;
import dev.polyhedra.stress.differential.RacesCommand;
import dev.polyhedra.stress.differential.ReplayCommand;
import dev.polyhedra.stress.fuzz.FuzzCommand;
import dev.polyhedra.stress.limits.LimitsCommand;
import dev.polyhedra.stress.solver.SolverCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The command {@code bin/stress}. Each subcommand exits with 1 if it has found a fault. */
@Command(
    name = "stress",
    description = "Tests Polyhedra on random inputs, against independent references.",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    scope = ScopeType.INHERIT,
    subcommands = {
      FuzzCommand.class,
      LimitsCommand.class,
      SolverCommand.class,
      LoopsCommand.class,
      CsmithCommand.class,
      RacesCommand.class,
      ReplayCommand.class,
      CommandLine.HelpCommand.class,
    })
public final class Stress {
  private Stress() {}

  /** Runs a subcommand, and exits with its status. */
  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments));
  }

  /** Returns the command, for a caller that sets its output and executes it. */
  public static CommandLine commandLine() {
    return new CommandLine(new Stress()).setCaseInsensitiveEnumValuesAllowed(true);
  }
}
