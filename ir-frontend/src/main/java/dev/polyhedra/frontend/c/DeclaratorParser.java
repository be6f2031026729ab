package dev.polyhedra.frontend.c;

import dev.polyhedra.frontend.c.typing.CType;
import dev.polyhedra.frontend.c.typing.CType.Kind;
import dev.polyhedra.frontend.c.typing.CType.Signature;
import dev.polyhedra.frontend.c.typing.NameScope;
import dev.polyhedra.frontend.c.typing.Node;
import dev.polyhedra.frontend.c.typing.Symbol;
import dev.polyhedra.frontend.ir.Variable.Trait;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads declarators and type names (C17 6.7.6 and 6.7.7). */
final class DeclaratorParser {
  /** One {@code *}, {@code [length]} or {@code (signature)}. */
  private record Step(
      Kind kind, int qualifiers, @Nullable Node length, @Nullable Signature signature) {
    CType applyTo(CType base) {
      if (signature != null) {
        return base.function(signature);
      }
      if (kind == Kind.POINTER) {
        return base.pointer().with(qualifiers);
      }
      return length == null ? base.array(CType.UNKNOWN) : base.array(length);
    }
  }

  private final Parser parser;
  private final Cursor in;

  DeclaratorParser(Parser parser) {
    this.parser = parser;
    this.in = parser.in;
  }

  boolean isAtTypeInParentheses() {
    return in.is("(") && parser.specifiers.startAt(in.position() + 1);
  }

  CType typeInParentheses() {
    in.expect("(");
    CType type = typeName();
    in.expect(")");
    return type;
  }

  CType typeName() {
    Declarator declarator = declarator(parser.specifiers.specifiers());
    return declarator.attributes().applyToTypedef(declarator.type());
  }

  /** Skips a static assertion, if there is one: checking it is the compiler's job. */
  boolean skipStaticAssertion() {
    if (!in.accept("_Static_assert")) {
      return false;
    }
    in.skipGroup();
    in.expect(";");
    return true;
  }

  /** Reads a declarator, which may be abstract, with the attributes that follow it. */
  Declarator declarator(Specifiers specifiers) {
    return declarator(specifiers, new ArrayList<>());
  }

  private Declarator declarator(Specifiers specifiers, List<Step> steps) {
    DeclaredAttributes attributes = specifiers.attributes.copy();
    int first = in.position();
    int name = steps(steps, attributes);

    CType type = attributes.readTrailing(parser).applyTo(specifiers.type, parser.target);
    for (int i = steps.size() - 1; i >= 0; i--) {
      type = steps.get(i).applyTo(type);
      if (type.depth() > Cursor.MAX_DEPTH) {
        throw in.tooDeep();
      }
    }
    if (specifiers.are("typedef")) {
      type = attributes.applyToTypedef(type);
    }
    return name < 0
        ? new Declarator("", first, type, attributes)
        : new Declarator(in.tokens.text(name), name, type, attributes);
  }

  /**
   * Adds the steps as one reads them aloud, from the name outwards: {@code (*a)[3]} is a pointer to
   * an array. Returns the token of the name, or -1.
   */
  private int steps(List<Step> steps, DeclaredAttributes attributes) {
    in.descend();
    attributes.read(parser);
    List<Step> pointers = new ArrayList<>(0);
    while (in.accept("*")) {
      pointers.add(new Step(Kind.POINTER, qualifiers(attributes), null, null));
    }
    int name = -1;
    if (in.isIdentifier()) {
      name = in.position();
      in.next();
    } else if (in.is("(") && !opensParameters()) {
      in.next();
      name = steps(steps, attributes);
      in.expect(")");
    }
    while (in.is("(") || in.is("[")) {
      if (DeclaredAttributes.startAt(in)) {
        attributes.read(parser);
      } else {
        steps.add(in.is("[") ? array(attributes) : new Step(Kind.FUNCTION, 0, null, signature()));
      }
    }
    for (int i = pointers.size() - 1; i >= 0; i--) {
      steps.add(pointers.get(i));
    }
    in.ascend();
    return name;
  }

  /** Tells {@code (int)}, the parameters of an abstract function, from {@code (*name)}. */
  private boolean opensParameters() {
    int open = in.position();
    in.next();
    while (in.accept("__attribute__")) {
      in.skipGroup();
    }
    boolean parameters = in.is(")") || in.is("...") || parser.specifiers.startAt(in.position());
    in.moveTo(open);
    return parameters;
  }

  private int qualifiers(DeclaredAttributes attributes) {
    int qualifiers = 0;
    while (true) {
      attributes.read(parser);
      int qualifier = parser.specifiers.qualifier();
      if (qualifier == 0 && !isMereHint(in.text())) {
        return qualifiers;
      }
      qualifiers |= qualifier;
      in.next();
    }
  }

  private static boolean isMereHint(String word) {
    return switch (word) {
      case "static", "_Nonnull", "_Nullable", "_Null_unspecified" -> true;
      default -> false;
    };
  }

  private Step array(DeclaredAttributes attributes) {
    in.expect("[");
    int qualifiers = qualifiers(attributes);
    Node length = null;
    if (in.is("*") && in.peek().equals("]")) {
      in.next();
    } else if (!in.is("]")) {
      length = parser.typing.rvalue(parser.expressions.assignment());
    }
    in.expect("]");
    return new Step(Kind.ARRAY, qualifiers, length, null);
  }

  private Signature signature() {
    in.expect("(");
    NameScope outer = parser.scope;
    NameScope scope = new NameScope(outer);
    parser.scope = scope;
    List<Symbol> parameters = new ArrayList<>();
    boolean prototype = !in.is(")") && !(in.isIdentifier() && !parser.isTypedef(in.text()));
    if (!in.is(")")) {
      do {
        if (!prototype) {
          Symbol name = new Symbol(in.identifier(), Symbol.Kind.OBJECT, parser.target.intType());
          scope.declare(name);
          parameters.add(name);
        } else if (!in.accept("...")) {
          parameters.add(parameter(parser.specifiers.specifiers()));
        }
      } while (in.accept(","));
    }
    in.expect(")");
    parser.scope = outer;
    if (parameters.size() == 1 && parameters.get(0).type.is(Kind.VOID)) {
      parameters.clear();
    }
    return new Signature(parameters, prototype, scope);
  }

  /** Reads and declares a parameter. An array or a function becomes a pointer (6.7.6.3). */
  Symbol parameter(Specifiers specifiers) {
    List<Step> steps = new ArrayList<>();
    Declarator declarator = declarator(specifiers, steps);
    CType type = declarator.type();
    if (type.is(Kind.ARRAY)) {
      type = type.base().pointer().with(steps.isEmpty() ? 0 : steps.get(0).qualifiers());
    } else if (type.is(Kind.FUNCTION)) {
      type = type.pointer();
    }
    Symbol parameter = new Symbol(declarator.name(), Symbol.Kind.OBJECT, type);
    if (specifiers.are("register")) {
      parameter.mark(Trait.REGISTER);
    }
    parser.scope.declare(parameter);
    return parameter;
  }
}
