package dev.polyhedra.codegen.lower;

import static dev.polyhedra.frontend.ir.Build.call;
import static dev.polyhedra.frontend.ir.Build.choose;
import static dev.polyhedra.frontend.ir.Build.define;
import static dev.polyhedra.frontend.ir.Build.element;
import static dev.polyhedra.frontend.ir.Build.equal;
import static dev.polyhedra.frontend.ir.Build.evaluate;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.store;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.plan.Choice;
import dev.polyhedra.codegen.plan.Sizes;
import dev.polyhedra.codegen.plan.TileLoop;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes the part of an entry that finds the tile sizes for a call, and runs the loops for them.
 * The tables that it names are printed with the region, and the functions are the tuner's.
 */
final class Dispatch {
  /** The words that the tuner keeps on the stack during a call. */
  private static final int TRIAL_WORDS = 4;

  private final String entry;
  private final Choice choice;
  private final List<TileLoop> loops;
  private final Arithmetic arithmetic;

  /** Defines the symbols of the sizes. */
  Dispatch(String entry, Choice choice, Arithmetic arithmetic) {
    this.entry = entry;
    this.choice = choice;
    this.loops = choice.tiles().loops();
    this.arithmetic = arithmetic;
    for (TileLoop loop : loops) {
      Variable size = Variable.local(loop.symbol(), Type.I64);
      arithmetic.define(loop.symbol(), size, BigInteger.valueOf(Sizes.LARGEST));
    }
  }

  /** Returns code that runs the right one of the choice's versions, or else the only one. */
  List<Stmt> run(List<Stmt> versions) {
    if (!choice.tuned()) {
      return withSizes(table("_sizes"), versions);
    }
    List<Stmt> code = new ArrayList<>();
    Expr extents = array("extents", loops.size(), code);
    Expr trial = array("trial", TRIAL_WORDS, code);
    for (int k = 0; k < loops.size(); k++) {
      code.add(store(word(extents, k), arithmetic.of(loops.get(k).extent())));
    }
    Expr work = arithmetic.estimate(choice.tiles().operations());
    Variable sizes = Variable.local("sizes", Type.POINTER);
    define(sizes, tuner(Type.POINTER, "begin", table("_tiling"), work, extents, trial), code);
    code.addAll(withSizes(new Expr.Read(sizes), versions));
    code.add(evaluate(tuner(Type.VOID, "end", trial)));
    return code;
  }

  private List<Stmt> withSizes(Expr sizes, List<Stmt> versions) {
    List<Stmt> code = new ArrayList<>();
    for (int k = 0; k < loops.size() && choice.versions().isEmpty(); k++) {
      define(arithmetic.variable(loops.get(k).symbol()), size(sizes, k), code);
    }
    Stmt chosen = versions.get(versions.size() - 1);
    for (int v = versions.size() - 2; v >= 0; v--) {
      Expr own = number(choice.versions().get(v));
      Expr isWanted = equal(size(sizes, 0), own);
      chosen = choose(isWanted, List.of(versions.get(v)), List.of(chosen));
    }
    code.add(chosen);
    return code;
  }

  private Expr table(String suffix) {
    return new Expr.AddressOf(new Variable(entry + suffix, Type.OPAQUE, Variable.Storage.STATIC));
  }

  private static Expr array(String name, int words, List<Stmt> code) {
    Variable array = Variable.local(name, Type.OPAQUE);
    List<Expr> extents = List.of(number(words));
    code.add(new Stmt.Declare(array, extents, Type.I64.bytes(), Origin.NONE));
    return new Expr.AddressOf(array);
  }

  private static Expr size(Expr sizes, int position) {
    return new Expr.Load(Type.I64, word(sizes, position));
  }

  private static Expr word(Expr array, int position) {
    Expr index = number(position);
    return element(array, index, Type.I64.bytes());
  }

  private static Expr tuner(Type result, String verb, Expr... arguments) {
    return call(result, "polyhedra_tune_" + verb, List.of(arguments));
  }
}
