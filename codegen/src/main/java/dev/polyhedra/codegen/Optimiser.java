package dev.polyhedra.codegen;

import dev.polyhedra.codegen.pipeline.file.BuiltProgram;
import dev.polyhedra.codegen.pipeline.file.FileOptimiser;
import dev.polyhedra.codegen.pipeline.file.FileOptimiser.Form;
import dev.polyhedra.codegen.runtime.library.Library;
import dev.polyhedra.frontend.Program;
import dev.polyhedra.frontend.c.token.CSourceException;
import dev.polyhedra.frontend.llvm.syntax.MalformedModule;
import java.io.IOException;
import java.util.List;

/**
 * Finds the loop nests of a program, and replaces them by faster ones with the same results. A nest
 * that cannot be improved stays as it was written, and its report says why. An optimiser is
 * immutable, and safe to share between threads.
 *
 * <pre>{@code
 * SourceFile source = new SourceFile(Path.of("matmul.c"), List.of("gcc", "-DN=1000"));
 * OptimisedFile result = new Optimiser(Options.defaults()).rewrite(source);
 * Files.write(Path.of("fast.c"), result.bytes());
 * }</pre>
 */
public final class Optimiser {
  private final Options options;

  /** Makes an optimiser. */
  public Optimiser(Options options) {
    this.options = options;
  }

  /**
   * Returns the file with its nests optimised, with OpenMP directives, and all else untouched. For
   * an LLVM module, the directives are in its {@linkplain OptimisedFile#generatedC generated C}.
   *
   * @throws SourceException if the file cannot be read or preprocessed
   */
  public OptimisedFile rewrite(SourceFile source) {
    return file(source, Form.FOR_PEOPLE, options.withJit(false));
  }

  /**
   * Returns the optimised file as preprocessed C, for the compiler that {@code source} names. It
   * uses threads without any further flag for the compiler or the linker. An LLVM module stays a
   * module, and its {@linkplain OptimisedFile#generatedC generated C} needs no flag.
   *
   * @throws SourceException if the file cannot be read or preprocessed
   */
  public OptimisedFile prepare(SourceFile source) {
    return file(source, options.profiling() ? Form.WITH_PROBES : Form.FOR_COMPILERS, options);
  }

  /**
   * Returns what {@link #prepare} makes of each nest.
   *
   * @throws SourceException if the file cannot be read or preprocessed
   */
  public List<NestReport> explain(SourceFile source) {
    FileOptimiser file = read(source, Form.FOR_COMPILERS, options);
    return NestReport.of(file.nests(), file.quotations());
  }

  /**
   * Returns a C file that defines a built program as a function of the same name, with its nests
   * optimised and with OpenMP directives. Arrays are pointers to their first elements.
   *
   * @throws IllegalArgumentException if the program's name is a keyword of C, or {@code main}
   */
  public OptimisedFile translate(Program program) {
    return new OptimisedFile(build(program, options).c());
  }

  /**
   * Returns what {@link #translate} prints with fixed sizes for the CPU, in a form that can also be
   * run.
   */
  public Kernel optimise(Program program) {
    return new Kernel(
        program, build(program, options.withSizing(Sizing.FIXED).withBackend(Backend.CPU)));
  }

  /**
   * Returns the kernels that {@link #prepare} makes under {@link Backend#PTX}, as one PTX module.
   * The reports of its regions say how they are {@linkplain RegionReport#launches launched}.
   *
   * @throws SourceException if the file cannot be read or preprocessed
   */
  public OptimisedFile ptx(SourceFile source) {
    return new OptimisedFile(
        read(source, Form.FOR_COMPILERS, options.withBackend(Backend.PTX)).ptx());
  }

  /** Like {@link #ptx(SourceFile)}, for the kernels that {@link #translate} makes. */
  public OptimisedFile ptx(Program program) {
    Options onGpu = options.withBackend(Backend.PTX);
    return new OptimisedFile(build(program, onGpu).ptx(onGpu.settings()));
  }

  /**
   * Returns the flags to put after the objects of a static link, where {@link #prepare prepared}
   * code cannot load a library. Without them it gives the same results on one thread.
   */
  public static List<String> staticLinkFlags() {
    return Library.STATIC_LINK_FLAGS;
  }

  /**
   * Returns the C file to link once into each program or shared library that holds {@linkplain
   * Sizing#TUNED tuned} code from {@link #rewrite} or {@link #translate}. It needs no flag.
   */
  public static String runtimeLibrary() {
    return Library.tuner();
  }

  /** Returns {@code polyhedra.h}, whose functions give an index together with its array's shape. */
  public static String header() {
    return Library.header();
  }

  private static BuiltProgram build(Program program, Options options) {
    return BuiltProgram.of(program).optimised(options.withJit(false).request());
  }

  private static OptimisedFile file(SourceFile source, Form form, Options options) {
    try {
      return new OptimisedFile(read(source, form, options).output());
    } catch (CSourceException | MalformedModule | IOException e) {
      throw new SourceException(e);
    }
  }

  private static FileOptimiser read(SourceFile source, Form form, Options options) {
    try {
      return FileOptimiser.of(
          source.path(), source.compiler(), form, withFlags(options, source).request());
    } catch (CSourceException | MalformedModule | IOException e) {
      throw new SourceException(e);
    }
  }

  /** Compilers contract by default, but only an explicit flag shows that the user accepts it. */
  private static Options withFlags(Options options, SourceFile source) {
    Options result = options;
    for (String flag : source.compiler()) {
      if (flag.startsWith("-ffp-contract=")) {
        result =
            options.withContraction(
                flag.equals("-ffp-contract=fast") || flag.equals("-ffp-contract=on"));
      }
    }
    return result;
  }
}
