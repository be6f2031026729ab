package dev.polyhedra.codegen.splice.c;

import dev.polyhedra.frontend.c.token.Macro;
import dev.polyhedra.frontend.c.token.Macros;
import dev.polyhedra.frontend.c.token.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Questions about the names that a preprocessor sees. */
final class MacroNames {
  /** Stands for the top of the main file where a token is asked for. */
  static final int TOP = -1;

  /** They are not listed among the definitions, and most expand differently each time. */
  private static final Set<String> BUILT_IN =
      Set.of(
          ("defined _Pragma __LINE__ __FILE__ __BASE_FILE__ __FILE_NAME__ __COUNTER__ __DATE__ "
                  + "__TIME__ __TIMESTAMP__ __INCLUDE_LEVEL__")
              .split(" "));

  private MacroNames() {}

  /** Returns whether the preprocessor itself gives this name its meaning. */
  static boolean isBuiltIn(String name) {
    return BUILT_IN.contains(name) || name.startsWith("__has_") || name.startsWith("__is_");
  }

  /** Returns whether C reserves this name for the implementation (C17 7.1.3). */
  static boolean isReserved(String name) {
    return name.length() > 1
        && name.charAt(0) == '_'
        && (name.charAt(1) == '_' || Character.isUpperCase(name.charAt(1)));
  }

  /** Returns the tokens of a definition's body, but for its parameters. */
  static List<String> bodyOf(Macro macro) {
    List<String> tokens = Spelling.split(macro.body());
    if (macro.isFunctionLike()) {
      Set<String> parameters = new HashSet<>(Spelling.split(macro.parameters()));
      parameters.addAll(List.of("__VA_ARGS__", "__VA_OPT__"));
      tokens.removeAll(parameters);
    }
    return tokens;
  }

  /** Returns these names, and those that the user's macros among them lead to, at a token. */
  static Set<String> reachable(Macros macros, Collection<String> roots, int token) {
    Set<String> names = new TreeSet<>();
    List<String> pending = new ArrayList<>(roots);
    while (!pending.isEmpty()) {
      String name = pending.remove(pending.size() - 1);
      if (Spelling.isWord(name) && names.add(name)) {
        Macro macro = definition(macros, name, token);
        if (macro != null && !macro.isSystem()) {
          pending.addAll(bodyOf(macro));
        }
      }
    }
    return names;
  }

  static @Nullable Macro definition(Macros macros, String name, int token) {
    return token == TOP ? macros.initial(name) : macros.at(name, token);
  }

  /** Returns the names in generated text that the user's macros might replace at a token. */
  static Set<String> clashes(Macros macros, String generated, int token) {
    Set<String> names = new TreeSet<>();
    for (String word : new SourceText(generated).words()) {
      List<Macro> history = macros.history(word);
      boolean defined =
          !history.isEmpty() && (history.get(0).initial() || history.get(0).nextToken() <= token);
      if (defined && !isReserved(word)) {
        names.add(word);
      }
    }
    return names;
  }

  /** Returns lines of C during which these macros are not defined. */
  static String without(Set<String> names, String lines) {
    StringBuilder before = new StringBuilder();
    StringBuilder after = new StringBuilder();
    for (String name : names) {
      before.append("#pragma push_macro(\"" + name + "\")\n#undef " + name + "\n");
      after.append("#pragma pop_macro(\"" + name + "\")\n");
    }
    return before + lines + after;
  }
}
