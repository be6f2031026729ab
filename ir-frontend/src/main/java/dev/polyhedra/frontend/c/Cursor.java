package dev.polyhedra.frontend.c;

import dev.polyhedra.frontend.c.token.Tokens;
import dev.polyhedra.frontend.c.typing.Unreadable;

/** A position in the tokens, and a limit on how deep the parsers that share it may recurse. */
final class Cursor {
  /** The deepest nesting of statements, declarators and parentheses, all taken together. */
  static final int MAX_DEPTH = 200;

  final Tokens tokens;
  private int at;
  private int depth;

  Cursor(Tokens tokens) {
    this.tokens = tokens;
  }

  int position() {
    return at;
  }

  void moveTo(int token) {
    at = token;
  }

  /** Moves to a declaration at file scope, after whatever became of the last one. */
  void restartAt(int token) {
    at = token;
    depth = 0;
  }

  String text() {
    return tokens.text(at);
  }

  String peek() {
    return tokens.text(Math.min(at + 1, tokens.size() - 1));
  }

  Tokens.Kind kind() {
    return tokens.kind(at);
  }

  boolean is(String text) {
    return tokens.text(at).equals(text);
  }

  boolean isIdentifier() {
    return kind() == Tokens.Kind.IDENTIFIER;
  }

  /** Tells a keyword of some dialects from an identifier of the others. */
  boolean isKeyword(String text) {
    return kind() == Tokens.Kind.KEYWORD && is(text);
  }

  /** Returns the current token's text, and moves past it. */
  String next() {
    if (kind() == Tokens.Kind.END) {
      throw new Unreadable(at, "the file ends too early");
    }
    return tokens.text(at++);
  }

  boolean accept(String text) {
    boolean found = is(text);
    at += found ? 1 : 0;
    return found;
  }

  void expect(String text) {
    if (!accept(text)) {
      throw expected("'" + text + "'");
    }
  }

  String identifier() {
    if (!isIdentifier()) {
      throw expected("a name");
    }
    return next();
  }

  Unreadable expected(String what) {
    String found = kind() == Tokens.Kind.END ? text() : "'" + text() + "'";
    return new Unreadable(at, "expected " + what + " before " + found);
  }

  /** Moves past a token; if it opens a bracket of any kind, past the one that closes it. */
  void skipGroup() {
    int open = 0;
    do {
      open += Skimmer.bracket(next());
    } while (open > 0);
  }

  void descend() {
    if (++depth > MAX_DEPTH) {
      throw tooDeep();
    }
  }

  void ascend() {
    depth--;
  }

  Unreadable tooDeep() {
    return new Unreadable(at, "the code is nested more than " + MAX_DEPTH + " levels deep");
  }
}
