package dev.polyhedra.codegen.lower.region;

import static dev.polyhedra.frontend.ir.Build.assign;
import static dev.polyhedra.frontend.ir.Build.atMost;
import static dev.polyhedra.frontend.ir.Build.call;
import static dev.polyhedra.frontend.ir.Build.define;
import static dev.polyhedra.frontend.ir.Build.equal;
import static dev.polyhedra.frontend.ir.Build.returning;
import static dev.polyhedra.frontend.ir.Build.when;
import static dev.polyhedra.frontend.ir.Build.zero;

import dev.polyhedra.codegen.lower.guard.Guard;
import dev.polyhedra.codegen.plan.Choice;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes an entry that tries the versions of a region for certain values, in turn, and then its
 * general code if it has any.
 */
public final class Selection {

  private final String name;
  private final Signature signature;
  private final @Nullable Region general;
  private final List<IrFunction> functions = new ArrayList<>();
  private final List<String> outcomes;
  private final List<Stmt> code = new ArrayList<>();

  /** Without general code, the outcome of the last version that has declined. */
  private final Variable declined = Variable.local("declined", Type.I32);

  /**
   * Starts an entry that takes the general code's name, if there is such, and its arguments too.
   */
  public Selection(String name, List<Expr> arguments, @Nullable Region general) {
    List<Expr> all = new ArrayList<>(general == null ? List.of() : general.call().arguments());
    all.addAll(arguments);
    this.name = name;
    this.signature = new Signature(all);
    this.general = general;
    this.outcomes = new ArrayList<>(general == null ? List.of("optimised") : general.outcomes());
  }

  /** Returns the entry's parameters. */
  public Signature signature() {
    return signature;
  }

  /**
   * Adds a version.
   *
   * @param condition over the user's variables
   * @param regions each runs if those before it find the call too small
   * @param outcome what the trace says if the version has run
   */
  public void add(Expr condition, List<Region> regions, String outcome) {
    Expr test = signature.translate(condition);
    List<Stmt> tries = attempt(regions, outcome);
    code.add(when(test, tries));
    for (Region region : regions) {
      functions.addAll(region.functions());
    }
  }

  private List<Stmt> attempt(List<Region> regions, String success) {
    Region region = regions.get(0);
    List<Stmt> block = new ArrayList<>();
    Variable result = Variable.local("outcome", Type.I32);
    Expr call = signature.translate(region.call(), block, new HashMap<>());
    define(result, call, block);
    Expr read = new Expr.Read(result);
    Stmt done = returning(Expr.integer(Type.I32, -number(success)));
    block.add(when(atMost(read, zero(Type.I32)), List.of(done)));
    if (general == null) {
      Expr offset = Expr.integer(Type.I32, outcomes.size() - 1L);
      outcomes.addAll(region.outcomes().subList(1, region.outcomes().size()));
      block.add(assign(declined, new Expr.Binary(Operator.ADD, read, offset)));
    }
    if (regions.size() > 1) {
      Expr small = Expr.integer(Type.I32, region.outcomes().indexOf(Guard.SMALL));
      List<Stmt> next = attempt(regions.subList(1, regions.size()), success);
      block.add(when(equal(read, small), next));
    }
    return block;
  }

  private int number(String outcome) {
    if (!outcomes.contains(outcome)) {
      outcomes.add(outcome);
    }
    return outcomes.indexOf(outcome);
  }

  /** Adds functions that the entry does not call. */
  public void include(List<IrFunction> others) {
    functions.addAll(others);
  }

  /**
   * Returns the whole.
   *
   * @param otherwise the outcome if no version applies, and there is no general code
   */
  public Region finish(String otherwise, @Nullable Watch watch) {
    List<Stmt> body = new ArrayList<>();
    Expr last;
    if (general == null) {
      define(declined, Expr.integer(Type.I32, number(otherwise)), body);
      last = new Expr.Read(declined);
    } else {

      String inner = name + "_any";
      functions.addAll(general.functionsWithEntry(inner));
      last = signature.translate(call(Type.I32, inner, general.call().arguments()));
    }
    body.addAll(code);
    body.add(returning(last));
    functions.add(new IrFunction(name, signature.parameters(), Type.I32, body, Position.NONE));
    return new Region(
        functions,
        call(Type.I32, name, signature.arguments()),
        outcomes,
        general == null ? List.of() : general.assumptions(),
        general == null ? Choice.NONE : general.choice(),
        general == null ? null : general.offload(),
        watch);
  }
}
