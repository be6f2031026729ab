package dev.polyhedra.codegen.pipeline.file;

import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.pipeline.file.FileOptimiser.Form;
import dev.polyhedra.codegen.pipeline.function.Installation;
import dev.polyhedra.codegen.pipeline.function.Outcome;
import dev.polyhedra.codegen.pipeline.function.Request;
import dev.polyhedra.codegen.pipeline.function.Survey;
import dev.polyhedra.codegen.pipeline.region.Settings;
import dev.polyhedra.codegen.plan.Cause;
import dev.polyhedra.codegen.print.c.CPrinter;
import dev.polyhedra.codegen.runtime.jit.Fnv;
import dev.polyhedra.codegen.runtime.profile.ProbedLoop;
import dev.polyhedra.codegen.splice.Host;
import dev.polyhedra.codegen.splice.llvm.Contraction;
import dev.polyhedra.codegen.splice.llvm.ModuleProbes;
import dev.polyhedra.codegen.splice.llvm.ModuleRewriter;
import dev.polyhedra.frontend.detect.Detector;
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
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Optimises the functions of an LLVM module. Their new code goes into a C file of its own. */
final class ModuleOptimiser extends FileOptimiser {
  private final LlvmModule module;
  private final ModuleRewriter rewriter;
  private final ModuleProbes probes;
  private final Optional<String> hostObstacle;
  private final long codeHash;
  private final StringBuilder generated = new StringBuilder();

  ModuleOptimiser(LlvmModule module, Form form, Request request) {
    super(request, form, CPrinter.ofOwnFile(form == Form.FOR_PEOPLE));
    this.module = module;
    this.rewriter = new ModuleRewriter(module);
    Settings settings = request.settings();
    this.hostObstacle =
        Host.obstacle(module, settings.tiles().tuned() || request.jit(), settings.gpu() != null);
    // Metadata names the folder of the build, on which no symbol should depend.
    int metadata = module.text().indexOf("\n!");
    this.codeHash = Fnv.hash(metadata < 0 ? module.text() : module.text().substring(0, metadata));
    this.probes = new ModuleProbes(module, codeHash);
    LlvmUnit unit = LlvmUnit.of(module);
    for (Global definition : module.definitions()) {
      RaisedFunction raised =
          request.wants(unit.sourceName(definition)) ? raise(unit, definition) : null;
      if (raised != null && raised.unreadable() != null) {
        leave(raised.unreadable());
      } else if (raised != null) {
        optimise(new LlvmFunction(raised));
      }
    }
    nests.sort(
        Comparator.comparing(
            Outcome::position,
            Comparator.comparing(Position::file).thenComparingInt(Position::line)));
  }

  /** Returns whether a file's name is that of LLVM IR, as text or not. */
  static boolean isModule(Path file) {
    return file.toString().endsWith(".ll") || file.toString().endsWith(".bc");
  }

  @Override
  public Quotations quotations() {
    return Quotations.fromFiles();
  }

  @Override
  Output withProbes() throws IOException {
    if (!probes.finish()) {
      return new Output(module.text(), "", false, nests);
    }
    requireNo(Host.obstacleToProbes(module));
    return new Output(probes.text(), probes.library(), true, nests);
  }

  @Override
  Output optimised() {
    String c = printer.prelude(regions) + generated;
    return new Output(rewriter.text(), c, !regions.isEmpty(), nests);
  }

  /** If the reader fails, the function's loops are unknown, and it stands for them itself. */
  private @Nullable RaisedFunction raise(LlvmUnit unit, Global definition) {
    try {
      return unit.raise(definition);
    } catch (MalformedModule e) {
      throw e;
    } catch (RuntimeException | StackOverflowError e) {
      Position where = module.position(definition.start());
      leave(definition.name(), List.of(where), Cause.fault(where, "on this function", e));
      return null;
    }
  }

  private static boolean isTooWide(Type type) {
    return type.isInteger() && type.bits() > Long.SIZE;
  }

  /** Two modules have a symbol in common only if either's definition of it serves both. */
  private String symbol(Region region, String definitions) {
    long hash = Fnv.hash(codeHash, definitions);
    return region.call().function() + "_" + HexFormat.of().toHexDigits(hash);
  }

  private final class LlvmFunction extends Routine {
    private final RaisedFunction raised;

    LlvmFunction(RaisedFunction raised) {
      super(raised.function());
      this.raised = raised;
    }

    @Override
    Detector detect() {
      return raised.detect();
    }

    @Override
    public Optional<String> obstacle(Scop scop) {
      String obstacle = hostObstacle.orElse(raised.obstacle(scop));
      for (Variable input : scop.inputs()) {
        if (isTooWide(input.type())) {
          obstacle = input + " has 128 bits, which versions of LLVM pass in different ways";
        }
      }
      return obstacle.isEmpty() ? Optional.empty() : Optional.of(obstacle);
    }

    @Override
    public boolean admits(List<Stmt> statements, List<Expr> arguments) {
      for (Expr argument : arguments) {
        if (isTooWide(argument.type())) {
          return false;
        }
      }
      return hostObstacle.isEmpty() && boundary(statements, arguments) != null;
    }

    @Override
    public boolean nestsCalls() {
      return false;
    }

    @Override
    public boolean contracts(Scop scop) {
      return Contraction.isAllowed(module, raised.boundary(scop));
    }

    @Override
    public boolean contracts(List<Stmt> statements, List<Expr> arguments) {
      Boundary boundary = boundary(statements, arguments);
      return boundary != null && Contraction.isAllowed(module, boundary);
    }

    private @Nullable Boundary boundary(List<Stmt> statements, List<Expr> arguments) {
      return raised.boundary(statements, Installation.outputs(statements, arguments));
    }

    @Override
    void install(Survey survey) {
      List<ModuleRewriter.Call> calls = new ArrayList<>();
      StringBuilder c = new StringBuilder();
      for (Installation installation : survey.installations()) {
        Region region = installation.region();
        Boundary boundary =
            installation.scop() != null
                ? raised.boundary(installation.scop())
                : Objects.requireNonNull(
                    boundary(installation.replaced(), region.call().arguments()));
        String definitions = definitions(installation, survey);
        String name = symbol(region, definitions);
        String code = definitions + printer.export(region, name);
        c.append(
            Contraction.isAllowed(module, boundary) ? code : CPrinter.withoutContraction(code));
        calls.add(
            new ModuleRewriter.Call(
                boundary, name, region.call().arguments(), printer.exportedEnd(region, name)));
      }
      if (!calls.isEmpty()) {
        rewriter.divert(raised.body(), calls);
      }
      generated.append(c);
    }

    @Override
    void probe(List<ProbedLoop> loops) {
      probes.add(raised, loops);
    }
  }
}
