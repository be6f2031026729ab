package dev.polyhedra.frontend.detect.evaluate;

import dev.polyhedra.frontend.detect.candidate.Candidate;
import dev.polyhedra.frontend.detect.candidate.Reference;
import dev.polyhedra.frontend.detect.candidate.RowLengths;
import dev.polyhedra.frontend.detect.candidate.RowLengths.Checked;
import dev.polyhedra.frontend.detect.candidate.RowLengths.Length;
import dev.polyhedra.frontend.detect.candidate.RowLengths.Table;
import dev.polyhedra.frontend.detect.value.Binding;
import dev.polyhedra.frontend.detect.value.NotAffine;
import dev.polyhedra.frontend.detect.value.Piece;
import dev.polyhedra.frontend.detect.value.Polynomial;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.detect.value.Sum;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decides checks against the lengths of rows, as in {@code rows.at(i).at(j)}. The guard finds the
 * least of the lengths, which then stands for each. A length is an integer in an entry of a table,
 * or the distance between two pointers there.
 *
 * <p>The original may fail a check before it gets to some of the entries. So they are read only if
 * the program itself says that they are there: it checks the entry's subscript against the table's
 * own size, or walks the table with a pointer up to its end.
 */
final class Lengths {

  private final Candidate candidate;
  private final RowLengths lengths;

  Lengths(Candidate candidate) {
    this.candidate = candidate;
    this.lengths = candidate.lengths();
  }

  /** Notes that a value is assumed to be below a size, which may be the size of anything. */
  void noteChecked(
      Expr value, Expr size, Stmt.Check check, Map<Variable, Binding> bindings, Scope scope) {
    Evaluator evaluator = new Evaluator(candidate, bindings);
    Sum sum = sole(value, evaluator, scope);
    if (sum != null && sum.value().varies()) {
      Table table = measured(size, evaluator, scope);
      if (table != null || isOneOfAll(check)) {
        lengths.add(new Checked(sum.value(), scope, table));
      }
    }
  }

  /** Returns the table whose entries a size counts, as {@code end - start} does, or null. */
  private static @Nullable Table measured(Expr size, Evaluator evaluator, Scope scope) {
    if (size instanceof Expr.Convert conversion && size.type().bits() == Long.SIZE) {
      return measured(conversion.operand(), evaluator, scope);
    } else if (!scales(size)) {
      return null;
    }
    Expr bytes = size.operands().get(0);
    while (bytes instanceof Expr.Convert conversion && bytes.type().bits() == Long.SIZE) {
      bytes = conversion.operand();
    }
    Sum start = isDistance(bytes) ? sole(pointer(bytes, 1), evaluator, scope) : null;
    BigInteger by = ((Expr.Int) size.operands().get(1)).value();
    boolean shifts = ((Expr.Binary) size).operator() == Operator.SHIFT_RIGHT;
    return start == null
        ? null
        : new Table(start, shifts ? BigInteger.ONE.shiftLeft(by.intValue() % Long.SIZE) : by);
  }

  private static boolean scales(Expr size) {
    return size instanceof Expr.Binary binary
        && (binary.operator() == Operator.SHIFT_RIGHT || binary.operator() == Operator.DIVIDE)
        && binary.right() instanceof Expr.Int by
        && by.value().signum() > 0;
  }

  /** Rust checks every subscript, so the table's own check is among those that the guard tests. */
  private static boolean isOneOfAll(Stmt.Check check) {
    for (Expr node : Nodes.expressions(check.handler())) {
      if (node instanceof Expr.Call call && call.function().contains("panic_bounds_check")) {
        return true;
      }
    }
    return false;
  }

  /** Returns a size with the least length in the place of a row's own, or null if it has none. */
  @Nullable Expr least(Expr size, Evaluator evaluator, Scope scope) {
    if (scales(size)
        || (size instanceof Expr.Convert
            && keepsOrder(size.operands().get(0).type(), size.type()))) {
      List<Expr> operands = new ArrayList<>(size.operands());
      Expr inner = least(operands.get(0), evaluator, scope);
      operands.set(0, inner == null ? size : inner);
      return inner == null ? null : size.withOperands(operands);
    } else if (size instanceof Expr.Load load && load.type().isSigned()) {
      return read(load, null, evaluator, scope);
    } else if (isDistance(size)
        && pointer(size, 0) instanceof Expr.Load end
        && pointer(size, 1) instanceof Expr.Load start) {
      Expr bytes = read(end, start, evaluator, scope);
      return bytes == null ? null : Expr.convert(size.type(), bytes);
    }
    return null;
  }

  /** A change of sign does, as the least length is then assumed not to be negative. */
  private static boolean keepsOrder(Type from, Type to) {
    return from.isIndex()
        && to.isIndex()
        && to.bits() >= from.bits()
        && (from.isSigned() || to.bits() > from.bits());
  }

  /** Returns whether a value is the bytes from one pointer to another. */
  static boolean isDistance(Expr value) {
    return value instanceof Expr.Binary difference
        && difference.operator() == Operator.SUBTRACT
        && difference.type().bits() == Long.SIZE
        && pointer(value, 0).type() == Type.POINTER
        && pointer(value, 1).type() == Type.POINTER;
  }

  private static Expr pointer(Expr difference, int side) {
    Expr value = difference.operands().get(side);
    while (value instanceof Expr.Convert conversion
        && conversion.type().bits() == Long.SIZE
        && conversion.type().isInteger()) {
      value = conversion.operand();
    }
    return value;
  }

  private @Nullable Expr read(
      Expr.Load end, Expr.@Nullable Load start, Evaluator evaluator, Scope scope) {
    Sum place = sole(end.address(), evaluator, scope);
    Sum baseline = start == null ? place : sole(start.address(), evaluator, scope);
    if (place == null || baseline == null || place.isInRow() || !candidate.loads().admits(end)) {
      return null;
    } else if (!scope.certain()
        || !place.hasBaseOf(baseline)
        || !place.value().minus(baseline.value()).isConstant()
        || !isThere(place, evaluator, scope)
        || !isThere(baseline, evaluator, scope)) {
      return null;
    }
    Type type = start == null ? end.type() : Type.I64;
    for (Length known : lengths.all()) {
      Reference first = known.start() == null ? known.end() : known.start();
      if (known.end().address().isSame(place)
          && first.address().isSame(baseline)
          && first.element() == type
          && first.scope().domain().equals(scope.domain())) {
        return new Expr.Read(known.least());
      }
    }
    String table = Objects.requireNonNull(place.base()).variable().toString();
    Variable least =
        new Variable("least_length", "the least length in " + table, type, Variable.Storage.LOCAL)
            .mark(Variable.Trait.LOADED);
    lengths.add(
        new Length(
            least,
            reference(place, type, scope),
            start == null ? null : reference(baseline, type, scope),
            end));
    return new Expr.Read(least);
  }

  private static Reference reference(Sum address, Type type, Scope scope) {
    return new Reference(
        address,
        type,
        Access.Kind.READ,
        scope,
        true,
        Variable.local("length", Type.POINTER),
        Position.NONE);
  }

  private static @Nullable Sum sole(Expr value, Evaluator evaluator, Scope scope) {
    try {
      List<Piece> pieces = evaluator.sums(value, scope);
      return pieces.size() == 1 ? pieces.get(0).sum() : null;
    } catch (NotAffine e) {
      return null;
    }
  }

  /** Returns whether the program says that the entry which holds a place exists. */
  private boolean isThere(Sum place, Evaluator evaluator, Scope scope) {
    BigInteger stride = stride(place.value());
    for (Checked subscript : lengths.checked()) {
      if (holdsIn(subscript.scope(), scope) && selects(subscript, place, stride)) {
        return true;
      }
    }
    for (Stmt.Loop loop : scope.loops()) {
      if (loop.condition() instanceof Expr.Binary test
          && test.left() instanceof Expr.Read
          && test.left().type() == Type.POINTER) {
        Sum cursor = sole(test.left(), evaluator, scope);
        if (cursor != null && cursor.hasBaseOf(place) && isWithin(place, cursor.value(), stride)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean selects(Checked subscript, Sum place, BigInteger stride) {
    Table table = subscript.table();
    if (table == null) {
      return isWithin(place, subscript.value().times(stride), stride);
    }
    Polynomial entry = table.start().value().plus(subscript.value().times(table.entryBytes()));
    return table.start().hasBaseOf(place) && isWithin(place, entry, table.entryBytes());
  }

  private static BigInteger stride(Polynomial address) {
    BigInteger stride = BigInteger.ZERO;
    for (Polynomial.Term term : address.terms()) {
      stride = term.varies() ? stride.gcd(term.coefficient()) : stride;
    }
    return stride;
  }

  private static boolean isWithin(Sum place, Polynomial entry, BigInteger size) {
    Polynomial offset = place.value().minus(entry);
    return offset.isConstant()
        && offset.linear().constantTerm().signum() >= 0
        && offset.linear().constantTerm().compareTo(size) < 0;
  }

  @SuppressWarnings("ReferenceEquality") // loops are told apart by identity
  private static boolean holdsIn(Scope outer, Scope inner) {
    int depth = outer.depth();
    return depth <= inner.depth()
        && outer.loops().get(depth - 1) == inner.loops().get(depth - 1)
        && inner.domain().toSet(inner.depth()).isSubset(outer.domain().toSet(inner.depth()));
  }
}
