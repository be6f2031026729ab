package dev.polyhedra.benchmarks.micro;

import dev.polyhedra.codegen.lower.Lowering;
import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.lower.storage.Temporaries;
import dev.polyhedra.codegen.machine.Machine;
import dev.polyhedra.codegen.optimiser.Planner;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.plan.Choice;
import dev.polyhedra.codegen.plan.Plan;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.codegen.print.c.CPrinter;
import dev.polyhedra.core.dependence.Dependences;
import dev.polyhedra.core.legality.Legality;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.loops.generator.LoopGenerator;
import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.detect.Detector;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.scop.Scop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Each stage of the optimiser on its own, on a chain of matrix products. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 5, time = 2)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init") // JMH runs the set-up first
public class Stages {
  /** The number of products, each of which is a nest with one statement. */
  @Param({"1", "4", "12"})
  public int statements;

  private Path file;
  private IrFunction function;
  private Scop scop;
  private Dependences dependences;
  private Plan plan;
  private Temporaries temporaries;
  private LoopNode loops;
  private Region region;

  /** Runs each stage once, to have the input of the next. */
  @Setup
  public void prepare() throws IOException {
    file = Files.writeString(Files.createTempFile("stages", ".c"), source());
    function = read().get(0);
    scop = detect().get(0);
    if (scop.statements().size() != statements) {
      throw new IllegalStateException("one region does not hold " + statements + " statements");
    }
    dependences = dependences();
    plan = schedule();
    temporaries = new Temporaries(plan);
    loops = loops();
    region = lower();
  }

  /** Removes the C file. */
  @TearDown
  public void cleanUp() throws IOException {
    Files.delete(file);
  }

  private String source() {
    StringBuilder arrays = new StringBuilder();
    StringBuilder nests = new StringBuilder();
    for (int s = 1; s <= statements; s++) {
      arrays.append(", double a%d[n][n]".formatted(s));
      nests.append(
          """
          for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
              for (int k = 0; k < n; k++)
                a%d[i][j] += a%d[i][k] * b[k][j];
          """
              .formatted(s, s - 1));
    }
    return "void kernel(int n, double b[n][n], double a0[n][n]" + arrays + ") {\n" + nests + "}\n";
  }

  /** Runs the preprocessor, and reads its output into IR. */
  @Benchmark
  public List<IrFunction> read() {
    return TranslationUnit.read(file, List.of("cc")).functions();
  }

  /** Models the loops. */
  @Benchmark
  public List<Scop> detect() {
    return Detector.detect(function).scops();
  }

  /** Finds the dependences. */
  @Benchmark
  public Dependences dependences() {
    return Variant.analyse(scop);
  }

  /** Finds bands, and plans their tiles, threads and vectors. */
  @Benchmark
  public Plan schedule() {
    Variant variant = Variant.of(scop, dependences);
    return Planner.propose(
            variant, variant.bands(), new Preferences(false, false, false, Machine.typical()))
        .plan();
  }

  /** Checks the plan against the dependences. */
  @Benchmark
  public void legality() {
    Legality.check(plan.schedule(), dependences, scop.context());
  }

  /** Generates the loops. */
  @Benchmark
  public LoopNode loops() {
    return LoopGenerator.generate(
        temporaries.schedule().withSizes(plan.tiles().values()), scop.context());
  }

  /** Lowers the loops to IR, with their guard. */
  @Benchmark
  public Region lower() {
    return Lowering.lower("optimised", plan, temporaries, Choice.NONE, List.of(loops));
  }

  /** Prints the new functions as C. */
  @Benchmark
  public String print() {
    return CPrinter.withDirectives("p_")
        .definitions(region, function.name(), List.of(function.position()), List.of());
  }
}
