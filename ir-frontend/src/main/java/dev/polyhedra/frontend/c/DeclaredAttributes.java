package dev.polyhedra.frontend.c;

import dev.polyhedra.frontend.c.typing.CType;
import dev.polyhedra.frontend.c.typing.Node;
import dev.polyhedra.frontend.c.typing.Target;
import java.util.ArrayList;
import java.util.List;

/** The attributes and the assembler name of a declaration, as far as they can change a result. */
final class DeclaredAttributes {
  /** Stands among the names for {@code asm("name")}. */
  static final String ASSEMBLER_NAME = "asm";

  /** Stands among the names for a visibility other than the default. */
  static final String HIDDEN = "hidden visibility";

  private static final List<String> MODES = List.of("QI", "HI", "SI", "DI", "TI");

  private final List<String> names = new ArrayList<>(0);
  private String mode = "";

  /** What {@code aligned} or {@code _Alignas} demands, 0, or {@link CType#UNKNOWN}. */
  long alignment;

  /** The name of the other object, if an attribute or an assembler name makes this an alias. */
  String aliasOf = "";

  DeclaredAttributes copy() {
    DeclaredAttributes copy = new DeclaredAttributes();
    copy.names.addAll(names);
    copy.mode = mode;
    copy.alignment = alignment;
    copy.aliasOf = aliasOf;
    return copy;
  }

  List<String> names() {
    return names;
  }

  boolean has(String name) {
    return names.contains(name);
  }

  static boolean startAt(Cursor in) {
    return in.is("__attribute__") || (in.is("[") && in.peek().equals("["));
  }

  /** Reads any number of {@code __attribute__((...))} and {@code [[...]]}. */
  DeclaredAttributes read(Parser parser) {
    Cursor in = parser.in;
    while (startAt(in)) {
      boolean gnu = in.accept("__attribute__");
      in.expect(gnu ? "(" : "[");
      in.expect(gnu ? "(" : "[");
      while (!in.accept(gnu ? ")" : "]")) {
        if (!in.accept(",") && !in.accept(":")) {
          attribute(parser);
        }
      }
      in.expect(gnu ? ")" : "]");
    }
    return this;
  }

  /** Reads what can follow a whole declarator. */
  DeclaredAttributes readTrailing(Parser parser) {
    read(parser);
    if (parser.in.isKeyword("asm")) {
      parser.in.next();
      names.add(ASSEMBLER_NAME);
      aliasOf = parser.in.peek().replace("\"", "");
      parser.in.skipGroup();
    }
    return read(parser);
  }

  private void attribute(Parser parser) {
    Cursor in = parser.in;
    String name = withoutUnderscores(in.next());
    names.add(name);
    if (name.equals("aligned")) {
      if (in.accept("(")) {
        demand(parser.expressions.conditional());
        in.expect(")");
      } else {
        alignment = CType.UNKNOWN;
      }
    } else if (in.is("(")) {
      if (name.equals("mode")) {
        mode = withoutUnderscores(in.peek());
      } else if (name.equals("visibility") && !in.peek().equals("\"default\"")) {
        names.add(HIDDEN);
      } else if (name.equals("alias") || name.equals("weakref")) {
        aliasOf = in.peek().replace("\"", "");
      }
      in.skipGroup();
    }
  }

  void demand(Node bytes) {
    boolean known = bytes.isConstant() && bytes.value().bitLength() < 31 && alignment >= 0;
    alignment = known ? Math.max(alignment, bytes.value().longValue()) : CType.UNKNOWN;
  }

  private static String withoutUnderscores(String name) {
    boolean wrapped = name.length() > 4 && name.startsWith("__") && name.endsWith("__");
    return wrapped ? name.substring(2, name.length() - 2) : name;
  }

  /** Returns the type that a declaration with these attributes has. */
  CType applyTo(CType type, Target target) {
    if (names.isEmpty()) {
      return type;
    }
    if (has("vector_size") || has("ext_vector_type") || has("neon_vector_type")) {
      return CType.foreign("a vector");
    }
    if (has("address_space") || has("matrix_type") || has("overloadable")) {
      return CType.foreign("a type with an unusual attribute");
    }
    if (mode.isEmpty()) {
      return type;
    }
    int log = mode.equals("word") || mode.equals("pointer") ? 3 : MODES.indexOf(mode);
    return log >= 0 && type.isInteger()
        ? target.integer(1L << log, type.machine.isSigned()).with(type.qualifiers())
        : CType.foreign("a type with a machine mode");
  }

  /** Returns the type that a typedef with these attributes names. */
  CType applyToTypedef(CType type) {
    boolean misaligned = alignment != 0 && alignment < type.alignment();
    if (misaligned || (has("may_alias") && type.isScalar()) || has("scalar_storage_order")) {
      return CType.foreign("a type that may alias or be misaligned");
    }
    return alignment > 0 ? type.alignedTo(alignment) : type;
  }
}
