package dev.polyhedra.frontend.c.token;

/**
 * One {@code #define} or {@code #undef} that the preprocessor obeyed.
 *
 * @param name the macro
 * @param directive the whole line, as the preprocessor prints it
 * @param start the offset of that line in the preprocessed text
 * @param nextToken the token that follows it
 * @param place its file
 * @param initial whether it precedes the main file: it is predefined, or comes from an option
 */
public record Macro(
    String name, String directive, int start, int nextToken, Inclusion place, boolean initial) {
  private static final String DEFINE = "#define ";

  /** Returns whether this is a {@code #define}. */
  public boolean isDefinition() {
    return directive.startsWith(DEFINE);
  }

  /** Returns whether the compiler or a system header made it. */
  public boolean isSystem() {
    return place.system() || place.name().equals("<built-in>");
  }

  /** Returns whether a definition has parameters. */
  public boolean isFunctionLike() {
    return directive.startsWith("(", DEFINE.length() + name.length());
  }

  /** Returns what stands between the parentheses of a function-like definition. */
  public String parameters() {
    return directive.substring(directive.indexOf('(') + 1, directive.indexOf(')'));
  }

  /** Returns the replacement text of a definition. */
  public String body() {
    int from = isFunctionLike() ? directive.indexOf(')') + 1 : DEFINE.length() + name.length();
    return directive.substring(from).trim();
  }
}
