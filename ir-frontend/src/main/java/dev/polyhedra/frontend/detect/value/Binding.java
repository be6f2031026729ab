package dev.polyhedra.frontend.detect.value;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The value of a counter at one place: pieces, and the points at which it is unknown. It is worked
 * out on demand, for the value after a loop takes a parametric maximum and is seldom read.
 */
public abstract class Binding {
  /** Left by an earlier iteration, or never set. */
  public static final Binding UNKNOWN = new Known(new Cases(List.of(), Formula.TRUE));

  private static final int MAX_PIECES = 64;

  private @Nullable Cases cases;

  /** The guards of the pieces and {@code unknown} exclude each other. */
  public record Cases(List<Piece> pieces, Formula unknown) {
    static final Cases NONE = new Cases(List.of(), Formula.FALSE);

    /** Returns these cases, and those of {@code other} where the condition holds in the scope. */
    Cases plus(Binding other, Formula condition, Scope scope) {
      if (scope.excludes(condition)) {
        return this;
      }
      List<Piece> all = new ArrayList<>(pieces);
      for (Piece piece : other.cases().pieces) {
        Piece part = piece.within(condition);
        if (!scope.excludes(part.guard())) {
          all.add(part);
        }
      }
      if (all.size() > MAX_PIECES) {
        throw new Refused(Refusal.Code.TOO_COMPLEX, "cases in the values of its counters");
      }
      return new Cases(all, unknown.or(other.cases().unknown.and(condition)).merged(scope.depth()));
    }
  }

  public static Binding of(List<Piece> pieces) {
    return new Known(new Cases(pieces, Formula.FALSE));
  }

  /** Returns the value that a variable has when the SCoP starts. */
  public static Binding initial(Variable variable, Symbols symbols) {
    return new Binding() {
      @Override
      Cases compute() {
        return new Cases(Piece.whole(start(variable, symbols)), Formula.FALSE);
      }
    };
  }

  public static Sum start(Variable variable, Symbols symbols) {
    return variable.type() == Type.POINTER
        ? Sum.start(variable)
        : Sum.of(symbols.parameter(variable));
  }

  /** Returns the values where the two branches of a condition meet. */
  @SuppressWarnings("ReferenceEquality") // a branch that leaves a counter alone keeps its binding
  public static Map<Variable, Binding> join(
      Condition condition,
      Map<Variable, Binding> whenTrue,
      Map<Variable, Binding> whenFalse,
      Scope scope) {
    Map<Variable, Binding> joined = new LinkedHashMap<>();
    for (Map.Entry<Variable, Binding> entry : whenTrue.entrySet()) {
      Binding first = entry.getValue();
      Binding second = whenFalse.getOrDefault(entry.getKey(), UNKNOWN);
      joined.put(entry.getKey(), first == second ? first : either(condition, first, second, scope));
    }
    return joined;
  }

  private static Binding either(
      Condition condition, Binding whenTrue, Binding whenFalse, Scope scope) {
    return new Binding() {
      @Override
      Cases compute() {
        return Cases.NONE
            .plus(whenTrue, condition.holds(), scope)
            .plus(whenFalse, condition.fails(), scope);
      }
    };
  }

  /**
   * Returns the value after a loop: that of the last trip to set it, or else the one before.
   *
   * @param atEnd the value at the end of a trip; unknown if the trip does not set it
   */
  public static Binding afterLoop(Binding before, Scope outside, Binding atEnd, Trips trips) {
    return new Binding() {
      @Override
      Cases compute() {
        List<Piece> last = last(atEnd.cases().pieces(), trips);
        Formula set = Formula.FALSE;
        for (Piece piece : last) {
          set = set.or(piece.guard());
        }
        Formula untouched = outside.domain().minus(set, outside.depth());
        return new Cases(last, Formula.FALSE).plus(before, untouched, outside);
      }
    };
  }

  /** Returns the value on the last trip that has one. */
  private static List<Piece> last(List<Piece> pieces, Trips trips) {
    List<Piece> positions = new ArrayList<>();
    boolean affine = true;
    for (Piece piece : pieces) {
      positions.add(new Piece(piece.guard(), Affine.dimension(trips.level()), true));
      affine &= piece.sum().isAffine();
    }
    if (affine) {
      return trips.last(pieces);
    }
    List<Piece> last = new ArrayList<>();
    for (Piece position : trips.last(positions)) {
      List<Affine> point = trips.scope().dimensions();
      point.set(trips.level(), position.value());
      for (Piece piece : pieces) {
        Formula guard = position.guard().and(piece.guard().substitute(point));
        last.add(new Piece(guard, piece.sum().substitute(point), piece.exact()));
      }
    }
    return last;
  }

  public final Cases cases() {
    if (cases == null) {
      cases = compute();
    }
    return cases;
  }

  abstract Cases compute();

  private static final class Known extends Binding {
    private final Cases known;

    Known(Cases known) {
      this.known = known;
    }

    @Override
    Cases compute() {
      return known;
    }
  }
}
