package dev.polyhedra.frontend.scop;

import dev.polyhedra.frontend.ir.Position;
import java.util.Locale;

/** Why a loop is not modelled: the kind of obstacle, where it is, and its text or name. */
public record Refusal(Code code, Position position, String culprit) {
  /** The kinds of obstacle. In a problem, {@code @} stands for the culprit. */
  public enum Code {
    CALL(
        NestClass.NONE,
        "the call of @ may have effects that fix the order of the iterations",
        "move the call out of the nest, or declare the function const if it only computes a value"),
    PURE_CALL(
        NestClass.NONE,
        "the pure function @, which the nest writes",
        "declare it const if it reads no memory, or write only through restrict parameters"),
    EARLY_EXIT(
        NestClass.EXTENDED,
        "a loop ends early under the condition @, which is not affine",
        "find where the loop ends before the nest, and make that its bound"),
    UNDECIDED_CHECK(
        NestClass.EXTENDED,
        "whether the test @ leaves the nest cannot be told beforehand",
        "test data in a loop of its own, before or after the nest"),
    JUMP(NestClass.NONE, "the nest holds @", "use only loops and if statements in the nest"),
    DIRECTIVE(
        NestClass.NONE,
        "@ fixes the form of the loop",
        "remove the directive to let Polyhedra arrange the loop"),
    UNSUPPORTED(
        NestClass.NONE, "the nest holds @, which is not modelled", "move it out of the nest"),
    VOLATILE(
        NestClass.NONE,
        "each access to @ counts, as it is volatile or atomic",
        "copy it to a plain variable before the nest"),
    STATIC_IN_NEST(
        NestClass.NONE,
        "@ is declared in the nest but outlives it",
        "move the declaration before the nest"),
    ERROR_STATE(
        NestClass.NONE,
        "the function uses @, which optimised code may leave in another state",
        "test the results instead"),
    NO_COUNTER(
        NestClass.EXTENDED,
        "the condition @ tests no integer or pointer that changes by a fixed step",
        "count with an integer, and add the same amount to it in every iteration"),
    NON_AFFINE_BOUND(
        NestClass.EXTENDED,
        "@ in a loop's bounds is not affine",
        "use sums of counters times constants, and values that the nest does not change"),
    DATA_DEPENDENT_BOUND(
        NestClass.EXTENDED,
        "a loop's bounds depend on @, which may change while the nest runs",
        "if it does not change, copy it to a local variable before the nest"),
    DATA_DEPENDENT_LOOP(
        NestClass.EXTENDED,
        "a loop runs under the condition @, which is not affine",
        "move the condition into the innermost loop, or out of the nest"),
    ENDLESS_LOOP(
        NestClass.NONE,
        "the condition @ never fails unless a counter wraps around",
        "compare the counter with a bound that it reaches"),
    UNLIMITED_SUBSCRIPT(
        NestClass.EXTENDED,
        "nothing limits this subscript of @, so no guard can tell what else it overlaps",
        "declare the pointer parameters restrict"),
    NON_AFFINE_SUBSCRIPT(
        NestClass.EXTENDED,
        "@ is not affine, in a subscript of a row or of an array that the nest declares",
        "declare one array for all rows, before the nest"),
    VARYING_POINTER(
        NestClass.EXTENDED,
        "the pointer @ is loaded, computed or changed in the nest",
        "set pointers before the nest, or in ways that depend on no data, and store none in it"),
    CONDITIONAL_LOAD(
        NestClass.EXTENDED,
        "whether the nest reads @ depends on data, so it might fault to read it beforehand",
        "if it can always be read, copy it to a local variable before the nest"),
    CONDITIONAL_ROW(
        NestClass.EXTENDED,
        "which entries of @ the nest reads depends on data, so it might fault to test their rows beforehand",
        "if all entries are there, read the row's pointer into a variable before the condition"),
    OVERWRITTEN_LOAD(
        NestClass.NONE,
        "a bound or an address depends on @, which the nest may write",
        "if it does not change, copy it to a local variable before the nest"),
    MIXED_LAYOUT(
        NestClass.DYNAMIC,
        "@ is accessed in more than one type or shape",
        "use a separate array for each type and shape"),
    NEVER_VALID(
        NestClass.EXTENDED,
        "the model needs that @, which is never so",
        "keep subscripts within their rows, and values within their types"),
    NO_EFFECT(NestClass.STATIC, "@ computes nothing but its counters", "there is nothing to gain"),
    TOO_COMPLEX(NestClass.EXTENDED, "the nest has too many @", "split it into smaller nests"),
    BUDGET(
        NestClass.EXTENDED, "modelling the nest needs more than @", "split it into smaller nests");

    private final NestClass nestClass;
    private final String problem;
    private final String remedy;

    Code(NestClass nestClass, String problem, String remedy) {
      this.nestClass = nestClass;
      this.problem = problem;
      this.remedy = remedy;
    }

    /** Returns the lowest class of a nest with this obstacle. */
    public NestClass nestClass() {
      return nestClass;
    }

    /** Returns the code as users see it: {@code early-exit}. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** Returns what is in the way, with the culprit in it. */
  public String problem() {
    return code.problem.replace("@", culprit);
  }

  /** Returns what the user could change. */
  public String remedy() {
    return code.remedy;
  }

  @Override
  public String toString() {
    return position + ": " + problem() + "; " + remedy();
  }
}
