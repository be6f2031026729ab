package dev.polyhedra.codegen.rewrite;

import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.c.token.Macro;
import dev.polyhedra.frontend.c.token.Macros;
import dev.polyhedra.frontend.c.token.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The C that keeps optimised nests from running when a macro that they depend on has changed. It
 * has two parts, and neither costs anything at run time.
 *
 * <p>An {@code #if} at the top of the file, where only options have had their say, tests that the
 * user's conditionals will go the same way. All that is inserted depends on it, since it might not
 * even compile otherwise. And a comparison of constant strings at each nest tests that the macros
 * expand to the same text: those from options as they are at the top, and the others as they are at
 * the nest, which also catches an edited {@code #define}.
 */
final class MacroGuard {
  private static final int LINE_LENGTH = 96;

  private final TranslationUnit unit;
  private final Macros macros;
  private final MacroDependences dependences;
  private final String prefix;

  /** The first is of the options; the others are of nests, which share one where they can. */
  private final List<MacroProbe> probes = new ArrayList<>();

  private final Map<Integer, Integer> probeAtToken = new LinkedHashMap<>();
  private final List<String> expansions;

  MacroGuard(
      TranslationUnit unit,
      MacroDependences dependences,
      String prefix,
      List<Replacement> replacements) {
    this.unit = unit;
    this.macros = unit.tokens().macros();
    this.dependences = dependences;
    this.prefix = prefix;
    Optional<List<String>> expanded = probe(replacements, false);
    expansions = expanded.isPresent() ? expanded.get() : probe(replacements, true).orElseThrow();
  }

  /** Returns the macros from options that no probe can follow. Nothing may depend on them. */
  static List<String> unstableOptions(TranslationUnit unit) {
    Macros macros = unit.tokens().macros();
    List<String> names = new ArrayList<>();
    for (Macro macro : macros.all()) {
      if (macro.initial() && macro.isDefinition() && !macro.isSystem()) {
        boolean mayFail = macro.body().contains("(") || macro.body().contains("##");
        if (!MacroProbe.isStable(macros, macro.name(), MacroNames.TOP)
            || (mayFail && !expands(unit, macro.name(), MacroNames.TOP))) {
          names.add(macro.name());
        }
      }
    }
    return names;
  }

  private static boolean expands(TranslationUnit unit, String name, int token) {
    MacroProbe probe = MacroProbe.of(unit.tokens().macros(), List.of(name), token);
    return MacroProbe.expand(unit, List.of(probe)).isPresent();
  }

  /** A macro may reject a probe's arguments. If one did, {@code oneByOne} leaves out all such. */
  private Optional<List<String>> probe(List<Replacement> replacements, boolean oneByOne) {
    List<String> options = new ArrayList<>();
    for (String name : dependences.names) {
      Macro macro = macros.initial(name);
      if (macro != null && !macro.isSystem()) {
        options.add(name);
      }
    }
    probes.clear();
    probes.add(MacroProbe.of(macros, options, MacroNames.TOP));
    Map<String, Integer> indices = new LinkedHashMap<>();
    for (Replacement replacement : replacements) {
      int token = replacement.firstToken();
      MacroProbe probe = MacroProbe.of(macros, namesToProbe(token, oneByOne), token);
      String key = probe.text() + probe.definitions();
      if (indices.putIfAbsent(key, probes.size()) == null) {
        probes.add(probe);
      }
      probeAtToken.put(token, indices.get(key));
    }
    return MacroProbe.expand(unit, probes);
  }

  private List<String> namesToProbe(int token, boolean oneByOne) {
    List<String> names = new ArrayList<>();
    for (String name : dependences.names) {
      Macro macro = macros.at(name, token);
      boolean counts =
          macro == null
              ? dependences.tested.contains(name) && !MacroNames.isReserved(name)
              : !macro.isSystem();
      if (counts
          && MacroProbe.isStable(macros, name, token)
          && (!oneByOne || macro == null || expands(unit, name, token))) {
        names.add(name);
      }
    }
    return names;
  }

  /** Returns the macro that is defined if the inserted text applies. */
  String applies() {
    return prefix + "applies";
  }

  /** Returns the test to make at the nest that starts at a token. */
  String test(int token) {
    return prefix + "same_macros" + probeAtToken.get(token);
  }

  /** Returns the macros to hide while that test is expanded. */
  Set<String> hidden(int token) {
    return probes.get(probeAtToken.getOrDefault(token, 0)).systemMacros();
  }

  /** Returns the lines for the top of the file. */
  String head() {
    StringBuilder text =
        new StringBuilder(
            """
            /* Optimised by Polyhedra. The added code holds only for the macros that it was made with:
               if one of them changes, the original loops run instead. */
            """);
    text.append(wrapped("#if", conditions()));
    text.append("#define " + applies() + "\n");
    text.append("#define " + prefix + "quoted(x) #x\n");
    text.append("#define " + prefix + "expanded(x) " + prefix + "quoted(x)\n");
    String options = prefix + "options";
    boolean hasOptions = !probes.get(0).text().equals("()");
    if (hasOptions) {
      Set<String> clashes = new TreeSet<>(MacroNames.clashes(macros, "static const char", 0));
      text.append(MacroNames.without(clashes, "__extension__ static const char\n"));
      text.append("    " + options + "[] = " + expanded(0) + ";\n");
    }
    for (int i = 1; i < probes.size(); i++) {
      text.append("#define " + prefix + "same_macros" + i + " __extension__ ( \\\n");
      if (hasOptions) {
        text.append("    " + equal(options, expansions.get(0)) + " && \\\n");
      }
      text.append("    " + equal(expanded(i), expansions.get(i)) + ")\n");
    }
    return text.append("#endif\n").toString();
  }

  private String expanded(int probe) {
    return prefix + "expanded(" + probes.get(probe).text() + ")";
  }

  private static String equal(String now, String then) {
    return "!__builtin_strcmp(" + now + ", \\\n        " + then + ")";
  }

  private List<String> conditions() {
    List<String> conditions =
        new ArrayList<>(List.of("defined __GNUC__", "defined __LP64__", "!defined __cplusplus"));
    Set<String> names = new TreeSet<>(dependences.tested);
    if (dependences.names.contains("char")) {
      names.add("__CHAR_UNSIGNED__");
    }
    for (String name : names) {
      Macro macro = macros.initial(name);
      String condition = (macro == null ? "!defined " : "defined ") + name;
      if (!conditions.contains(condition)) {
        conditions.add(condition);
      }
      if (macro != null && dependences.evaluated.contains(name) && isInteger(macro)) {
        conditions.add("(" + name + " + 0) == " + macro.body());
      }
    }
    return conditions;
  }

  private static boolean isInteger(Macro macro) {
    List<String> body = Spelling.split(macro.body());
    body.removeAll(List.of("-", "(", ")"));
    return !macro.isFunctionLike()
        && body.size() == 1
        && Spelling.isDigit(body.get(0).charAt(0))
        && !body.get(0).contains(".");
  }

  private static String wrapped(String directive, List<String> conditions) {
    StringBuilder text = new StringBuilder(directive + " " + conditions.get(0));
    int lineStart = 0;
    for (String condition : conditions.subList(1, conditions.size())) {
      if (text.length() - lineStart + condition.length() + " && ".length() > LINE_LENGTH) {
        lineStart = text.append(" \\\n").length();
        text.append("   ");
      }
      text.append(" && ").append(condition);
    }
    return text.append('\n').toString();
  }
}
