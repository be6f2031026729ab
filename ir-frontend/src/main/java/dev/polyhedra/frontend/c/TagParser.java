package dev.polyhedra.frontend.c;

import dev.polyhedra.frontend.c.typing.CType;
import dev.polyhedra.frontend.c.typing.Node;
import dev.polyhedra.frontend.c.typing.Struct;
import dev.polyhedra.frontend.c.typing.Struct.Field;
import dev.polyhedra.frontend.c.typing.Symbol;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the specifiers of structures, unions and enumerations (C17 6.7.2.1 to 6.7.2.3). */
final class TagParser {
  private static final List<String> LAYOUT_ATTRIBUTES =
      List.of("packed", "ms_struct", "scalar_storage_order", "randomize_layout");

  private final Parser parser;
  private final Cursor in;

  TagParser(Parser parser) {
    this.parser = parser;
    this.in = parser.in;
  }

  CType structure(Specifiers specifiers) {
    boolean union = in.next().equals("union");
    DeclaredAttributes attributes = new DeclaredAttributes().read(parser);
    String tag = in.isIdentifier() ? in.next() : "";
    // A definition, or "struct tag;" alone, makes a new type even if an outer scope has that tag.
    boolean declares = in.is("{") || in.is(";");
    CType type = declares ? parser.scope.ownTag(tag) : parser.scope.findTag(tag);
    if (tag.isEmpty() || type == null || !type.is(CType.Kind.STRUCT)) {
      type = CType.of(new Struct());
      parser.scope.declareTag(tag, type);
    }
    if (!in.is("{")) {
      return type;
    }
    parser.scope.declareTag(tag, type);
    specifiers.defineTag = true;
    specifiers.defineAnonymous = tag.isEmpty();
    int open = in.position();
    in.next();
    List<Field> fields = new ArrayList<>();
    boolean ordinary = parser.target.ordinaryStructs;
    while (!in.accept("}")) {
      ordinary &= memberDeclaration(fields);
    }
    ordinary &= !parser.pragmas.changeLayout(open, in.position() - 1);
    ordinary &= keepLayout(attributes.read(parser));
    type.struct().define(fields, union, ordinary, attributes.alignment);
    return type;
  }

  private static boolean keepLayout(DeclaredAttributes attributes) {
    for (String name : LAYOUT_ATTRIBUTES) {
      if (attributes.has(name)) {
        return false;
      }
    }
    return attributes.alignment != CType.UNKNOWN;
  }

  /** Adds the fields of one declaration, and returns whether they have the ordinary layout. */
  private boolean memberDeclaration(List<Field> fields) {
    if (in.accept(";") || parser.declarators.skipStaticAssertion()) {
      return true;
    }
    Specifiers specifiers = parser.specifiers.specifiers();
    if (in.accept(";")) {
      if (!specifiers.type.is(CType.Kind.STRUCT)) {
        return !specifiers.type.is(CType.Kind.FOREIGN);
      }
      fields.add(new Field("", specifiers.type, -1, specifiers.attributes.alignment));
      // Whether a structure with a tag or a typedef name is a member depends on -fms-extensions.
      return specifiers.defineAnonymous && keepLayout(specifiers.attributes);
    }
    boolean ordinary = true;
    do {
      Declarator member = parser.declarators.declarator(specifiers);
      DeclaredAttributes attributes = member.attributes();
      int width = -1;
      if (in.accept(":")) {
        Node bits = parser.expressions.conditional();
        width = bits.isConstant() ? Math.max(0, bits.value().intValue()) : 1;
        ordinary &= attributes.read(parser).alignment == 0;
        ordinary &= bits.isConstant() && parser.target.ordinaryBitFields;
        ordinary &= member.type().size() == member.type().alignment();
      }
      ordinary &= keepLayout(attributes);
      fields.add(new Field(member.name(), member.type(), width, attributes.alignment));
    } while (in.accept(","));
    if (!in.is("}")) {
      in.expect(";");
    }
    return ordinary;
  }

  CType enumeration(Specifiers specifiers) {
    in.expect("enum");
    DeclaredAttributes attributes = new DeclaredAttributes().read(parser);
    String tag = in.isIdentifier() ? in.next() : "";
    CType fixed = null;
    if (in.is(":") && parser.specifiers.startAt(in.position() + 1)) {
      in.next();
      fixed = parser.specifiers.specifiers().type.unqualified();
    }
    if (!in.accept("{")) {
      CType known = fixed != null ? fixed : parser.scope.findTag(tag);
      return known != null ? known : CType.foreign("an enumeration that is not yet defined");
    }
    specifiers.defineTag = true;
    List<Symbol> enumerators = enumerators(fixed);
    boolean packed = attributes.read(parser).has("packed") || parser.target.shortEnums;
    CType type = fixed != null ? fixed : underlyingType(enumerators, packed ? 1 : 4);
    boolean wide = false;
    for (Symbol enumerator : enumerators) {
      wide |= !enumerator.type.is(CType.Kind.INT);
    }
    for (Symbol enumerator : enumerators) {
      // If one needs more than an int, C23 gives all of them the type of the enumeration.
      if (!enumerator.type.is(CType.Kind.INT)) {
        enumerator.type = type;
      } else if (wide) {
        enumerator.type = CType.foreign("an enumerator whose type depends on the compiler");
      }
    }
    type =
        attributes.alignment == 0
            ? attributes.applyTo(type, parser.target)
            : CType.foreign("an aligned enumeration");
    if (!tag.isEmpty()) {
      parser.scope.declareTag(tag, type);
    }
    return type;
  }

  private List<Symbol> enumerators(@Nullable CType fixed) {
    List<Symbol> enumerators = new ArrayList<>();
    CType intType = parser.target.intType();
    CType type = intType;
    BigInteger value = BigInteger.ZERO;
    while (!in.accept("}")) {
      String name = in.identifier();
      new DeclaredAttributes().read(parser);
      if (in.accept("=")) {
        Node given = parser.typing.rvalue(parser.expressions.conditional());
        value = given.isConstant() ? given.value() : null;
        type = given.type;
      }
      type = fixed != null ? fixed : value != null && intType.machine.holds(value) ? intType : type;
      Symbol enumerator = new Symbol(name, Symbol.Kind.ENUMERATOR, type);
      enumerator.value = value;
      parser.scope.declare(enumerator);
      enumerators.add(enumerator);
      value = value == null ? null : value.add(BigInteger.ONE);
      if (!in.is("}")) {
        in.expect(",");
      }
    }
    return enumerators;
  }

  /** As gcc and clang choose it: unsigned unless a value is negative, and no wider than needed. */
  private CType underlyingType(List<Symbol> enumerators, int leastBytes) {
    boolean signed = false;
    int bits = 0;
    for (Symbol enumerator : enumerators) {
      if (enumerator.value == null) {
        return CType.foreign("an enumeration with unusual values");
      }
      signed |= enumerator.value.signum() < 0;
      bits = Math.max(bits, enumerator.value.bitLength());
    }
    int bytes = leastBytes;
    while (8 * bytes < bits + (signed ? 1 : 0)) {
      bytes *= 2;
    }
    return parser.target.integer(bytes, signed);
  }
}
