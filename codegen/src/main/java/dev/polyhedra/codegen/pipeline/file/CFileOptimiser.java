package dev.polyhedra.codegen.pipeline.file;

import dev.polyhedra.codegen.pipeline.file.FileOptimiser.Form;
import dev.polyhedra.codegen.pipeline.function.Installation;
import dev.polyhedra.codegen.pipeline.function.ProbedLoops;
import dev.polyhedra.codegen.pipeline.function.Request;
import dev.polyhedra.codegen.pipeline.function.Survey;
import dev.polyhedra.codegen.pipeline.region.Settings;
import dev.polyhedra.codegen.print.c.CPrinter;
import dev.polyhedra.codegen.runtime.jit.Fnv;
import dev.polyhedra.codegen.runtime.library.Library;
import dev.polyhedra.codegen.runtime.profile.ProbedLoop;
import dev.polyhedra.codegen.splice.Host;
import dev.polyhedra.codegen.splice.c.FileProbes;
import dev.polyhedra.codegen.splice.c.FileRewriter;
import dev.polyhedra.codegen.splice.c.Replacement;
import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.c.token.Pragma;
import dev.polyhedra.frontend.detect.Detector;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.UnreadableFunction;
import dev.polyhedra.frontend.passes.inline.Inliner;
import dev.polyhedra.frontend.scop.Scop;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Optimises the functions of one C file, and collects the text that goes into it. */
final class CFileOptimiser extends FileOptimiser {
  private final TranslationUnit unit;
  private final FileRewriter rewriter;
  private final Optional<String> hostObstacle;
  private final String prefix;
  private final List<Replacement> replacements = new ArrayList<>();
  private final List<ProbedLoop> probed = new ArrayList<>();

  CFileOptimiser(TranslationUnit unit, Form form, Request request) {
    this(unit, form, request, Library.unusedPrefix(unit::hasIdentifierWithPrefix));
  }

  private CFileOptimiser(TranslationUnit unit, Form form, Request request, String prefix) {
    super(
        request,
        form,
        form == Form.FOR_PEOPLE
            ? CPrinter.withDirectives(prefix)
            : CPrinter.withRuntimeCalls(prefix));
    Settings settings = request.settings();
    this.unit = unit;
    this.prefix = prefix;
    this.rewriter =
        form == Form.FOR_PEOPLE ? FileRewriter.ofSource(unit) : FileRewriter.ofPreprocessed(unit);
    this.hostObstacle =
        Host.obstacle(unit, settings.tiles().tuned() || request.jit(), settings.gpu() != null);
    Inliner inliner = new Inliner(unit.callees());
    for (IrFunction function : unit.functions()) {
      if (request.wants(function.name())) {
        optimise(new CFunction(function, inliner));
      }
    }
    for (UnreadableFunction function : unit.unreadable()) {
      if (request.wants(function.name())) {
        leave(function);
      }
    }
  }

  @Override
  public Quotations quotations() {
    return Quotations.of(unit);
  }

  @Override
  Output optimised() {
    String prelude = regions.isEmpty() ? "" : printer.prelude(regions);
    return new Output(
        rewriter.rewrite(prefix, prelude, replacements), "", !regions.isEmpty(), nests);
  }

  @Override
  Output withProbes() throws IOException {
    probed.addAll(ProbedLoops.ofUnread(unit, nests));
    long fingerprint = Fnv.hash(unit.tokens().source());
    Optional<String> text = FileProbes.add(unit, prefix, probed, fingerprint);
    if (text.isPresent()) {
      requireNo(Host.obstacleToProbes(unit));
    }
    return new Output(text.orElse(unit.tokens().source()), "", text.isPresent(), nests);
  }

  /** A pragma that turns contraction off anywhere does so for all new code of the file. */
  private static boolean forbidsContraction(TranslationUnit unit) {
    for (Pragma pragma : unit.tokens().pragmas()) {
      if (pragma.startsWith("STDC", "FP_CONTRACT", "OFF")
          || Collections.indexOfSubList(pragma.words(), List.of("contract", "(", "off")) >= 0) {
        return true;
      }
    }
    return false;
  }

  private final class CFunction extends Routine {
    private final IrFunction function;
    private final Inliner inliner;

    CFunction(IrFunction function, Inliner inliner) {
      super(function);
      this.function = function;
      this.inliner = inliner;
    }

    @Override
    Detector detect() {
      boolean chains =
          request.settings().gpu() == null && request.settings().tiles().sizes().isEmpty();
      IrFunction expanded = chains ? inliner.applyWithChains(function) : inliner.apply(function);
      return Detector.detect(expanded, function, chains);
    }

    @Override
    public Optional<String> obstacle(Scop scop) {
      return obstacle(scop.replaced());
    }

    private Optional<String> obstacle(List<Stmt> statements) {
      int last = statements.get(statements.size() - 1).origin().lastToken();
      return hostObstacle.isPresent()
          ? hostObstacle
          : rewriter.obstacle(statements.get(0).origin().firstToken(), last);
    }

    @Override
    public boolean admits(List<Stmt> statements, List<Expr> arguments) {
      return obstacle(statements).isEmpty();
    }

    @Override
    public boolean contracts(Scop scop) {
      return !forbidsContraction(unit);
    }

    @Override
    public boolean contracts(List<Stmt> statements, List<Expr> arguments) {
      return !forbidsContraction(unit);
    }

    @Override
    void install(Survey survey) {
      List<Replacement> newReplacements = new ArrayList<>();
      for (Installation code : survey.installations()) {
        newReplacements.add(
            new Replacement(
                code.first().firstToken(),
                code.last().lastToken(),
                definitions(code, survey),
                printer.call(code.region(), code.unaliased()),
                printer.beforeCall(code.region()),
                printer.afterCall(code.region())));
      }
      replacements.addAll(newReplacements);
    }

    @Override
    void probe(List<ProbedLoop> loops) {
      probed.addAll(loops);
    }
  }
}
