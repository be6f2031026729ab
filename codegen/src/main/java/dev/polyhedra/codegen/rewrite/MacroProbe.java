package dev.polyhedra.codegen.rewrite;

import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.c.token.Macro;
import dev.polyhedra.frontend.c.token.Macros;
import dev.polyhedra.frontend.c.token.Spelling;
import dev.polyhedra.frontend.c.token.Tokens;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * A text that uses some macros, so that the string of its expansion shows whether any has changed.
 * With {@code N} as {@code 100} and {@code SQUARE(x)} as {@code x*x}, {@code (N,SQUARE(1))} gives
 * {@code "(100,1*1)"}. Unlike {@code #if}, this works for types, reals and function-like macros.
 *
 * @param text the uses, in parentheses
 * @param definitions the directives that give it the expansion that it has now
 * @param systemMacros those that it would reach, and that differ between compilers; they are to be
 *     hidden while it is expanded
 */
record MacroProbe(String text, String definitions, Set<String> systemMacros) {
  /** Makes the probe of those names at a token, or at {@link MacroNames#TOP}. */
  static MacroProbe of(Macros macros, Collection<String> names, int token) {
    List<String> uses = new ArrayList<>();
    for (String name : names) {
      Macro macro = MacroNames.definition(macros, name, token);
      uses.add(macro != null && macro.isFunctionLike() ? name + arguments(macro) : name);
    }
    StringBuilder definitions = new StringBuilder();
    Set<String> systemMacros = new TreeSet<>();
    for (String name : MacroNames.reachable(macros, names, token)) {
      Macro macro = MacroNames.definition(macros, name, token);
      definitions.append("#undef ").append(name).append('\n');
      if (macro != null && macro.isSystem()) {
        systemMacros.add(name);
      } else if (macro != null) {
        definitions.append(macro.directive()).append('\n');
      }
    }
    return new MacroProbe("(" + String.join(",", uses) + ")", definitions.toString(), systemMacros);
  }

  /** Numbers are no macros, and can be pasted to either end of a name or a number. */
  private static String arguments(Macro macro) {
    int count = macro.parameters().isBlank() ? 0 : macro.parameters().split(",", -1).length;
    List<String> numbers = new ArrayList<>();
    for (int i = 1; i <= count; i++) {
      numbers.add(Integer.toString(900 + i));
    }
    return "(" + String.join(",", numbers) + ")";
  }

  /** Returns whether a name expands to the same text each time, and to one that fits in a probe. */
  static boolean isStable(Macros macros, String name, int token) {
    for (String reached : MacroNames.reachable(macros, List.of(name), token)) {
      Macro macro = MacroNames.definition(macros, reached, token);
      if (MacroNames.isBuiltIn(reached)) {
        return false;
      }
      if (macro != null && (macro.isSystem() ? macro.initial() : !isBalanced(macro))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isBalanced(Macro macro) {
    List<String> body = Spelling.split(macro.body());
    return Collections.frequency(body, "(") == Collections.frequency(body, ")");
  }

  /** Returns the probes' expansions as string literals, or nothing if any is an error. */
  static Optional<List<String>> expand(TranslationUnit unit, List<MacroProbe> probes) {
    StringBuilder text =
        new StringBuilder("#define __quoted(x) #x\n#define __expanded(x) __quoted(x)\n");
    for (MacroProbe probe : probes) {
      text.append(probe.definitions).append("__expanded(").append(probe.text).append(")\n");
    }
    Optional<String> output = unit.compiler().preprocess(text.toString(), unit.file());
    if (output.isEmpty()) {
      return Optional.empty();
    }
    Tokens tokens = Tokens.of(output.get());
    List<String> literals = new ArrayList<>();
    for (int token = tokens.size() - 1 - probes.size(); token < tokens.size() - 1; token++) {
      literals.add(tokens.text(token));
    }
    return Optional.of(literals);
  }
}
