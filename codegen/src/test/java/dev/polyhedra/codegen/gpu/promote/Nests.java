package dev.polyhedra.codegen.gpu.promote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Backend;
import dev.polyhedra.codegen.OptimisedFile;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.simulator.driver.Report;
import dev.polyhedra.simulator.driver.SimulatedGpu;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Loop nests, built once as written and once for the simulated GPU. Each has the sizes {@code n},
 * {@code m} and {@code p}, the matrices {@code a}, {@code b} and {@code c}, and the vectors {@code
 * x} and {@code y}.
 */
final class Nests implements AutoCloseable {
  static final Options GPU = Options.defaults().withBackend(Backend.PTX).withForce(true);

  private static final String FUNCTION =
      """
      void nest%d(int n, int m, int p, int w, T a[][w], T b[][w], T c[][w], T *x, T *y) {
      %s
      }
      """;

  private static final String MAIN =
      """
      int printf(const char *, ...), sscanf(const char *, const char *, ...);
      char *getenv(const char *);
      enum { SIZE = 320 * 320 };
      static T data[5][SIZE];
      static unsigned long mix(const unsigned char *byte, unsigned long count) {
        unsigned long hash = 0;
        while (count--) hash = (hash ^ *byte++) * 1099511628211u;
        return hash;
      }
      static void fill(T *at, unsigned count) {
        while (count--) *at++ = (T) ((int) (count * 2654435761u >> 25) - 60) / (T) 7;
      }
      int main(void) {
        int k, n, m, p, w;
        if (sscanf(getenv("NEST") ? getenv("NEST") : "", "%d %d %d %d %d", &k, &n, &m, &p, &w) != 5) return 0;
        fill((T *) data, 5 * SIZE);
        nests[k](n, m, p, w, (void *) data[0], (void *) data[1], (void *) data[2], data[3], data[4]);
        printf("%lx\\n", mix((unsigned char *) data, sizeof data));
        return 0;
      }
      """;

  private final List<String> bodies;
  private final SimulatedGpu gpu;
  private final Workbench before = new Workbench();
  private final Workbench after = new Workbench();

  Nests(String type, List<String> bodies, Options options) throws IOException {
    this.bodies = bodies;
    Path source = before.write("nests.c", source(type, bodies));
    OptimisedFile file =
        optimiser(options, bodies.size()).prepare(new SourceFile(source, List.of("gcc")));
    assertThat(file.nests().stream().flatMap(nest -> nest.reasons().stream()))
        .noneMatch(reason -> reason.code().equals("internal-error"));
    before.run("gcc", source, "-O1");
    after.run("gcc", after.write("nests.i", new String(file.bytes(), StandardCharsets.ISO_8859_1)));
    this.gpu = SimulatedGpu.start();
  }

  /**
   * Returns an optimiser for the nests alone, so that the loops that fill the data do not count.
   */
  static Optimiser optimiser(Options options, int nests) {
    return new Optimiser(
        options.withOnly(IntStream.range(0, nests).mapToObj(k -> "nest" + k).toList()));
  }

  static String source(String type, List<String> bodies) {
    StringBuilder text = new StringBuilder("typedef " + type + " T;\n");
    StringBuilder table = new StringBuilder("static __typeof__(nest0) *const nests[] = {");
    for (int k = 0; k < bodies.size(); k++) {
      text.append(FUNCTION.formatted(k, bodies.get(k)));
      table.append("nest").append(k).append(", ");
    }
    return text + table.toString() + "};\n" + MAIN;
  }

  /**
   * Runs a nest on rows of {@code w} elements, and checks that it has no fault and gives gcc's
   * bits. The grid is so small that blocks take several tiles.
   */
  Report run(String body, int n, int m, int p, int w) throws IOException {
    Map<String, String> environment = new HashMap<>(gpu.environment());
    String sizes = "%d %d %d %d".formatted(n, m, p, w);
    environment.put("NEST", bodies.indexOf(body) + " " + sizes);
    environment.put("POLYHEDRA_DEVICE", "gpu");
    environment.put("SIMULATED_GPU_GRID", "2,1,1");
    String result = after.runAgain(environment).out();
    Report report = gpu.takeReport();
    assertThat(report.faults()).as("%s at %s", body, sizes).isEmpty();
    assertThat(result)
        .as("%s at %s", body, sizes)
        .isNotEmpty()
        .isEqualTo(before.runAgain(environment).out());
    return report;
  }

  @Override
  public void close() throws IOException {
    before.close();
    after.close();
    gpu.close();
  }
}
