package dev.polyhedra.frontend.c;

import dev.polyhedra.frontend.c.token.Tokens;
import dev.polyhedra.frontend.c.typing.NameScope;
import dev.polyhedra.frontend.c.typing.Symbol;
import dev.polyhedra.frontend.c.typing.Target;
import dev.polyhedra.frontend.c.typing.Typing;
import org.jspecify.annotations.Nullable;

/**
 * The parsers of the parts of C's grammar, which call one another, and what they share. They
 * descend recursively, and give each expression its type as they go.
 */
final class Parser {
  final Cursor in;
  final Target target;
  final Typing typing;
  final Pragmas pragmas;
  final Globals globals;
  final SpecifierParser specifiers;
  final TagParser tags;
  final DeclaratorParser declarators;
  final ExpressionParser expressions;

  /** The innermost scope at the cursor. */
  NameScope scope;

  /** The reader of the function that the cursor is in. */
  @Nullable StatementParser body;

  Parser(Tokens tokens, Target target) {
    this.in = new Cursor(tokens);
    this.target = target;
    this.typing = new Typing(target);
    this.pragmas = new Pragmas(tokens, target.openMp != Target.OpenMp.IGNORED);
    this.globals = new Globals(this);
    this.scope = globals.scope;
    this.specifiers = new SpecifierParser(this);
    this.tags = new TagParser(this);
    this.declarators = new DeclaratorParser(this);
    this.expressions = new ExpressionParser(this);
  }

  @Nullable Symbol find(String name) {
    Symbol symbol = scope.find(name);
    return symbol != null ? symbol : globals.find(name);
  }

  boolean isTypedef(String name) {
    Symbol symbol = scope.find(name);
    return symbol != null && symbol.kind == Symbol.Kind.TYPEDEF;
  }
}
