package dev.polyhedra.frontend.c.typing;

import static java.util.Objects.requireNonNull;

import dev.polyhedra.frontend.c.token.CCompiler;
import dev.polyhedra.frontend.c.token.Macro;
import dev.polyhedra.frontend.c.token.Macros;
import dev.polyhedra.frontend.c.typing.CType.Kind;
import dev.polyhedra.frontend.ir.Type;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What C leaves to the implementation, as the compiler's predefined macros and flags tell it. */
public final class Target {
  private static final List<String> FLAGS_THAT_CHANGE_C =
      List.of("-fsingle-precision-constant", "-ftrapv", "-fsso-struct=", "-fwide-exec-charset=");

  /**
   * With these, literals have other values than their bytes, or are converted each time they are
   * read.
   */
  private static final List<String> ENCODING_FLAGS = List.of("-finput-charset=", "-fexec-charset=");

  /** What becomes of OpenMP's pragmas. */
  public enum OpenMp {
    IGNORED,
    /** The code must be right either way. */
    UNKNOWN,
    OBEYED
  }

  private final Macros macros;
  private final CCompiler compiler;
  private final Map<Kind, CType> arithmetic = new EnumMap<>(Kind.class);

  /** For each signed kind, in order of rank. */
  private final Map<Kind, Kind> unsignedKinds = new EnumMap<>(Kind.class);

  /** Whether signed overflow is defined. */
  public final boolean signedWraps;

  public final boolean shortEnums;

  /** Whether {@code auto x = e} takes the type of {@code e}, as in C23, and not {@code int}. */
  public final boolean infersAuto;

  /** Whether structures have the usual layout. */
  public final boolean ordinaryStructs;

  /** Whether bit-fields have the layout of x86-64 System V; other ABIs differ in details. */
  public final boolean ordinaryBitFields;

  /** Whether the code may go into a shared library, and call others' functions for its own. */
  public final boolean interposes;

  /** Whether functions are hidden in such a library, unless the source says otherwise. */
  public final boolean hidesSymbols;

  public final OpenMp openMp;

  /** {@code builtLater} says that the code will be compiled by another command. */
  public Target(Macros macros, CCompiler compiler, boolean builtLater) {
    this.macros = macros;
    this.compiler = compiler;
    boolean asked = compiler.hasFlagWithPrefix("-fopenmp");
    if (asked && defines("_OPENMP")) {
      openMp = OpenMp.OBEYED;
    } else {
      openMp = asked || builtLater || defines("_OPENMP") ? OpenMp.UNKNOWN : OpenMp.IGNORED;
    }
    signedWraps = compiler.enables("wrapv") || compiler.hasFlag("-fno-strict-overflow");
    shortEnums = compiler.enables("short-enums");
    infersAuto = macros.number("__STDC_VERSION__", 0) >= 202311;
    ordinaryStructs = !compiler.hasFlagWithPrefix("-fpack-struct");
    ordinaryBitFields =
        defines("__x86_64__") && !defines("_WIN32") && !compiler.hasFlag("-mms-bitfields");
    interposes =
        defines("__PIC__")
            && !defines("__PIE__")
            && !compiler.hasFlag("-fno-semantic-interposition");
    hidesSymbols =
        compiler.hasFlag("-fvisibility=hidden") && !compiler.hasFlag("-fvisibility=default");
    boolean wideLong = macros.number("__SIZEOF_LONG__", 8) == 8;
    define(Kind.BOOL, Type.BOOL);
    define(Kind.CHAR, defines("__CHAR_UNSIGNED__") ? Type.U8 : Type.I8);
    definePair(Kind.SIGNED_CHAR, Type.I8, Kind.UNSIGNED_CHAR, Type.U8);
    definePair(Kind.SHORT, Type.I16, Kind.UNSIGNED_SHORT, Type.U16);
    definePair(Kind.INT, Type.I32, Kind.UNSIGNED, Type.U32);
    definePair(
        Kind.LONG,
        wideLong ? Type.I64 : Type.I32,
        Kind.UNSIGNED_LONG,
        wideLong ? Type.U64 : Type.U32);
    definePair(Kind.LONG_LONG, Type.I64, Kind.UNSIGNED_LONG_LONG, Type.U64);
    definePair(Kind.INT128, Type.I128, Kind.UNSIGNED_INT128, Type.U128);
    define(Kind.FLOAT, Type.F32);
    define(Kind.DOUBLE, Type.F64);
    if (macros.number("__LDBL_MANT_DIG__", 0) == 64) {
      define(Kind.LONG_DOUBLE, Type.F80);
    } else {
      long size = macros.number("__SIZEOF_LONG_DOUBLE__", 16);
      arithmetic.put(Kind.LONG_DOUBLE, CType.foreign("a long double", size, size));
    }
  }

  private void define(Kind kind, Type machine) {
    arithmetic.put(kind, CType.scalar(kind, machine));
  }

  private void definePair(Kind signed, Type signedMachine, Kind unsigned, Type unsignedMachine) {
    define(signed, signedMachine);
    define(unsigned, unsignedMachine);
    unsignedKinds.put(signed, unsigned);
  }

  private boolean defines(String name) {
    return macros.initial(name) != null;
  }

  /** Says why the IR cannot describe programs for this target, if it cannot. */
  public Optional<String> limitation() {
    if (macros.number("__SIZEOF_POINTER__", 0) != 8 || macros.number("__SIZEOF_INT__", 0) != 4) {
      return Optional.of("only targets with 64-bit pointers and a 32-bit int are supported");
    }
    long evaluation = macros.number("__FLT_EVAL_METHOD__", 0);
    if (evaluation != 0 && evaluation != 16) {
      return Optional.of("the target computes with excess floating-point precision");
    }
    for (String flag : FLAGS_THAT_CHANGE_C) {
      if (compiler.hasFlagWithPrefix(flag)) {
        return Optional.of("the flag " + flag + " is not supported");
      }
    }
    for (String flag : ENCODING_FLAGS) {
      String encoding = compiler.valueOf(flag).orElse("UTF-8");
      if (!encoding.replace("-", "").equalsIgnoreCase("UTF8")) {
        return Optional.of("the flag " + flag + encoding + " is not supported");
      }
    }
    return Optional.empty();
  }

  public CType type(Kind kind) {
    return requireNonNull(arithmetic.get(kind));
  }

  public CType intType() {
    return type(Kind.INT);
  }

  /** Returns the integer type of the lowest rank that has this size. */
  public CType integer(long bytes, boolean signed) {
    for (Kind kind : unsignedKinds.keySet()) {
      if (type(kind).size() == bytes) {
        return signed ? type(kind) : unsigned(type(kind));
      }
    }
    return type(signed ? Kind.INT128 : Kind.UNSIGNED_INT128);
  }

  /** Returns the unsigned type that goes with a signed one. */
  public CType unsigned(CType signed) {
    return type(unsignedKinds.getOrDefault(signed.kind, signed.kind));
  }

  public CType sizeType() {
    return integer(8, false);
  }

  CType differenceType() {
    return integer(8, true);
  }

  CType wideCharacter() {
    Macro name = macros.initial("__WCHAR_TYPE__");
    boolean signed = name == null || !name.body().contains("unsigned");
    return integer(macros.number("__SIZEOF_WCHAR_T__", 4), signed);
  }
}
