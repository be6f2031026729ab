package dev.polyhedra.frontend.detect.evaluate;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.detect.candidate.Candidate;
import dev.polyhedra.frontend.detect.candidate.Hazard;
import dev.polyhedra.frontend.detect.candidate.Incident;
import dev.polyhedra.frontend.detect.candidate.ReachingDefinitions;
import dev.polyhedra.frontend.detect.candidate.Reference;
import dev.polyhedra.frontend.detect.candidate.Scans;
import dev.polyhedra.frontend.detect.value.Binding;
import dev.polyhedra.frontend.detect.value.Formula;
import dev.polyhedra.frontend.detect.value.NotAffine;
import dev.polyhedra.frontend.detect.value.Piece;
import dev.polyhedra.frontend.detect.value.Polynomial;
import dev.polyhedra.frontend.detect.value.Products;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.ir.ArrayIndex;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Describes the places that an address may be, if it is not affine. Each part that is not becomes a
 * further dimension of the scope, within whatever limits are known of it. So {@code a[(i + 1) % n]
 * [j]} is {@code a[u][j]} for {@code 0 <= u < n}, and can be given a shape and a span like any
 * other reference.
 */
public final class Unknowns {
  private static final int MAX_UNKNOWNS = 12;
  private static final int MAX_DEFINITIONS = 8;
  private static final int NARROW_BITS = 16;
  private static final Affine LARGEST_FACTOR = Affine.constant(Integer.MAX_VALUE);

  private static final int MAX_QUOTIENTS = 3;
  private static final Affine TINY_DIVISOR = Affine.constant(8);

  private final Candidate candidate;
  private final Scope outer;
  private final Effort effort;
  private final Map<Variable, Binding> standIns = new LinkedHashMap<>();
  private final List<Incident> incidents = new ArrayList<>();
  private final ExprPrinter printer = ExprPrinter.full();
  private Scope scope;
  private int definitions;

  /** What may be done to limit a value that is loaded. */
  private enum Effort {
    /** Nothing, as the array can do without a span. */
    NONE,
    /** A byte's type is enough. Other indices are scanned. */
    SPAN,
    /** All indices are scanned, as loose limits would cost parallel loops. */
    TIGHT
  }

  /**
   * The time at which an expression is evaluated.
   *
   * @param seen what stands for each text so far, as equal texts have equal values
   * @param lazy whether a condition decides if the expression is evaluated
   * @param clamped whether a choice around it may limit a value that has no limits itself
   * @param signed whether a remainder around it suggests that it is meant to be negative at times
   */
  private record Moment(
      Map<Variable, Binding> bindings,
      Map<String, Expr> seen,
      boolean lazy,
      boolean clamped,
      boolean signed) {
    Moment(Map<Variable, Binding> bindings, boolean lazy) {
      this(bindings, new HashMap<>(), lazy, false, false);
    }
  }

  /** Nothing limits a value. */
  private static final class Unlimited extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unlimited() {
      super(null, null, false, false);
    }
  }

  private Unknowns(Candidate candidate, Scope scope, Effort effort) {
    this.candidate = candidate;
    this.outer = scope;
    this.scope = scope;
    this.effort = effort;
  }

  /**
   * Returns references that between them hold an address, or none if the model cannot have it. The
   * first has the stand-in of {@code anywhere}, which is the answer if nothing limits the address.
   *
   * @param incidents gets the points at which the limits are wrong
   */
  public static List<Reference> references(
      Reference anywhere,
      Expr address,
      Candidate candidate,
      Map<Variable, Binding> bindings,
      List<Incident> incidents) {
    Variable base = anywhere.base().variable();
    if (base.type() != Type.POINTER && candidate.changing().contains(base)) {
      return List.of();
    }
    boolean apart =
        base.bytes() > 0
            || (base.is(Variable.Trait.RESTRICT) && candidate.usage().isFixedParameter(base));
    Effort toRead = apart ? Effort.NONE : Effort.SPAN;
    Effort effort =
        anywhere.kind() == Access.Kind.READ
            ? toRead
            : toWrite(anywhere, (Expr.Index) address, toRead);
    Unknowns unknowns = new Unknowns(candidate, anywhere.scope(), effort);
    List<Reference> references = new ArrayList<>();
    for (Piece piece : unknowns.pieces(address, bindings)) {
      Variable standIn =
          references.isEmpty() ? anywhere.standIn() : Variable.local("unused", Type.POINTER);
      Scope where = unknowns.scope.where(piece.guard());
      references.add(
          new Reference(
              piece.sum(),
              anywhere.element(),
              anywhere.kind(),
              where,
              false,
              standIn,
              anywhere.position(),
              Access.Reach.WITHIN));
    }
    if (references.isEmpty()) {
      return anywhere.base().entry() == null ? List.of(anywhere) : List.of();
    }
    incidents.addAll(unknowns.incidents);
    return references;
  }

  /** A write is worth tight limits if they may keep the iterations of some loop apart. */
  private static Effort toWrite(Reference write, Expr.Index element, Effort toRead) {
    if (!(element.base() instanceof Expr.Index row)) {
      return write.scope().depth() < 2 ? toRead : Effort.TIGHT;
    }
    List<Expr> extents = row.extents();
    boolean holdsByte =
        !extents.isEmpty()
            && extents.get(extents.size() - 1) instanceof Expr.Int length
            && length.value().compareTo(Type.U8.max()) > 0;
    return holdsByte ? Effort.SPAN : Effort.TIGHT;
  }

  /** Returns an address in the dimensions of the scope, or no pieces if nothing limits it. */
  private List<Piece> pieces(Expr address, Map<Variable, Binding> bindings) {
    Moment now = new Moment(bindings, false);
    try {
      Expr steps = steps(address, now);
      Evaluator evaluator = evaluator(now);
      List<Piece> pieces = evaluator.sums(steps, scope);
      keep(evaluator, now);
      for (Incident incident : incidents) {
        if (incident instanceof Hazard hazard
            && hazard.overflow() == null
            && scope.alwaysHas(hazard.where(), hazard.depth())) {
          return List.of();
        }
      }
      return pieces;
    } catch (Unlimited | NotAffine e) {
      return List.of();
    }
  }

  private Expr steps(Expr address, Moment now) {
    if (!(address instanceof Expr.Index step)) {
      return address;
    }
    List<Expr> operands = new ArrayList<>(step.operands());
    operands.set(0, steps(step.base(), now));
    operands.set(1, affine(step.index(), now));
    return step.withOperands(operands);
  }

  /** Returns an integer with stand-ins for the parts that an evaluator does not take. */
  private Expr affine(Expr node, Moment now) {
    if (isAffine(node, now)) {
      return node;
    }
    String text = printer.print(node);
    Expr known = now.seen().get(text);
    if (known != null) {
      return known;
    }
    Scope before = scope;
    int count = incidents.size();
    Map<String, Expr> seen = new HashMap<>(now.seen());
    try {
      known = limited(node, now);
    } catch (Unlimited | NotAffine e) {
      scope = before;
      incidents.subList(count, incidents.size()).clear();
      now.seen().keySet().retainAll(seen.keySet());
      known = byType(node, now);
    }
    now.seen().put(text, known);
    return known;
  }

  private Expr limited(Expr node, Moment now) {
    if (node instanceof Expr.Read read) {
      return defined(read, now);
    } else if (node instanceof Expr.Load load) {
      return scanned(load, now);
    } else if (node instanceof Expr.Call call && ArrayIndex.matches(call)) {
      return affine(ArrayIndex.expand(call), now);
    } else if (node instanceof Expr.Select) {
      return chosen(node, now);
    } else if (node instanceof Expr.Binary binary && binary.operator() == Operator.REMAINDER) {
      return remainder(binary, now);
    } else if (node instanceof Expr.Binary binary && binary.operator() == Operator.BIT_AND) {
      return masked(binary, now);
    }
    Expr rebuilt = withAffineOperands(node, now);
    return isAffine(rebuilt, now) ? rebuilt : polynomial(rebuilt, now);
  }

  private Expr withAffineOperands(Expr node, Moment now) {
    List<Expr> operands = new ArrayList<>();
    for (Expr operand : node.operands()) {
      if (!operand.type().isIndex()) {
        throw new Unlimited();
      }
      boolean lazy = now.lazy() || (Nodes.isLazy(node) && !operands.isEmpty());
      operands.add(
          affine(
              operand, new Moment(now.bindings(), now.seen(), lazy, now.clamped(), now.signed())));
    }
    return node.withOperands(operands);
  }

  private Expr byType(Expr node, Moment now) {
    Type type = node.type();
    if (now.clamped() && type.isSigned() && type.isIndex()) {
      return unknown(node);
    } else if (type != Type.BOOL
        && (type.bits() > NARROW_BITS || !(now.clamped() || effort != Effort.NONE))) {
      throw new Unlimited();
    }
    return between(node, Affine.constant(type.min()), Affine.constant(type.max()));
  }

  /** Takes a choice such as {@code x < 0 ? 0 : x < n ? x : n - 1}, whatever {@code x} may be. */
  private Expr chosen(Expr choice, Moment now) {
    // What stands for a value without limits must not be used outside of the choice.
    Map<String, Expr> seen = now.clamped() ? now.seen() : new HashMap<>(now.seen());
    Expr rebuilt =
        withAffineOperands(
            choice, new Moment(now.bindings(), seen, now.lazy(), true, now.signed()));
    if (!now.clamped()) {
      Evaluator evaluator = evaluator(now);
      for (Piece piece : evaluator.number(rebuilt, scope)) {
        Formula where = scope.domain().and(piece.guard());
        if (!where.image(scope.depth(), List.of(piece.value())).isBounded()) {
          throw new Unlimited();
        }
      }
      if (evaluator.mayWrapAround()) {
        throw new Unlimited();
      }
    }
    return rebuilt;
  }

  private Expr defined(Expr.Read read, Moment now) {
    ReachingDefinitions.Definition definition = candidate.definitions().of(read.variable(), outer);
    if (definition == null || ++definitions > MAX_DEFINITIONS) {
      throw new Unlimited();
    }
    Moment then = new Moment(definition.bindings(), now.lazy() || !definition.scope().certain());
    Expr value = affine(definition.value(), then);
    Expr.Binary limit = definition.limit();
    if (limit == null) {
      Evaluator evaluator = evaluator(then);
      List<Piece> pieces = evaluator.sums(value, scope);
      keep(evaluator, then);
      return standIn(read, pieces);
    }
    // The limit is evaluated again on each trip.
    Moment later = new Moment(definition.bindings(), then.lazy());
    List<Piece> lows = number(value, then);
    List<Piece> highs = number(affine(limit.right(), later), later);
    Affine counter = Affine.dimension(scope.depth());
    Formula within = Formula.FALSE;
    for (Piece low : lows) {
      for (Piece high : highs) {
        Affine last = high.value().plus(limit.operator() == Operator.LESS ? -1 : 0);
        Formula both = low.guard().and(high.guard());
        within = within.or(both.and(counter.atLeast(low.value())).and(counter.atMost(last)));
      }
    }
    Expr unknown = unknown(read);
    scope = scope.where(within);
    return unknown;
  }

  private Expr scanned(Expr.Load load, Moment now) {
    List<BigInteger> listed =
        Nodes.root(load.address()) instanceof Expr.AddressOf table
            ? table.variable().limits()
            : List.of();
    boolean spared = effort == Effort.NONE || (effort == Effort.SPAN && load.type() == Type.U8);
    if ((spared && listed.isEmpty())
        || now.clamped()
        || load.type() == Type.BOOL
        || !candidate.loads().admits(load)) {
      throw new Unlimited();
    }
    Scans.Extremes extremes = candidate.scans().of(load);
    Affine least = candidate.symbols().parameter(extremes.least());
    Affine greatest = candidate.symbols().parameter(extremes.greatest());
    if (listed.isEmpty()) {
      return between(load, least, greatest);
    }
    // A table's initialiser gives constants. They are tested all the same, as macros may change.
    Affine first = Affine.constant(listed.get(0));
    Affine last = Affine.constant(listed.get(1));
    assume(
        load,
        "is one of the listed values",
        Formula.of(least.lessThan(first)).or(Formula.of(greatest.greaterThan(last))));
    return between(load, first, last);
  }

  private Expr remainder(Expr.Binary remainder, Moment now) {
    Affine divisor = sole(number(remainder.right(), now));
    assume(remainder.right(), "is positive", Formula.of(divisor.atMost(Affine.ZERO)));
    boolean negative = remainder.type().isSigned() && !assumeNotNegative(remainder.left(), now);
    List<Affine> cases = negative ? List.of() : cases(remainder.left(), divisor, now);
    Affine value = Affine.dimension(scope.depth());
    Expr limited =
        between(remainder, negative ? divisor.negate().plus(1) : Affine.ZERO, divisor.plus(-1));
    Formula any = cases.isEmpty() ? Formula.TRUE : Formula.FALSE;
    for (Affine one : cases) {
      any = any.or(Formula.of(value.equalTo(one)));
    }
    scope = scope.where(any);
    return limited;
  }

  /**
   * Returns the values that a remainder may have, if its quotient has only a few unless the divisor
   * is tiny, as in {@code (i + n + 2) % n}. That is then assumed.
   */
  private List<Affine> cases(Expr dividend, Affine divisor, Moment now) {
    Scope before = scope;
    int count = incidents.size();
    try {
      Moment inside = new Moment(now.bindings(), now.lazy());
      Affine value = sole(number(affine(dividend, inside), inside));
      List<Affine> cases = new ArrayList<>();
      while (cases.size() < MAX_QUOTIENTS) {
        cases.add(value.minus(divisor.times(cases.size())));
        Formula beyond = Formula.outside(value, Affine.ZERO, divisor.times(cases.size()).plus(-1));
        if (scope.excludes(beyond.and(divisor.greaterThan(TINY_DIVISOR)))) {
          assume(dividend, "is less than " + cases.size() + " times its divisor", beyond);
          return cases;
        }
      }
    } catch (Unlimited | NotAffine e) {
      // The divisor still limits it.
    }
    scope = before;
    incidents.subList(count, incidents.size()).clear();
    return List.of();
  }

  /** Returns whether a dividend is not negative, or can be assumed not to be. */
  private boolean assumeNotNegative(Expr dividend, Moment now) {
    Moment inside = new Moment(now.bindings(), new HashMap<>(), now.lazy(), false, true);
    Scope before = scope;
    int count = incidents.size();
    Formula negative = Formula.FALSE;
    try {
      Expr affine = affine(dividend, inside);
      for (Piece piece : number(affine, inside)) {
        negative = negative.or(piece.guard().and(piece.value().lessThan(Affine.ZERO)));
      }
      if (scope.excludes(negative)
          || (!now.signed() && !scope.alwaysHas(scope.domain().and(negative), scope.depth()))) {
        assume(dividend, "is not negative", negative);
        return true;
      }
      return false;
    } catch (Unlimited | NotAffine e) {
      incidents.subList(count, incidents.size()).clear();
      return false;
    } finally {
      scope = before;
    }
  }

  private Expr masked(Expr.Binary and, Moment now) {
    Expr mask = isAffine(and.right(), now) ? and.right() : and.left();
    Affine bits = sole(number(mask, now));
    if (bits.isConstant() && bits.constantTerm().signum() < 0) {
      throw new Unlimited();
    }
    assume(mask, "is not negative", Formula.of(bits.lessThan(Affine.ZERO)));
    return between(and, Affine.ZERO, bits);
  }

  /** Limits a product of counters, or a quotient of one by a parameter, by their last values. */
  private Expr polynomial(Expr node, Moment now) {
    if (!(node instanceof Expr.Binary binary)) {
      throw new Unlimited();
    }
    Affine left = sole(number(binary.left(), now));
    Affine right = sole(number(binary.right(), now));
    Affine most = greatest(left);
    assume(binary.left(), "is not negative", Formula.of(left.lessThan(Affine.ZERO)));
    if (binary.operator() == Operator.DIVIDE && !Polynomial.varies(right)) {
      assume(binary.right(), "is positive", Formula.of(right.atMost(Affine.ZERO)));
      String text = "the greatest " + ExprPrinter.brief(node);
      return between(node, Affine.ZERO, Products.quotient(most, right, text, candidate.symbols()));
    } else if (binary.operator() != Operator.MULTIPLY
        || (binary.wraps() && node.type().isSigned())) {
      throw new Unlimited(); // a product that wraps is smaller still, unless it turns negative
    }
    Affine other = greatest(right);
    // Where one factor is 0 the other may be -1, as in i * (i - 1).
    Formula negative = Formula.of(right.lessThan(Affine.ZERO)).and(left.greaterThan(Affine.ZERO));
    assume(binary.right(), "is not negative", negative);
    assume(
        node,
        "has factors below 2^31",
        Formula.of(most.greaterThan(LARGEST_FACTOR))
            .or(Formula.of(other.greaterThan(LARGEST_FACTOR)))
            .or(Formula.of(other.lessThan(LARGEST_FACTOR.negate()))));
    Affine product =
        Products.hoist(Polynomial.of(most).times(Polynomial.of(other)), candidate.symbols());
    Affine value = Affine.dimension(scope.depth());
    Expr unknown = unknown(node);
    Formula positive = Formula.of(value.atLeast(Affine.ZERO)).and(value.atMost(product));
    scope = scope.where(positive.or(Formula.of(Constraint.zero(value))));
    return unknown;
  }

  /** Returns a bound on a value in the scope, in parameters. */
  private Affine greatest(Affine value) {
    IntegerSet values = scope.domain().image(scope.depth(), List.of(value));
    List<List<Constraint>> hull =
        values.withoutFloors().simpleHull().removeRedundancies().constraints();
    for (Constraint constraint : hull.isEmpty() ? List.<Constraint>of() : hull.get(0)) {
      Affine bound = constraint.expression().plus(Affine.dimension(0));
      if (!Polynomial.varies(bound)) {
        return bound;
      }
    }
    throw new Unlimited();
  }

  private Expr between(Expr node, Affine least, Affine greatest) {
    Affine value = Affine.dimension(scope.depth());
    Expr unknown = unknown(node);
    scope = scope.where(Formula.of(value.atLeast(least)).and(value.atMost(greatest)));
    return unknown;
  }

  private Expr unknown(Expr node) {
    if (outer.depth() == 0 || scope.depth() - outer.depth() == MAX_UNKNOWNS) {
      throw new Unlimited();
    }
    Affine value = Affine.dimension(scope.depth());
    scope = scope.inside(outer.loops().get(outer.depth() - 1), "unknown");
    return standIn(node, Piece.whole(value));
  }

  private Expr standIn(Expr node, List<Piece> pieces) {
    String text = ExprPrinter.brief(node);
    boolean compound = node instanceof Expr.Binary || node instanceof Expr.Select;
    Variable variable = Variable.local(compound ? "(" + text + ")" : text, node.type());
    candidate.addChanging(variable);
    standIns.put(variable, Binding.of(pieces));
    return new Expr.Read(variable);
  }

  /** Assumes that a condition fails throughout the scope. */
  private void assume(Expr subject, String predicate, Formula violated) {
    if (!scope.excludes(violated)) {
      String text = ExprPrinter.brief(subject) + " " + predicate;
      incidents.add(new Hazard(text, scope.domain().and(violated), scope.depth(), true));
    }
  }

  private boolean isAffine(Expr node, Moment now) {
    try {
      evaluator(now).sums(node, scope);
      return true;
    } catch (NotAffine e) {
      return false;
    }
  }

  private List<Piece> number(Expr node, Moment now) {
    Evaluator evaluator = evaluator(now);
    List<Piece> pieces = evaluator.number(node, scope);
    keep(evaluator, now);
    return pieces;
  }

  private static Affine sole(List<Piece> pieces) {
    if (pieces.size() != 1) {
      throw new Unlimited();
    }
    return pieces.get(0).value();
  }

  private Evaluator evaluator(Moment now) {
    Map<Variable, Binding> all = new LinkedHashMap<>(now.bindings());
    all.putAll(standIns);
    return new Evaluator(candidate, all);
  }

  /** Takes over an evaluator's incidents. When a load happens cannot depend on the unknowns. */
  private void keep(Evaluator evaluator, Moment now) {
    for (Incident incident : evaluator.incidents()) {
      if (incident instanceof Incident.Read read) {
        boolean certain = read.certain() && !now.lazy() && read.where().equals(scope.domain());
        incidents.add(read.in(outer, certain));
      } else {
        incidents.add(incident);
      }
    }
  }
}
