package dev.polyhedra.frontend.c;

import dev.polyhedra.frontend.c.token.Tokens;
import dev.polyhedra.frontend.c.typing.CType;
import dev.polyhedra.frontend.c.typing.CType.Kind;
import dev.polyhedra.frontend.c.typing.Node;
import dev.polyhedra.frontend.c.typing.Symbol;
import dev.polyhedra.frontend.c.typing.Target;
import dev.polyhedra.frontend.c.typing.Unreadable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads declaration specifiers (C17 6.7.1 to 6.7.5). */
final class SpecifierParser {
  private static final Set<String> BASIC_WORDS =
      Set.of(
          "void _Bool char short int long float double signed unsigned _Complex __int128"
              .split(" "));

  private static final Set<String> OTHER_WORDS =
      Set.of(
          ("struct union enum typeof typeof_unqual __auto_type _Atomic const volatile restrict "
                  + "typedef extern static register auto constexpr _Thread_local inline _Noreturn "
                  + "_Alignas __attribute__")
              .split(" "));

  private final Parser parser;
  private final Cursor in;

  SpecifierParser(Parser parser) {
    this.parser = parser;
    this.in = parser.in;
  }

  /** Returns whether specifiers start at a token. */
  boolean startAt(int token) {
    String text = in.tokens.text(token);
    return switch (in.tokens.kind(token)) {
      case KEYWORD -> BASIC_WORDS.contains(text) || OTHER_WORDS.contains(text);
      case IDENTIFIER -> parser.isTypedef(text);
      default -> false;
    };
  }

  /** Reads specifiers. If they name no type it is {@code int}, as in C89. */
  Specifiers specifiers() {
    in.descend();
    Specifiers result = new Specifiers();
    List<String> basic = new ArrayList<>(4);
    CType named = null;
    int qualifiers = 0;
    boolean atomic = false;
    while (true) {
      boolean keyword = in.kind() == Tokens.Kind.KEYWORD;
      if (keyword && BASIC_WORDS.contains(in.text())) {
        basic.add(in.next());
      } else if (qualifier() != 0 && !(in.is("_Atomic") && in.peek().equals("("))) {
        atomic |= in.is("_Atomic");
        qualifiers |= qualifier();
        in.next();
      } else if (DeclaredAttributes.startAt(in)) {
        result.attributes.read(parser);
      } else if (!keyword || !storageOrAlignment(result)) {
        boolean hasType = named != null || basic.size() > (basic.contains("_Complex") ? 1 : 0);
        CType type = hasType ? null : namedType(result);
        if (type == null) {
          break;
        }
        named = type;
      }
    }
    CType type = named == null ? basicType(basic) : named;
    type = basic.contains("_Complex") ? CType.complex(type) : type;
    type = atomic ? atomic(type) : type;
    result.type = type.with(qualifiers);
    in.ascend();
    return result;
  }

  /** Returns the qualifier at the cursor, or 0. An atomic object is as good as a volatile one. */
  int qualifier() {
    if (in.kind() != Tokens.Kind.KEYWORD) {
      return 0;
    }
    return switch (in.text()) {
      case "const", "constexpr" -> CType.CONST;
      case "volatile", "_Atomic" -> CType.VOLATILE;
      case "restrict" -> CType.RESTRICT;
      default -> 0;
    };
  }

  private boolean storageOrAlignment(Specifiers result) {
    switch (in.text()) {
      case "typedef", "extern", "static", "register" -> result.storageClass = in.next();
      case "auto" -> {
        in.next();
        result.inferred = in.isIdentifier() && in.peek().equals("=") && parser.target.infersAuto;
      }
      case "_Noreturn" -> result.attributes.names().add(in.next());
      case "__extension__" -> in.next();
      case "_Thread_local" -> result.threadLocal = in.accept("_Thread_local");
      case "inline" -> result.inline = in.accept("inline");
      case "__auto_type" -> result.inferred = in.accept("__auto_type");
      case "_Alignas" -> {
        in.next();
        result.attributes.demand(
            parser.declarators.isAtTypeInParentheses()
                ? parser.expressions.alignment()
                : parser.expressions.parenthesised());
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private @Nullable CType namedType(Specifiers result) {
    if (in.isIdentifier()) {
      Symbol symbol = parser.scope.find(in.text());
      if (symbol == null || symbol.kind != Symbol.Kind.TYPEDEF) {
        return null;
      }
      in.next();
      return symbol.type;
    }
    return switch (in.text()) {
      case "struct", "union" -> parser.tags.structure(result);
      case "enum" -> parser.tags.enumeration(result);
      case "typeof" -> typeOperand();
      case "typeof_unqual" -> typeOperand().unqualified();
      case "_Atomic" -> atomic(typeOperand());
      default -> null;
    };
  }

  private CType typeOperand() {
    in.next();
    if (parser.declarators.isAtTypeInParentheses()) {
      return parser.declarators.typeInParentheses();
    }
    Node operand = parser.expressions.parenthesised();
    for (CType type = operand.type; type.isDerived(); type = type.base()) {
      if (type.variableLength() != null && !operand.isPure()) {
        throw new Unreadable(operand.token, "the operand of typeof has a side effect");
      }
    }
    return operand.type;
  }

  private static CType atomic(CType type) {
    return (type.isScalar() ? type : CType.foreign("an atomic object")).with(CType.VOLATILE);
  }

  private CType basicType(List<String> words) {
    if (words.contains("void")) {
      return CType.VOID;
    }
    Target target = parser.target;
    int longs = words.contains("long") ? 1 : 0;
    longs += words.indexOf("long") < words.lastIndexOf("long") ? 1 : 0;
    if (words.contains("double") || (words.size() == 1 && words.contains("_Complex"))) {
      return target.type(longs > 0 ? Kind.LONG_DOUBLE : Kind.DOUBLE);
    }
    Kind kind = longs == 2 ? Kind.LONG_LONG : longs == 1 ? Kind.LONG : Kind.INT;
    boolean unsigned = words.contains("unsigned");
    for (String word : words) {
      kind =
          switch (word) {
            case "_Bool" -> Kind.BOOL;
            case "float" -> Kind.FLOAT;
            case "short" -> Kind.SHORT;
            case "__int128" -> Kind.INT128;
            case "char" -> unsigned || words.contains("signed") ? Kind.SIGNED_CHAR : Kind.CHAR;
            default -> kind;
          };
    }
    CType type = target.type(kind);
    return unsigned && type.machine.isSigned() ? target.unsigned(type) : type;
  }
}
