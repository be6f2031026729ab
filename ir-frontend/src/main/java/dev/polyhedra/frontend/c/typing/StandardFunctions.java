package dev.polyhedra.frontend.c.typing;

import dev.polyhedra.frontend.c.typing.CType.Kind;
import dev.polyhedra.frontend.ir.BitFunctions;
import dev.polyhedra.frontend.ir.CallFacts;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions whose names C reserves, and whose types compilers therefore know. */
public final class StandardFunctions {
  public static final String BUILTIN = "__builtin_";

  /** Starts the description of a call of a function that is not declared. */
  public static final String CALL_OF = "a call of ";

  private static final List<String> ENDINGS = List.of("trap", "unreachable", "abort", "exit");
  private static final String GLIBC_SWAP = "__bswap_";

  private StandardFunctions() {}

  /** Returns the library's function of that name, if it is one of these. */
  public static @Nullable Symbol declare(String name, Target target) {
    if (name.equals("memcpy") || name.equals("memset")) {
      CType address = CType.VOID.pointer();
      CType source = name.equals("memcpy") ? address : target.intType();
      return function(name, address, List.of(address, source, target.sizeType()));
    }
    Kind absolute =
        switch (name) {
          case "abs" -> Kind.INT;
          case "labs" -> Kind.LONG;
          case "llabs" -> Kind.LONG_LONG;
          default -> null;
        };
    if (absolute != null) {
      return function(name, target.type(absolute), target.type(absolute), 1);
    }
    String family = MathLibrary.family(name);
    int arity = MathLibrary.floatingArity(family);
    Kind kind =
        name.equals(family) ? Kind.DOUBLE : name.endsWith("f") ? Kind.FLOAT : Kind.LONG_DOUBLE;
    return arity == 0 ? null : function(name, target.type(kind), target.type(kind), arity);
  }

  /**
   * Returns the builtin of that name, less its prefix, if it is one of the {@link BitFunctions}.
   */
  public static @Nullable Symbol declareOnBits(String name, Target target) {
    Type machine = BitFunctions.parameter(name);
    if (machine == null) {
      return null;
    }
    Kind kind =
        machine == Type.U16 ? Kind.SHORT : machine.bytes() == Integer.BYTES ? Kind.INT : Kind.LONG;
    CType type = machine.isSigned() ? target.type(kind) : target.unsigned(target.type(kind));
    CType result = BitFunctions.swaps(name) ? type : target.intType();
    return type.machine == machine ? function(BUILTIN + name, result, type, 1) : null;
  }

  /**
   * Returns which of the {@link BitFunctions} a function is, also under glibc's names for swaps.
   */
  public static @Nullable String bitFunction(Symbol function, Target target) {
    String name = function.name;
    String plain =
        name.startsWith(BUILTIN)
            ? name.substring(BUILTIN.length())
            : name.startsWith(GLIBC_SWAP) ? "bswap" + name.substring(GLIBC_SWAP.length()) : "";
    return BitFunctions.parameter(plain) != null && provides(function, target) ? plain : null;
  }

  /**
   * Returns the {@link CallFacts#copied} of a call. The forms that {@code _FORTIFY_SOURCE} defines
   * inline do not count, as they check their sizes.
   */
  public static Type copied(Node call, Target target) {
    Symbol function = call.symbol();
    boolean copies = function.name.equals("memcpy");
    if (!(copies || function.name.equals("memset"))
        || !provides(function, target)
        || function.attributes.contains("always_inline")
        || call.operands.size() != 3
        || call.operand(0).type.machine != Type.POINTER
        || call.operand(1).type.machine != (copies ? Type.POINTER : Type.I32)
        || call.operand(2).type.machine != Type.U64) {
      return Type.VOID;
    }
    Type element = pointee(call.operand(0));
    return !copies || pointee(call.operand(1)) == element ? element : Type.U8;
  }

  /** Returns the numbers that an argument points to, if all their bits count; else bytes. */
  private static Type pointee(Node argument) {
    CType pointer = (argument.kind == Node.Kind.CONVERT ? argument.operand(0) : argument).type;
    Type type = pointer.is(Kind.POINTER) ? pointer.base().innermost().machine : Type.U8;
    return type.isArithmetic() && type != Type.BOOL && type.bytes() <= Long.BYTES ? type : Type.U8;
  }

  /** Returns the form of a test such as {@code isnan} for one floating type. */
  public static Symbol classifier(String name, CType operand, Target target) {
    return function(name, target.intType(), operand, 1);
  }

  static Symbol function(String name, CType result, CType type, int arity) {
    return function(name, result, Collections.nCopies(arity, type));
  }

  private static Symbol function(String name, CType result, List<CType> types) {
    List<Symbol> parameters = new ArrayList<>();
    for (CType type : types) {
      parameters.add(new Symbol("", Symbol.Kind.OBJECT, type));
    }
    CType.Signature signature = new CType.Signature(parameters, true, new NameScope(null));
    Symbol function = new Symbol(name, Symbol.Kind.FUNCTION, result.function(signature));
    function.declaredBySystem = true;
    return function;
  }

  /** Returns whether an expression is a call that never comes back. */
  public static boolean neverReturns(Node node) {
    if (node.kind == Node.Kind.CALL) {
      List<String> attributes = node.symbol().attributes;
      return attributes.contains("noreturn") || attributes.contains("_Noreturn");
    }
    String builtin = CALL_OF + BUILTIN;
    return node.kind == Node.Kind.OPAQUE
        && node.text().startsWith(builtin)
        && ENDINGS.contains(node.text().substring(builtin.length()));
  }

  /** Returns whether a call of this function reaches the library, and not code of the user's. */
  public static boolean provides(Symbol function, Target target) {
    return !function.ownedByUser
        && (function.declaredBySystem || declare(function.name, target) != null);
  }
}
