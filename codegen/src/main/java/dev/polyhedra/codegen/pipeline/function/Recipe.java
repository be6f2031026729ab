package dev.polyhedra.codegen.pipeline.function;

import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.lower.region.Selection;
import dev.polyhedra.codegen.lower.region.Watch;
import dev.polyhedra.codegen.machine.Machine;
import dev.polyhedra.codegen.pipeline.region.Settings;
import dev.polyhedra.codegen.print.c.CPrinter;
import dev.polyhedra.codegen.specialise.Decoder;
import dev.polyhedra.codegen.specialise.Encoder;
import dev.polyhedra.codegen.specialise.Premise;
import dev.polyhedra.frontend.detect.Excerpt;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.passes.Constants;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a program carries so that a nest can be compiled again, once its values are known.
 *
 * <p>Of the settings, only those for the machine, the tile sizes and the budget are kept. A version
 * starts to run at no certain time, so it must not reassociate; and it is there to be fast, so it
 * is not forced.
 *
 * @param excerpt with the arguments of the region's entry
 * @param places the watched values
 * @param formulas for other inputs, which likely follow from those
 * @param contracts whether the source lets multiplications be fused with additions
 */
public record Recipe(
    Excerpt excerpt,
    List<Expr> places,
    Map<Expr, Expr> formulas,
    Settings settings,
    boolean contracts) {
  /** Returns the text for a {@link Watch}. */
  String text() {
    Encoder out = new Encoder();
    Machine machine = settings.machine();
    out.words(machine.level1Bytes(), machine.level2Bytes(), machine.cores(), settings.budget());
    out.words(settings.tiles().sizes().size());
    out.words(settings.tiles().sizes().toArray());
    out.excerpt(excerpt);
    out.expressions(places);
    out.expressions(List.copyOf(formulas.keySet()));
    out.expressions(List.copyOf(formulas.values()));
    out.words(contracts);
    return out.toString();
  }

  private static Recipe parse(String text) {
    Decoder in = new Decoder(text);
    Machine machine =
        Machine.typical().withCaches(in.number(), in.number()).withCores((int) in.number());
    long budget = in.number();
    List<Integer> sizes = new ArrayList<>();
    for (long count = in.number(); count > 0; count--) {
      sizes.add((int) in.number());
    }
    Excerpt excerpt = in.excerpt();
    List<Expr> places = in.expressions();
    List<Expr> others = in.expressions();
    Map<Expr, Expr> formulas = new LinkedHashMap<>();
    for (Expr formula : in.expressions()) {
      formulas.put(others.get(formulas.size()), formula);
    }
    return new Recipe(excerpt, places, formulas, Settings.of(machine, budget, sizes), in.truth());
  }

  /**
   * Returns a C file that exports a function with the parameters of the region's entry. That gives
   * 1 if it has done the nest's work, and 0 if it has changed nothing.
   *
   * @param values as the probe has stored them
   * @return null if the nest has no version for the values
   * @throws IllegalArgumentException if the text is no recipe for so many values
   */
  public static @Nullable String compile(String text, long[] values, String symbol) {
    Recipe recipe;
    try {
      recipe = parse(text);
    } catch (RuntimeException e) {
      throw new IllegalArgumentException("the recipe is damaged", e);
    }
    if (recipe.places.size() != values.length) {
      throw new IllegalArgumentException("the recipe takes " + recipe.places.size() + " values");
    }
    Map<Expr, BigInteger> known = new LinkedHashMap<>();
    for (int k = 0; k < values.length; k++) {
      Expr place = recipe.places.get(k);
      if (values[k] != Watch.ANY) {
        known.put(place, place.type().wrap(BigInteger.valueOf(values[k])));
      }
    }
    for (Map.Entry<Expr, Expr> other : recipe.formulas.entrySet()) {
      if (evaluate(other.getValue(), known) instanceof Expr.Int value) {
        known.put(other.getKey(), value.value());
      }
    }
    return recipe.compile(new Premise(known), symbol);
  }

  private static Expr evaluate(Expr formula, Map<Expr, BigInteger> known) {
    BigInteger value = known.get(formula);
    if (value != null) {
      return new Expr.Int(formula.type(), value);
    }
    List<Expr> operands = new ArrayList<>();
    for (Expr operand : formula.operands()) {
      operands.add(evaluate(operand, known));
    }
    return Constants.fold(formula.withOperands(operands));
  }

  private @Nullable String compile(Premise premise, String symbol) {
    CPrinter printer = CPrinter.ofOwnFile(false);
    String name = printer.entryName("nest", 1);
    Specialisation version = Specialisation.of(excerpt, premise, name + "_v1", settings);
    if (version.regions().isEmpty()) {
      return null;
    }
    Selection selection = new Selection(name, excerpt.arguments(), null);
    selection.add(version.condition(), version.regions(), "specialised");
    Region region = selection.finish("original", null);
    Expr outcome = selection.signature().forward(name);
    Expr ran = new Expr.Binary(Operator.LESS_EQUAL, outcome, Expr.integer(Type.I32, 0));
    List<Stmt> body = List.of(new Stmt.Return(Expr.convert(Type.I32, ran), Origin.NONE));
    IrFunction exported =
        new IrFunction(symbol, region.entry().parameters(), Type.I32, body, Position.NONE);
    String file = printer.file(exported, List.of(region));
    return "#pragma GCC visibility push(default)\n"
        + (contracts ? file : CPrinter.withoutContraction(file))
        + "#pragma GCC visibility pop\n";
  }
}
