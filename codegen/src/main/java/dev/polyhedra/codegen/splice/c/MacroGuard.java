package dev.polyhedra.codegen.splice.c;

import static java.util.Objects.requireNonNull;

import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.c.token.Macro;
import dev.polyhedra.frontend.c.token.Macros;
import dev.polyhedra.frontend.c.token.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The C that keeps optimised nests from running when a macro that they depend on has changed. It
 * has two parts, and neither costs anything at run time.
 *
 * <p>An {@code #if} at the top of the file, where only options have had their say, tests that the
 * user's conditionals will go the same way. All that is inserted depends on it, since it might not
 * even compile otherwise.
 *
 * <p>A chain of constants tests that macros expand to the same text, which also catches an edited
 * {@code #define}. Its links are at the top, before each function and at each nest, and each probes
 * the definitions since the last link that is in scope.
 */
final class MacroGuard {
  private static final int LINE_LENGTH = 96;

  /** The constant {@code name} holds if {@code premise} does, and the probes in a range agree. */
  private record Link(String name, String premise, int firstProbe, int endProbe) {}

  private final Macros macros;
  private final MacroDependences dependences;
  private final String prefix;
  private final List<MacroProbe> probes = new ArrayList<>();
  private final List<String> expansions;

  /** By the first token of their function or nest, or {@link MacroNames#TOP}. */
  private final Map<Integer, Link> links = new HashMap<>();

  private int constants;

  /** Takes the replacements in order. */
  MacroGuard(
      TranslationUnit unit,
      MacroDependences dependences,
      String prefix,
      List<Replacement> replacements) {
    this.macros = unit.tokens().macros();
    this.dependences = dependences;
    this.prefix = prefix;
    String chain = link(MacroNames.TOP, "1", 0);
    int probed = definitionsUpTo(MacroNames.TOP, 0);
    for (Replacement replacement : replacements) {
      int function = unit.functionAround(replacement.firstToken()).firstToken();
      if (!links.containsKey(function)) {
        chain = link(function, chain, probed);
        probed = definitionsUpTo(function, probed);
      }
      link(replacement.firstToken(), chain, probed);
    }
    expansions = MacroProbe.expand(unit, probes);
  }

  /** Returns how many definitions precede a token, given that {@code known} do. */
  private int definitionsUpTo(int token, int known) {
    List<Macro> all = macros.all();
    int count = known;
    while (count < all.size()
        && (all.get(count).initial() || all.get(count).nextToken() <= token)) {
      count++;
    }
    return count;
  }

  /** Adds the link at a token, and returns its constant: the premise, if nothing is new. */
  private String link(int token, String premise, int probed) {
    int first = probes.size();
    List<Macro> fresh = macros.all().subList(probed, definitionsUpTo(token, probed));
    for (Macro macro : fresh) {
      if (!macro.isSystem()
          && dependences.names.contains(macro.name())
          && holdsAt(macros, macro, token)) {
        MacroProbe probe = MacroProbe.of(macros, macro, token);
        if (probe != null) {
          probes.add(probe);
        }
      }
    }
    boolean isNew = probes.size() > first || isAfterTop(token, premise);
    String name = isNew ? prefix + "same_macros" + ++constants : premise;
    links.put(token, new Link(name, premise, first, probes.size()));
    return name;
  }

  static boolean holdsAt(Macros macros, Macro macro, int token) {
    Macro current = MacroNames.definition(macros, macro.name(), token);
    return current != null && current.start() == macro.start();
  }

  /** The first function always gets a link, which tests the names that must stay undefined. */
  private boolean isAfterTop(int token, String premise) {
    return token != MacroNames.TOP && premise.equals(holds(MacroNames.TOP));
  }

  /** Returns the macros from options that no probe can follow. Nothing may depend on them. */
  static List<String> unstableOptions(TranslationUnit unit) {
    Macros macros = unit.tokens().macros();
    List<String> unstable = new ArrayList<>();
    List<String> doubtful = new ArrayList<>();
    List<MacroProbe> trials = new ArrayList<>();
    for (Macro macro : macros.all()) {
      if (macro.initial() && !macro.isSystem() && holdsAt(macros, macro, MacroNames.TOP)) {
        MacroProbe probe = MacroProbe.of(macros, macro, MacroNames.TOP);
        if (probe == null) {
          unstable.add(macro.name());
        } else if (probe.definitions().contains("(") || probe.definitions().contains("##")) {
          doubtful.add(macro.name());
          trials.add(probe);
        }
      }
    }
    List<String> expansions = MacroProbe.expand(unit, trials);
    for (int i = 0; i < trials.size(); i++) {
      if (expansions.get(i).isEmpty()) {
        unstable.add(doubtful.get(i));
      }
    }
    return unstable;
  }

  /** Returns the macro that is defined if the inserted text applies. */
  String applies() {
    return prefix + "applies";
  }

  /** Returns the constant that says whether the macros are the same up to a function or a nest. */
  String holds(int token) {
    return requireNonNull(links.get(token)).name();
  }

  /** Returns the lines, if any, that must precede a function or a nest to declare that constant. */
  String declaration(int token) {
    Link link = requireNonNull(links.get(token));
    if (link.name().equals(link.premise())) {
      return "";
    }
    List<String> tests = new ArrayList<>();
    if (!link.premise().equals("1")) {
      tests.add(link.premise());
    }
    if (token != MacroNames.TOP) {
      tests.add(prefix + "still_undefined");
    }
    Set<String> hidden = new TreeSet<>();
    for (int i = link.firstProbe(); i < link.endProbe(); i++) {
      if (!expansions.get(i).isEmpty()) {
        tests.add(prefix + "is(" + probes.get(i).use() + ", " + expansions.get(i) + ")");
        hidden.addAll(probes.get(i).systemMacros());
      }
    }
    String value = String.join("\n    && ", tests);
    return MacroNames.without(
        hidden, "__extension__ enum {\n  " + link.name() + " = " + value + "\n};\n");
  }

  /** Returns the lines for the top of the file. */
  String head() {
    List<String> undefined = new ArrayList<>();
    for (String name : dependences.tested) {
      if (macros.history(name).isEmpty() && !MacroNames.isReserved(name)) {
        undefined.add(name);
      }
    }
    String names = undefined.isEmpty() ? "0" : String.join(" ", undefined);
    return """
        /* Optimised by Polyhedra. The added code holds only for the macros that it was made with:
           if one of them changes, the original loops run instead. */
        """
        + wrapped("#if", conditions())
        + ("#define " + applies() + "\n")
        + MacroProbe.comparison(prefix)
        + ("#define " + prefix + "still_undefined " + prefix + "is( \\\n")
        + ("    " + names + ", \\\n    \"(" + names + ")\")\n")
        + declaration(MacroNames.TOP)
        + "#endif\n";
  }

  private List<String> conditions() {
    List<String> conditions =
        new ArrayList<>(List.of("defined __GNUC__", "defined __LP64__", "!defined __cplusplus"));
    Set<String> names = new TreeSet<>(dependences.tested);
    conditions.add("__STDC_HOSTED__");
    names.add("__CHAR_UNSIGNED__");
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
