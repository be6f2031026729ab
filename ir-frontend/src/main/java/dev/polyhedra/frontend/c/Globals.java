package dev.polyhedra.frontend.c;

import dev.polyhedra.frontend.c.token.Pragma;
import dev.polyhedra.frontend.c.typing.CType;
import dev.polyhedra.frontend.c.typing.CType.Kind;
import dev.polyhedra.frontend.c.typing.NameScope;
import dev.polyhedra.frontend.c.typing.Node;
import dev.polyhedra.frontend.c.typing.Symbol;
import dev.polyhedra.frontend.ir.Variable.Storage;
import dev.polyhedra.frontend.ir.Variable.Trait;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The file scope, and the objects and functions that have linkage. System headers declare thousands
 * of functions of which a file uses a few, so such a declaration is read only when it is needed.
 */
final class Globals {
  /** Types that some compiler or target has built in. Elsewhere a header may define them. */
  private static final String FOREIGN_TYPES =
      "__builtin_va_list __builtin_ms_va_list __builtin_sysv_va_list __float80 __float128 "
          + "__ibm128 __fp16 __bf16 _Float16 _Float32 _Float64 _Float128 _Float32x _Float64x "
          + "_Decimal32 _Decimal64 _Decimal128";

  final NameScope scope = new NameScope(null);
  private final Parser parser;
  private final Map<String, Symbol> linked = new HashMap<>();
  private final Map<String, Integer> deferred = new HashMap<>();
  private final List<String> aliased = new ArrayList<>();

  Globals(Parser parser) {
    this.parser = parser;
    for (String name : FOREIGN_TYPES.split(" ", -1)) {
      predefine(name, CType.foreign("a value of type " + name));
    }
    predefine("__int128_t", parser.target.type(Kind.INT128));
    predefine("__uint128_t", parser.target.type(Kind.UNSIGNED_INT128));
  }

  private void predefine(String name, CType type) {
    scope.declare(new Symbol(name, Symbol.Kind.TYPEDEF, type));
  }

  /** Notes that the {@code extern} declaration at a token may declare a name. */
  void defer(String name, int token) {
    deferred.put(name, token);
  }

  @Nullable Symbol find(String name) {
    Integer token = deferred.remove(name);
    if (token != null) {
      readDeferred(token);
    }
    return scope.find(name);
  }

  /** Returns whether the file defines or hides a function of that name, or has such an object. */
  boolean isUsers(String name) {
    Symbol symbol = linked.get(name);
    return symbol != null
        && (symbol.ownedByUser || (symbol.kind == Symbol.Kind.OBJECT && !symbol.declaredBySystem));
  }

  private void readDeferred(int token) {
    Cursor in = parser.in;
    int resume = in.position();
    NameScope inner = parser.scope;
    in.moveTo(token);
    parser.scope = scope;
    Specifiers specifiers = parser.specifiers.specifiers();
    do {
      Declarator declarator = parser.declarators.declarator(specifiers);
      deferred.remove(declarator.name());
      declare(specifiers, declarator);
    } while (in.accept(","));
    parser.scope = inner;
    in.moveTo(resume);
  }

  /** Declares a name with linkage, or a typedef name, in the parser's scope. */
  Symbol declare(Specifiers specifiers, Declarator declarator) {
    if (declarator.name().isEmpty()) {
      throw parser.in.expected("a name");
    }
    Symbol symbol =
        specifiers.are("typedef")
            ? new Symbol(declarator.name(), Symbol.Kind.TYPEDEF, declarator.type())
            : link(specifiers, declarator);
    parser.scope.declare(symbol);
    return symbol;
  }

  private Symbol link(Specifiers specifiers, Declarator declarator) {
    CType type = declarator.type();
    Symbol.Kind kind = type.is(Kind.FUNCTION) ? Symbol.Kind.FUNCTION : Symbol.Kind.OBJECT;
    find(declarator.name());
    Symbol symbol = linked.get(declarator.name());
    if (symbol == null || symbol.kind != kind) {
      symbol = new Symbol(declarator.name(), kind, type);
      symbol.storage = specifiers.threadLocal ? Storage.THREAD : Storage.STATIC;
      linked.put(symbol.name, symbol);
    } else if (kind == Symbol.Kind.FUNCTION ? type.signature().prototype() : type.size() >= 0) {
      symbol.type = type;
    }
    symbol.internal |= specifiers.are("static");
    DeclaredAttributes attributes = declarator.attributes();
    symbol.attributes.addAll(attributes.names());
    boolean renamed = !attributes.aliasOf.isEmpty() || attributes.has("ifunc");
    if (parser.in.tokens.place(declarator.token()).system()) {
      symbol.declaredBySystem = true;
    } else {
      symbol.ownedByUser |= renamed || specifiers.are("static");
    }
    if (kind == Symbol.Kind.OBJECT && (renamed || attributes.has("weak"))) {
      aliased.add(symbol.name);
      aliased.add(attributes.aliasOf);
    }
    if (specifiers.are("register")) {
      symbol.mark(Trait.VOLATILE);
    }
    return symbol;
  }

  /** Marks the objects that may be other ones, here or after linking. Either may come first. */
  void markAliases() {
    for (Pragma pragma : parser.in.tokens.pragmas()) {
      if (pragma.startsWith("weak") || pragma.startsWith("redefine_extname")) {
        aliased.addAll(pragma.words());
      }
    }
    for (String name : aliased) {
      Symbol symbol = linked.get(name);
      if (symbol != null) {
        symbol.mark(Trait.ALIASED);
        symbol.value = null;
      }
    }
  }

  /** Reads an initialiser, and notes the length or the constant value that it gives an object. */
  Initializer initialise(Symbol symbol, Specifiers specifiers) {
    Initializer initializer = Initializer.read(parser);
    Node value = initializer.scalar();
    if (specifiers.inferred && value != null) {
      symbol.type = parser.typing.rvalue(value).type.with(symbol.type.qualifiers());
    }
    CType type = initializer.complete(symbol.type);
    symbol.type = type;
    if (value != null && type.isInteger() && type.qualifiers() == CType.CONST) {
      value = parser.typing.convert(value, type);
      symbol.value = value.isConstant() ? value.value() : null;
    }
    if (type.is(Kind.ARRAY)
        && type.innermost().isInteger()
        && type.innermost().qualifiers() == CType.CONST) {
      noteLimits(symbol, initializer.expressions());
    }
    return initializer;
  }

  private void noteLimits(Symbol table, List<Node> items) {
    CType element = table.type.innermost();
    List<BigInteger> values = new ArrayList<>();
    for (Node item : items) {
      Node value = item.type.isInteger() ? parser.typing.convert(item, element) : null;
      if (value == null || !value.isConstant()) {
        return;
      }
      values.add(value.value());
    }
    if (values.isEmpty() || values.size() * element.size() < table.type.size()) {
      values.add(BigInteger.ZERO);
    }
    table.variable().setLimits(Collections.min(values), Collections.max(values));
  }
}
