package dev.polyhedra.codegen.print.c;

import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.runtime.jit.Launch;
import dev.polyhedra.codegen.runtime.library.Library;
import dev.polyhedra.codegen.runtime.library.Library.Part;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Prints the regions of one file as C. Every name that it puts at file scope starts with a prefix,
 * or with its upper case, that the file does not use.
 */
public final class CPrinter {
  private final String prefix;
  private final Threading threading;

  /** Null if regions are not watched, even if they could be. */
  private final @Nullable Launch launch;

  private CPrinter(String prefix, Threading threading, @Nullable Launch launch) {
    this.launch = launch;
    this.prefix = prefix;
    this.threading = threading;
  }

  /** Returns a printer of OpenMP directives. */
  public static CPrinter withDirectives(String prefix) {
    return new CPrinter(prefix, new Directives(prefix), null);
  }

  /** Returns a printer of code that finds an OpenMP library by itself. */
  public static CPrinter withRuntimeCalls(String prefix) {
    return new CPrinter(prefix, new RuntimeCalls(prefix), null);
  }

  /** Returns a printer for a file that holds nothing of the user's. */
  public static CPrinter ofOwnFile(boolean withDirectives) {
    return withDirectives
        ? withDirectives(Library.USUAL_PREFIX)
        : withRuntimeCalls(Library.USUAL_PREFIX);
  }

  /** Returns this printer for a program that compiles versions of its watched regions. */
  public CPrinter launching(Launch compile) {
    return new CPrinter(prefix, threading, compile);
  }

  /** Returns an identifier for a region's entry, from the name of its function and a number. */
  public String entryName(String function, int number) {
    return prefix + Spelling.identifier(function) + "_" + number;
  }

  /** Returns the support code that these regions need, once in a file and before them. */
  public String prelude(List<Region> regions) {
    Set<Part> parts = Needs.of(regions, threading);
    boolean watches = false;
    for (Region region : regions) {
      watches |= isWatched(region);
    }
    if (watches) {
      parts.add(Part.JIT);
    }
    String library = new Library(prefix).text(parts.toArray(new Part[0]));
    return launch != null && watches
        ? library + "\n" + SitePrinter.tables(prefix, launch)
        : library;
  }

  private boolean isWatched(Region region) {
    return launch != null && region.watch() != null;
  }

  /** Returns the definitions of a region that replaces some nests, and those that they call. */
  public String definitions(
      Region region, String function, List<Position> nests, List<Position> called) {
    Lines out = new Lines();
    out.addVerbatim("");
    RegionTables tables = new RegionTables(prefix, region, out);
    tables.nests(function, nests, called);
    tables.trace();
    functions(region, out);
    if (launch != null && region.watch() != null) {
      new SitePrinter(prefix, region, region.watch(), out).print(launch);
    }
    return quietly(out.toString());
  }

  /** Returns a whole file, which exports a function that calls these regions. */
  public String file(IrFunction function, List<Region> regions) {
    if (!new Identifiers().fresh(function.name()).equals(function.name())) {
      throw new IllegalArgumentException("C reserves the name " + function.name());
    }
    Lines out = new Lines();
    for (Region region : regions) {
      if (region.choice().isOpen() || region.offload() != null) {
        new RegionTables(prefix, region, out).nests(function.name(), List.of(), List.of());
      }
      functions(region, out);
    }
    out.addVerbatim("");
    new FunctionPrinter(function, prefix, threading, out).print(FunctionPrinter.Role.EXPORTED);
    return prelude(regions) + "\n" + quietly(out.toString());
  }

  /** Returns some functions that have no threads or vectors. */
  public String functions(List<IrFunction> functions) {
    Lines out = new Lines();
    for (IrFunction function : functions) {
      new FunctionPrinter(function, prefix, threading, out).print(role(function.name(), Set.of()));
    }
    return out.toString();
  }

  /** Returns the texts of some arguments over the user's variables. */
  public List<String> arguments(List<Expr> arguments) {
    ExpressionPrinter printer =
        new ExpressionPrinter(prefix, new Views(List.of()), CPrinter::spelling);
    List<String> texts = new ArrayList<>();
    for (Expr argument : arguments) {
      texts.add((argument.type() == Type.POINTER ? "(void *) " : "") + printer.value(argument));
    }
    return texts;
  }

  /** Returns a list of parameters in its brackets. Their names must be identifiers, and differ. */
  public static String parameters(List<Variable> variables) {
    StringJoiner list = new StringJoiner(", ", "(", ")").setEmptyValue("(void)");
    for (Variable variable : variables) {
      list.add(Spelling.declaration(variable.type(), variable.name()));
    }
    return list.toString();
  }

  private void functions(Region region, Lines out) {
    if (region.offload() != null) {
      new ModulePrinter(prefix, out).print(region.call().function(), region.offload());
    }
    Set<String> teams = teams(region);
    for (IrFunction function : region.functions()) {
      out.addVerbatim("");
      new FunctionPrinter(function, prefix, threading, out).print(role(function.name(), teams));
    }
  }

  private static FunctionPrinter.Role role(String function, Set<String> teams) {
    if (teams.contains(function)) {
      return FunctionPrinter.Role.TEAM;
    } else if (function.endsWith(Region.FLATTENED)) {
      return FunctionPrinter.Role.FLATTENED;
    }
    return function.endsWith(Region.GUARDED)
        ? FunctionPrinter.Role.APART
        : FunctionPrinter.Role.PRIVATE;
  }

  /** Returns the text with needless warnings turned off around it. */
  private String quietly(String text) {
    return prefix.toUpperCase(Locale.ROOT) + "QUIET\n" + text + "#pragma GCC diagnostic pop\n";
  }

  /**
   * Returns an expression that tries the new code, and is 0 if the original must run. A {@code
   * register} variable has no address, so a copy stands in for it.
   *
   * @param unaliased these get copies too: the original loops would be slower if their addresses
   *     were taken
   */
  public String call(Region region, Set<Variable> unaliased) {
    List<String> arguments = new ArrayList<>();
    StringBuilder copyIn = new StringBuilder();
    StringBuilder copyOut = new StringBuilder();
    for (Expr argument : region.call().arguments()) {
      if (argument instanceof Expr.AddressOf address
          && (address.variable().is(Variable.Trait.REGISTER)
              || unaliased.contains(address.variable()))) {
        String name = address.variable().spelling();
        String copy = prefix + "copy" + arguments.size();
        copyIn.append("__typeof__(" + name + ") " + copy + " = " + name + "; ");
        copyOut.append(name + " = " + copy + "; ");
        arguments.add("(void *) &" + copy);
      } else {
        arguments.addAll(arguments(List.of(argument)));
      }
    }
    String call = tracedCall(region, String.join(", ", arguments));
    if (copyIn.isEmpty()) {
      return call;
    }
    String done = prefix + "done";
    String body =
        copyIn + "int " + done + " = " + call + "; if (" + done + ") { " + copyOut + "}\n";
    return "__extension__ ({\n" + quietly(body) + done + "; })"; // a copy may have no value yet
  }

  /** Returns what must be declared before a region's {@link #call}. */
  public String beforeCall(Region region) {
    return isWatched(region) ? "unsigned long " + stamp(region) + " = 0; " : "";
  }

  /** Returns what must follow a region's {@link #call}, and the original if that runs. */
  public String afterCall(Region region) {
    String entry = region.call().function();
    return isWatched(region) ? entry + SitePrinter.END + "(" + stamp(region) + ");" : "";
  }

  private static String stamp(Region region) {
    return region.call().function() + "_stamp";
  }

  /** Returns the function that must be called after that of {@link #export}, or nothing. */
  public String exportedEnd(Region region, String name) {
    return isWatched(region) ? name + SitePrinter.END : "";
  }

  /**
   * Returns a function for other files of the same program or library. It takes the arguments of a
   * region's call, and gives what {@link #call} does.
   */
  public String export(Region region, String name) {
    Identifiers names = new Identifiers();
    StringJoiner parameters = new StringJoiner(", ").setEmptyValue("void");
    StringJoiner arguments = new StringJoiner(", ");
    for (Variable parameter : region.entry().parameters()) {
      parameters.add(Spelling.declaration(parameter.type(), names.of(parameter)));
      arguments.add(names.of(parameter));
    }
    Lines out = new Lines();
    if (isWatched(region)) {
      out.addVerbatim("");
      out.add("static __thread unsigned long " + stamp(region) + ";");
      openExported("void " + exportedEnd(region, name) + "(void)", out);
      out.add(afterCall(region));
      out.add(stamp(region) + " = 0;");
      out.close();
    }
    openExported("int " + name + "(" + parameters + ")", out);
    String done = prefix + "done";
    out.add("int " + done + " = " + tracedCall(region, arguments.toString()) + ";");
    if (isWatched(region)) {
      out.add("if (" + done + " && " + stamp(region) + ") " + exportedEnd(region, name) + "();");
    }
    out.add("return " + done + ";");
    out.close();
    return out.toString();
  }

  private static void openExported(String header, Lines out) {
    out.addVerbatim("");
    out.addVerbatim("__attribute__((__weak__, __visibility__(\"hidden\")))");
    out.add(header + ";");
    out.open(header);
  }

  /** Returns definitions in which no multiplication is fused with an addition. */
  public static String withoutContraction(String definitions) {
    return """

        #ifdef __clang__
        #pragma STDC FP_CONTRACT OFF
        #else
        #pragma GCC push_options
        #pragma GCC optimize("fp-contract=off")
        #endif
        """
        + definitions
        + """
        #ifdef __clang__
        #pragma STDC FP_CONTRACT DEFAULT
        #else
        #pragma GCC pop_options
        #endif
        """;
  }

  private String tracedCall(Region region, String arguments) {
    String entry = region.call().function();
    if (isWatched(region)) {
      String rest = arguments.isEmpty() ? "" : ", " + arguments;
      return entry + SitePrinter.WATCHED + "(&" + stamp(region) + rest + ")";
    }
    return prefix + "ran(&" + entry + "_trace, " + entry + "(" + arguments + "))";
  }

  private static String spelling(Variable variable) {
    String spelling = variable.spelling();
    return spelling.equals(variable.name()) ? spelling : "(" + spelling + ")";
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

  /** Returns a string literal for any text. */
  public static String literal(String text) {
    return Spelling.string(text);
  }
}
