package dev.polyhedra.cli.driver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.polyhedra.cli.system.Messages;
import dev.polyhedra.cli.system.Processes;
import dev.polyhedra.cli.system.Scratch;
import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Carries out one command of the user's compiler, with its sources optimised.
 *
 * <p>The user's own command always runs, so the warnings, errors, dependency files and exit status
 * are exactly those of a build without Polyhedra. If a source has changed, a second, silent run
 * makes the same output from the optimised text: beside the first if it can, and else after it.
 */
public final class CompilerDriver {
  /** How a command has ended. */
  public enum Outcome {
    /** The output is in place. */
    BUILT,
    /** The user's own command has failed, and has said why. */
    REJECTED,
    /**
     * The user's command must be run as it is. Either it is none of Polyhedra's business, or the
     * second run has failed, which removes the output.
     */
    LEFT_TO_CALLER
  }

  /** A string that every program with optimised code holds, even when it is stripped. */
  private static final String MARK = "POLYHEDRA_TRACE";

  /** Lets a static program load SQLite for its profile, through {@code loader.c}. */
  private static final List<String> WITH_LOADER =
      List.of("-Wl,-u,dlopen,-u,dlsym,--defsym=polyhedra_dlopen=dlopen");

  private final List<String> words;
  private final CompilerCommand command;
  private final Options options;
  private final boolean viaLlvm;
  private final PrintStream out;
  private final PrintStream err;
  private final Scratch scratch = new Scratch();
  private List<NestReport> nests = List.of();

  /**
   * Creates a driver.
   *
   * @param words a compiler and its arguments
   * @param viaLlvm whether C is read from LLVM IR, as other languages are
   * @param out takes the output of a command with {@code -o -}
   */
  public CompilerDriver(
      List<String> words, Options options, boolean viaLlvm, PrintStream out, PrintStream err) {
    this.words = List.copyOf(words);
    this.command = new CompilerCommand(words);
    this.options = options;
    this.viaLlvm = viaLlvm;
    this.out = out;
    this.err = err;
  }

  /** Makes the command's output, or says what is left to do. It may be called once. */
  public Outcome compile(OriginalRun original) throws IOException {
    if (!command.isRepeatableBuild()) {
      return Outcome.LEFT_TO_CALLER;
    } else if (command.isGarbled()) {
      Messages.warn(
          "an argument is not text in the encoding of this locale; compiling the original", err);
      return Outcome.LEFT_TO_CALLER;
    }
    try (scratch) {
      return command.writesToStream() ? Outcome.LEFT_TO_CALLER : compileTwice(original);
    }
  }

  /**
   * Like {@link #compile}, but keeps the output of the user's own command as {@code original}.
   *
   * @throws IOException if either build fails
   */
  public void compileBothWays(Path original) throws IOException {
    OriginalRun keeping =
        new ChildRun(words) {
          @Override
          public int await() throws IOException {
            int status = super.await();
            if (status == 0) {
              Files.copy(Path.of(command.output()), original);
            }
            return status;
          }
        };
    Outcome outcome = compile(keeping);
    if (outcome != Outcome.BUILT) {
      throw new IOException(
          outcome == Outcome.REJECTED
              ? "the original does not build"
              : "there is no optimised program to compare");
    }
  }

  private Outcome compileTwice(OriginalRun original) throws IOException {
    boolean startsAtOnce = command.canRunWhileOptimised();
    if (startsAtOnce) {
      original.start(false);
    }
    StandIns standIns = new StandIns(command, options, viaLlvm, scratch);
    nests = standIns.nests();
    Map<String, String> files = standIns.bySource();
    if (!startsAtOnce) {
      original.start(!files.isEmpty() && command.writesToStandardOutput());
    }
    SideBuild side = startSideBuild(files);
    boolean isValid = original.await() == 0;
    boolean isReplaced = side != null && side.finish(isValid);
    if (!isValid) {
      return Outcome.REJECTED; // any warnings would most likely be about the same errors
    }
    Messages.warn(standIns.warnings(), err);
    boolean needsSecondRun = !isReplaced && (!files.isEmpty() || lacksLibraries());
    return needsSecondRun ? recompile(files) : Outcome.BUILT;
  }

  /** Returns the reports of the sources that were compiled. */
  public List<NestReport> nests() {
    return List.copyOf(nests);
  }

  private @Nullable SideBuild startSideBuild(Map<String, String> files) throws IOException {
    if (files.isEmpty() || !command.canRunTwiceAtOnce()) {
      return null;
    }
    Path aside = scratch.file("aside/output");
    return new SideBuild(secondRun(files, aside.toString()), aside, Path.of(command.output()));
  }

  /** Whether the output is a static program with optimised code from other commands' objects. */
  private boolean lacksLibraries() throws IOException {
    Path program = Path.of(command.output());
    if (!command.linksStatically()
        || !command.admitsGeneratedCode()
        || !Files.isRegularFile(program)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(program)) {
      String text = "";
      while (in.available() > 0 && !text.contains(MARK)) {
        String tail = text.substring(Math.max(0, text.length() - MARK.length()));
        text = tail + new String(in.readNBytes(1 << 20), ISO_8859_1);
      }
      return text.contains(MARK);
    }
  }

  /** Replaces the output of the user's run. */
  private Outcome recompile(Map<String, String> files) throws IOException {
    boolean isShown = command.writesToStandardOutput();
    String output = isShown ? scratch.file("shown").toString() : command.output();
    Path log = scratch.file("log");
    ProcessBuilder second = new ProcessBuilder(secondRun(files, output));
    if (Processes.run(second.redirectOutput(Redirect.DISCARD).redirectError(log.toFile())) != 0) {
      Messages.warn("the optimised code does not build, so the original is used:", err);
      Files.copy(log, err);
      return Outcome.LEFT_TO_CALLER;
    }
    if (isShown) {
      Files.copy(Path.of(output), out);
      out.flush();
    }
    return Outcome.BUILT;
  }

  private List<String> secondRun(Map<String, String> files, String output) throws IOException {
    if (command.family() == Family.FLANG && !command.links()) {
      List<String> operands = new ArrayList<>(files.values());
      operands.addAll(command.namesOutput() ? List.of("-o", output) : List.of());
      return new StandInClang(command).backEnd(operands);
    }
    List<String> arguments = command.argumentsWith(files, output);
    if (command.linksStatically()) {
      arguments.addAll(options.profiling() ? WITH_LOADER : Optimiser.staticLinkFlags());
    }
    List<String> second = new ArrayList<>(command.compiler());
    second.addAll(usesResponseFile() ? inResponseFile(arguments) : arguments);
    return second;
  }

  /** If the user needed a response file, the arguments may be too long for a command line. */
  private boolean usesResponseFile() {
    for (String word : words) {
      if (word.startsWith("@")) {
        return true;
      }
    }
    return false;
  }

  private List<String> inResponseFile(List<String> arguments) throws IOException {
    Path file = scratch.file("arguments");
    ResponseFiles.write(file, arguments);
    return List.of("@" + file);
  }
}
