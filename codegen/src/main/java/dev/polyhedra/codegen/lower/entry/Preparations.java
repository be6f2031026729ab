package dev.polyhedra.codegen.lower.entry;

import static dev.polyhedra.frontend.ir.Build.assign;
import static dev.polyhedra.frontend.ir.Build.atLeast;
import static dev.polyhedra.frontend.ir.Build.element;
import static dev.polyhedra.frontend.ir.Build.minus;
import static dev.polyhedra.frontend.ir.Build.when;

import dev.polyhedra.codegen.lower.guard.Box;
import dev.polyhedra.codegen.lower.guard.Guard;
import dev.polyhedra.codegen.lower.guard.Spread;
import dev.polyhedra.codegen.lower.rewrite.Substitution;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Assumption;
import dev.polyhedra.frontend.scop.Location;
import dev.polyhedra.frontend.scop.Parameter;
import dev.polyhedra.frontend.scop.Preparation;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes the start of an entry: the steps of a SCoP's prologue, and the parameters with their
 * limits. A parameter that follows from a load is computed and limited again after it.
 */
final class Preparations {
  private final Entry entry;
  private final Scop scop;
  private final int bits;

  /** The spans of locations, by their text, and of sets of elements, by their identity. */
  private final Map<String, Known> locations = new HashMap<>();

  private final IdentityHashMap<IntegerSet, Known> elements = new IdentityHashMap<>();

  /** The conditions that have been computed since the last load, by their text. */
  private final Map<String, Expr> conditions = new HashMap<>();

  private final ExprPrinter printer = ExprPrinter.full();

  /** A span, and the entry's variables that it was computed from. */
  private record Known(Guard.Span span, Set<Variable> sources) {}

  Preparations(Entry entry, Scop scop, int bits) {
    this.entry = entry;
    this.scop = scop;
    this.bits = bits;
  }

  void write() {
    for (Parameter parameter : scop.parameters()) {
      Variable source = parameter.value() instanceof Expr.Read read ? read.variable() : null;
      Variable variable =
          source != null
              ? entry.values.holding(source)
              : entry.guard.let(parameter.name(), value(parameter)).variable();
      entry.guard.limit(parameter, variable, bits);
      if (source == null || !source.is(Variable.Trait.LOADED)) {
        entry.guard.requireLimit(parameter, bits);
      }
    }
    take(scop.prologue().subList(0, endOfSizes()));
  }

  /** Writes the steps that the amount of work does not depend on, and a small call is spared. */
  void writeRest() {
    take(scop.prologue().subList(endOfSizes(), scop.prologue().size()));
  }

  /** Returns the position after the load of the last of the loops' bounds. */
  private int endOfSizes() {
    Set<String> names = new HashSet<>();
    for (Statement statement : scop.statements()) {
      names.addAll(statement.domain().parameters());
    }
    Set<Variable> sizes = new HashSet<>();
    for (Parameter parameter : scop.parameters()) {
      if (names.contains(parameter.name())) {
        sizes.addAll(Nodes.used(Nodes.expressions(parameter.value())));
      }
    }
    int end = scop.prologue().size();
    while (end > 0
        && !(scop.prologue().get(end - 1) instanceof Preparation.Load load
            && sizes.contains(load.variable()))) {
      end--;
    }
    return end;
  }

  private void take(List<Preparation> steps) {
    for (int at = 0, end; at < steps.size(); at = end) {
      end = at + 1;
      if (steps.get(at) instanceof Preparation.Scan scan) {
        List<Expr> extremes = IndexScan.write(scan, entry);
        for (int k = 0; k < extremes.size(); k++) {
          entry.code.add(change(entry.values.holding(scan.targets().get(k)), extremes.get(k)));
        }
        limitAfter(Set.copyOf(scan.targets()));
        continue;
      }
      Assumption.Unwritten rows = aboutRows(steps.get(at));
      if (rows != null) {
        end = testRows(rows, steps, at);
        continue;
      } else if (steps.get(at) instanceof Preparation.Test test) {
        test(test);
        continue;
      }
      while (end < steps.size() && joins(steps.get(end), steps.get(at))) {
        end++;
      }
      load(steps.subList(at, end));
    }
  }

  private Expr value(Parameter parameter) {
    Expr value = new Substitution(entry.values.inputs()).expression(parameter.value());
    return Expr.convert(Type.I64, value);
  }

  /** Returns whether a step is a load under the same condition, and needs no parameter. */
  @SuppressWarnings("ReferenceEquality") // loads that belong together share their set
  private static boolean joins(Preparation step, Preparation first) {
    return step instanceof Preparation.Load load
        && load.when() == first.when()
        && load.location().offset().isConstant();
  }

  private void load(List<Preparation> steps) {
    Expr wanted = entry.guard.contains(steps.get(0).when());
    conditions.clear();
    List<Stmt> loads = new ArrayList<>();
    Set<Variable> loaded = new HashSet<>();
    for (Preparation step : steps) {
      Preparation.Load load = (Preparation.Load) step;
      Expr base = new Expr.Read(base(load.location()));
      Expr offset = entry.arithmetic.of(load.location().offset());
      Expr address = element(base, offset, 1);
      Variable target = entry.values.holding(load.variable());
      loads.add(change(target, new Expr.Load(load.variable().type(), address)));
      loaded.add(load.variable());
    }
    entry.code.addAll(wanted.equals(Expr.Int.TRUE) ? loads : List.of(when(wanted, loads)));
    limitAfter(loaded);
  }

  private void limitAfter(Set<Variable> loaded) {
    for (Parameter parameter : scop.parameters()) {
      if (!Collections.disjoint(loaded, Nodes.used(Nodes.expressions(parameter.value())))) {
        if (!(parameter.value() instanceof Expr.Read)) {
          entry.code.add(change(entry.arithmetic.variable(parameter.name()), value(parameter)));
        }
        entry.guard.requireLimit(parameter, bits);
      }
    }
  }

  /** Returns an assignment, and forgets the spans that it makes stale. */
  private Stmt change(Variable target, Expr value) {
    for (Collection<Known> spans : List.of(locations.values(), elements.values())) {
      for (Iterator<Known> known = spans.iterator(); known.hasNext(); ) {
        if (known.next().sources().contains(target)) {
          known.remove();
        }
      }
    }
    return assign(target, Expr.convert(target.type(), value));
  }

  private void test(Preparation.Test test) {
    Assumption assumption = test.assumption();
    IntegerSet when = test.when();
    Expr violated;
    if (assumption instanceof Assumption.InRange range) {
      entry.guard.requireOutside(range.violations(), range.description());
      return;
    } else if (assumption instanceof Assumption.Fits fits) {
      entry.requireFit(fits);
      return;
    } else if (assumption instanceof Assumption.Unwritten unwritten) {
      violated = Guard.overlap(span(unwritten.location()), written(unwritten));
      when = when.intersect(Objects.requireNonNull(unwritten.elements()).parameterSet());
    } else if (assumption instanceof Assumption.Apart apart) {
      violated = Guard.overlap(span(apart.first()), span(apart.second()));
    } else {
      violated = crosses((Assumption.Within) assumption);
    }
    entry.guard.refuseIf(Guard.both(violated, holds(when)), assumption.description());
  }

  /** Returns whether the parameters are in a set. Many tests in a row ask about the same one. */
  private Expr holds(IntegerSet set) {
    String text = set.toString();
    Expr holds = conditions.get(text);
    if (holds == null) {
      holds = entry.guard.contains(set);
      holds = holds instanceof Expr.Int ? holds : entry.guard.let("reached", holds);
      conditions.put(text, holds);
    }
    return holds;
  }

  static Assumption.@Nullable Unwritten aboutRows(Preparation step) {
    return step instanceof Preparation.Test test
            && test.assumption() instanceof Assumption.Unwritten unwritten
            && unwritten.array().table() != null
        ? unwritten
        : null;
  }

  /** Tests the steps that are about the same rows in one scan, and returns where they end. */
  @SuppressWarnings("ReferenceEquality") // tests that belong together share their sets
  private int testRows(Assumption.Unwritten first, List<Preparation> steps, int start) {
    IntegerSet when = steps.get(start).when();
    RowScan scan = new RowScan(entry, Objects.requireNonNull(first.array().table()));
    scan.include(first.array(), Objects.requireNonNull(first.elements()).intersectParameters(when));
    int end = start;
    for (; end < steps.size() && steps.get(end).when() == when; end++) {
      Assumption.Unwritten next = aboutRows(steps.get(end));
      if (next == null || next.elements() != first.elements()) {
        break;
      }
      scan.avoid(span(next.location()), next.description());
    }
    RowScan.write(List.of(scan), entry, List.of());
    return end;
  }

  private Expr crosses(Assumption.Within within) {
    Guard.Span span = span(within.location());
    Expr begin = Expr.convert(Type.U64, span.begin());
    Expr end = Expr.convert(Type.U64, span.end());
    Expr last = minus(end, Expr.integer(Type.U64, 1));
    Expr differing = new Expr.Binary(Operator.BIT_XOR, begin, last);
    return atLeast(differing, Expr.integer(Type.U64, within.blockBytes()));
  }

  /** Returns the addresses of a location, as the loads so far have it. */
  Guard.Span span(Location location) {
    String text = printer.print(location.base()) + " " + location.offset() + " " + location.bytes();
    Known known = locations.get(text);
    if (known == null) {
      int start = entry.code.size();
      Variable base = base(location);
      known = since(start, entry.guard.span(base.name(), base, location));
      locations.put(text, known);
    }
    return known.span();
  }

  /** It relies on no assumption about the array's rows, as those are tested later. */
  private Guard.Span written(Assumption.Unwritten unwritten) {
    IntegerSet set = Objects.requireNonNull(unwritten.elements());
    Known known = elements.get(set);
    if (known == null) {
      int start = entry.code.size();
      ScopArray array = unwritten.array();
      Box box = new Box(set.dimensions(), List.of(set));
      Spread spread = entry.requireReach(array, box);
      known = since(start, entry.guard.span(array, entry.values.base(array), spread));
      elements.put(set, known);
    }
    return known.span();
  }

  private Known since(int start, Guard.Span span) {
    List<Stmt> added = entry.code.subList(start, entry.code.size());
    return new Known(span, Nodes.used(Nodes.expressions(added)));
  }

  private Variable base(Location location) {
    return location.base() instanceof Expr.Read pointer
        ? entry.values.holding(pointer.variable())
        : entry.values.pointingTo(((Expr.AddressOf) location.base()).variable());
  }
}
