package dev.polyhedra.cli;

import dev.polyhedra.cli.driver.OriginalRun;
import dev.polyhedra.cli.usage.Invocation;
import dev.polyhedra.cli.usage.Subcommand;
import dev.polyhedra.cli.usage.UsageException;
import java.io.IOException;
import java.util.List;

/**
 * {@code polyhedra cc} as {@code bin/polyhedra} starts it. The script runs the user's command
 * itself, so that command has every byte, descriptor, limit and variable as they came, and the
 * build goes on when the JVM cannot start or is killed. The two talk through the JVM's standard
 * input and output:
 *
 * <ol>
 *   <li>The JVM may print {@code run}, or {@code run-muted} if it will print the output itself.
 *   <li>The script then runs the command, writes a line if that has succeeded, and closes the pipe.
 *   <li>The JVM exits: with 0 if the command has run and nothing is left to do, 192 to have it run,
 *       or run again, and 193 for bad usage. Any other end may be that of a broken JVM, and is like
 *       192, with a warning.
 * </ol>
 */
public final class Handover implements OriginalRun {
  private static final int RUN_ORIGINAL = 192;
  private static final int BAD_USAGE = 193;

  private final Streams streams;

  private Handover(Streams streams) {
    this.streams = streams;
  }

  /** Takes the arguments that follow {@code cc}. */
  public static void main(String[] arguments) {
    System.exit(run(List.of(arguments), Streams.standard()));
  }

  static int run(List<String> arguments, Streams streams) {
    try {
      Invocation invocation = new Invocation(Subcommand.CC, arguments);
      return switch (CcCommand.compile(invocation, new Handover(streams), streams)) {
        case BUILT, REJECTED -> Main.DONE;
        case LEFT_TO_CALLER -> RUN_ORIGINAL;
      };
    } catch (UsageException e) {
      Main.reportUsage(e, "polyhedra cc --help", streams);
      return BAD_USAGE;
    } catch (IOException | RuntimeException | VirtualMachineError | LinkageError e) {
      return Main.reportFailure(e, streams);
    }
  }

  @Override
  public void start(boolean muted) {
    streams.out().println(muted ? "run-muted" : "run");
  }

  @Override
  public int await() throws IOException {
    return streams.in().read() < 0 ? Main.FAILED : Main.DONE;
  }
}
