package dev.polyhedra.frontend.c;

import dev.polyhedra.frontend.c.lowering.Lowering;
import dev.polyhedra.frontend.c.lowering.VariableLengths;
import dev.polyhedra.frontend.c.typing.CType;
import dev.polyhedra.frontend.c.typing.CType.Kind;
import dev.polyhedra.frontend.c.typing.Components;
import dev.polyhedra.frontend.c.typing.Node;
import dev.polyhedra.frontend.c.typing.Symbol;
import dev.polyhedra.frontend.c.typing.Unreadable;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.ir.Variable.Storage;
import dev.polyhedra.frontend.ir.Variable.Trait;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and lowers the declarations inside one function. */
final class LocalDeclarations {
  /** An automatic variable, and the token that declares it. */
  record Local(Symbol symbol, int token) {}

  /** The most elements that an array's initialiser is spelled out for, as one store each. */
  private static final int MAX_INITIALISED_ELEMENTS = 64;

  private final Parser parser;
  private final Cursor in;
  private final Lowering lowering;
  private final VariableLengths lengths;
  private final List<Local> locals = new ArrayList<>();

  LocalDeclarations(Parser parser, Lowering lowering, VariableLengths lengths) {
    this.parser = parser;
    this.in = parser.in;
    this.lowering = lowering;
    this.lengths = lengths;
  }

  List<Local> locals() {
    return locals;
  }

  boolean startsHere() {
    int token = in.position();
    while (in.tokens.text(token).equals("__extension__")) {
      token++;
    }
    return in.tokens.text(token).equals("_Static_assert") || parser.specifiers.startAt(token);
  }

  /** Reads a declaration with its semicolon. */
  void read(List<Stmt> out) {
    int first = in.position();
    while (in.is("__extension__")) {
      in.next();
    }
    if (parser.declarators.skipStaticAssertion()) {
      return;
    }
    Specifiers specifiers = parser.specifiers.specifiers();
    if (specifiers.defineTag || in.is(";")) {
      out.add(opaque(Stmt.Opaque.Kind.DECLARATION, "the declaration of a type", first));
    }
    if (!in.is(";")) {
      do {
        declare(specifiers, parser.declarators.declarator(specifiers), first, out);
      } while (in.accept(","));
    }
    if (in.is("{")) {
      throw new Unreadable(in.position(), "nested functions are not supported");
    }
    in.expect(";");
  }

  private Origin origin(int first) {
    return new Origin(in.tokens.position(first), first, in.position());
  }

  private Stmt opaque(Stmt.Opaque.Kind kind, String description, int first) {
    return new Stmt.Opaque(kind, description, List.of(), List.of(), origin(first));
  }

  private void declare(Specifiers specifiers, Declarator declarator, int first, List<Stmt> out) {
    boolean linked = specifiers.are("extern") || declarator.type().is(Kind.FUNCTION);
    if (linked || specifiers.are("typedef") || declarator.name().isEmpty()) {
      Symbol symbol = parser.globals.declare(specifiers, declarator);
      lowering.into(out, origin(first));
      lengths.fix(symbol);
      out.add(
          symbol.kind == Symbol.Kind.OBJECT
              ? declaration(symbol, declarator.token())
              : opaque(Stmt.Opaque.Kind.DECLARATION, "the declaration of " + symbol.name, first));
      return;
    }
    Symbol symbol = object(specifiers, declarator);
    parser.scope.declare(symbol);
    locals.add(new Local(symbol, declarator.token()));
    lowering.into(out, origin(first));
    lengths.fix(symbol);
    Initializer initializer = in.accept("=") ? parser.globals.initialise(symbol, specifiers) : null;
    lowering.into(out, origin(first));
    if (specifiers.inferred) {
      lengths.fix(symbol);
    }
    if (symbol.storage == Storage.LOCAL && Components.areValues(symbol.type)) {
      Components.divide(symbol.variable(), symbol.type);
    }
    out.add(declaration(symbol, declarator.token()));
    if (initializer != null && symbol.storage == Storage.LOCAL) {
      initialise(Node.name(symbol, declarator.token()), initializer);
    } else if (initializer != null) {
      exposeAddresses(initializer);
    }
    if (declarator.attributes().has("cleanup")) {
      out.add(opaque(Stmt.Opaque.Kind.OTHER, "a cleanup function", first));
    }
  }

  private static Symbol object(Specifiers specifiers, Declarator declarator) {
    Symbol symbol = new Symbol(declarator.name(), Symbol.Kind.OBJECT, declarator.type());
    if (specifiers.are("static")) {
      symbol.storage = specifiers.threadLocal ? Storage.THREAD : Storage.STATIC;
    }
    DeclaredAttributes attributes = declarator.attributes();
    if (specifiers.are("register")) {
      symbol.mark(symbol.type.isScalar() ? Trait.REGISTER : Trait.VOLATILE);
    }
    if (attributes.has("cleanup") || attributes.has(DeclaredAttributes.ASSEMBLER_NAME)) {
      symbol.mark(Trait.HIDDEN_USES);
    }
    return symbol;
  }

  private Stmt declaration(Symbol symbol, int token) {
    List<Expr> extents = lowering.extents(symbol.type, Node.name(symbol, token));
    long bytes = Math.max(0, symbol.type.innermost().size());
    return new Stmt.Declare(symbol.variable(), extents, bytes, lowering.origin());
  }

  /** A static initialiser never runs, but {@code static int *p = &count} lets a pointer out. */
  private void exposeAddresses(Initializer initializer) {
    List<Node> pending = initializer.expressions();
    while (!pending.isEmpty()) {
      Node node = pending.remove(pending.size() - 1);
      if (node.kind == Node.Kind.NAME && node.symbol().value == null) {
        node.symbol().mark(Trait.HIDDEN_USES);
      }
      pending.addAll(node.operands);
    }
  }

  private void initialise(Node object, Initializer initializer) {
    CType type = object.type;
    Variable variable = object.symbol().variable();
    if (type.isScalar()) {
      Expr value = valueOrZero(initializer.scalar(), type, object.token);
      lowering.add(new Stmt.Assign(variable, value, lowering.origin()));
      return;
    }
    Expr address = new Expr.AddressOf(variable);
    CType element = type.innermost();
    if (element.isArithmetic()
        && !element.has(CType.VOLATILE)
        && type.size() >= 0
        && type.size() <= MAX_INITIALISED_ELEMENTS * element.size()
        && initializer.isPlainListFor(type)) {
      fill(address, type, initializer, object);
      return;
    }
    Node composed = Composer.compose(parser, type, initializer, object.token);
    if (composed != null) {
      lowering.aggregates.store(address, lowering.aggregates.values(composed), object);
      return;
    }
    List<Expr> operands = new ArrayList<>(List.of(address));
    for (Node value : initializer.expressions()) {
      operands.add(lowering.value(parser.typing.rvalue(value)));
    }
    String description = "the initialiser of " + variable.name();
    lowering.add(
        new Stmt.Opaque(
            Stmt.Opaque.Kind.OTHER, description, operands, List.of(), lowering.origin()));
  }

  private Expr valueOrZero(@Nullable Node given, CType type, int token) {
    Node value = given != null ? given : Node.constant(parser.target.intType(), 0, token);
    return lowering.value(parser.typing.convert(value, type));
  }

  private void fill(Expr address, CType type, @Nullable Initializer initializer, Node object) {
    if (!type.is(Kind.ARRAY)) {
      Expr value =
          valueOrZero(initializer == null ? null : initializer.scalar(), type, object.token);
      lowering.add(new Stmt.Store(address, value, lowering.origin()));
      return;
    }
    List<Initializer> items = List.of();
    if (initializer != null) {
      items = initializer.expression() == null ? initializer.items() : List.of(initializer);
    }
    for (int i = 0; i < type.length(); i++) {
      Expr element = lowering.offset(address, Expr.integer(Type.I32, i), type.base(), object);
      fill(element, type.base(), i < items.size() ? items.get(i) : null, object);
    }
  }
}
