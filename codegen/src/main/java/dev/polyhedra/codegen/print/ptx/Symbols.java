package dev.polyhedra.codegen.print.ptx;

import dev.polyhedra.frontend.ir.Variable;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;

/** Makes PTX's identifiers from users' names, which may hold any character. */
final class Symbols {
  private static final String PREFIX = "polyhedra";

  private final String function;
  private final Set<String> taken = new HashSet<>();

  /** Starts the symbols of a function. */
  Symbols(String function) {
    this.function = function;
  }

  /**
   * Returns a different symbol for each different name. All have one prefix, as ptxas keeps some
   * names for itself without saying which.
   */
  static String entry(String name) {
    return (name.startsWith(PREFIX) ? "" : PREFIX + "$$") + escape(name);
  }

  /** Returns the symbol of one of the {@link MathFunctions}'s functions. */
  static String routine(String name) {
    return "__" + PREFIX + "_" + name;
  }

  /** Returns a name with {@code $} and four hexadecimal digits for each unusual character. */
  static String escape(String name) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c == '_' || (c < 128 && Character.isLetterOrDigit(c))) {
        text.append(c);
      } else {
        text.append('$').append(HexFormat.of().toHexDigits(c));
      }
    }
    return text.toString();
  }

  /** Returns a new symbol for a parameter or an array, which no other function has. */
  String fresh(Variable variable) {
    String stem = "_" + function + "$_" + escape(variable.name());
    String symbol = stem;
    for (int number = 2; !taken.add(symbol); number++) {
      symbol = stem + "_" + number;
    }
    return symbol;
  }
}
