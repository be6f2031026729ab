package dev.polyhedra.benchmarks;

import dev.polyhedra.core.sets.Calculator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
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
 * The solver's speed on a file of {@code calc} lines, given as {@code -p cases=FILE}. One operation
 * is one pass over the file. Its operands are parsed anew before each pass, outside the timed part,
 * so that no pass profits from what an earlier one found out about them.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 5, time = 4)
@Measurement(iterations = 5, time = 3)
public class Replay {
  /** The file: one call on each line that is neither blank nor a comment. */
  @Param({})
  public String cases = "";

  private List<String> lines = List.of();
  private List<Calculator> calls = List.of();

  /** Reads the file. */
  @Setup(Level.Trial)
  public void read() throws IOException {
    lines =
        Files.readString(Path.of(cases))
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .toList();
    if (lines.isEmpty()) {
      throw new IOException(cases + " holds no case");
    }
  }

  /** Makes fresh operands. */
  @Setup(Level.Invocation)
  public void parse() {
    calls = lines.stream().map(Calculator::parse).toList();
  }

  /** Computes every answer in full. */
  @Benchmark
  public void pass(Blackhole answers) {
    for (Calculator call : calls) {
      answers.consume(call.evaluate());
    }
  }
}
