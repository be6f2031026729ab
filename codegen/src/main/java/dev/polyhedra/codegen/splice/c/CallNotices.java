package dev.polyhedra.codegen.splice.c;

import dev.polyhedra.codegen.runtime.profile.Notice;
import dev.polyhedra.codegen.splice.Edits;
import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.c.token.Tokens;
import java.util.Set;

/** Puts a {@link Notice} before each call in a C function that needs one. */
final class CallNotices {
  /** After these, or after a name, stands a member or a declarator. */
  private static final Set<String> BEFORE_NO_CALL = Set.of(".", "->", "*");

  private static final Set<String> BEFORE_EXPRESSION = Set.of("return", "else", "do");

  private CallNotices() {}

  /** Takes the braces of the body, and returns whether there is such a call. */
  static boolean write(TranslationUnit unit, String prefix, int open, int close, Edits edits) {
    Tokens tokens = unit.tokens();
    boolean found = false;
    for (int name = open + 1; name < close; name++) {
      Notice notice = isCall(tokens, name) ? Notice.before(tokens.text(name)) : null;
      if (notice == null) {
        continue;
      }
      found = true;
      String start = prefix + notice.function() + "(";
      int end = unit.closingBracket(name + 1);
      if (tokens.text(name).startsWith("_")) { // the work may be in the argument: _exit(run())
        edits.insert(tokens.end(name + 1), start);
        edits.insert(tokens.start(end), ")");
      } else {
        edits.insert(tokens.start(name), "(" + start + (notice == Notice.END ? "0), " : "), "));
        edits.insert(tokens.end(end), ")");
      }
    }
    return found;
  }

  /** All those functions take arguments, so empty brackets are an old declaration's. */
  private static boolean isCall(Tokens tokens, int name) {
    if (!tokens.text(name + 1).equals("(") || tokens.text(name + 2).equals(")")) {
      return false;
    }
    String before = tokens.text(name - 1);
    return Character.isJavaIdentifierStart(before.charAt(0))
        ? BEFORE_EXPRESSION.contains(before)
        : !BEFORE_NO_CALL.contains(before);
  }
}
