package dev.polyhedra.codegen.splice.c;

import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.c.token.Macro;
import dev.polyhedra.frontend.c.token.Macros;
import dev.polyhedra.frontend.c.token.Spelling;
import dev.polyhedra.frontend.c.token.Tokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A use of a macro, whose expansion as a string shows whether the macro has changed. With {@code
 * SQUARE(x)} as {@code x*x}, the use {@code SQUARE(901)} gives {@code "(901*901)"}. Unlike {@code
 * #if}, this works for types, reals and function-like macros.
 *
 * @param definitions the directives that give the use the expansion that it has now
 * @param systemMacros those that it would reach, and that differ between compilers; they are to be
 *     hidden while it is expanded
 */
record MacroProbe(String use, String definitions, Set<String> systemMacros) {
  /** Returns the directives after which {@code PREFIXis(use, literal)} compares an expansion. */
  static String comparison(String prefix) {
    return """
        #define PREFIXquoted(text) #text
        #define PREFIXis(use, was) !__builtin_strcmp(PREFIXquoted((use)), was)
        """
        .replace("PREFIX", prefix);
  }

  /**
   * Makes the probe of a definition at a token, or at {@link MacroNames#TOP}.
   *
   * @return null if its expansion varies, as with {@code __LINE__}, or would not fit in a probe
   */
  static @Nullable MacroProbe of(Macros macros, Macro probed, int token) {
    StringBuilder definitions = new StringBuilder();
    Set<String> systemMacros = new TreeSet<>();
    for (String name : MacroNames.reachable(macros, List.of(probed.name()), token)) {
      Macro macro = MacroNames.definition(macros, name, token);
      if (MacroNames.isBuiltIn(name)
          || (macro != null && (macro.isSystem() ? macro.initial() : !isBalanced(macro)))) {
        return null;
      }
      definitions.append("#undef ").append(name).append('\n');
      if (macro != null && macro.isSystem()) {
        systemMacros.add(name);
      } else if (macro != null) {
        definitions.append(macro.directive()).append('\n');
      }
    }
    String use = probed.name() + (probed.isFunctionLike() ? arguments(probed) : "");
    return new MacroProbe(use, definitions.toString(), systemMacros);
  }

  /** Numbers are no macros, and can be pasted to either end of a name or a number. */
  private static String arguments(Macro macro) {
    int count = macro.parameters().isBlank() ? 0 : macro.parameters().split(",", -1).length;
    List<String> numbers = new ArrayList<>();
    for (int i = 1; i <= count; i++) {
      numbers.add(Integer.toString(900 + i));
    }
    return "(" + String.join(", ", numbers) + ")";
  }

  private static boolean isBalanced(Macro macro) {
    List<String> body = Spelling.split(macro.body());
    return Collections.frequency(body, "(") == Collections.frequency(body, ")");
  }

  /** Returns each probe's expansion as a string literal, or "" if its macro rejects it. */
  static List<String> expand(TranslationUnit unit, List<MacroProbe> probes) {
    List<String> literals = new ArrayList<>();
    if (probes.isEmpty()) {
      return literals;
    }
    StringBuilder text =
        new StringBuilder("#define __quoted(text) #text\n#define __probe(use) __quoted((use))\n");
    for (MacroProbe probe : probes) {
      text.append(probe.definitions).append("__probe(").append(probe.use).append(")\n");
    }
    Optional<String> output = unit.compiler().preprocess(text.toString(), unit.file());
    if (output.isPresent()) {
      Tokens tokens = Tokens.of(output.get());
      for (int token = tokens.size() - 1 - probes.size(); token < tokens.size() - 1; token++) {
        literals.add(tokens.text(token));
      }
    } else if (probes.size() == 1) {
      literals.add("");
    } else {
      literals.addAll(expand(unit, probes.subList(0, probes.size() / 2)));
      literals.addAll(expand(unit, probes.subList(probes.size() / 2, probes.size())));
    }
    return literals;
  }
}
