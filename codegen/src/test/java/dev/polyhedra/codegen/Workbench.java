package dev.polyhedra.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.detect.Detector;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.scop.Scop;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A scratch folder in which C programs are built and run, with the trace on and three threads. */
public final class Workbench implements AutoCloseable {
  /** What a program printed. */
  public record Output(String out, String err) {
    /** Returns the trace's lines without the file's name, such as {@code 7: optimised}. */
    public List<String> trace() {
      return err.lines()
          .filter(line -> line.startsWith("polyhedra: "))
          .map(line -> line.substring(line.indexOf(".c:") + 3))
          .toList();
    }
  }

  private final Path folder;

  public Workbench() {
    require("gcc");
    try {
      folder = Files.createTempDirectory("polyhedra-test");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Skips the test if the tool is missing, except in CI. */
  public static void require(String tool) {
    boolean found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(directory -> Files.isExecutable(Path.of(directory, tool)));
    assumeTrue(found || System.getenv("CI") != null, tool + " is not installed");
    assertThat(found).as("%s is installed", tool).isTrue();
  }

  /** Reads a C text, and returns its functions that have loops. */
  public static List<IrFunction> functions(String text) throws IOException {
    try (Workbench bench = new Workbench()) {
      return TranslationUnit.read(bench.write("f.c", text), List.of("gcc")).functions();
    }
  }

  /** Returns the first SCoP of each of those. */
  public static List<Scop> scops(String text) throws IOException {
    return functions(text).stream()
        .map(function -> Detector.detect(function).scops().get(0))
        .toList();
  }

  /** Copies a program from the test's resources. */
  public Path resource(String name) throws IOException {
    try (InputStream in = Workbench.class.getResourceAsStream(name)) {
      return write(name, in.readAllBytes());
    }
  }

  public Path write(String name, String text) throws IOException {
    return write(name, text.getBytes(StandardCharsets.ISO_8859_1));
  }

  public Path write(String name, byte[] bytes) throws IOException {
    return Files.write(folder.resolve(name), bytes);
  }

  /** Builds without contraction, which must raise no warning, and runs the program. */
  public Output run(String compiler, Path source, String... flags) throws IOException {
    String program = folder.resolve("program").toString();
    List<String> command = new ArrayList<>(List.of(compiler, source.toString(), "-o", program));
    command.add("-ffp-contract=off");
    command.addAll(List.of(flags));
    assertThat(execute(command, Map.of(), 0).err()).as("warnings of %s", command).isEmpty();
    return runAgain(Map.of());
  }

  /** Returns the assembly code of a file, which must raise no warning. */
  public String assemble(String compiler, Path source, String... flags) throws IOException {
    List<String> command = new ArrayList<>(List.of(compiler, source.toString(), "-S", "-o", "-"));
    command.addAll(List.of(flags));
    Output output = execute(command, Map.of(), 0);
    assertThat(output.err()).as("warnings of %s", command).isEmpty();
    return output.out();
  }

  /** Runs the program that was built last, with more variables in its environment. */
  public Output runAgain(Map<String, String> environment) throws IOException {
    return runAgain(environment, 0);
  }

  /** Runs the program that was built last, which must end with that status. */
  public Output runAgain(Map<String, String> environment, int status) throws IOException {
    return execute(List.of(folder.resolve("program").toString()), environment, status);
  }

  /** Runs a tool, which must succeed. */
  public void execute(String... command) throws IOException {
    execute(List.of(command), Map.of(), 0);
  }

  private Output execute(List<String> command, Map<String, String> environment, int status)
      throws IOException {
    Path out = folder.resolve("out.txt");
    Path err = folder.resolve("err.txt");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().put("POLYHEDRA_TRACE", "1");
    builder.environment().put("OMP_NUM_THREADS", "3");
    builder.environment().put("OMP_WAIT_POLICY", "passive");
    builder.environment().put("POLYHEDRA_HISTORY", folder.resolve("history.db").toString());
    builder.environment().put("POLYHEDRA_CACHE", folder.resolve("cache").toString());
    builder.environment().putAll(environment);
    Process process = builder.start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("%s ends", command).isTrue();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    } finally {
      process.destroyForcibly();
    }
    Output output =
        new Output(
            Files.readString(out, StandardCharsets.ISO_8859_1),
            Files.readString(err, StandardCharsets.ISO_8859_1));
    assertThat(process.exitValue()).as("%s: %s", command, output.err()).isEqualTo(status);
    return output;
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
