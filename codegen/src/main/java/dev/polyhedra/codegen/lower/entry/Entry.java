package dev.polyhedra.codegen.lower.entry;

import static dev.polyhedra.frontend.ir.Build.and;
import static dev.polyhedra.frontend.ir.Build.call;
import static dev.polyhedra.frontend.ir.Build.element;
import static dev.polyhedra.frontend.ir.Build.returning;
import static dev.polyhedra.frontend.ir.Build.store;
import static dev.polyhedra.frontend.ir.Build.when;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.guard.Box;
import dev.polyhedra.codegen.lower.guard.Guard;
import dev.polyhedra.codegen.lower.guard.OverflowException;
import dev.polyhedra.codegen.lower.guard.Spread;
import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.lower.rewrite.Outliner;
import dev.polyhedra.codegen.lower.rewrite.Unread;
import dev.polyhedra.codegen.lower.storage.Values;
import dev.polyhedra.codegen.plan.Choice;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Assumption;
import dev.polyhedra.frontend.scop.FinalValue;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * A region's entry while it is written. It starts by loading and limiting the parameters, tests the
 * other assumptions when it is told to, and ends by setting the counters that the program reads
 * later.
 */
public final class Entry {
  /** The limits on the parameters to try, as powers of two. Nearly all regions fit the first. */
  private static final int[] LIMITS = {48, 40, 31, 24, 20, 16};

  public final List<Stmt> code = new ArrayList<>();
  public final Arithmetic arithmetic = new Arithmetic();
  public final Values values;
  public final Guard guard;

  private final Scop scop;
  private final Preparations preparations;
  private final Map<String, Guard.Span> spans = new HashMap<>();
  private final Map<String, Expr> accessed = new HashMap<>();
  private final Map<String, Spread> spreads = new HashMap<>();

  private Entry(Scop scop, int bits) {
    this.scop = scop;
    this.values = new Values(scop, code);
    this.guard = new Guard(scop.context(), arithmetic, code);
    this.preparations = new Preparations(this, scop, bits);
  }

  /**
   * Has a region written under the widest limits at which its arithmetic fits.
   *
   * @throws OverflowException if there are no useful ones
   */
  public static Region withinLimits(Scop scop, Function<Entry, Region> writer) {
    for (int attempt = 0; ; attempt++) {
      try {
        Entry entry = new Entry(scop, LIMITS[attempt]);
        entry.preparations.write();
        return writer.apply(entry);
      } catch (OverflowException e) {
        if (attempt == LIMITS.length - 1) {
          throw e;
        }
      }
    }
  }

  /** Takes the steps of the prologue that come after the loads of the loops' bounds. */
  void takePrologue() {
    preparations.writeRest();
  }

  /**
   * Tests the parameters first, as the span of an array relies on its subscripts' being in range.
   */
  public void requireAssumptions() {
    takePrologue();
    for (Assumption assumption : scop.assumptions()) {
      if (assumption instanceof Assumption.InRange range) {
        guard.requireOutside(range.violations(), range.description());
      } else if (assumption instanceof Assumption.Fits fits) {
        requireFit(fits);
      }
    }
    for (ScopArray array : scop.arrays()) {
      if (!array.layout().rows()) {
        spreads.put(array.name(), requireReach(array, new Box(scop, array)));
      }
    }
    Map<Variable, Guard.Span> scalars = new HashMap<>();
    RowGuard rows = new RowGuard(this, scop);
    for (Assumption assumption : scop.assumptions()) {
      if (assumption instanceof Assumption.Distinct distinct) {
        ScopArray array = distinct.array();
        Expr collide = spread(array).mayCollide(array.element().bytes());
        guard.refuseIf(ifAccessed(array, collide), distinct.description());
      } else if (assumption instanceof Assumption.Separate separate) {
        rows.requireSeparate(separate.table(), separate.description());
      } else if (assumption instanceof Assumption.Disjoint pair
          && (pair.first().table() != null || pair.second().table() != null)) {
        rows.requireApart(pair.first(), pair.second(), pair.description());
      } else if (assumption instanceof Assumption.Disjoint pair) {
        Expr overlap = Guard.overlap(span(pair.first()), span(pair.second()));
        guard.refuseIf(
            ifAccessed(pair.first(), ifAccessed(pair.second(), overlap)), pair.description());
      } else if (assumption instanceof Assumption.Untouched untouched) {
        Variable scalar = untouched.scalar();
        Guard.Span span = scalars.get(scalar);
        if (span == null) {
          span = guard.span(scalar.name(), values.pointingTo(scalar), scalar.type());
          scalars.put(scalar, span);
        }
        requireApart(span, untouched.array(), untouched.description(), rows);
      } else if (assumption instanceof Assumption.Unwritten unwritten) {
        Guard.Span span = preparations.span(unwritten.location());
        requireApart(span, unwritten.array(), unwritten.description(), rows);
      }
    }
    rows.write();
  }

  private void requireApart(Guard.Span span, ScopArray array, String assumption, RowGuard rows) {
    ScopArray table = array.table();
    if (table == null) {
      guard.refuseIf(ifAccessed(array, Guard.overlap(span, span(array))), assumption);
    } else {
      rows.scan(table).avoid(span, assumption);
    }
  }

  /** Removes and returns the code from a position on. */
  List<Stmt> cut(int start) {
    List<Stmt> tail = code.subList(start, code.size());
    List<Stmt> removed = new ArrayList<>(tail);
    tail.clear();
    return removed;
  }

  /** Puts the code from a position on under a condition. */
  void enclose(int start, Expr condition) {
    if (!condition.equals(Expr.Int.TRUE)) {
      code.add(when(condition, cut(start)));
    }
  }

  /**
   * Limits a violation to the calls that access an array. In others its base and strides may not
   * have been loaded, as with an optional output whose descriptor is null.
   */
  private Expr ifAccessed(ScopArray array, Expr violated) {
    if (scop.prologue().isEmpty() || violated.equals(Expr.Int.FALSE)) {
      return violated;
    }
    Expr used = accessed.get(array.name());
    if (used == null) {
      IntegerSet when = IntegerSet.empty(Tuple.NONE);
      for (IntegerSet elements : scop.elements(array)) {
        when = when.union(elements.parameterSet());
      }
      used = guard.contains(when.coalesce());
      used = used instanceof Expr.Int ? used : guard.let(array.name() + "_used", used);
      accessed.put(array.name(), used);
    }
    return used instanceof Expr.Int ? violated : Guard.both(violated, used);
  }

  /** Requires that the offsets of a box of elements can be computed, and returns them. */
  Spread requireReach(ScopArray array, Box box) {
    Spread spread = new Spread(array.name(), array.layout(), box, guard, arithmetic);
    guard.refuseIf(spread.isTooFar(), "the offsets into " + array.variable() + " are at most 2^60");
    return spread;
  }

  void requireFit(Assumption.Fits fits) {
    IntegerSet points = fits.subscripts();
    Box box = new Box(points.dimensions(), List.of(points));
    Expr leaves = new Spread("index", fits.sum(), box, guard, arithmetic).leaves(fits.type());
    Expr computed = guard.contains(points.parameterSet());

    guard.refuseIf(
        leaves.equals(Expr.Int.FALSE) ? leaves : and(computed, leaves), fits.description());
  }

  /** Returns the reach of an array that is not in declared rows. */
  public Spread spread(ScopArray array) {
    return Objects.requireNonNull(spreads.get(array.name()), array.name());
  }

  /** Returns the addresses that an array's accesses lie between. */
  public Guard.Span span(ScopArray array) {
    Guard.Span span = spans.get(array.name());
    if (span == null) {
      span =
          array.layout().rows()
              ? guard.span(array, values.base(array), new Box(scop, array))
              : guard.span(array, values.base(array), spread(array));
      spans.put(array.name(), span);
    }
    return span;
  }

  private void setFinalValues() {
    for (FinalValue last : scop.finalValues()) {
      Variable counter = last.variable();
      Expr value = arithmetic.of(last.value());
      Variable base = last.base();
      if (base == null) {
        value = Expr.convert(counter.type(), value);
      } else {
        Variable start =
            base.type() == Type.POINTER ? values.holding(base) : values.pointingTo(base);
        value = element(new Expr.Read(start), value, 1);
      }
      Stmt store = store(new Expr.Read(values.pointingTo(counter)), value);
      code.add(when(guard.contains(last.when()), List.of(store)));
    }
  }

  /** Ends the entry, which takes only the values that it uses, and puts it after its callees. */
  public Region finish(String name, List<IrFunction> outlined, Choice choice) {
    setFinalValues();
    code.add(returning(Expr.integer(Type.I32, 0)));
    List<Stmt> body = Unread.drop(code);
    List<Variable> used = Outliner.freeVariables(body);
    List<Variable> parameters = new ArrayList<>();
    List<Expr> arguments = new ArrayList<>();
    for (Map.Entry<Variable, Expr> passed : values.arguments().entrySet()) {
      if (used.contains(passed.getKey())) {
        parameters.add(passed.getKey());
        arguments.add(passed.getValue());
      }
    }
    List<IrFunction> functions = new ArrayList<>(outlined);
    functions.add(new IrFunction(name, parameters, Type.I32, body, Position.NONE));
    Expr.Call call = call(Type.I32, name, arguments);
    return new Region(functions, call, guard.outcomes(), guard.assumptions(), choice, null, null);
  }
}
