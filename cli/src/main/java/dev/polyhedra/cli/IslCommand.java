package dev.polyhedra.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.polyhedra.cli.usage.Invocation;
import dev.polyhedra.cli.usage.Option;
import dev.polyhedra.cli.usage.UsageException;
import dev.polyhedra.core.Budget;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.core.NoScheduleException;
import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.tasks.Task;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** {@code polyhedra isl}: solves the problem in one of isl's task files. */
final class IslCommand {
  private static final long DEFAULT_BUDGET = 2_000_000_000;

  private IslCommand() {}

  static int run(Invocation invocation, Streams streams) throws IOException {
    Task.Kind kind = kind(invocation.operands("flow, schedule or loops", 1, 2).get(0));
    List<String> operands = invocation.operands("FILE", 2, 2);
    long budget = invocation.number(Option.BUDGET, DEFAULT_BUDGET);
    boolean isPiped = operands.get(1).equals("-");
    String file = isPiped ? "<stdin>" : operands.get(1);
    String text = read(isPiped ? streams.in() : new FileInputStream(file), file);
    try {
      streams.out().print(Budget.within(budget, () -> Task.parse(kind, text).run().toString()));
      return Main.DONE;
    } catch (NotationException e) {
      streams.err().println(file + ":" + position(text, e.offset()) + ": " + e.getMessage());
    } catch (NoScheduleException | SpaceMismatchException | UnboundedException e) {
      streams.err().println(file + ": " + e.getMessage());
    } catch (BudgetExceededException e) {
      streams.err().println(file + ": no answer within " + budget + " steps; --budget allows more");
    }
    return Main.FAILED;
  }

  private static Task.Kind kind(String word) {
    return switch (word) {
      case "flow" -> Task.Kind.FLOW;
      case "schedule" -> Task.Kind.SCHEDULE;
      case "loops" -> Task.Kind.LOOPS;
      default -> throw new UsageException("expected flow, schedule or loops, not '" + word + "'");
    };
  }

  private static String read(InputStream in, String file) throws IOException {
    try (in) {
      String text =
          new String(in.readNBytes(Streams.LONGEST_TEXT), UTF_8).replaceAll("\r(?!\n)", "\n");
      if (text.indexOf('\0') >= 0) {
        throw new IOException(file + ": is UTF-16 or not text; save it as UTF-8");
      }
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }
  }

  /** Returns {@code line:column}, both from 1. */
  private static String position(String text, int offset) {
    long line = 1 + text.chars().limit(offset).filter(c -> c == '\n').count();
    return line + ":" + (offset - text.lastIndexOf('\n', offset - 1));
  }
}
