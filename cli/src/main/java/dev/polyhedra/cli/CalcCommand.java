package dev.polyhedra.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.polyhedra.cli.system.Messages;
import dev.polyhedra.cli.usage.Invocation;
import dev.polyhedra.cli.usage.Option;
import dev.polyhedra.core.Budget;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.sets.Calculator;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code polyhedra calc}: evaluates set and map expressions, one a line. */
final class CalcCommand {
  private static final long DEFAULT_BUDGET = 200_000_000;
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final String file;
  private final long budget;
  private final Streams streams;
  private final Map<String, Object> variables = new HashMap<>();
  private int status = Main.DONE;
  private boolean afterReturn;

  private CalcCommand(String file, long budget, Streams streams) {
    this.file = file;
    this.budget = budget;
    this.streams = streams;
  }

  static int run(Invocation invocation, Streams streams) throws IOException {
    List<String> files = invocation.operands("FILE", 0, 1);
    long budget = invocation.number(Option.BUDGET, DEFAULT_BUDGET);
    if (files.isEmpty() || files.get(0).equals("-")) {
      return new CalcCommand("<stdin>", budget, streams).answerAll(streams.in());
    }
    try (InputStream in = new FileInputStream(files.get(0))) {
      return new CalcCommand(files.get(0), budget, streams).answerAll(in);
    }
  }

  private int answerAll(InputStream in) throws IOException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8));
    int number = 0;
    for (String line; (line = readLine(lines)) != null && !streams.out().checkError(); ) {
      number++;
      String text = line.startsWith(BYTE_ORDER_MARK) ? line.substring(1) : line;
      if (text.indexOf('\0') >= 0 && number == 1) {
        throw new IOException(file + ": is UTF-16 or not text; save it as UTF-8");
      }
      if (!text.isBlank() && !text.stripLeading().startsWith("#")) {
        streams.out().println(answer(text, number));
      }
    }
    return status;
  }

  /** As {@link BufferedReader#readLine}, but keeps only the start of a line that is too long. */
  private @Nullable String readLine(Reader in) throws IOException {
    StringBuilder line = new StringBuilder();
    int c = in.read();
    for (c = c == '\n' && afterReturn ? in.read() : c; c != '\n' && c != '\r'; c = in.read()) {
      if (c < 0) {
        return line.isEmpty() ? null : line.toString();
      } else if (line.length() < Streams.LONGEST_TEXT) {
        line.append((char) c);
      }
    }
    afterReturn = c == '\r';
    return line.toString();
  }

  private String answer(String line, int number) {
    try {
      return Budget.within(budget, () -> Calculator.parse(line).evaluate(variables).toString());
    } catch (NotationException e) {
      return error(number, e.offset() + 1, String.valueOf(e.getMessage()));
    } catch (IllegalArgumentException | ArithmeticException e) {
      return error(number, 1, String.valueOf(e.getMessage()));
    } catch (BudgetExceededException e) {
      return error(number, 1, "no answer within " + budget + " steps; --budget allows more");
    } catch (RuntimeException | VirtualMachineError e) {
      return error(number, 1, Messages.describe(e));
    }
  }

  private String error(int line, int column, String message) {
    streams.err().println(file + ":" + line + ":" + column + ": " + message);
    status = Main.FAILED;
    return "error";
  }
}
