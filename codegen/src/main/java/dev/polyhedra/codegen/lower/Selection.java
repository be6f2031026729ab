package dev.polyhedra.codegen.lower;

import dev.polyhedra.codegen.lower.guard.Guard;
import dev.polyhedra.codegen.plan.Choice;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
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
  private static final Expr ZERO = Expr.integer(Type.I32, 0);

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
    code.add(new Stmt.If(test, tries, List.of(), Origin.NONE));
    for (Region region : regions) {
      functions.addAll(region.functions());
    }
  }

  private List<Stmt> attempt(List<Region> regions, String success) {
    Region region = regions.get(0);
    List<Stmt> block = new ArrayList<>();
    Variable result = Variable.local("outcome", Type.I32);
    Expr call = signature.translate(region.call(), block, new HashMap<>());
    block.add(new Stmt.Declare(result, Origin.NONE));
    block.add(new Stmt.Assign(result, call, Origin.NONE));
    Expr read = new Expr.Read(result);
    Stmt done = new Stmt.Return(Expr.integer(Type.I32, -number(success)), Origin.NONE);
    block.add(when(new Expr.Binary(Operator.LESS_EQUAL, read, ZERO), List.of(done)));
    if (general == null) {
      Expr offset = Expr.integer(Type.I32, outcomes.size() - 1L);
      outcomes.addAll(region.outcomes().subList(1, region.outcomes().size()));
      block.add(
          new Stmt.Assign(declined, new Expr.Binary(Operator.ADD, read, offset), Origin.NONE));
    }
    if (regions.size() > 1) {
      Expr small = Expr.integer(Type.I32, region.outcomes().indexOf(Guard.SMALL));
      List<Stmt> next = attempt(regions.subList(1, regions.size()), success);
      block.add(when(new Expr.Binary(Operator.EQUAL, read, small), next));
    }
    return block;
  }

  private static Stmt when(Expr condition, List<Stmt> body) {
    return new Stmt.If(condition, body, List.of(), Origin.NONE);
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
      body.add(new Stmt.Declare(declined, Origin.NONE));
      body.add(new Stmt.Assign(declined, Expr.integer(Type.I32, number(otherwise)), Origin.NONE));
      last = new Expr.Read(declined);
    } else {
      IrFunction entry = general.entry();
      String inner = name + "_any";
      functions.addAll(general.functions().subList(0, general.functions().size() - 1));
      functions.add(
          new IrFunction(inner, entry.parameters(), Type.I32, entry.body(), Position.NONE));
      last =
          signature.translate(
              new Expr.Call(Type.I32, inner, general.call().arguments(), false, Position.NONE));
    }
    body.addAll(code);
    body.add(new Stmt.Return(last, Origin.NONE));
    functions.add(new IrFunction(name, signature.parameters(), Type.I32, body, Position.NONE));
    return new Region(
        functions,
        new Expr.Call(Type.I32, name, signature.arguments(), false, Position.NONE),
        outcomes,
        general == null ? List.of() : general.assumptions(),
        general == null ? Choice.NONE : general.choice(),
        general == null ? null : general.offload(),
        watch);
  }
}
