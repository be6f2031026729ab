package dev.polyhedra.codegen.print.c;

/** Collects indented lines of C. */
final class Lines {
  private static final int WIDTH = 100;

  private final StringBuilder text = new StringBuilder();
  private int depth;

  /** Adds a line of code without string literals, and folds it if it is long. */
  void add(String code) {
    String rest = code;
    int indent = 2 * depth;
    while (indent + rest.length() > WIDTH) {
      int cut = bestBreak(rest, Math.max(WIDTH - indent, WIDTH / 2));
      if (cut < 0) {
        break;
      }
      text.append(" ".repeat(indent)).append(rest, 0, cut).append('\n');
      rest = rest.substring(cut + 1);
      indent = 2 * depth + 4;
    }
    text.append(" ".repeat(indent)).append(rest).append('\n');
  }

  /** Adds a line as it is, at the left margin. */
  void addVerbatim(String line) {
    text.append(line).append('\n');
  }

  void indent() {
    depth++;
  }

  void outdent() {
    depth--;
  }

  /** Adds {@code head} and an opening brace, and indents what follows. */
  void open(String head) {
    add(head.isEmpty() ? "{" : head + " {");
    indent();
  }

  void close() {
    outdent();
    add("}");
  }

  /**
   * Returns the space after a separator or an operator that is in the fewest brackets, among those
   * that leave the line at least a third full; or -1 if there is none or no need.
   */
  private static int bestBreak(String code, int room) {
    if (code.length() <= room) {
      return -1;
    }
    int best = -1;
    int bestNesting = Integer.MAX_VALUE;
    int nesting = 0;
    for (int i = 1; i < code.length() && (i <= room || best < 0); i++) {
      char previous = code.charAt(i - 1);
      if (previous == '(' || previous == '[') {
        nesting++;
      } else if (previous == ')' || previous == ']') {
        nesting--;
      }
      boolean follows = ",;+-*/&|?:=".indexOf(previous) >= 0;
      if (code.charAt(i) == ' ' && follows && i >= room / 3 && nesting <= bestNesting) {
        best = i;
        bestNesting = nesting;
      }
    }
    return best;
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
