package dev.polyhedra.codegen.print.ptx;

import dev.polyhedra.frontend.c.PlainSource;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Nodes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The functions of C's library that take more than a few instructions, and which of them a module
 * uses. They are written in C, in two resources, and printed as any other IR is.
 */
final class MathFunctions {
  /** Read when a kernel first needs one. */
  private static final class Sources {
    static final Map<String, IrFunction> EXACT = read("exact.c");
    static final Map<String, IrFunction> APPROXIMATE = read("approximate.c");

    private static Map<String, IrFunction> read(String file) {
      try (InputStream in =
          Objects.requireNonNull(MathFunctions.class.getResourceAsStream(file), file)) {
        return PlainSource.functions(new String(in.readAllBytes(), StandardCharsets.ISO_8859_1));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private final List<IrFunction> used = new ArrayList<>();
  private final Set<String> names = new HashSet<>();

  /** Returns whether there is a routine that gives C's bits for a family, such as {@code fmod}. */
  static boolean hasExact(String family) {
    return Sources.EXACT.containsKey(family);
  }

  /** Returns whether there is one whose result is within a bound. */
  static boolean hasApproximate(String family) {
    return Sources.APPROXIMATE.containsKey(family);
  }

  /** Returns the routine of that name, or else that of its {@code double} form. */
  IrFunction use(String function) {
    IrFunction routine = find(function);
    if (routine == null) {
      routine = Objects.requireNonNull(find(MathLibrary.family(function)), function);
    }
    if (names.add(routine.name())) {
      // PTX wants a function before its callers.
      for (Expr expression : Nodes.expressions(routine.body())) {
        if (expression instanceof Expr.Call call && find(call.function()) != null) {
          use(call.function());
        }
      }
      used.add(routine);
    }
    return routine;
  }

  private static @Nullable IrFunction find(String name) {
    IrFunction exact = Sources.EXACT.get(name);
    return exact != null ? exact : Sources.APPROXIMATE.get(name);
  }

  /** Returns the routines that have been used, each after those that it calls. */
  List<IrFunction> used() {
    return List.copyOf(used);
  }
}
