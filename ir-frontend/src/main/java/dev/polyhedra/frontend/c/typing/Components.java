package dev.polyhedra.frontend.c.typing;

import static java.util.Objects.requireNonNull;

import dev.polyhedra.frontend.c.typing.CType.Kind;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/** The scalars that a small structure, complex number or array consists of. */
public final class Components {
  private static final int MAX_SCALARS = 64;
  private static final long MAX_BYTES = 16 * MAX_SCALARS;

  /**
   * A member, a part of a complex number or an element, directly inside an object.
   *
   * @param member empty for an element
   * @param index its place among the others
   */
  public record Step(String member, int index, long offset, CType type) {}

  /** A scalar, with the steps that lead to it and their total offset. */
  public record Scalar(List<Step> path, long offset, CType type) {}

  /** Some of the bytes that belong to no scalar. */
  public record Gap(long offset, Type type) {}

  private Components() {}

  /** Returns whether the values of a type are lowered as their scalars. */
  public static boolean areValues(CType type) {
    return (type.is(Kind.STRUCT) || type.isComplex()) && !of(type).isEmpty();
  }

  /** Returns the scalars in order; none if there are too many, or a union or bit-field. */
  public static List<Scalar> of(CType type) {
    List<Scalar> scalars = new ArrayList<>();
    boolean small = type.size() > 0 && type.size() <= MAX_BYTES;
    return small && add(type.unqualified(), List.of(), 0, scalars) ? scalars : List.of();
  }

  private static boolean add(CType type, List<Step> path, long offset, List<Scalar> scalars) {
    if (type.has(CType.VOLATILE) || path.size() > MAX_SCALARS) {
      return false;
    } else if (type.isScalar()) {
      scalars.add(new Scalar(path, offset, type));
      return scalars.size() <= MAX_SCALARS;
    }
    List<Step> steps = steps(type);
    for (Step step : steps) {
      List<Step> longer = new ArrayList<>(path);
      longer.add(step);
      if (!add(step.type(), longer, offset + step.offset(), scalars)) {
        return false;
      }
    }
    return !steps.isEmpty();
  }

  /** Returns what is directly inside an object; nothing if that is not plain. */
  public static List<Step> steps(CType type) {
    List<Step> steps = new ArrayList<>();
    if (type.isComplex()) {
      steps.add(new Step(Complexes.REAL, 0, 0, type.part()));
      steps.add(new Step(Complexes.IMAGINARY, 1, type.part().size(), type.part()));
    } else if (type.is(Kind.STRUCT)) {
      for (String name : type.struct().plainMembers()) {
        Struct.Member member = requireNonNull(type.struct().member(name));
        steps.add(new Step(name, steps.size(), member.offset(), member.type()));
      }
    } else if (type.is(Kind.ARRAY) && type.length() <= MAX_SCALARS) {
      for (int i = 0; i < type.length(); i++) {
        steps.add(new Step("", i, i * type.base().size(), type.base()));
      }
    }
    return steps;
  }

  /** Returns the padding, in aligned integers. */
  public static List<Gap> gaps(CType type) {
    List<Gap> gaps = new ArrayList<>();
    long end = 0;
    for (Scalar scalar : of(type)) {
      addGaps(end, scalar.offset(), gaps);
      end = scalar.offset() + scalar.type().size();
    }
    addGaps(end, type.size(), gaps);
    return gaps;
  }

  private static void addGaps(long from, long to, List<Gap> gaps) {
    for (long at = from; at < to; at += gaps.get(gaps.size() - 1).type().bytes()) {
      Type widest = Type.U8;
      for (Type type : List.of(Type.U16, Type.U32, Type.U64)) {
        widest = at % type.bytes() == 0 && at + type.bytes() <= to ? type : widest;
      }
      gaps.add(new Gap(at, widest));
    }
  }

  /** Gives a local variable a part for each scalar, which C spells as in {@code body.pos.x}. */
  public static void divide(Variable variable, CType type) {
    List<Variable.Part> parts = new ArrayList<>();
    for (Scalar scalar : of(type)) {
      String name = variable.name();
      String spelling = variable.name();
      CType outer = type;
      for (Step step : scalar.path()) {
        name += "_" + (step.member().isEmpty() ? step.index() : step.member());
        if (outer.isComplex()) {
          spelling = "__" + step.member() + "__ " + spelling;
        } else {
          spelling += step.member().isEmpty() ? "[" + step.index() + "]" : "." + step.member();
        }
        outer = step.type();
      }
      Variable part = new Variable(name, spelling, scalar.type().machine, variable.storage());
      parts.add(new Variable.Part(scalar.offset(), part.mark(Variable.Trait.UNNAMED)));
    }
    variable.divide(parts);
  }
}
