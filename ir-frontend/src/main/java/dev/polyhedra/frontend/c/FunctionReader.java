package dev.polyhedra.frontend.c;

import dev.polyhedra.frontend.c.LocalDeclarations.Local;
import dev.polyhedra.frontend.c.lowering.Lowering;
import dev.polyhedra.frontend.c.lowering.VariableLengths;
import dev.polyhedra.frontend.c.token.Pragma;
import dev.polyhedra.frontend.c.typing.CType;
import dev.polyhedra.frontend.c.typing.Symbol;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the body of one function, once all that is at file scope is known. */
final class FunctionReader {
  /** A function whose body has been skipped. That starts at token {@code body}. */
  record Definition(Declarator declarator, Declaration tokens, int body) {}

  /**
   * DeclaredAttributes that change how a function is compiled, and that an outlined nest would
   * lose.
   */
  static final List<String> CODE_ATTRIBUTES =
      List.of("optimize", "optnone", "target", "target_clones", "naked", "interrupt");

  private final Parser parser;
  private final Definition definition;
  private List<Local> locals = List.of();
  private List<Variable> parameters = List.of();

  FunctionReader(Parser parser, Definition definition) {
    this.parser = parser;
    this.definition = definition;
  }

  /** Returns the variables that the function declares, once it has been read. */
  List<Local> locals() {
    return locals;
  }

  IrFunction read() {
    Declarator declarator = definition.declarator();
    List<Stmt> body = body(true);
    String governor = governor();
    if (governor != null) {
      body =
          List.of(new Stmt.Opaque(Stmt.Opaque.Kind.DIRECTIVE, governor, List.of(), body, head()));
    }
    Type result = Lowering.resultType(declarator.type().base());
    return new IrFunction(declarator.name(), parameters, result, body, head().position());
  }

  private Origin head() {
    int name = definition.declarator().token();
    return new Origin(parser.in.tokens.position(name), name, definition.body());
  }

  private List<Stmt> body(boolean trustLengths) {
    CType type = definition.declarator().type();
    Lowering lowering = new Lowering(parser.in.tokens, parser.target);
    VariableLengths lengths = new VariableLengths(lowering, trustLengths);
    LocalDeclarations declarations = new LocalDeclarations(parser, lowering, lengths);
    StatementParser statements = new StatementParser(parser, lowering, declarations, type.base());
    List<Stmt> body = new ArrayList<>();
    lowering.into(body, head());
    parameters = lowering.aggregates.parameters(type, definition.declarator().token());
    for (Symbol parameter : type.signature().parameters()) {
      lengths.fix(parameter);
    }
    parser.in.restartAt(definition.body());
    parser.scope = type.signature().scope();
    parser.body = statements;
    body.addAll(statements.block());
    if (!lengths.wereStable()) {
      return body(false);
    }
    lengths.requireSpellings(definition.declarator().token());
    locals = declarations.locals();
    return body;
  }

  /** Describes a pragma or an attribute that governs the whole function, if there is one. */
  private @Nullable String governor() {
    for (Pragma pragma : parser.in.tokens.pragmasBefore(definition.tokens().firstToken())) {
      if (parser.pragmas.governsFunction(pragma)) {
        return Pragmas.describe(pragma);
      }
    }
    Symbol function = parser.globals.scope.find(definition.declarator().name());
    for (String name : CODE_ATTRIBUTES) {
      if (function != null && function.attributes.contains(name)) {
        return "the attribute " + name;
      }
    }
    return null;
  }
}
