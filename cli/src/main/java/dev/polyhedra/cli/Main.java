package dev.polyhedra.cli;

import dev.polyhedra.cli.report.Messages;
import dev.polyhedra.codegen.SourceException;
import java.io.IOException;
import java.util.List;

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

  static int run(List<String> arguments, Streams streams) {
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
      Subcommand subcommand = Subcommand.named(arguments.get(0));
      help = "polyhedra " + subcommand.word() + " --help";
      return run(subcommand, arguments.subList(1, arguments.size()), streams);
    } catch (UsageException e) {
      return reportUsage(e, help, streams);
    } catch (SourceException e) {
      streams.err().println(e.getMessage());
      return FAILED;
    } catch (IOException | RuntimeException | VirtualMachineError e) {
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
    int status = subcommand.run(invocation, streams);
    if (streams.out().checkError()) {
      throw new IOException("cannot write to standard output");
    }
    return status;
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
