package dev.polyhedra.codegen.runtime.profile;

import dev.polyhedra.codegen.print.c.CPrinter;
import dev.polyhedra.codegen.runtime.library.Library;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/**
 * How a profile samples the values that would change what can be done with some loops. {@code
 * tallies.c} counts them.
 *
 * @param loops neighbours, before the first of which the samples are taken
 * @param names of the values
 * @param functions the last is the probe, which takes the arguments and then a place for the values
 * @param arguments over the user's variables
 */
public record Tally(
    List<Stmt> loops,
    int lastLine,
    List<String> names,
    List<IrFunction> functions,
    List<Expr> arguments) {
  private IrFunction probe() {
    return functions.get(functions.size() - 1);
  }

  /** Returns the C statement that takes a sample when one is due. */
  public String statement(String prefix) {
    return statement(prefix, CPrinter.withRuntimeCalls(prefix).arguments(arguments));
  }

  private String statement(String prefix, List<String> passed) {
    String tally = probe().name() + "_tally";
    List<String> all = new ArrayList<>(passed);
    all.add(tally + ".current");
    String call = probe().name() + "(" + String.join(", ", all) + ")";
    return ("if (" + prefix + "is_due(&" + tally + ")) ")
        + (prefix + "count(&" + tally + ", " + call + ");");
  }

  /** Returns the C at file scope that the statement needs. */
  String definitions(String prefix, ProbedLoop first) {
    List<String> fields = new ArrayList<>();
    fields.add(Listings.absolute(first.origin().position().file()));
    fields.add(Integer.toString(first.origin().position().line()));
    fields.add(Integer.toString(lastLine));
    fields.addAll(names);
    String text = CPrinter.literal(String.join("\0", fields) + "\0");
    return CPrinter.withRuntimeCalls(prefix).functions(functions)
        + ("static struct " + prefix + "tally " + probe().name() + "_tally = {0, " + text + "};\n");
  }

  /** Returns the name under which a module of LLVM IR calls the statement. */
  public String symbol(String suffix) {
    return probe().name() + suffix;
  }

  /** Returns that function. */
  String export(String suffix) {
    List<Variable> parameters = new ArrayList<>();
    List<String> passed = new ArrayList<>();
    for (Expr argument : arguments) {
      passed.add("a" + passed.size());
      parameters.add(Variable.local(passed.get(passed.size() - 1), argument.type()));
    }
    return ("POLYHEDRA_PROBE void " + symbol(suffix) + CPrinter.parameters(parameters) + " {\n  ")
        + (statement(Library.USUAL_PREFIX, passed) + "\n}\n");
  }
}
