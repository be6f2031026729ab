package dev.polyhedra.cli.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.polyhedra.cli.system.Processes;
import dev.polyhedra.cli.system.Scratch;
import dev.polyhedra.codegen.OptimisedFile;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * The steps from a source to LLVM IR and back, with the user's clang or flang.
 *
 * <p>The IR goes through none of LLVM's passes on the way. So the user's own flags, given the
 * result in place of the source, optimise and instrument it exactly once.
 */
final class LlvmCompiler {
  private static final List<String> NO_PASSES = List.of("-Xclang", "-disable-llvm-passes");

  /** A request for remarks, of which none come, brings lines and columns even without -g. */
  private static final String WITH_LINES = "-Rpass=polyhedra";

  /** flang prints this for each pass that it skips. */
  private static final String SKIPPED_PASS = "BISECT: ";

  private final CompilerCommand command;
  private final Family family;
  private final Scratch scratch;
  private final String folder;

  /** The steps keep their files in {@code folder}, within the scratch folder. */
  LlvmCompiler(CompilerCommand command, Scratch scratch, String folder) {
    this.command = command;
    this.family = command.family();
    this.scratch = scratch;
    this.folder = folder;
  }

  /**
   * Returns a file with the IR of a source. Fortran's module files are written as the command would
   * write them, since a later source of the same command may need them.
   *
   * @throws IOException with the compiler's messages, if it fails
   */
  Path lower(Source source) throws IOException {
    if (source.language() == Language.LLVM) {
      return Path.of(source.path());
    }
    List<String> words = command.frontEnd();
    if (family == Family.FLANG) {
      words.addAll(List.of("-mllvm", "-opt-bisect-limit=0"));
    } else {
      words.addAll(NO_PASSES);
      words.add("-fno-discard-value-names");
    }
    Path module = file("original.ll");
    words.addAll(List.of(WITH_LINES, "-S", "-emit-llvm", "-o", module.toString()));
    words.addAll(source.selector());
    words.add(source.path());
    run(new ProcessBuilder(words));
    return module;
  }

  /**
   * Returns a file that holds both a source's new module and the C that it calls: bitcode, or an
   * object if flang is to link it.
   */
  Path join(Source source, OptimisedFile optimised) throws IOException {
    Path text = Files.write(file("optimised.ll"), optimised.bytes());
    Path module = file("optimised.bc");
    run(new ProcessBuilder(toBitcode("ir", text.toString(), module)));

    // Before version 17, clang links bitcode only into what it compiles from a source. On standard
    // input, that can take the user's file name, and no object comes to mention a temporary one.
    Path joined = file("joined/" + CompilerCommand.stem(source.path()) + ".bc");
    List<String> words = toBitcode("c", "-", joined);
    // The IR may access a number anywhere in a variable, and its intrinsics do not set errno.
    words.add("-fno-sanitize=alignment");
    words.addAll(source.language() == Language.LLVM ? List.of("-fno-math-errno") : List.of());
    words.addAll(List.of("-Xclang", "-mlink-bitcode-file", "-Xclang", module.toString()));
    words.addAll(List.of("-Xclang", "-main-file-name", "-Xclang", source.path()));
    Path generated = Files.write(file("generated.c"), optimised.generatedC());
    run(new ProcessBuilder(words).redirectInput(generated.toFile()));
    if (family != Family.FLANG || !command.links()) {
      return joined;
    }
    Path object = file(CompilerCommand.stem(source.path()) + ".o");
    List<String> files = List.of(joined.toString(), "-o", object.toString());
    run(new ProcessBuilder(new StandInClang(command).backEnd(files)));
    return object;
  }

  /** Returns the words that start the compiler for the generated C of a command's modules. */
  static List<String> compilerOfC(CompilerCommand command) throws IOException {
    return command.family() == Family.FLANG
        ? new StandInClang(command).compiler()
        : new ArrayList<>(command.compiler());
  }

  private List<String> toBitcode(String language, String input, Path output) throws IOException {
    List<String> words = compilerOfC(command);
    words.addAll(command.machineFlags());
    words.addAll(NO_PASSES);
    words.addAll(List.of("-fno-sanitize=cfi", "-w", "-c", "-emit-llvm", "-o", output.toString()));
    words.addAll(List.of("-x", language, input));
    return words;
  }

  private void run(ProcessBuilder step) throws IOException {
    Path log = file("log");
    if (Processes.run(step.redirectOutput(Redirect.DISCARD).redirectError(log.toFile())) != 0) {
      StringJoiner message = new StringJoiner("\n");
      message.add(step.command().get(0) + " failed:");
      for (String line : new String(Files.readAllBytes(log), UTF_8).split("\n", 0)) {
        if (!line.startsWith(SKIPPED_PASS)) {
          message.add(line);
        }
      }
      throw new IOException(message.toString());
    }
  }

  private Path file(String name) throws IOException {
    return scratch.file(folder + "/" + name);
  }
}
