package dev.polyhedra.codegen.print.c;

import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.lower.region.Watch;
import dev.polyhedra.codegen.runtime.jit.Fnv;
import dev.polyhedra.codegen.runtime.jit.Launch;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** Prints what {@code jit.c} needs of a watched region: its tables, and the way to its versions. */
final class SitePrinter {
  /** Ends the name of the function that stands before the entry. It first takes a stamp's place. */
  static final String WATCHED = "_watched";

  /** Ends the name of the function that takes the stamp once the nest is done, by any code. */
  static final String END = "_end";

  private static final int LINE = 96;

  private final String prefix;
  private final String entry;
  private final Watch watch;
  private final Lines out;
  private final List<String> parameters = new ArrayList<>();
  private final List<String> arguments = new ArrayList<>();
  private String signature = "0";

  SitePrinter(String prefix, Region region, Watch watch, Lines out) {
    this.prefix = prefix;
    this.entry = region.call().function();
    this.watch = watch;
    this.out = out;
    for (Variable parameter : region.entry().parameters()) {
      String name = "p" + arguments.size();
      arguments.add(name);
      parameters.add(Spelling.declaration(parameter.type(), name));
      if (parameter.type().isInteger()) {
        signature = "(" + signature + ") * 1000003UL + (unsigned long) " + name;
      }
    }
  }

  /** Returns the tables that all the regions of a file share. */
  static String tables(String prefix, Launch launch) {
    Lines out = new Lines();
    strings(prefix + "jit_command", launch.command(), out);
    strings(prefix + "jit_environment", launch.environment(), out);
    return out.toString();
  }

  private static void strings(String name, List<String> texts, Lines out) {
    out.addVerbatim("__extension__ static const char *const " + name + "[] = {");
    for (String text : texts) {
      out.addVerbatim("  " + Spelling.string(text) + ",");
    }
    out.addVerbatim("  0};");
  }

  /** Prints all, after the functions of the region. */
  void print(Launch launch) {
    out.addVerbatim("");
    subject(launch);
    out.add("static struct " + prefix + "site " + entry + "_site;");
    out.addVerbatim("");
    sample();
    out.addVerbatim("");
    watched();
    out.addVerbatim("");
    out.open(macro("HELPER") + " void " + entry + END + "(unsigned long stamp)");
    out.add(prefix + "jit_end(&" + entry + "_site, stamp);");
    out.close();
  }

  private void subject(Launch launch) {
    String recipe = watch.recipe();
    strings(entry + "_names", watch.names(), out);
    out.add("__extension__ static const char " + entry + "_recipe[] =");
    for (int at = 0; at < recipe.length(); at += LINE) {
      String line = recipe.substring(at, Math.min(at + LINE, recipe.length()));
      out.addVerbatim("  " + Spelling.string(line));
    }
    out.addVerbatim("  ;");
    long hash = Fnv.hash(launch.identity() + "\0" + recipe);
    List<String> fields =
        List.of(
            entry + "_nests",
            entry + "_names",
            Integer.toString(watch.names().size()),
            launch.forced() ? "1" : "0",
            "0x" + HexFormat.of().toHexDigits(hash) + "UL",
            entry + "_recipe",
            prefix + "jit_command",
            prefix + "jit_environment");
    String name = "static const struct " + prefix + "subject " + entry + "_subject";
    out.add(name + " = {" + String.join(", ", fields) + "};");
  }

  /** It probes again, so that the values of the other calls can stay in registers. */
  private void sample() {
    String list = parameters.isEmpty() ? "void" : String.join(", ", parameters);
    out.open(macro("SLOW_PATH") + " struct " + prefix + "route " + entry + "_sample(" + list + ")");
    out.add(values());
    out.add(probe() + ";");
    String tables = "&" + entry + "_site, &" + entry + "_subject";
    out.add("return " + prefix + "jit_enter(" + tables + ", values, " + signature + ");");
    out.close();
  }

  private void watched() {
    String site = "&" + entry + "_site";
    String passed = "(" + String.join(", ", arguments) + ")";
    List<String> all = new ArrayList<>(List.of("unsigned long *stamp"));
    all.addAll(parameters);
    out.open(macro("FAST_PATH") + " int " + entry + WATCHED + "(" + String.join(", ", all) + ")");
    out.add("typedef __typeof__(" + entry + ") *code;");
    out.add(values());
    out.open("if (" + probe() + ")");
    String found = prefix + "find_version(" + site + ", values, " + watch.names().size() + ")";
    out.add("struct " + prefix + "route route = {0, 0};");
    out.add("route.version = " + found + ";");
    out.add("if (" + prefix + "is_sampled(" + site + ", route.version))");
    out.add("  route = " + entry + "_sample" + passed + ";");
    out.add("*stamp = route.stamp;");
    out.add("if (route.version && ((code) route.version->code)" + passed + ")");
    out.add("  return " + prefix + "version_ran(route.version);");
    out.close();
    out.add("return " + prefix + "ran(&" + entry + "_trace, " + entry + passed + ");");
    out.close();
  }

  private String values() {
    return "long values[" + watch.names().size() + "] = {0};";
  }

  private String probe() {
    List<String> all = new ArrayList<>(arguments);
    all.add("values");
    return watch.probe() + "(" + String.join(", ", all) + ")";
  }

  private String macro(String name) {
    return prefix.toUpperCase(Locale.ROOT) + name;
  }
}
