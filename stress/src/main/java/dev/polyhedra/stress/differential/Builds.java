package dev.polyhedra.stress.differential;

import dev.polyhedra.stress.programs.Family;
import dev.polyhedra.stress.run.Resources;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Builds a batch with and without Polyhedra. Each method returns what went wrong, or nothing. */
final class Builds {
  static final String PLAIN = "plain";
  static final String OPTIMISED = "optimised";

  private final Workshop workshop;
  private final Product product;

  Builds(Workshop workshop, Product product) throws IOException {
    this.workshop = workshop;
    this.product = product;
    workshop.write("harness.h", Resources.text(Builds.class, "harness.h"));
    product.run(List.of("header", "-o", workshop.path("polyhedra.h")));
  }

  /** Only parses the batch, which is quick. */
  String parse(Batch batch) throws IOException {
    String source = workshop.write(Batch.FILE, batch.text());
    return workshop.compile(
        List.of("gcc", "-fsyntax-only", "-Werror=implicit", "-Werror=return-type", source));
  }

  /**
   * Builds the reference, which stops at undefined behaviour. gcc folds some overflows away before
   * it checks for them; only Csmith promises to have none.
   */
  String plain(Batch batch, Setup setup) throws IOException {
    List<String> words =
        new ArrayList<>(List.of(batch.family() == Family.CSMITH ? "gcc" : "clang-22"));
    words.addAll(setup.meaning());
    if (!batch.family().isWild()) {
      words.addAll(Route.SANITIZERS);
      words.add("-fsanitize=float-cast-overflow");
    }
    return link(words, List.of(workshop.write(Batch.FILE, batch.text())), PLAIN);
  }

  /** Builds the optimised executable, which may be there in spite of messages. */
  String optimised(Batch batch, Setup setup) throws IOException {
    String source = workshop.write(Batch.FILE, batch.text());
    List<String> compiler = join(setup.compiler(), setup.meaning());
    List<String> options =
        join(setup.options(), List.of("--only=" + String.join(",", batch.functions())));
    List<String> files = new ArrayList<>();
    String messages;
    if (options.get(0).equals("cc")) {
      files.add(workshop.path("new.o"));
      messages = run(join(options, join(compiler, List.of("-c", source, "-o", files.get(0)))));
    } else if (compiler.get(0).startsWith("clang")) {
      files.addAll(List.of(workshop.path("new.ll"), workshop.path("new.polyhedra.c")));
      messages = throughModule(source, setup, options);
    } else {
      files.addAll(List.of(workshop.path("new.c"), "-fopenmp"));
      String flags = "--cflags=" + String.join(" ", setup.meaning());
      messages = run(join(options, List.of(flags, source, "-o", files.get(0))));
    }
    if (setup.route().looksForRaces()) {
      files.add(object("openmp", "-fsanitize=thread"));
      files.add("-Wl,--wrap=__tsan_atomic64_compare_exchange_strong");
    }
    // The list also has the functions without a loop.
    return messages.replaceAll(".*warning: --only: .*\n", "") + link(compiler, files, OPTIMISED);
  }

  private String throughModule(String source, Setup setup, List<String> options)
      throws IOException {
    String clang = setup.compiler().get(0);
    String before = workshop.path("old.ll");
    String after = workshop.path("new.ll");
    List<String> lower =
        join(List.of(clang, "-g1", "-S", "-emit-llvm", source, "-o", before), setup.meaning());
    List<String> passes =
        setup.route() == Route.LLVM_LATE
            ? List.of("-O1")
            : List.of("-O2", "-Xclang", "-disable-llvm-passes");
    return workshop.compile(join(lower, passes))
        + run(join(options, List.of(before, "-o", after)))
        + workshop.compile(List.of(clang.replace("clang", "llvm-as"), "-disable-output", after));
  }

  /** Runs Polyhedra, and gives up on it after a while. */
  private String run(List<String> arguments) throws IOException {
    FutureTask<String> task = new FutureTask<>(() -> product.run(arguments));
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get(Workshop.PATIENCE_IN_MINUTES, TimeUnit.MINUTES);
    } catch (TimeoutException | ExecutionException e) {
      return "Polyhedra ended in " + e + "\n";
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while Polyhedra ran");
    } finally {
      task.cancel(true);
    }
  }

  private String link(List<String> compiler, List<String> files, String name) throws IOException {
    Files.deleteIfExists(Path.of(workshop.path(name)));
    List<String> rest = List.of(object("harness", "-fPIE"), "-lm", "-o", workshop.path(name));
    return workshop.compile(join(compiler, join(files, rest)));
  }

  /** Compiles a resource on first use. */
  private String object(String name, String flag) throws IOException {
    String object = workshop.path(name + ".o");
    if (!Files.exists(Path.of(object))) {
      String source = workshop.write(name + ".c", Resources.text(Builds.class, name + ".c"));
      String messages = workshop.compile(List.of("gcc", "-O1", flag, "-c", source, "-o", object));
      if (!messages.isEmpty()) {
        throw new IOException(messages);
      }
    }
    return object;
  }

  private static List<String> join(List<String> first, List<String> second) {
    List<String> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
