package dev.polyhedra.benchmarks;

import dev.polyhedra.core.sets.Calculator;
import dev.polyhedra.core.tasks.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * The core's speed on a file of {@code calc} lines or on one of isl's task files, given as {@code
 * -p cases=FILE}; {@code -p cases=A,B} measures several, each on its own. One operation is one pass
 * over the file. Its operands are parsed anew before each pass, outside the timed part, so that no
 * pass profits from what an earlier one found out about them.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 5, time = 4)
@Measurement(iterations = 5, time = 3)
public class Replay {
  private static final Map<String, Task.Kind> TASKS_BY_EXTENSION =
      Map.of("ai", Task.Kind.FLOW, "sc", Task.Kind.SCHEDULE, "st", Task.Kind.LOOPS);

  /** A task file, or else one with a call on each line that is neither blank nor a comment. */
  @Param({})
  public String cases = "";

  private String text = "";
  private List<Supplier<Object>> calls = List.of();

  /** Reads the file. */
  @Setup(Level.Trial)
  public void read() throws IOException {
    text = Files.readString(Path.of(cases));
    if (lines().findAny().isEmpty()) {
      throw new IOException(cases + " holds no case");
    }
  }

  private Stream<String> lines() {
    return text.lines().map(String::strip).filter(line -> !line.isEmpty() && !line.startsWith("#"));
  }

  /** Makes fresh operands. */
  @Setup(Level.Invocation)
  public void parse() {
    Task.Kind kind = TASKS_BY_EXTENSION.get(cases.substring(cases.lastIndexOf('.') + 1));
    calls =
        kind == null
            ? lines().<Supplier<Object>>map(line -> Calculator.parse(line)::evaluate).toList()
            : List.of(Task.parse(kind, text)::run);
  }

  /** Computes every answer in full. */
  @Benchmark
  public void pass(Blackhole answers) {
    for (Supplier<Object> call : calls) {
      answers.consume(call.get());
    }
  }
}
