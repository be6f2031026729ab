package dev.polyhedra.frontend.c;

import dev.polyhedra.frontend.c.FunctionReader.Definition;
import dev.polyhedra.frontend.c.LocalDeclarations.Local;
import dev.polyhedra.frontend.c.token.Tokens;
import dev.polyhedra.frontend.c.typing.CType;
import dev.polyhedra.frontend.c.typing.Symbol;
import dev.polyhedra.frontend.c.typing.Target;
import dev.polyhedra.frontend.c.typing.Unreadable;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.UnreadableFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Reads a translation unit (C17 6.9): first all that is at file scope, and then the bodies of the
 * user's functions. After a declaration that it cannot read, it goes on with the next.
 */
final class FileReader {
  /** Bounds the memory that the analysis of one function takes. */
  private static final int MAX_FUNCTION_TOKENS = 500_000;

  final List<IrFunction> functions = new ArrayList<>();
  final List<UnreadableFunction> unreadable = new ArrayList<>();

  /** The definitions of {@link #functions}, by their first token. */
  final TreeMap<Integer, Declaration> definitions = new TreeMap<>();

  /** The variables that {@link #functions} declare, by the token that does. */
  final TreeMap<Integer, Symbol> locals = new TreeMap<>();

  /** By name. That of a function definition is its head. */
  final Map<String, List<Declaration>> declarations = new HashMap<>();

  final Definitions callees;

  /** Whether some of the user's code could not be read. */
  boolean stumbled;

  private final Tokens tokens;
  private final Parser parser;
  private final Cursor in;
  private final List<Definition> bodies = new ArrayList<>();
  private final Set<String> withLoops = new HashSet<>();
  private final Optional<String> limitation;

  FileReader(Tokens tokens, Target target) {
    this.tokens = tokens;
    this.parser = new Parser(tokens, target);
    this.in = parser.in;
    this.callees = new Definitions(parser, declarations);
    this.limitation =
        tokens.hasOpenString()
            ? Optional.of("a raw string literal spans lines")
            : target.limitation();
  }

  Globals globals() {
    return parser.globals;
  }

  void read() {
    parser.globals.scope.takeDeclaredNames();
    while (in.kind() != Tokens.Kind.END) {
      int first = in.position();
      try {
        if (!defer(first)) {
          index(declaration(first));
        }
      } catch (Unreadable e) {
        skip(first, e);
      }
    }
    parser.globals.markAliases();
    for (Definition definition : bodies) {
      function(definition);
    }
  }

  /** Puts off an {@code extern} declaration in a system header until its name is used. */
  private boolean defer(int first) {
    if (!tokens.place(first).system() || !in.is("extern")) {
      return false;
    }
    int last = Skimmer.endOfDeclaration(tokens, first);
    int name = -1;
    for (int token : Skimmer.outerIdentifiers(tokens, first, last)) {
      if (tokens.text(token + 1).equals("(") && !parser.isTypedef(tokens.text(token))) {
        name = token;
        break;
      }
    }
    if (name < 0 || !tokens.text(last).equals(";") || parser.find(tokens.text(name)) != null) {
      return false;
    }
    parser.globals.defer(tokens.text(name), first);
    in.moveTo(last + 1);
    return true;
  }

  private void index(Declaration declaration) {
    for (String name : parser.globals.scope.takeDeclaredNames()) {
      List<Declaration> known = declarations.get(name);
      if (known == null) {
        known = new ArrayList<>(1);
        declarations.put(name, known);
      }
      known.add(declaration);
    }
  }

  private Declaration declaration(int first) {
    while (in.is("__extension__")) {
      in.next();
    }
    if (in.isKeyword("asm")) {
      in.moveTo(Skimmer.endOfDeclaration(tokens, first) + 1);
    } else if (!parser.declarators.skipStaticAssertion()) {
      Specifiers specifiers = parser.specifiers.specifiers();
      for (boolean more = !in.is(";"); more; more = in.accept(",")) {
        Declarator declarator = parser.declarators.declarator(specifiers);
        Symbol symbol = parser.globals.declare(specifiers, declarator);
        if (in.accept("=")) {
          parser.globals.initialise(symbol, specifiers);
        } else if (declarator.type().is(CType.Kind.FUNCTION) && !in.is(",") && !in.is(";")) {
          symbol.ownedByUser |= !tokens.place(declarator.token()).system();
          return definition(first, specifiers, declarator);
        }
      }
      in.expect(";");
    }
    return new Declaration(first, in.position() - 1, false);
  }

  private Declaration definition(int first, Specifiers specifiers, Declarator declarator) {
    oldStyleParameters(declarator.type().signature());
    int body = in.position();
    in.skipGroup();
    if (!tokens.place(declarator.token()).system()) {
      boolean inline = specifiers.inline && !specifiers.are("static");
      Declaration whole = new Declaration(first, in.position() - 1, inline);
      bodies.add(new Definition(declarator, whole, body));
    }
    return new Declaration(first, body, false);
  }

  /** Reads the declarations between the head and the body of a definition in the old style. */
  private void oldStyleParameters(CType.Signature signature) {
    parser.scope = signature.scope();
    while (!in.is("{")) {
      if (signature.prototype() || !parser.specifiers.startAt(in.position())) {
        throw in.expected("';' or '{'");
      }
      Specifiers specifiers = parser.specifiers.specifiers();
      do {
        Symbol declared = parser.declarators.parameter(specifiers);
        List<Symbol> parameters = signature.parameters();
        for (int i = 0; i < parameters.size(); i++) {
          if (parameters.get(i).name.equals(declared.name)) {
            parameters.set(i, declared);
          }
        }
      } while (in.accept(","));
      in.expect(";");
    }
    parser.scope = parser.globals.scope;
  }

  /** Goes past a declaration. Whatever it declares is unknown, and is not the library's. */
  private void skip(int first, Unreadable e) {
    int last = Skimmer.endOfDeclaration(tokens, first);
    parser.scope = parser.globals.scope;
    in.restartAt(last + 1);
    index(new Declaration(first, last, false));
    if (tokens.place(first).system()) {
      return;
    }
    String function = "";
    for (int token : Skimmer.outerIdentifiers(tokens, first, last)) {
      if (tokens.text(token + 1).equals("(")) {
        function = tokens.text(token);
        CType unknown = CType.foreign("a function that cannot be read");
        Symbol symbol = new Symbol(function, Symbol.Kind.FUNCTION, unknown);
        symbol.ownedByUser = true;
        parser.scope.declare(symbol);
      }
    }
    stumbled = true;
    giveUp(function, first, last, e);
  }

  private void function(Definition definition) {
    Declarator declarator = definition.declarator();
    Declaration whole = definition.tokens();
    if (whole.lastToken() - definition.body() > MAX_FUNCTION_TOKENS) {
      String problem = "it has more than " + MAX_FUNCTION_TOKENS + " tokens";
      giveUp(definition, new Unreadable(declarator.token(), problem));
      return;
    }
    FunctionReader reader = new FunctionReader(parser, definition);
    try {
      IrFunction function = reader.read();

      callees.add(function, definition);
      if (limitation.isPresent()) {
        giveUp(definition, new Unreadable(declarator.token(), limitation.get()));
      } else if (Nodes.holdLoop(function.body()) || callsLoopsInTurn(function)) {
        functions.add(function);
        withLoops.add(function.name());
        definitions.put(whole.firstToken(), whole);
        for (Local local : reader.locals()) {
          locals.put(local.token(), local.symbol());
        }
      }
    } catch (Unreadable e) {
      stumbled = true;
      giveUp(definition, e);
    }
  }

  /** Returns whether two neighbouring statements call functions with loops, which might fuse. */
  private boolean callsLoopsInTurn(IrFunction function) {
    boolean previous = false;
    for (Stmt statement : Nodes.statements(function.body())) {
      boolean calls =
          statement instanceof Stmt.Evaluate evaluate
              && evaluate.value() instanceof Expr.Call call
              && withLoops.contains(call.function());
      if (previous && calls) {
        return true;
      }
      previous = calls;
    }
    return false;
  }

  private void giveUp(Definition definition, Unreadable e) {
    giveUp(definition.declarator().name(), definition.body(), definition.tokens().lastToken(), e);
  }

  private void giveUp(String function, int first, int last, Unreadable e) {
    List<Position> loops = Skimmer.outermostLoops(tokens, first, last);
    if (!loops.isEmpty()) {
      unreadable.add(new UnreadableFunction(function, loops, tokens.position(e.token), e.problem));
    }
  }
}
