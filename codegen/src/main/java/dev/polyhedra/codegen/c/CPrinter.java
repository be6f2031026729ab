package dev.polyhedra.codegen.c;

import dev.polyhedra.codegen.lower.Region;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Prints the regions of one file as C. Every name that it puts at file scope starts with a prefix,
 * or with its upper case, that the file does not use.
 */
public final class CPrinter {
  /** The prefix that the support code is written with. */
  private static final String USUAL_PREFIX = "polyhedra_";

  private final String prefix;
  private final Threading threading;

  private CPrinter(String prefix, Threading threading) {
    this.prefix = prefix;
    this.threading = threading;
  }

  /** Returns a prefix of which neither case is taken. */
  public static String unusedPrefix(Predicate<String> isTaken) {
    String prefix = USUAL_PREFIX;
    for (int n = 2; isTaken.test(prefix) || isTaken.test(prefix.toUpperCase(Locale.ROOT)); n++) {
      prefix = "polyhedra" + n + "_";
    }
    return prefix;
  }

  /** Returns a printer of OpenMP directives. */
  public static CPrinter withDirectives(String prefix) {
    return new CPrinter(prefix, new Directives(prefix));
  }

  /** Returns a printer of code that finds an OpenMP library by itself. */
  public static CPrinter withRuntimeCalls(String prefix) {
    return new CPrinter(prefix, new RuntimeCalls(prefix));
  }

  /** Returns the flags with which a static link includes what {@link #withRuntimeCalls} calls. */
  public static List<String> staticLinkFlags() {
    return List.of(
        "-Wl,-u,GOMP_parallel,-u,GOMP_barrier,-u,omp_get_thread_num,-u,omp_get_num_threads"
            + ",-u,omp_in_parallel",
        "-lgomp",
        "-pthread");
  }

  /** Returns an identifier for a region's entry, from the name of its function and a number. */
  public String entryName(String function, int number) {
    return prefix + Spelling.identifier(function) + "_" + number;
  }

  /** Returns the support code that these regions need, once in a file and before them. */
  public String prelude(List<Region> regions) {
    String prelude = support("common.c") + "\n" + support("warnings.c") + "\n" + support("trace.c");
    for (Region region : regions) {
      if (!teams(region).isEmpty()) {
        return prelude + "\n" + support("workers.c") + "\n" + support(threading.supportFile());
      }
    }
    return prelude;
  }

  /** Returns the definitions of a region that replaces the nests at these positions. */
  public String definitions(Region region, List<Position> nests) {
    Lines out = new Lines();
    functions(region, out);
    out.addVerbatim("");
    traceTables(region, nests, out);
    return quietly(out.toString());
  }

  /** Returns a whole file, which exports a function that calls these regions. */
  public String file(IrFunction function, List<Region> regions) {
    if (!new Names().fresh(function.name()).equals(function.name())) {
      throw new IllegalArgumentException("C reserves the name " + function.name());
    }
    Lines out = new Lines();
    for (Region region : regions) {
      functions(region, out);
    }
    out.addVerbatim("");
    new FunctionPrinter(function, prefix, threading, out).print(FunctionPrinter.Role.EXPORTED);
    return prelude(regions) + "\n" + quietly(out.toString());
  }

  private void functions(Region region, Lines out) {
    Set<String> teams = teams(region);
    for (IrFunction function : region.functions()) {
      out.addVerbatim("");
      new FunctionPrinter(function, prefix, threading, out)
          .print(
              teams.contains(function.name())
                  ? FunctionPrinter.Role.TEAM
                  : FunctionPrinter.Role.PRIVATE);
    }
  }

  /** Returns the text with needless warnings turned off around it. */
  private String quietly(String text) {
    return prefix.toUpperCase(Locale.ROOT) + "QUIET\n" + text + "#pragma GCC diagnostic pop\n";
  }

  /**
   * Returns an expression that tries the new code, and is 0 if the original must run. A {@code
   * register} variable has no address, so a copy stands in for it.
   */
  public String call(Region region) {
    ExpressionPrinter printer =
        new ExpressionPrinter(prefix, new Views(List.of()), CPrinter::spelling);
    List<String> arguments = new ArrayList<>();
    StringBuilder copyIn = new StringBuilder();
    StringBuilder copyOut = new StringBuilder();
    for (Expr argument : region.call().arguments()) {
      if (argument instanceof Expr.AddressOf address
          && address.variable().is(Variable.Trait.REGISTER)) {
        String name = address.variable().spelling();
        String copy = prefix + "copy" + arguments.size();
        copyIn.append("__typeof__(" + name + ") " + copy + " = " + name + "; ");
        copyOut.append(name + " = " + copy + "; ");
        arguments.add("(void *) &" + copy);
      } else {
        arguments.add(
            (argument.type() == Type.POINTER ? "(void *) " : "") + printer.value(argument));
      }
    }
    String entry = region.call().function();
    String call =
        prefix + "ran(&" + entry + "_trace, " + entry + "(" + String.join(", ", arguments) + "))";
    if (copyIn.isEmpty()) {
      return call;
    }
    String done = prefix + "done";
    String body = copyIn + "int " + done + " = " + call + "; " + copyOut + "\n";
    return "__extension__ ({\n" + quietly(body) + done + "; })"; // a copy may have no value yet
  }

  private static String spelling(Variable variable) {
    String spelling = variable.spelling();
    return spelling.equals(variable.name()) ? spelling : "(" + spelling + ")";
  }

  private void traceTables(Region region, List<Position> nests, Lines out) {
    String entry = region.call().function();
    out.open("__extension__ static const char *const " + entry + "_nests[] =");
    for (Position nest : nests) {
      out.addVerbatim("  " + Spelling.string(nest.file() + ":" + nest.line()) + ",");
    }
    out.outdent();
    out.addVerbatim("  0};");
    out.open("__extension__ static const char *const " + entry + "_outcomes[] =");
    for (int k = 0; k < region.outcomes().size(); k++) {
      out.addVerbatim("  /* " + k + " */ " + Spelling.string(region.outcomes().get(k)) + ",");
    }
    out.outdent();
    out.add("};");
    out.add("static char " + entry + "_seen[" + region.outcomes().size() + "];");
    String fields = entry + "_nests, " + entry + "_outcomes, " + entry + "_seen";
    out.add("static const struct " + prefix + "trace " + entry + "_trace = {" + fields + "};");
  }

  private static Set<String> teams(Region region) {
    Set<String> teams = new HashSet<>();
    for (IrFunction function : region.functions()) {
      for (Stmt statement : Nodes.statements(function.body())) {
        if (statement instanceof Stmt.Fork fork) {
          teams.add(fork.call().function());
        }
      }
    }
    return teams;
  }

  private String support(String file) {
    try (InputStream in = Objects.requireNonNull(CPrinter.class.getResourceAsStream(file), file)) {
      String macroPrefix = prefix.toUpperCase(Locale.ROOT);
      return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1)
          .replace(USUAL_PREFIX, prefix)
          .replace("POLYHEDRA_", macroPrefix)
          .replace(macroPrefix + "TRACE", "POLYHEDRA_TRACE"); // the user's variable, not a macro
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
