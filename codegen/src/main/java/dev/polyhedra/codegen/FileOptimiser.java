package dev.polyhedra.codegen;

import dev.polyhedra.codegen.print.c.CPrinter;
import dev.polyhedra.codegen.runtime.jit.Fnv;
import dev.polyhedra.codegen.runtime.profile.ProbedLoop;
import dev.polyhedra.codegen.splice.c.FileProbes;
import dev.polyhedra.codegen.splice.c.Host;
import dev.polyhedra.codegen.splice.c.Replacement;
import dev.polyhedra.codegen.splice.c.Rewriter;
import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.c.UnreadableFunction;
import dev.polyhedra.frontend.c.token.Pragma;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.passes.Inliner;
import dev.polyhedra.frontend.scop.Detector;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Optimises the functions of one C file, and collects the text that goes into it. */
final class FileOptimiser extends UnitOptimiser {
  private final TranslationUnit unit;
  private final Rewriter rewriter;
  private final Optional<String> hostsObstacle;
  private final String prefix;
  private final List<Replacement> replacements = new ArrayList<>();
  private final List<ProbedLoop> probed = new ArrayList<>();

  /** {@code forPeople} asks for the source file with directives, instead of preprocessed text. */
  FileOptimiser(TranslationUnit unit, boolean forPeople, Options options) {
    this(unit, forPeople, options, CPrinter.unusedPrefix(unit::hasIdentifierWithPrefix));
  }

  private FileOptimiser(TranslationUnit unit, boolean forPeople, Options options, String prefix) {
    super(options, forPeople ? CPrinter.withDirectives(prefix) : CPrinter.withRuntimeCalls(prefix));
    this.unit = unit;
    this.prefix = prefix;
    this.rewriter = forPeople ? Rewriter.ofSource(unit) : Rewriter.ofPreprocessed(unit);
    this.hostsObstacle =
        Host.obstacle(
            unit,
            options.sizing() == Sizing.TUNED || options.jit(),
            options.backend() == Backend.PTX);
    Inliner inliner = new Inliner(unit.callees());
    for (IrFunction function : unit.functions()) {
      if (isWanted(function.name())) {
        optimise(function, inliner);
      }
    }
    for (UnreadableFunction function : unit.unreadable()) {
      if (isWanted(function.name())) {
        leave(function);
      }
    }
  }

  @Override
  List<NestReport> explanation() {
    return Quotations.add(unit, nests);
  }

  @Override
  OptimisedFile profiled() {
    probed.addAll(ProbedLoops.ofUnread(unit, nests));
    long fingerprint = Fnv.hash(Fnv.BASIS, unit.tokens().source());
    Optional<String> text = FileProbes.add(unit, prefix, probed, fingerprint);
    requireNo(text.isEmpty() ? text : Host.obstacleToProbes(unit));
    return new OptimisedFile(text.orElse(unit.tokens().source()), text.isPresent(), nests);
  }

  @Override
  OptimisedFile optimised() {
    String prelude = regions.isEmpty() ? "" : printer.prelude(regions);
    String text = rewriter.rewrite(prefix, prelude, replacements);
    return new OptimisedFile(text, !regions.isEmpty(), nests);
  }

  private void optimise(IrFunction function, Inliner inliner) {
    try {
      boolean chains = options.backend() == Backend.CPU && options.tileSizes().isEmpty();
      IrFunction expanded = chains ? inliner.applyWithChains(function) : inliner.apply(function);
      Survey survey =
          new Survey(Detector.detect(expanded, function, chains), scop -> attempt(function, scop));
      if (options.profiling()) {
        probed.addAll(ProbedLoops.of(survey, new Sites(function)));
      } else {
        Specialiser.run(survey, options, new Sites(function));
        keep(survey);
      }
    } catch (RuntimeException | StackOverflowError e) {
      leave(function, e);
    }
  }

  private Attempt attempt(IrFunction function, Scop scop) {
    Optional<String> obstacle = obstacle(scop.replaced());
    if (obstacle.isPresent()) {
      return Attempt.failed(scop, "cannot-rewrite", obstacle.get(), "", new Details(scop));
    }
    return Pipeline.run(scop, nextEntryName(function), options);
  }

  private Optional<String> obstacle(List<Stmt> statements) {
    int last = statements.get(statements.size() - 1).origin().lastToken();
    return hostsObstacle.isPresent()
        ? hostsObstacle
        : rewriter.obstacle(statements.get(0).origin().firstToken(), last);
  }

  private void keep(Survey survey) {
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
    record(survey);
    replacements.addAll(newReplacements);
  }

  /** A pragma that turns contraction off anywhere does so for all new code of the file. */
  static boolean forbidsContraction(TranslationUnit unit) {
    for (Pragma pragma : unit.tokens().pragmas()) {
      if (pragma.startsWith("STDC", "FP_CONTRACT", "OFF")
          || Collections.indexOfSubList(pragma.words(), List.of("contract", "(", "off")) >= 0) {
        return true;
      }
    }
    return false;
  }

  /** Where versions can stand in one function. */
  private final class Sites implements Specialiser.Host {
    private final IrFunction function;

    Sites(IrFunction function) {
      this.function = function;
    }

    @Override
    public String entryName() {
      return nextEntryName(function);
    }

    @Override
    public boolean admits(List<Stmt> statements, List<Expr> arguments) {
      return obstacle(statements).isEmpty();
    }

    @Override
    public boolean contracts(List<Stmt> statements, List<Expr> arguments) {
      return !forbidsContraction(unit);
    }
  }
}
