package dev.polyhedra.cli.driver;

import dev.polyhedra.cli.system.Messages;
import dev.polyhedra.cli.system.Scratch;
import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.OptimisedFile;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.SourceException;
import dev.polyhedra.codegen.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The optimised files that can stand in for the sources of one command. A failure becomes a
 * warning, and leaves its source as it is.
 */
final class StandIns {
  private final CompilerCommand command;
  private final Options options;
  private final boolean viaLlvm;
  private final Scratch scratch;
  private final Map<String, String> bySource = new HashMap<>();
  private final List<NestReport> nests = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  /** Optimises the sources. With {@code viaLlvm}, C too is read from LLVM IR. */
  StandIns(CompilerCommand command, Options options, boolean viaLlvm, Scratch scratch) {
    this.command = command;
    this.options = options;
    this.viaLlvm = viaLlvm;
    this.scratch = scratch;
    boolean modulesAreSound = true;
    for (Source source : command.sources()) {
      boolean isFortran = source.language() == Language.FORTRAN;
      // After an error, a later source must not leave module files that would mend the user's run.
      if (modulesAreSound || !isFortran) {
        modulesAreSound &= tryToOptimise(source) || !isFortran;
      }
    }
    // One file of a larger build need not have every value.
    if (command.links()
        && command.admitsGeneratedCode()
        && !command.sources().isEmpty()
        && warnings.isEmpty()) {
      warnings.addAll(Warnings.ofUnknownValues(options, nests));
    }
    warnings.addAll(Warnings.ofFaults(nests));
  }

  /** Returns the preprocessed C, bitcode or object for each source that has changed. */
  Map<String, String> bySource() {
    return bySource;
  }

  List<NestReport> nests() {
    return nests;
  }

  List<String> warnings() {
    return warnings;
  }

  /** Returns false, and notes a warning, if it fails. */
  private boolean tryToOptimise(Source source) {
    try {
      // Else it is missing, which the compiler will say, or a pipe, which can be read only once.
      if (Files.isRegularFile(Path.of(source.path()))) {
        optimise(source);
      }
      return true;
    } catch (SourceException e) {
      warnings.add(source.path() + " is compiled as it is: " + e.getMessage());
    } catch (IOException | RuntimeException | VirtualMachineError | AssertionError e) {
      warnings.add(source.path() + " is compiled as it is: " + Messages.describe(e));
    }
    return false;
  }

  private void optimise(Source source) throws IOException {
    String stray = command.strayWord();
    if (!command.admitsGeneratedCode()) {
      warnIfProfiling(source, "its flags ask for coverage counts, or for no C library");
    } else if (stray != null) {
      warnings.add(
          source.path()
              + " is compiled as it is: '"
              + stray
              + "' is neither a file nor the value of a known option");
    } else if (source.language() == Language.C && command.family() == Family.FLANG) {
      return; // it compiles no C, and will say so
    } else if (source.language() == Language.C && !viaLlvm) {
      optimiseC(source);
    } else if (command.family().givesIrOf(source.language())) {
      if (command.admitsIr()) {
        optimiseIr(source);
      } else {
        warnIfProfiling(source, "its flags rule out the way through LLVM IR");
      }
    } else if (source.language() == Language.C) {
      warnings.add("--via-llvm needs clang, so " + source.path() + " is read as C");
      optimiseC(source);
    } else {
      warnIfProfiling(source, "C++ needs clang, and Fortran needs flang");
    }
  }

  /** A file that is not optimised does no harm, but one without probes makes a profile wrong. */
  private void warnIfProfiling(Source source, String cause) {
    if (options.profiling()) {
      warnings.add(source.path() + " gets no probes: " + cause);
    }
  }

  private void optimiseC(Source source) throws IOException {
    Optimiser optimiser =
        new Optimiser(options.jit() ? options.withJitCompiler(JitCompiler.ofC(command)) : options);
    OptimisedFile optimised =
        optimiser.prepare(new SourceFile(Path.of(source.path()), command.frontEnd()));
    if (optimised.changed()) {
      if (!SecondReading.keepsMeaning(command, optimised.bytes())
          || !SecondReading.isOfSameLanguage(command, source, scratch)) {
        warnIfProfiling(source, "it would mean something else as preprocessed C");
        return;
      }
      Path standIn =
          scratch.file(bySource.size() + "/" + CompilerCommand.stem(source.path()) + ".i");
      bySource.put(source.path(), Files.write(standIn, optimised.bytes()).toString());
    }
    nests.addAll(optimised.nests());
  }

  private void optimiseIr(Source source) throws IOException {
    LlvmCompiler llvm = new LlvmCompiler(command, scratch, Integer.toString(bySource.size()));
    Optimiser optimiser =
        new Optimiser(options.jit() ? options.withJitCompiler(JitCompiler.ofIr(command)) : options);
    OptimisedFile optimised =
        optimiser.prepare(new SourceFile(llvm.lower(source), command.frontEnd()));
    if (optimised.changed()) {
      bySource.put(source.path(), llvm.join(source, optimised).toString());
    }
    nests.addAll(optimised.nests());
  }
}
