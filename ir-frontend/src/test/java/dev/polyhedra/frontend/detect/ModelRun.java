package dev.polyhedra.frontend.detect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.Point;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Assumption;
import dev.polyhedra.frontend.scop.FinalValue;
import dev.polyhedra.frontend.scop.Layout;
import dev.polyhedra.frontend.scop.Location;
import dev.polyhedra.frontend.scop.Parameter;
import dev.polyhedra.frontend.scop.Preparation;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * Runs a function with one of its top-level SCoPs replaced by what the model says of it, so that a
 * wrong model gives a wrong result.
 *
 * <p>The instances run as far from the original order as the declared accesses allow. An access
 * outside of its relation goes to address 0, an element that must be written is spoilt first, and
 * each element of a temporary is a variable that starts without a value.
 */
final class ModelRun {
  private static final Origin AT = Origin.NONE;

  private final IrFunction function;
  private final Scop scop;
  private final Function<IrFunction, Number> caller;
  private final int start;
  private final Map<String, BigInteger> parameters = new HashMap<>();
  private final Map<String, Variable> temporaries = new HashMap<>();
  private final List<Stmt> loads = new ArrayList<>();
  private final List<Instance> instances = new ArrayList<>();

  private record Element(Access access, List<Long> subscripts) {
    String name() {
      return access.array().name() + subscripts;
    }
  }

  private record Instance(
      Statement statement, List<Long> point, List<Long> time, List<Element> elements) {}

  /** {@code caller} runs a function on fresh copies of the same arguments. */
  ModelRun(IrFunction function, Scop scop, Function<IrFunction, Number> caller) {
    this.function = function;
    this.scop = scop;
    this.caller = caller;
    this.start = indexOf(scop.replaced().get(0));
    for (Variable input : scop.inputs()) {
      if (input.is(Variable.Trait.LOADED)) {
        loads.add(new Stmt.Assign(input, Expr.integer(input.type(), 0), AT));
      }
    }
  }

  private void computeParameters() {
    for (Parameter parameter : scop.parameters()) {
      parameters.put(parameter.name(), atStart(parameter.value()));
    }
  }

  /** Takes the steps of the prologue, and returns whether its tests pass. */
  private boolean prepare() {
    computeParameters();
    for (Preparation step : scop.prologue()) {
      if (fixed(step.when()).isEmpty()) {
        continue;
      }
      if (step instanceof Preparation.Load load) {
        Expr value = new Expr.Load(load.variable().type(), address(load.location()));
        loads.add(new Stmt.Assign(load.variable(), value, AT));
        computeParameters();
      } else if (step instanceof Preparation.Test test
          && (isOutOfRange(test.assumption()) || overlaps(test.assumption()))) {
        return false;
      }
    }
    return true;
  }

  private Expr address(Location location) {
    Expr offset = constant(Type.I64, location.offset(), List.of());
    return new Expr.Index(location.base(), offset, List.of(), 1, Position.NONE);
  }

  private boolean isOutOfRange(Assumption assumption) {
    if (assumption instanceof Assumption.Fits fits) {
      return fixed(fits.subscripts())
          .points()
          .anyMatch(point -> !fits.type().holds(place(fits.sum(), point.toLongs())));
    }
    return assumption instanceof Assumption.InRange range && !fixed(range.violations()).isEmpty();
  }

  static boolean isTopLevel(IrFunction function, Scop scop) {
    return function.body().stream().anyMatch(statement -> statement == scop.replaced().get(0));
  }

  /** Returns the function with the SCoP replaced, or nothing if an assumption fails. */
  Optional<IrFunction> replaced() {
    if (!prepare() || scop.assumptions().stream().anyMatch(this::isOutOfRange)) {
      return Optional.empty();
    }
    assertThat(fixed(scop.context()).isEmpty()).as("the context fails").isFalse();
    enumerate();
    if (scop.assumptions().stream().anyMatch(this::overlaps)) {
      return Optional.empty();
    }
    List<Stmt> body = new ArrayList<>(function.body().subList(0, start));
    body.addAll(loads);
    Map<Variable, Variable> copies = new HashMap<>();
    for (Variable input : scop.inputs()) {
      copies.put(input, Variable.local(input.name(), input.type()));
      body.add(new Stmt.Assign(copies.get(input), new Expr.Read(input), AT));
    }
    for (Instance instance : reordered()) {
      body.addAll(code(instance, copies));
    }
    for (FinalValue last : scop.finalValues()) {
      if (!fixed(last.when()).isEmpty()) {
        Variable base = last.base();
        Expr value =
            constant(base == null ? last.variable().type() : Type.I64, last.value(), List.of());
        if (base != null) {
          Expr from =
              base.type() == Type.POINTER
                  ? new Expr.Read(copies.get(base))
                  : new Expr.AddressOf(base);
          value = new Expr.Index(from, value, List.of(), 1, Position.NONE);
        }
        body.add(new Stmt.Assign(last.variable(), value, AT));
      }
    }
    body.addAll(function.body().subList(start + scop.replaced().size(), function.body().size()));
    return Optional.of(withBody(body));
  }

  private void enumerate() {
    for (IntegerMap order : scop.schedule().toMap().maps()) {
      Statement statement = scop.statement(order.domainTuple().name());
      int depth = statement.domain().dimensions();
      Map<Access, List<List<Long>>> pairs = new IdentityHashMap<>();
      statement
          .accesses()
          .forEach(
              a -> pairs.put(a, fixed(a.relation().wrap()).points().map(Point::toLongs).toList()));
      for (List<Long> row :
          fixed(order.intersectDomain(statement.domain()).wrap())
              .points()
              .map(Point::toLongs)
              .toList()) {
        List<Long> point = row.subList(0, depth);
        List<Element> elements = new ArrayList<>();
        for (Access access : statement.accesses()) {
          List<Long> pair = new ArrayList<>(point);
          access.subscripts().forEach(s -> pair.add(value(s, point).longValueExact()));
          if (pairs.get(access).contains(pair)) {
            elements.add(new Element(access, pair.subList(depth, pair.size())));
          }
        }
        instances.add(new Instance(statement, point, row.subList(depth, row.size()), elements));
      }
    }
    instances.sort(Comparator.comparing(i -> i.time().toArray(Long[]::new), Arrays::compare));
  }

  /** Runs each instance as early as its conflicts allow, and those of one step backwards. */
  private List<Instance> reordered() {
    Map<String, Integer> lastWrite = new HashMap<>();
    Map<String, Integer> lastUse = new HashMap<>();
    TreeMap<Integer, List<Instance>> steps = new TreeMap<>();
    for (Instance instance : instances) {
      int step = 0;
      for (Element element : instance.elements()) {
        boolean reads = element.access().kind() == Access.Kind.READ;
        step = Math.max(step, (reads ? lastWrite : lastUse).getOrDefault(element.name(), -1) + 1);
      }
      for (Element element : instance.elements()) {
        lastUse.merge(element.name(), step, Math::max);
        if (element.access().kind() != Access.Kind.READ) {
          lastWrite.put(element.name(), step);
        }
      }
      steps.computeIfAbsent(step, key -> new ArrayList<>()).add(0, instance);
    }
    return steps.values().stream().flatMap(List::stream).toList();
  }

  private List<Stmt> code(Instance instance, Map<Variable, Variable> inputs) {
    Map<Variable, Expr> values = new HashMap<>();
    inputs.forEach((input, copy) -> values.put(input, new Expr.Read(copy)));
    Statement statement = instance.statement();
    statement.counters().forEach((v, f) -> values.put(v, constant(v.type(), f, instance.point())));
    statement.accesses().forEach(a -> values.put(a.address(), Expr.integer(Type.POINTER, 0)));
    List<Stmt> code = new ArrayList<>();
    for (Element element : instance.elements()) {
      values.put(element.access().address(), address(element, inputs));
      if (element.access().kind() == Access.Kind.MUST_WRITE && !reads(instance, element.name())) {
        Expr junk = Expr.convert(element.access().array().element(), Expr.integer(Type.I32, 77));
        code.add(new Stmt.Store(address(element, inputs), junk, AT));
      }
    }
    Set<Variable> own = Nodes.defined(statement.body());
    code.addAll(
        new Rewriter() {
          @Override
          public Expr expression(Expr expression) {
            return expression instanceof Expr.Read read && !own.contains(read.variable())
                ? Objects.requireNonNull(values.get(read.variable()), read.variable().name())
                : super.expression(expression);
          }
        }.statements(statement.body()));
    return new DirectScalars().statements(code);
  }

  /** Turns accesses through the address of a scalar into uses of the scalar. */
  private static final class DirectScalars extends Rewriter {
    @Override
    public Expr expression(Expr expression) {
      return expression instanceof Expr.Load load && load.address() instanceof Expr.AddressOf of
          ? new Expr.Read(of.variable())
          : super.expression(expression);
    }

    @Override
    public Stmt statement(Stmt statement) {
      return statement instanceof Stmt.Store store && store.address() instanceof Expr.AddressOf of
          ? new Stmt.Assign(of.variable(), expression(store.value()), AT)
          : super.statement(statement);
    }
  }

  private static boolean reads(Instance instance, String name) {
    return instance.elements().stream()
        .anyMatch(e -> e.access().kind() == Access.Kind.READ && e.name().equals(name));
  }

  private Expr address(Element element, Map<Variable, Variable> inputs) {
    ScopArray array = element.access().array();
    Variable variable = array.variable();
    Expr offset = Expr.integer(Type.I64, offset(element));
    return switch (array.kind()) {
      case SCALAR -> new Expr.AddressOf(variable);
      case TEMPORARY ->
          new Expr.AddressOf(
              temporaries.computeIfAbsent(element.name(), n -> Variable.local(n, array.element())));
      case OBJECT ->
          new Expr.Index(new Expr.AddressOf(variable), offset, List.of(), 1, Position.NONE);
      case POINTER ->
          new Expr.Index(new Expr.Read(inputs.get(variable)), offset, List.of(), 1, Position.NONE);
    };
  }

  private long offset(Element element) {
    return place(element.access().array().layout(), element.subscripts()).longValue();
  }

  private BigInteger place(Layout layout, List<Long> subscripts) {
    BigInteger place = value(layout.offset(), List.of());
    for (int d = 0; d < layout.dimensions().size(); d++) {
      Layout.Dimension dimension = layout.dimensions().get(d);
      BigInteger term = value(Affine.dimension(d).minus(dimension.origin()), subscripts);
      for (Affine factor : dimension.factors()) {
        term = term.multiply(value(factor, List.of()));
      }
      place = place.add(term.multiply(BigInteger.valueOf(dimension.bytes())));
    }
    return place;
  }

  private boolean overlaps(Assumption assumption) {
    if (assumption instanceof Assumption.Distinct distinct) {
      long elements =
          instances.stream()
              .flatMap(instance -> instance.elements().stream())
              .filter(element -> element.access().array() == distinct.array())
              .map(Element::subscripts)
              .distinct()
              .count();
      return bytes(distinct.array()).size() < elements * distinct.array().element().bytes();
    }
    if (assumption instanceof Assumption.Disjoint pair) {
      return !Collections.disjoint(bytes(pair.first()), bytes(pair.second()));
    }
    if (assumption instanceof Assumption.Untouched untouched) {
      long first = atStart(new Expr.AddressOf(untouched.scalar())).longValue();
      long end = first + untouched.scalar().type().bytes();
      return bytes(untouched.array()).stream().anyMatch(at -> first <= at && at < end);
    }
    if (assumption instanceof Assumption.Unwritten unwritten) {
      return !Collections.disjoint(bytes(unwritten.location()), bytes(unwritten));
    }
    return assumption instanceof Assumption.Apart apart
        && !Collections.disjoint(bytes(apart.first()), bytes(apart.second()));
  }

  private Set<Long> bytes(Location location) {
    long first = atStart(address(location)).longValue();
    return LongStream.range(first, first + location.bytes()).boxed().collect(Collectors.toSet());
  }

  private Set<Long> bytes(Assumption.Unwritten unwritten) {
    ScopArray array = unwritten.array();
    if (unwritten.elements() == null) {
      return bytes(array);
    }
    Set<Long> bytes = new HashSet<>();
    long base = base(array);
    for (Point element : fixed(unwritten.elements()).points().toList()) {
      long first = base + place(array.layout(), element.toLongs()).longValue();
      LongStream.range(first, first + array.element().bytes()).forEach(bytes::add);
    }
    return bytes;
  }

  private long base(ScopArray array) {
    Variable variable = array.variable();
    boolean pointer = array.kind() == ScopArray.Kind.POINTER;
    return atStart(pointer ? new Expr.Read(variable) : new Expr.AddressOf(variable)).longValue();
  }

  private Set<Long> bytes(ScopArray array) {
    long base = base(array);
    Set<Long> bytes = new HashSet<>();
    for (Instance instance : instances) {
      for (Element element : instance.elements()) {
        for (int i = 0; element.access().array() == array && i < array.element().bytes(); i++) {
          bytes.add(base + offset(element) + i);
        }
      }
    }
    return bytes;
  }

  /** Keeps the rest of the function, so that the same variables are in memory each time. */
  private BigInteger atStart(Expr expression) {
    List<Stmt> body = new ArrayList<>(function.body());
    body.add(start, new Stmt.Return(expression, AT));
    body.addAll(start, loads);
    return (BigInteger) caller.apply(withBody(body));
  }

  private IntegerSet fixed(IntegerSet set) {
    IntegerSet fixed = set;
    for (String name : set.parameters()) {
      Affine value = Affine.constant(parameters.get(name));
      fixed = fixed.where(Affine.parameter(name).equalTo(value));
    }
    return fixed.projectOutParameters(set.parameters());
  }

  private Expr constant(Type type, Affine affine, List<Long> point) {
    return new Expr.Int(type, type.wrap(value(affine, point)));
  }

  private BigInteger value(Affine affine, List<Long> point) {
    return affine.evaluate(
        atom ->
            atom instanceof Atom.Dimension dimension
                ? BigInteger.valueOf(point.get(dimension.position()))
                : parameters.get(atom.toString()));
  }

  private int indexOf(Stmt statement) {
    int index = 0;
    while (function.body().get(index) != statement) {
      index++;
    }
    return index;
  }

  private IrFunction withBody(List<Stmt> body) {
    return new IrFunction(
        function.name(), function.parameters(), function.result(), body, function.position());
  }
}
