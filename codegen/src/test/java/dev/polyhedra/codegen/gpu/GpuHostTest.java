package dev.polyhedra.codegen.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Backend;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.Sizing;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.codegen.Workbench.Output;
import dev.polyhedra.simulator.driver.Report;
import dev.polyhedra.simulator.driver.SimulatedGpu;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the scenes of {@code offload.c} against the stand-in driver, and compares them with gcc's.
 */
class GpuHostTest {
  private static final Options PTX = Options.defaults().withBackend(Backend.PTX);
  private static final String FAIL = "SIMULATED_GPU_FAIL";
  private static final String DEVICE = "POLYHEDRA_DEVICE";
  private static final String SANITIZERS = "-fsanitize=address,undefined";

  private static Workbench plain;
  private static Workbench forced;
  private static Workbench choosing;
  private static SimulatedGpu gpu;
  private static Path source;

  private record Run(Output output, Report report) {
    long count(String call) {
      return Collections.frequency(report.calls(), call);
    }

    /** Returns the trace without positions. */
    List<String> trace() {
      return output.trace().stream().map(line -> line.substring(line.indexOf(' ') + 1)).toList();
    }
  }

  @BeforeAll
  static void build() throws IOException {
    plain = new Workbench();
    forced = new Workbench();
    choosing = new Workbench();
    gpu = SimulatedGpu.start();
    source = plain.resource("offload.c");
    plain.run("gcc", source, "-O2", "-lm", "-pthread");
    List<String> nests = List.of("update", "partly_read", "triangle", "rectangle", "summed");
    build(forced, PTX.withForce(true).withOnly(nests), SANITIZERS, "-fno-sanitize-recover=all");
    build(choosing, PTX.withOnly(List.of("update", "product", "initialise")), "-O2");
  }

  private static void build(Workbench bench, Options options, String... flags) throws IOException {
    byte[] text = new Optimiser(options).prepare(new SourceFile(source, List.of("gcc"))).bytes();
    List<String> all = new ArrayList<>(List.of(flags));
    all.addAll(List.of("-lm", "-pthread"));
    bench.run("gcc", bench.write("offload.i", text), all.toArray(String[]::new));
  }

  @AfterAll
  static void tidyUp() throws Exception {
    for (AutoCloseable resource : new AutoCloseable[] {plain, forced, choosing, gpu}) {
      if (resource != null) {
        resource.close();
      }
    }
  }

  private static Map<String, String> environment(String scene, String... settings) {
    Map<String, String> environment = new HashMap<>(gpu.environment());
    environment.put("SCENE", scene);
    for (int k = 0; k < settings.length; k += 2) {
      environment.put(settings[k], settings[k + 1]);
    }
    return environment;
  }

  /** Runs a scene, which must print what the plain build does. */
  private static Run run(Workbench bench, String scene, String... settings) throws IOException {
    Output output = bench.runAgain(environment(scene, settings));
    Report report = gpu.takeReport();
    assertThat(report.faults()).isEmpty();
    assertThat(output.out())
        .as("%s with %s", scene, List.of(settings))
        .isEqualTo(plain.runAgain(Map.of("SCENE", scene)).out());
    return new Run(output, report);
  }

  @ParameterizedTest
  @ValueSource(strings = {"twice", "triangle", "strides", "holes", "untouched", "far", "threads"})
  void givesTheSameBitsAndTidiesUp(String scene) throws IOException {
    Run run = run(forced, scene, DEVICE, "gpu");

    assertThat(run.trace()).containsExactly("on the GPU", "optimised");
    assertThat(run.report().launches()).isNotEmpty();
    assertThat(run.report().leaks()).isEmpty();
    assertThat(run.count("cuCtxPopCurrent")).isEqualTo(run.count("cuCtxPushCurrent"));
    assertThat(run.count("cuInit")).isEqualTo(1);
    assertThat(run.count("cuModuleLoadData")).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    // a, x and y go in; a, b and b's flags come back
    "update, 2400, 1700",
    // the last 200 of a go in; its first 100, and 300 of b, come back
    "partly read, 1600, 3200",
    // a and sum go both ways
    "scalars, 624, 624",
    // 17 rows of 19 elements are 20 apart on the device, and their small gaps travel too
    "triangle, 5136, 2568",
    // the rows have 9, 8, ..., 1 elements, and are too far apart to share a copy
    "holes, 720, 360"
  })
  void copiesOnlyWhatIsNeeded(String scene, long in, long back) throws IOException {
    Report report = run(forced, scene).report();

    assertThat(report.bytesToDevice()).isEqualTo(in);
    assertThat(report.bytesToHost()).isEqualTo(back);
  }

  @Test
  void anyCallOfTheDriverMayFail() throws IOException {
    List<String> calls = run(forced, "update").report().calls();
    assertThat(calls).contains("cuLaunchKernel", "cuMemsetD8", "cuMemcpyDtoH", "cuMemFree");

    for (int n = 1; n <= calls.size(); n++) {
      String call = calls.get(n - 1);
      Run once = run(forced, "update", FAIL, "any:" + n);
      assertThat(once.trace().get(0)).startsWith("not on the GPU: " + call + " failed with ");
      assertThat(once.report().leaks()).as(call).isEmpty();
      assertThat(run(forced, "twice", FAIL, "any:" + n + "+").trace()).doesNotContain("on the GPU");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"driver", "device", "cuMemcpyDtoH:2:half", "cuLaunchKernel:1:sticky"})
  void aFailureIsFatalOnlyIfTheGpuIsRequired(String failure) throws IOException {
    assertThat(run(forced, "twice", FAIL, failure).trace()).hasSize(2).endsWith("optimised");

    Output fatal = forced.runAgain(environment("update", FAIL, failure, DEVICE, "gpu"), 1);
    gpu.takeReport();
    assertThat(fatal.out()).isEmpty();
    assertThat(fatal.err()).contains("offload.c:19: error: POLYHEDRA_DEVICE is gpu, but ");
  }

  @Test
  void triesAgainOnlyAfterALackOfMemory() throws IOException {
    Run tooLittle = run(forced, "twice", "SIMULATED_GPU_MEMORY", "2000");
    assertThat(tooLittle.trace().get(0)).contains("CUDA_ERROR_OUT_OF_MEMORY");
    assertThat(tooLittle.report().leaks()).isEmpty();
    assertThat(run(forced, "twice", FAIL, "cuMemAlloc:2").trace()).contains("on the GPU");
    assertThat(run(forced, "twice", FAIL, "cuModuleLoadData:1").count("cuModuleLoadData")).isOne();
  }

  @Test
  void gridsAreCutDownToTheDevicesLimits() throws IOException {
    Report report = run(forced, "untouched", "SIMULATED_GPU_GRID", "1,1,1").report();

    assertThat(report.launches()).extracting(launch -> launch.grid().x()).containsOnly(1L);
  }

  @ParameterizedTest
  @CsvSource({
    "overlap, gpu, original: cannot assume that a and x do not overlap",
    "empty, gpu, not on the GPU: the nest writes nothing",
    "rounding, gpu, not on the GPU: the floating-point modes are not the default ones",
    "update, cpu, not on the GPU: POLYHEDRA_DEVICE is cpu"
  })
  void leavesTheDriverAlone(String scene, String device, String line) throws IOException {
    Run run = run(forced, scene, DEVICE, device);

    assertThat(run.report().calls()).isEmpty();
    assertThat(run.trace()).contains(line);
  }

  @Test
  void aForkedChildUsesTheCpu() throws IOException {
    Run run = run(forced, "fork", DEVICE, "gpu");

    assertThat(run.trace()).contains("on the GPU", "not on the GPU: this is a forked process");
  }

  /** The load fails, as the simulator would take minutes over these. */
  @ParameterizedTest
  @CsvSource({
    "large product, 1",
    "medium product, 0",
    "medium products, 1",
    "initialise, 0",
    "update, 0"
  })
  void choosesTheGpuWhereItPays(String scene, int starts) throws IOException {
    assertThat(run(choosing, scene, FAIL, "cuModuleLoadData:1").count("cuInit")).isEqualTo(starts);
  }

  @Test
  void theVariableOverridesTheChoice() throws IOException {
    assertThat(run(choosing, "update", DEVICE, "gpu").report().launches()).isNotEmpty();

    Run garbled = run(choosing, "twice", DEVICE, "cuda");
    assertThat(garbled.report().calls()).isEmpty();
    assertThat(garbled.output().err()).containsOnlyOnce("POLYHEDRA_DEVICE is 'cuda'");
  }

  @ParameterizedTest
  @CsvSource({"gcc, -std=c89, TUNED", "clang-22, -std=c2x, PARAMETRIC"})
  void buildsSilentlyBesideOtherSupportCode(String compiler, String standard, Sizing sizing)
      throws IOException {
    Workbench.require(compiler);
    Options options = PTX.withForce(true).withSizing(sizing).withOnly(List.of("transpose"));
    try (Workbench bench = new Workbench()) {
      Path file =
          bench.write(
              "dialect.c",
              """
              int a[40][40], b[40][40], polyhedra_taken = 40, close[9], read[9], write[9];
              static void transpose(int n) {
                int i, j;
                for (i = 0; i < n; i++)
                  for (j = 0; j < n; j++)
                    b[i][j] = a[j][i] + j;
              }
              int main(void) {
                a[3][5] = 4;
                transpose(polyhedra_taken);
                return b[5][3] != 7;
              }
              """);
      SourceFile c = new SourceFile(file, List.of(compiler, standard));
      Optimiser optimiser = new Optimiser(options);
      Path optimised =
          sizing == Sizing.TUNED
              ? bench.write("new.i", optimiser.prepare(c).bytes())
              : bench.write("new.c", optimiser.rewrite(c).bytes());
      bench.run(compiler, optimised, standard, "-O2", "-Wall", "-Wextra", "-pedantic", "-fPIC");

      assertThat(bench.runAgain(environment("")).trace()).contains("4: on the GPU");
      assertThat(gpu.takeReport().launches()).isNotEmpty();
      assertThat(bench.runAgain(environment("", DEVICE, "cpu")).trace()).contains("4: optimised");
    }
  }
}
