package dev.polyhedra.codegen.pipeline.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.polyhedra.codegen.lower.region.Watch;
import dev.polyhedra.codegen.pipeline.function.Recipe;
import dev.polyhedra.codegen.runtime.jit.Cache;
import dev.polyhedra.codegen.runtime.jit.Distribution;
import dev.polyhedra.codegen.runtime.jit.Order;
import dev.polyhedra.codegen.runtime.library.Library;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * The process that a running program starts to have a version compiled. Its standard input is an
 * {@link Order}. Its working folder is the cache, which the program has checked, and which it
 * therefore never names by a path.
 */
final class JitCompile {
  private static final int PATIENCE_SECONDS = 120;
  private static final int LONGEST_MESSAGE = 8192;

  private JitCompile() {}

  /** Takes the version of Polyhedra that built the program, and the compiler with its flags. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Cache cache = new Cache(Path.of("."));
    Order order = Order.parse(new String(System.in.readAllBytes(), ISO_8859_1));
    try {
      if (!arguments[0].equals(Distribution.VERSION)) {
        throw new IOException("the program was built by another version of Polyhedra");
      }
      if (!cache.has(order.entry())) {
        Path draft = cache.startDraft(order.entry());
        List<String> compiler = List.of(arguments).subList(1, arguments.length);
        cache.publish(order.entry(), compile(translate(order), compiler, draft));
      }
    } catch (IOException | RuntimeException | VirtualMachineError e) {
      cache.noteFailure(order.entry() + ": " + e);
    } finally {
      cache.dropDraft(order.entry());
      cache.trim();
    }
  }

  private static String translate(Order order) throws IOException {
    long[] values = new long[order.values().size()];
    for (int k = 0; k < values.length; k++) {
      values[k] = order.values().get(k);
    }
    String c = Recipe.compile(order.recipe(), values, Library.VERSION_SYMBOL);
    if (c == null) {
      List<String> given =
          order.values().stream().map(v -> v == Watch.ANY ? "any" : v.toString()).toList();
      throw new IOException("the nest has no version for the values " + given);
    }
    return c + Library.endOfVersion();
  }

  /** Returns a shared library. */
  private static byte[] compile(String c, List<String> compiler, Path folder)
      throws IOException, InterruptedException {
    Files.writeString(folder.resolve("version.c"), c, ISO_8859_1);
    List<String> command = new ArrayList<>(compiler);
    command.addAll(List.of("-w", "-fPIC", "-shared", "-o", "version.so", "-x", "c", "version.c"));
    command.addAll(List.of("-Wl,-Bsymbolic", "-lm"));
    Path log = folder.resolve("log");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().put("TMPDIR", ".");
    Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    process.getOutputStream().close();
    if (!process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      throw new IOException(compiler.get(0) + " took over " + PATIENCE_SECONDS + " seconds");
    }
    if (process.exitValue() != 0) {
      try (InputStream in = Files.newInputStream(log)) {
        String messages = new String(in.readNBytes(LONGEST_MESSAGE), UTF_8);
        throw new IOException(String.join(" ", command) + " failed:\n" + messages);
      }
    }
    return Files.readAllBytes(folder.resolve("version.so"));
  }
}
