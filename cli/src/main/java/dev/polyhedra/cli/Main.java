package dev.polyhedra.cli;

import dev.polyhedra.cli.system.Messages;
import dev.polyhedra.cli.usage.Help;
import dev.polyhedra.cli.usage.Invocation;
import dev.polyhedra.cli.usage.Option;
import dev.polyhedra.cli.usage.Subcommand;
import dev.polyhedra.cli.usage.UsageException;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.SourceException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/** The {@code polyhedra} command: picks the subcommand, and turns failures into messages. */
public final class Main {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int BAD_USAGE = 2;

  private Main() {}

  /** Runs the command, and exits with its status. */
  public static void main(String[] arguments) {
    System.exit(run(List.of(arguments), Streams.standard()));
  }

  /** Runs the command in this JVM, and returns its status. Threads may call it at once. */
  public static int run(List<String> arguments, Streams streams) {
    String help = "polyhedra --help";
    try {
      if (arguments.isEmpty()) {
        Help.printOverview(streams.err());
        return BAD_USAGE;
      }
      if (Option.HELP.names().contains(arguments.get(0))) {
        Help.printOverview(streams.out());
        return DONE;
      }
      if (arguments.get(0).equals("--version")) {
        streams.out().println("polyhedra " + version());
        return DONE;
      }
      Subcommand subcommand = Subcommand.named(arguments.get(0));
      help = "polyhedra " + subcommand.word() + " --help";
      return run(subcommand, arguments.subList(1, arguments.size()), streams);
    } catch (UsageException e) {
      return reportUsage(e, help, streams);
    } catch (SourceException e) {
      streams.err().println(e.getMessage());
      return FAILED;
    } catch (IOException | RuntimeException | VirtualMachineError | LinkageError e) {
      return reportFailure(e, streams);
    }
  }

  private static int run(Subcommand subcommand, List<String> arguments, Streams streams)
      throws IOException {
    Invocation invocation = new Invocation(subcommand, arguments);
    if (invocation.has(Option.HELP)) {
      Help.print(subcommand, streams.out());
      return DONE;
    }
    int status = dispatch(subcommand, invocation, streams);
    if (streams.out().checkError()) {
      throw new IOException("cannot write to standard output");
    }
    return status;
  }

  private static int dispatch(Subcommand subcommand, Invocation invocation, Streams streams)
      throws IOException {
    return switch (subcommand) {
      case TRY -> new TryCommand(invocation, streams).run();
      case CC -> CcCommand.run(invocation, streams);
      case OPT -> OptCommand.run(invocation, streams);
      case SCOPS -> ScopsCommand.run(invocation, streams);
      case REPORT -> ReportCommand.run(invocation, streams);
      case CALC -> CalcCommand.run(invocation, streams);
      case ISL -> IslCommand.run(invocation, streams);
      case PLOT -> PlotCommand.run(invocation, streams);
      case HISTORY -> HistoryCommand.run(invocation, streams);
      case HEADER -> write(Optimiser.header(), invocation, streams);
      case RUNTIME -> write(Optimiser.runtimeLibrary(), invocation, streams);
      case LINK_FLAGS ->
          write(String.join(" ", Optimiser.staticLinkFlags()) + "\n", invocation, streams);
    };
  }

  /** Carries out a subcommand whose result is always the same. */
  private static int write(String text, Invocation invocation, Streams streams) throws IOException {
    invocation.operands("", 0, 0);
    new Output(invocation, streams).write(text.getBytes(StandardCharsets.ISO_8859_1));
    return DONE;
  }

  /** The jar's manifest has it; loose classes have none. */
  private static String version() {
    return Objects.requireNonNullElse(
        Main.class.getPackage().getImplementationVersion(), "unknown");
  }

  static int reportUsage(UsageException problem, String help, Streams streams) {
    streams.err().println("polyhedra: " + problem.getMessage() + "; see '" + help + "'");
    return BAD_USAGE;
  }

  static int reportFailure(Throwable failure, Streams streams) {
    streams.err().println("polyhedra: " + Messages.describe(failure));
    return FAILED;
  }
}
