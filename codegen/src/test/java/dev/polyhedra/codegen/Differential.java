package dev.polyhedra.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.pipeline.function.Outcome;
import dev.polyhedra.codegen.pipeline.function.Splicer;
import dev.polyhedra.codegen.pipeline.function.Survey;
import dev.polyhedra.codegen.plan.Cause;
import dev.polyhedra.frontend.detect.Detector;
import dev.polyhedra.frontend.ir.IrFunction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/** Holds generated programs to what gcc makes of their original text. */
public final class Differential {
  private Differential() {}

  /** Writes one function. */
  public interface Generator {
    String write(String name, long seed, int number);
  }

  /** Returns the seed of a program's kernel. */
  public static long seed(long program, int number) {
    return program * 1_000_003 + number * 7919L;
  }

  /** Returns {@code kernel0}, {@code kernel1}, ..., and then the array {@code kernels} of them. */
  public static String kernels(long seed, int count, Generator generator) {
    StringBuilder text = new StringBuilder();
    StringBuilder table = new StringBuilder("static __typeof__(kernel0) *const kernels[] = {");
    for (int k = 0; k < count; k++) {
      text.append(generator.write("kernel" + k, seed(seed, k), k));
      table.append("kernel").append(k).append(", ");
    }
    return text + table.toString() + "};\n";
  }

  /** Optimises a file without an internal error, and returns the result's file. */
  public static Path optimise(Workbench bench, Path source, Options options) throws IOException {
    OptimisedFile file = new Optimiser(options).prepare(new SourceFile(source, List.of("gcc")));
    assertThat(file.nests().stream().flatMap(nest -> nest.reasons().stream()))
        .noneMatch(reason -> reason.code().equals(Reason.INTERNAL_ERROR));
    return bench.write("after.i", file.bytes());
  }

  /**
   * Checks that a program prints the same once optimised, and returns the trace of its last run.
   *
   * @param level how gcc compiles the new code, such as {@code -O2}
   * @param environments the program runs once as it is, and then once in each of these
   */
  public static List<String> compare(
      String program, Options options, String level, List<Map<String, String>> environments)
      throws IOException {
    try (Workbench bench = new Workbench()) {
      bench.write("polyhedra.h", Optimiser.header());
      Path source = bench.write("kernels.c", program);
      List<String> expected = bench.run("gcc", source).out().lines().toList();
      Workbench.Output after = bench.run("gcc", optimise(bench, source, options), level);
      assertThat(after.out().lines()).containsExactlyElementsOf(expected);
      for (Map<String, String> environment : environments) {
        after = bench.runAgain(environment);
        assertThat(after.out().lines())
            .as("in %s", environment)
            .containsExactlyElementsOf(expected);
      }
      return after.trace();
    }
  }

  /** Returns the function with a guarded call in the place of each region, and what it calls. */
  public static List<IrFunction> optimise(IrFunction function, Options options) {
    AtomicInteger count = new AtomicInteger();
    Survey survey =
        Survey.withoutVersions(
            Detector.detect(function),
            options.settings(),
            () -> "region" + count.incrementAndGet());
    List<IrFunction> functions =
        new ArrayList<>(List.of(Splicer.splice(survey.function(), survey.installations())));
    survey.installations().forEach(code -> functions.addAll(code.region().functions()));
    assertThat(survey.outcomes())
        .flatMap(Outcome::causes)
        .noneMatch(cause -> cause.is(Cause.Code.INTERNAL_ERROR));
    return functions;
  }

  /** Returns one of some texts. */
  public static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
