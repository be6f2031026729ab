package dev.polyhedra.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Compiles a sample's C with gcc, and runs it on three threads. Its data passes through a file. */
final class NativeSample implements AutoCloseable {
  private static final String MAIN =
      """
      #include <stdio.h>
      int main(void) {
        static int data[%d];
        FILE *file = fopen("data", "r+b");
        if (!file || !fread(data, sizeof data, 1, file)) return 1;
        sample(data[0]%s);
        rewind(file);
        return !fwrite(data, sizeof data, 1, file);
      }
      """;

  private final Path folder;
  private final StringBuilder pointers = new StringBuilder();
  private int words = 1;

  NativeSample(ProgramSample sample) throws IOException {
    assumeTrue(
        System.getenv("CI") != null
            || Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(place -> new File(place, "gcc").canExecute()),
        "gcc is not installed");
    folder = Files.createTempDirectory("polyhedra-sample");
    for (List<Cell> array : sample.layout().cells()) {
      pointers.append(", (void *) (data + ").append(words).append(')');
      words += array.size();
    }
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  void build(byte[] function) throws IOException {
    Files.write(file("function.c"), function);
    Files.writeString(file("main.c"), MAIN.formatted(words, pointers));
    execute("gcc", "-O1", "-fopenmp", "-include", "function.c", "main.c", "-o", "program");
  }

  void run(Object[] arguments) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * words).order(ByteOrder.nativeOrder());
    IntBuffer data = bytes.asIntBuffer().put((Integer) arguments[0]);
    Stream.of(arguments).skip(1).forEach(array -> data.put((int[]) array));
    try {
      Files.write(file("data"), bytes.array());
      execute(file("program").toString());
      bytes.put(Files.readAllBytes(file("data")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    data.position(1);
    Stream.of(arguments).skip(1).forEach(array -> data.get((int[]) array));
  }

  private void execute(String... command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.redirectErrorStream(true).redirectOutput(file("log").toFile());
    builder.environment().putAll(Map.of("OMP_NUM_THREADS", "3", "OMP_WAIT_POLICY", "passive"));
    Process process = builder.start();
    try {
      int status = process.onExit().orTimeout(2, TimeUnit.MINUTES).join().exitValue();
      assertThat(status).as(Files.readString(file("log"))).isZero();
    } finally {
      process.destroyForcibly();
    }
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path path : files.toList()) {
        Files.delete(path);
      }
    }
    Files.delete(folder);
  }
}
