package dev.polyhedra.codegen;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.print.c.CPrinter;
import dev.polyhedra.codegen.runtime.jit.Fnv;
import dev.polyhedra.codegen.splice.c.Host;
import dev.polyhedra.codegen.splice.llvm.Contraction;
import dev.polyhedra.codegen.splice.llvm.ModuleProbes;
import dev.polyhedra.codegen.splice.llvm.ModuleRewriter;
import dev.polyhedra.frontend.c.UnreadableFunction;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.llvm.Boundary;
import dev.polyhedra.frontend.llvm.LlvmUnit;
import dev.polyhedra.frontend.llvm.RaisedFunction;
import dev.polyhedra.frontend.llvm.syntax.Global;
import dev.polyhedra.frontend.llvm.syntax.LlvmModule;
import dev.polyhedra.frontend.llvm.syntax.MalformedModule;
import dev.polyhedra.frontend.scop.Scop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Optimises the functions of an LLVM module. Their new code goes into a C file of its own. */
final class ModuleOptimiser extends UnitOptimiser {
  private final LlvmModule module;
  private final ModuleRewriter rewriter;
  private final ModuleProbes probes;
  private final Optional<String> hostsObstacle;
  private final long codeHash;
  private final StringBuilder generated = new StringBuilder();

  /** {@code forPeople} asks for C with OpenMP directives. */
  ModuleOptimiser(LlvmModule module, boolean forPeople, Options options) {
    super(options, CPrinter.ofOwnFile(forPeople));
    this.module = module;
    this.rewriter = new ModuleRewriter(module);
    this.hostsObstacle =
        Host.obstacle(
            module,
            options.sizing() == Sizing.TUNED || options.jit(),
            options.backend() == Backend.PTX);
    // Metadata names the folder of the build, on which no symbol should depend.
    int metadata = module.text().indexOf("\n!");
    this.codeHash =
        Fnv.hash(Fnv.BASIS, metadata < 0 ? module.text() : module.text().substring(0, metadata));
    this.probes = new ModuleProbes(module, codeHash);
    LlvmUnit unit = LlvmUnit.of(module);
    for (Global definition : module.definitions()) {
      RaisedFunction raised =
          isWanted(unit.sourceName(definition)) ? raise(unit, definition) : null;
      if (raised != null) {
        optimise(raised);
      }
    }
    nests.sort(Comparator.comparing(NestReport::file).thenComparingInt(NestReport::line));
  }

  /** Returns whether a file's name is that of LLVM IR, as text or not. */
  static boolean isModule(Path file) {
    return file.toString().endsWith(".ll") || file.toString().endsWith(".bc");
  }

  static LlvmModule read(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IOException(file + (Files.exists(file) ? ": not a file" : ": no such file"));
    } else if (!Files.isReadable(file)) {
      throw new IOException(file + ": permission denied");
    }
    return LlvmModule.parse(file.toString(), Files.readString(file, ISO_8859_1));
  }

  @Override
  List<NestReport> explanation() {
    return Quotations.addFromFiles(nests);
  }

  @Override
  OptimisedFile profiled() {
    if (!probes.finish()) {
      return new OptimisedFile(module.text(), false, nests);
    }
    requireNo(Host.obstacleToProbes(module));
    return new OptimisedFile(probes.text(), probes.library(), true, nests);
  }

  @Override
  OptimisedFile optimised() {
    String c = printer.prelude(regions) + generated;
    return new OptimisedFile(rewriter.text(), c, !regions.isEmpty(), nests);
  }

  /** If the reader fails, the function's loops are unknown, and it stands for them itself. */
  private @Nullable RaisedFunction raise(LlvmUnit unit, Global definition) {
    try {
      return unit.raise(definition);
    } catch (MalformedModule e) {
      throw e;
    } catch (RuntimeException | StackOverflowError e) {
      Position where = module.position(definition.start());
      leave(definition.name(), List.of(where), fault(where, e));
      return null;
    }
  }

  private void optimise(RaisedFunction raised) {
    UnreadableFunction unreadable = raised.unreadable();
    if (unreadable != null) {
      leave(unreadable);
      return;
    }
    try {
      Survey survey = new Survey(raised.detect(), scop -> attempt(raised, scop));
      if (options.profiling()) {
        probes.add(raised, ProbedLoops.of(survey, new Sites(raised)));
      } else {
        Specialiser.run(survey, options, new Sites(raised));
        keep(raised, survey);
      }
    } catch (RuntimeException | StackOverflowError e) {
      leave(raised.function(), e);
    }
  }

  private Attempt attempt(RaisedFunction raised, Scop scop) {
    String obstacle = hostsObstacle.orElse(raised.obstacle(scop));
    for (Variable input : scop.inputs()) {
      if (isTooWide(input.type())) {
        obstacle = input + " has 128 bits, which versions of LLVM pass in different ways";
      }
    }
    if (!obstacle.isEmpty()) {
      return Attempt.failed(scop, "cannot-rewrite", obstacle, "", new Details(scop));
    }
    boolean contracts =
        options.contraction() && Contraction.isAllowed(module, raised.boundary(scop));
    return Pipeline.run(scop, nextEntryName(raised.function()), options.withContraction(contracts));
  }

  private static boolean isTooWide(Type type) {
    return type.isInteger() && type.bits() > Long.SIZE;
  }

  private static @Nullable Boundary boundary(
      RaisedFunction raised, List<Stmt> statements, List<Expr> arguments) {
    return raised.boundary(statements, Installation.outputs(statements, arguments));
  }

  private void keep(RaisedFunction raised, Survey survey) {
    List<ModuleRewriter.Call> calls = new ArrayList<>();
    StringBuilder c = new StringBuilder();
    for (Installation installation : survey.installations()) {
      Region region = installation.region();
      Boundary boundary =
          installation.scop() != null
              ? raised.boundary(installation.scop())
              : Objects.requireNonNull(
                  boundary(raised, installation.replaced(), region.call().arguments()));
      String definitions = definitions(installation, survey);
      String name = symbol(region, definitions);
      String code = definitions + printer.export(region, name);
      c.append(Contraction.isAllowed(module, boundary) ? code : CPrinter.withoutContraction(code));
      calls.add(
          new ModuleRewriter.Call(
              boundary, name, region.call().arguments(), printer.exportedEnd(region, name)));
    }
    if (!calls.isEmpty()) {
      rewriter.divert(raised.body(), calls);
    }
    generated.append(c);
    record(survey);
  }

  /** Two modules have a symbol in common only if either's definition of it serves both. */
  private String symbol(Region region, String definitions) {
    long hash = Fnv.hash(codeHash, definitions);
    return region.call().function() + "_" + HexFormat.of().toHexDigits(hash);
  }

  /** Where versions can stand in one function. */
  private final class Sites implements Specialiser.Host {
    private final RaisedFunction raised;

    Sites(RaisedFunction raised) {
      this.raised = raised;
    }

    @Override
    public String entryName() {
      return nextEntryName(raised.function());
    }

    @Override
    public boolean admits(List<Stmt> statements, List<Expr> arguments) {
      for (Expr argument : arguments) {
        if (isTooWide(argument.type())) {
          return false;
        }
      }
      return hostsObstacle.isEmpty() && boundary(raised, statements, arguments) != null;
    }

    @Override
    public boolean nestsCalls() {
      return false;
    }

    @Override
    public boolean contracts(List<Stmt> statements, List<Expr> arguments) {
      Boundary boundary = boundary(raised, statements, arguments);
      return boundary != null && Contraction.isAllowed(module, boundary);
    }
  }
}
