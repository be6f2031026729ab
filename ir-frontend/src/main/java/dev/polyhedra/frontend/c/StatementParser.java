package dev.polyhedra.frontend.c;

import dev.polyhedra.frontend.c.lowering.Lowering;
import dev.polyhedra.frontend.c.token.Pragma;
import dev.polyhedra.frontend.c.token.Tokens;
import dev.polyhedra.frontend.c.typing.CType;
import dev.polyhedra.frontend.c.typing.Components;
import dev.polyhedra.frontend.c.typing.NameScope;
import dev.polyhedra.frontend.c.typing.Node;
import dev.polyhedra.frontend.c.typing.Symbol;
import dev.polyhedra.frontend.c.typing.Typing;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Stmt.Opaque.Kind;
import dev.polyhedra.frontend.ir.Variable.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the statements of one function (C17 6.8), and lowers each as soon as it is read. */
final class StatementParser {
  private static final Set<String> STATEMENT_KEYWORDS =
      Set.of("if for while do switch break continue return goto asm __label__".split(" "));

  private final Parser parser;
  private final Cursor in;
  private final Typing typing;
  private final Lowering lowering;
  private final LocalDeclarations declarations;
  private final CType result;

  StatementParser(Parser parser, Lowering lowering, LocalDeclarations declarations, CType result) {
    this.parser = parser;
    this.in = parser.in;
    this.typing = parser.typing;
    this.lowering = lowering;
    this.declarations = declarations;
    this.result = result;
  }

  /** Reads a compound statement. */
  List<Stmt> block() {
    List<Stmt> body = new ArrayList<>();
    block(body, false);
    return body;
  }

  /** Reads GNU's {@code ({ ... })}. */
  Node statementExpression() {
    int first = in.position();
    in.expect("(");
    List<Stmt> body = new ArrayList<>();
    Node value = block(body, true);
    in.expect(")");
    return Node.statements(body, value, first);
  }

  /** If the block is {@code valued}, returns its last expression instead of lowering it. */
  private @Nullable Node block(List<Stmt> out, boolean valued) {
    int first = in.position();
    NameScope outer = parser.scope;
    parser.scope = new NameScope(outer);
    in.expect("{");
    List<Stmt> body = new ArrayList<>();
    Node value = null;
    while (!in.is("}")) {
      if (valued && startsExpression()) {
        int start = in.position();
        value = typing.rvalue(parser.expressions.expression());
        in.expect(";");
        if (!in.is("}")) {
          lowering.into(body, origin(start)).discard(value);
          value = null;
        }
      } else {
        statement(body);
      }
    }
    Pragma trailing = directiveBefore(in.position());
    if (trailing != null) {
      body.add(directive(Pragmas.describe(trailing), List.of(), in.position()));
    }
    in.next();
    parser.scope = outer;
    for (Pragma pragma : in.tokens.pragmasBefore(first + 1)) {
      if (Pragmas.governsRestOfBlock(pragma)) {
        body = List.of(directive(Pragmas.describe(pragma), body, first));
      }
    }
    out.addAll(body);
    return value;
  }

  private boolean startsExpression() {
    return !in.is("{")
        && !in.is(";")
        && !(in.kind() == Tokens.Kind.KEYWORD && STATEMENT_KEYWORDS.contains(in.text()))
        && !isAtLabel()
        && !DeclaredAttributes.startAt(in)
        && !declarations.startsHere();
  }

  private boolean isAtLabel() {
    return in.isIdentifier() ? in.peek().equals(":") : in.is("case") || in.is("default");
  }

  /** Returns the origin of what starts at a token and has just been read. */
  private Origin origin(int first) {
    return new Origin(in.tokens.position(first), first, Math.max(first, in.position() - 1));
  }

  private Stmt opaque(Kind kind, String description, List<Expr> operands, int first) {
    return new Stmt.Opaque(kind, description, operands, List.of(), origin(first));
  }

  private Stmt directive(String description, List<Stmt> body, int first) {
    return new Stmt.Opaque(Kind.DIRECTIVE, description, List.of(), body, origin(first));
  }

  /** Returns a pragma that governs what starts at a token. Its clauses may use any variable. */
  private @Nullable Pragma directiveBefore(int token) {
    Pragma found = null;
    for (Pragma pragma : in.tokens.pragmasBefore(token)) {
      if (parser.pragmas.governsNext(pragma)) {
        found = pragma;
        for (String word : pragma.words()) {
          Symbol symbol = parser.scope.find(word);
          if (symbol != null) {
            hide(symbol);
          }
        }
      }
    }
    return found;
  }

  private static void hide(Symbol symbol) {
    symbol.modified = true;
    symbol.mark(Trait.HIDDEN_USES);
  }

  /** Reads the body of a loop or a branch, which is a scope even without braces. */
  private List<Stmt> substatement() {
    NameScope outer = parser.scope;
    parser.scope = new NameScope(outer);
    List<Stmt> body = new ArrayList<>();
    statement(body);
    parser.scope = outer;
    return body.size() == 1 && body.get(0) instanceof Stmt.Block block ? block.body() : body;
  }

  private void statement(List<Stmt> out) {
    in.descend();
    int first = in.position();
    OpenMpLoop parallel = in.is("for") ? OpenMpLoop.before(first, parser) : null;
    if (parallel != null) {
      out.add(parallelLoop(parallel, first));
      in.ascend();
      return;
    }
    Pragma pragma = directiveBefore(first);
    List<Stmt> own = pragma == null ? out : new ArrayList<>();
    if (isAtLabel()) {
      labels(own);
      if (!in.is("}")) {
        statement(own);
      }
    } else if (!skipAttributesOfStatement() && declarations.startsHere()) {
      declarations.read(out);
    } else {
      unlabelled(own, first);
    }
    if (pragma != null) {
      out.add(directive(Pragmas.describe(pragma), own, first));
    }
    in.ascend();
  }

  private Stmt parallelLoop(OpenMpLoop parallel, int first) {
    List<Stmt> loop = List.of(forLoop(first));
    Stmt forall = parallel.apply(loop);
    if (forall == null) {
      directiveBefore(first);
      return directive(parallel.description(), loop, first);
    }
    for (Symbol operand : parallel.operands()) {
      hide(operand);
    }
    return forall;
  }

  private void labels(List<Stmt> out) {
    do {
      int first = in.position();
      boolean named = in.isIdentifier();
      List<Expr> values = new ArrayList<>();
      if (in.next().equals("case")) {
        do {
          Node value = parser.expressions.conditional();
          values.add(
              value.isConstant()
                  ? new Expr.Int(value.type.machine, value.value())
                  : new Expr.Opaque(
                      value.type.machine, "a case", List.of(), in.tokens.position(first)));
        } while (in.accept("..."));
      }
      in.expect(":");
      out.add(opaque(named ? Kind.LABEL : Kind.CASE, named ? "a label" : "a case", values, first));
    } while (isAtLabel() && in.tokens.pragmasBefore(in.position()).isEmpty());
  }

  /** Skips attributes such as {@code fallthrough}, but not those that start a declaration. */
  private boolean skipAttributesOfStatement() {
    int first = in.position();
    if (!DeclaredAttributes.startAt(in)) {
      return false;
    }
    new DeclaredAttributes().read(parser);
    if (declarations.startsHere()) {
      in.moveTo(in.tokens.text(first).equals("[") ? in.position() : first);
      return false;
    }
    return true;
  }

  private void unlabelled(List<Stmt> out, int first) {
    switch (in.isIdentifier() ? "" : in.text()) {
      case ";" -> in.next();
      case "{" -> out.add(new Stmt.Block(block(), origin(first)));
      case "if" -> ifStatement(out, first);
      case "for" -> out.add(forLoop(first));
      case "while" -> out.add(whileLoop(first));
      case "do" -> out.add(doLoop(first));
      case "switch" -> switchStatement(out, first);
      case "break", "continue", "return", "goto" -> jump(out, first);
      case "asm" -> assembly(out, first);
      case "__label__" -> {
        while (!in.accept(";")) {
          in.next();
        }
      }
      default -> {
        Node node = typing.rvalue(parser.expressions.expression());
        in.expect(";");
        lowering.into(out, origin(first)).discard(node);
      }
    }
  }

  /** Reads a condition. Its side effects go to {@code out}. */
  private Expr condition(List<Stmt> out) {
    int first = in.position();
    Node node = typing.condition(parser.expressions.expression());
    return lowering.into(out, origin(first)).value(node);
  }

  private Expr conditionAfter(String keyword, List<Stmt> out) {
    in.expect(keyword);
    in.expect("(");
    Expr condition = condition(out);
    in.expect(")");
    return condition;
  }

  private void ifStatement(List<Stmt> out, int first) {
    Expr condition = conditionAfter("if", out);
    List<Stmt> whenTrue = substatement();
    List<Stmt> whenFalse = in.accept("else") ? substatement() : List.of();
    out.add(new Stmt.If(condition, whenTrue, whenFalse, origin(first)));
  }

  private void switchStatement(List<Stmt> out, int first) {
    in.expect("switch");
    Node selector = typing.promote(parser.expressions.parenthesised());
    List<Expr> operands = List.of(lowering.into(out, origin(first)).value(selector));
    out.add(new Stmt.Opaque(Kind.SWITCH, "a switch", operands, substatement(), origin(first)));
  }

  private Stmt forLoop(int first) {
    NameScope outer = parser.scope;
    parser.scope = new NameScope(outer);
    in.expect("for");
    in.expect("(");
    List<Stmt> setup = new ArrayList<>();
    if (declarations.startsHere()) {
      declarations.read(setup);
    } else {
      clause(setup, ";");
    }
    List<Stmt> test = new ArrayList<>();
    Expr condition = in.is(";") ? Expr.Int.TRUE : condition(test);
    in.expect(";");
    List<Stmt> step = new ArrayList<>();
    clause(step, ")");
    List<Stmt> body = substatement();
    parser.scope = outer;
    return new Stmt.Loop(setup, test, condition, body, step, false, origin(first));
  }

  private void clause(List<Stmt> out, String end) {
    if (!in.is(end)) {
      int first = in.position();
      Node node = typing.rvalue(parser.expressions.expression());
      lowering.into(out, origin(first)).discard(node);
    }
    in.expect(end);
  }

  private Stmt whileLoop(int first) {
    List<Stmt> test = new ArrayList<>();
    Expr condition = conditionAfter("while", test);
    List<Stmt> body = substatement();
    return new Stmt.Loop(List.of(), test, condition, body, List.of(), false, origin(first));
  }

  private Stmt doLoop(int first) {
    in.expect("do");
    List<Stmt> body = substatement();
    List<Stmt> test = new ArrayList<>();
    Expr condition = conditionAfter("while", test);
    in.expect(";");
    return new Stmt.Loop(List.of(), test, condition, body, List.of(), true, origin(first));
  }

  private void jump(List<Stmt> out, int first) {
    String keyword = in.next();
    Node operand = null;
    if (keyword.equals("goto") && !in.accept("*")) {
      in.identifier();
    } else if (!in.is(";")) {
      operand = typing.rvalue(parser.expressions.expression());
    }
    in.expect(";");
    Origin origin = origin(first);
    lowering.into(out, origin);
    switch (keyword) {
      case "break" -> out.add(new Stmt.Break(origin));
      case "continue" -> out.add(new Stmt.Continue(origin));
      case "goto" -> {
        List<Expr> target = lowering.values(operand == null ? List.of() : List.of(operand));
        out.add(opaque(Kind.GOTO, "a goto", target, first));
      }
      default -> out.add(new Stmt.Return(operand == null ? null : returned(operand), origin));
    }
  }

  private @Nullable Expr returned(Node operand) {
    if (result.is(CType.Kind.VOID)) {
      lowering.discard(operand);
      return null;
    }
    Node value = typing.convert(operand, result);
    if (Components.areValues(result)) {
      lowering.aggregates.returned(value);
      return null;
    }
    return lowering.value(value);
  }

  /** The operands of {@code asm} are the expressions in parentheses. Any may be an output. */
  private void assembly(List<Stmt> out, int first) {
    boolean jumps = false;
    while (!in.accept("(")) {
      jumps |= in.next().equals("goto");
    }
    List<Node> operands = new ArrayList<>();
    while (!in.accept(")")) {
      if (in.is("(")) {
        Node operand = parser.expressions.parenthesised();
        if (operand.kind == Node.Kind.NAME) {
          hide(operand.symbol());
        }
        operands.add(typing.rvalue(operand));
      } else {
        in.next();
      }
    }
    in.expect(";");
    List<Expr> values = lowering.into(out, origin(first)).values(operands);
    out.add(opaque(Kind.OTHER, "inline assembly", values, first));
    if (jumps) {
      List<Stmt> jump = List.of(opaque(Kind.GOTO, "inline assembly", List.of(), first));
      out.add(new Stmt.Opaque(Kind.OTHER, "inline assembly", List.of(), jump, origin(first)));
    }
  }
}
