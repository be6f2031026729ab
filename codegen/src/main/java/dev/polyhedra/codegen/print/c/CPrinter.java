package dev.polyhedra.codegen.print.c;

import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.runtime.jit.Launch;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.SpanLists;
import dev.polyhedra.frontend.ir.StartUp;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Prints the regions of one file as C. Every name that it puts at file scope starts with a prefix,
 * or with its upper case, that the file does not use.
 */
public final class CPrinter {
  /** The prefix that the support code is written with. */
  public static final String USUAL_PREFIX = "polyhedra_";

  /** The function of a version that is compiled at run time. */
  public static final String VERSION_SYMBOL = "polyhedra_version";

  /** The library behind {@code tune.h}, each file after those that it needs. */
  private static final List<String> TUNER =
      List.of(
          "loader.c",
          "linux.c",
          "system.c",
          "pool.c",
          "history.h",
          "sqlite.c",
          "database.c",
          "history.c",
          "surface.c",
          "search.c",
          "knobs.c",
          "tuning.c",
          "tuner.c");

  /** Under {@code -fsanitize=cfi}, a call of what {@code dlsym} has found would trap. */
  private static final String UNCHECKED_CALLS =
      """
      #ifdef __clang__
      #pragma clang attribute push(__attribute__((__no_sanitize__("cfi-icall"))), apply_to = function)
      #endif
      """;

  private static final String END_OF_UNCHECKED_CALLS =
      "#ifdef __clang__\n#pragma clang attribute pop\n#endif\n";

  private static final List<String> GPU =
      List.of("linux.c", "workers.c", "loader.c", "cuda.c", "copies.c", "choice.c", "gpu.c");

  private final String prefix;
  private final Threading threading;

  /** Null if regions are not watched, even if they could be. */
  private final @Nullable Launch launch;

  private CPrinter(String prefix, Threading threading, @Nullable Launch launch) {
    this.launch = launch;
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
    return new CPrinter(prefix, new Directives(prefix), null);
  }

  /** Returns a printer of code that finds an OpenMP library by itself. */
  public static CPrinter withRuntimeCalls(String prefix) {
    return new CPrinter(prefix, new RuntimeCalls(prefix), null);
  }

  /** Returns a printer for a file that holds nothing of the user's. */
  public static CPrinter ofOwnFile(boolean withDirectives) {
    return withDirectives ? withDirectives(USUAL_PREFIX) : withRuntimeCalls(USUAL_PREFIX);
  }

  /** Returns this printer for a program that compiles versions of its watched regions. */
  public CPrinter launching(Launch compile) {
    return new CPrinter(prefix, threading, compile);
  }

  /** Returns what follows a file that defines {@link #VERSION_SYMBOL}, so that it can be loaded. */
  public static String endOfVersion() {
    return ofOwnFile(false).support("version.c");
  }

  /** Returns the flags with which a static link includes what {@link #withRuntimeCalls} calls. */
  public static List<String> staticLinkFlags() {
    return List.of(
        "-Wl,-u,GOMP_parallel,-u,omp_get_num_procs,-u,omp_get_thread_num,-u,omp_get_num_threads"
            + ",-u,omp_get_max_threads,-u,omp_in_parallel",
        "-lgomp",
        "-pthread");
  }

  /** Returns the tuner's library as a file of its own, for code that has directives. */
  public static String tunerLibrary() {
    List<String> files =
        new ArrayList<>(List.of("common.c", "trace.c", "sizes.h", "sizes.c", "clock.c", "tune.h"));
    files.addAll(TUNER);
    return withDirectives(USUAL_PREFIX).support(files);
  }

  /** Returns {@code polyhedra.h}, which users include. */
  public static String header() {
    return withDirectives(USUAL_PREFIX).support("/dev/polyhedra/codegen/include/polyhedra.h");
  }

  /** Returns an identifier for a region's entry, from the name of its function and a number. */
  public String entryName(String function, int number) {
    return prefix + Spelling.identifier(function) + "_" + number;
  }

  /** Returns the support code that these regions need, once in a file and before them. */
  public String prelude(List<Region> regions) {
    Set<String> files = new LinkedHashSet<>(List.of("common.c", "warnings.c", "trace.c"));
    boolean isTuned = false;
    boolean watches = false;
    for (Region region : regions) {
      if (!teams(region).isEmpty() || asksAboutThreads(region)) {
        files.addAll(threading.supportFiles());
      }
      for (IrFunction function : region.functions()) {
        files.addAll(SpanLists.areUsed(function.body()) ? List.of("spans.c") : List.of());
      }
      for (IrFunction function : region.functions()) {
        if (FunctionPrinter.usesVectors(function)) {
          files.add("vectors.c");
        }
      }
      if (region.offload() != null) {
        files.addAll(GPU);
      }
      if (region.choice().isOpen()) {
        files.addAll(List.of("sizes.h", "sizes.c"));
      }
      isTuned |= region.choice().tuned();
      watches |= isWatched(region);
    }
    if (isTuned) {
      files.addAll(List.of("clock.c", "tune.h"));
      files.addAll(threading instanceof RuntimeCalls ? TUNER : List.of());
    }
    if (launch == null || !watches) {
      return support(files);
    }
    files.addAll(SitePrinter.SUPPORT);
    return support(files) + "\n" + SitePrinter.tables(prefix, launch);
  }

  private boolean isWatched(Region region) {
    return launch != null && region.watch() != null;
  }

  /** Returns the definitions of a region that replaces some nests, and those that they call. */
  public String definitions(
      Region region, String function, List<Position> nests, List<Position> called) {
    Lines out = new Lines();
    out.addVerbatim("");
    nestTables(region, function, nests, called, out);
    traceTables(region, out);
    functions(region, out);
    if (launch != null && region.watch() != null) {
      new SitePrinter(prefix, region, region.watch(), out).print(launch);
    }
    return quietly(out.toString());
  }

  /** Returns a whole file, which exports a function that calls these regions. */
  public String file(IrFunction function, List<Region> regions) {
    if (!new Names().fresh(function.name()).equals(function.name())) {
      throw new IllegalArgumentException("C reserves the name " + function.name());
    }
    Lines out = new Lines();
    for (Region region : regions) {
      if (region.choice().isOpen() || region.offload() != null) {
        nestTables(region, function.name(), List.of(), List.of(), out);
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
    Names names = new Names();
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

  private void nestTables(
      Region region, String function, List<Position> nests, List<Position> called, Lines out) {
    String entry = region.call().function();
    out.open("__extension__ static const char *const " + entry + "_nests[] =");
    for (List<Position> list : List.of(nests, called)) {
      for (Position nest : list) {
        out.addVerbatim("  " + Spelling.string(nest.file() + ":" + nest.line()) + ",");
      }
      out.add("0,");
    }
    out.outdent();
    out.add("};");
    if (region.choice().isOpen()) {
      Position first = nests.isEmpty() ? Position.NONE : nests.get(0);
      TilingTables.print(prefix, entry, region.choice(), function, first, out);
    }
  }

  private void traceTables(Region region, Lines out) {
    String entry = region.call().function();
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

  /** A guard may do so even if the loop that was to be shared has turned out to run only once. */
  private static boolean asksAboutThreads(Region region) {
    for (IrFunction function : region.functions()) {
      for (Expr node : Nodes.expressions(function.body())) {
        if (node instanceof Expr.Call call
            && (call.function().equals(StartUp.THREADS)
                || call.function().equals(Stmt.Fork.MOST_THREADS))) {
          return true;
        }
      }
    }
    return false;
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

  /** Returns some files of support code, with this printer's prefix. */
  public String support(Collection<String> files) {
    StringJoiner text = new StringJoiner("\n", UNCHECKED_CALLS, END_OF_UNCHECKED_CALLS);
    for (String file : files) {
      text.add(support(file));
    }
    return text.toString();
  }

  /** Returns a file of support code with this printer's prefix, but for its string literals. */
  private String support(String file) {
    try (InputStream in = Objects.requireNonNull(CPrinter.class.getResourceAsStream(file), file)) {
      String text = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
      if (prefix.equals(USUAL_PREFIX)) {
        return text;
      }
      String upper = prefix.toUpperCase(Locale.ROOT);
      String comment = "/\\*(?s:.*?)\\*/";
      String literal = "'(?:\\\\.|[^'\\\\])++'|\"(?:\\\\.|[^\"\\\\])*+\"";
      return Pattern.compile(comment + "|" + literal + "|(polyhedra_)|(POLYHEDRA_)")
          .matcher(text)
          .replaceAll(
              found -> found.group(1) != null ? prefix : found.group(2) != null ? upper : "$0");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
