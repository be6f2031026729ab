package dev.polyhedra.core.sets;

import static dev.polyhedra.core.sets.Operand.CLOSURE;
import static dev.polyhedra.core.sets.Operand.INTEGER;
import static dev.polyhedra.core.sets.Operand.MAPS;
import static dev.polyhedra.core.sets.Operand.NAME;
import static dev.polyhedra.core.sets.Operand.POSITION;
import static dev.polyhedra.core.sets.Operand.RELATION;
import static dev.polyhedra.core.sets.Operand.SET;
import static dev.polyhedra.core.sets.Operand.SETS;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Value;
import dev.polyhedra.core.relation.Subtraction;
import dev.polyhedra.core.relation.Union;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The calls of the calculator, under isl's names. Of two with one name, the first reads text. */
final class Operations {
  private interface OnBoth {
    <T extends Presburger<T>> Object apply(T a, T b);
  }

  private interface OnMaps {
    <M extends PresburgerMap<M, S>, S extends Presburger<S>> Object apply(M a, M b);
  }

  private interface OnMapAndSet {
    <M extends PresburgerMap<M, S>, S extends Presburger<S>> Object apply(M map, S set);
  }

  private interface OnDimensions {
    Object apply(IntegerSet set, int first, int count);
  }

  private static final int MAX_POINTS = 1_000_000;
  private static final Map<String, List<Operation>> TABLE = new TreeMap<>();

  static {
    algebra();
    maps();
    shapes();
    solutions();
    FunctionOperations.register();
  }

  private Operations() {}

  static List<String> names() {
    return List.copyOf(TABLE.keySet());
  }

  static List<Operation> named(String name, int offset) {
    List<Operation> overloads = TABLE.get(name);
    if (overloads == null) {
      throw new NotationException(
          "'" + name + "' is not one of " + String.join(", ", names()), offset);
    }
    return overloads;
  }

  private static void algebra() {
    any("is_empty", Presburger::isEmpty);
    any("is_bounded", Presburger::isBounded);
    any("is_universe", a -> complement(a).isEmpty());
    both("is_subset", Presburger::isSubset);
    both("is_strict_subset", Presburger::isStrictSubset);
    both("is_equal", Presburger::isEqual);
    both("is_disjoint", Presburger::isDisjoint);
    both("subtract", Presburger::subtract);
    both("product", Presburger::product);
    two("union", RELATION, RELATION, (a, b) -> both(Presburger::union, liftApart(a, b), b));
    two("intersect", RELATION, RELATION, Operations::intersect);
    two("gist", RELATION, RELATION, Operations::gist);
    two("apply", RELATION, MAPS, Operations::apply);
    two("apply_range", RELATION, MAPS, Operations::apply);
    any("complement", Operations::complement);
    any("universe", Presburger::universe);
    any("coalesce", Presburger::coalesce);
    any("remove_redundancies", Presburger::removeRedundancies);
    any("make_disjoint", Presburger::makeDisjoint);
    any("pieces", Presburger::pieces);
    any("affine_hull", Presburger::affineHull);
    any("simple_hull", Presburger::simpleHull);
    any("convex_hull", Presburger::convexHull);
    any("polyhedral_hull", Presburger::polyhedralHull);
    any("box_hull", Presburger::boxHull);
    any("remove_divs", Presburger::withoutFloors);
  }

  private static void maps() {
    map("is_single_valued", m -> m.isSingleValued());
    map("is_injective", m -> m.isInjective());
    map("is_bijective", m -> m.isBijective());
    map("is_identity", m -> m.isIdentity());
    map("domain", m -> m.domain());
    map("range", m -> m.range());
    map("deltas", m -> m.deltas());
    map("reverse", m -> m.reverse());
    map("domain_map", m -> m.domainMap());
    map("range_map", m -> m.rangeMap());
    map("deltas_map", m -> m.deltasMap());
    twoMaps("apply_domain", PresburgerMap::applyDomain);
    twoMaps("lex_lt", PresburgerMap::lexLess);
    twoMaps("lex_le", PresburgerMap::lexLessOrEqual);
    mapAndSet("intersect_domain", PresburgerMap::intersectDomain);
    mapAndSet("intersect_range", PresburgerMap::intersectRange);
    mapAndSet("subtract_domain", PresburgerMap::subtractDomain);
    mapAndSet("subtract_range", PresburgerMap::subtractRange);
    mapAndSet("gist_domain", PresburgerMap::gistDomain);
    mapAndSet("gist_range", PresburgerMap::gistRange);
    one("identity", SETS, s -> sets(s).identity());
    one("translation", SET, s -> IntegerMap.translation((IntegerSet) s));
    two("from_domain_and_range", SETS, SETS, (a, b) -> sets(a).product(sets(b)).unwrap());
  }

  private static void shapes() {
    map("wrap", m -> m.wrap());
    one("unwrap", SETS, s -> s instanceof IntegerSet set ? set.unwrap() : sets(s).unwrap());
    any("flatten", Presburger::flatten);
    map("curry", m -> m.curry());
    map("uncurry", m -> m.uncurry());
    map("zip", m -> m.zip());
    twoMaps("domain_product", PresburgerMap::domainProduct);
    twoMaps("range_product", PresburgerMap::rangeProduct);
    twoMaps("flat_range_product", PresburgerMap::flatRangeProduct);
    map("factor_domain", m -> m.factorDomain());
    map("factor_range", m -> m.factorRange());
    map("domain_factor_domain", m -> m.domainFactorDomain());
    map("domain_factor_range", m -> m.domainFactorRange());
    map("range_factor_domain", m -> m.rangeFactorDomain());
    map("range_factor_range", m -> m.rangeFactorRange());
    dimensions("project_out", IntegerSet::projectOut);
    dimensions("eliminate", IntegerSet::eliminate);
    dimensions("insert_dims", IntegerSet::insertDimensions);
    add("fix", v -> set(v[0]).fix(position(v[1]), integer(v[2])), SET, POSITION, INTEGER);
    any("params", Presburger::parameterSet);
    any("drop_unused_params", Presburger::dropUnusedParameters);
    two("intersect_params", RELATION, SET, (a, b) -> any(a).intersectParameters(set(b)));
    two("gist_params", RELATION, SET, (a, b) -> any(a).gistParameters(set(b)));
    two("project_out_param", RELATION, NAME, (a, n) -> any(a).projectOutParameters(names(n)));
    add("fix_param", v -> any(v[0]).fix((String) v[1], integer(v[2])), RELATION, NAME, INTEGER);
    add(
        "rename_param",
        v -> any(v[0]).renameParameter((String) v[1], (String) v[2]),
        RELATION,
        NAME,
        NAME);
    add(
        "bind",
        v -> set(v[0]).dimensionsToParameters(position(v[1]), names(v[2])),
        SET,
        POSITION,
        NAME);
    add(
        "unbind",
        v -> set(v[0]).parametersToDimensions(names(v[2]), position(v[1])),
        SET,
        POSITION,
        NAME);
  }

  private static void solutions() {
    any("sample", Presburger::sample);
    any("points", Operations::points);
    any("lexmin", Presburger::lexMin);
    any("lexmax", Presburger::lexMax);
    any("lexmin_function", Presburger::lexMinFunction);
    any("lexmax_function", Presburger::lexMaxFunction);
    one("coefficients", SET, s -> set(s).coefficients());
    one("solutions", SET, s -> set(s).solutions());
    one("vertices", SET, s -> set(s).vertexForm().vertices());
    one("rays", SET, s -> set(s).vertexForm().rays());
    one("lines", SET, s -> set(s).vertexForm().lines());
    map("transitive_closure", m -> m.transitiveClosure());
    map("power", m -> m.power());
    map("reaching_path_lengths", m -> m.pathLengths());
    one("is_exact", CLOSURE, c -> ((Approximation<?>) c).isExact());
    two("fixed_power", MAPS, INTEGER, (m, k) -> ((PresburgerMap<?, ?>) m).power(integer(k)));
    two("dim_min", SET, POSITION, (s, k) -> set(s).parametricMin(dimension(k)));
    two("dim_max", SET, POSITION, (s, k) -> set(s).parametricMax(dimension(k)));
    two("fixed_val", SET, POSITION, (s, k) -> value(set(s).fixedValue(dimension(k))));
    two("stride", SET, POSITION, (s, k) -> Value.of(set(s).stride(position(k))));
    two("involves", SET, POSITION, (s, k) -> set(s).involves(position(k)));
  }

  private static Object intersect(Object a, Object b) {
    if (isParameterSet(a) != isParameterSet(b)) {
      return isParameterSet(b) ? any(a).intersectParameters(set(b)) : intersect(b, a);
    }
    return both(Presburger::intersect, a, b);
  }

  private static Object gist(Object a, Object context) {
    return isParameterSet(context)
        ? any(a).gistParameters(set(context))
        : both(Presburger::gist, a, context);
  }

  private static boolean isParameterSet(Object value) {
    return value instanceof IntegerSet set && set.tuple().isNone();
  }

  private static Object apply(Object a, Object map) {
    Presburger<?> source = any(map).isUnion() ? lift(a) : any(a);
    return source.with(source.through(any(map)));
  }

  private static Presburger<?> complement(Presburger<?> a) {
    return a.each(Subtraction::complement);
  }

  private static String points(Presburger<?> a) {
    List<String> points = a.points().limit(MAX_POINTS + 1).map(Point::toString).toList();
    if (points.size() > MAX_POINTS) {
      throw new IllegalArgumentException("more than " + MAX_POINTS + " points; card counts them");
    }
    return points.isEmpty() ? "{ }" : "{ " + String.join("; ", points) + " }";
  }

  private static Object both(OnBoth operation, Object a, Object b) {
    if (a instanceof IntegerSet x && b instanceof IntegerSet y) {
      return operation.apply(x, y);
    }
    if (a instanceof IntegerMap x && b instanceof IntegerMap y) {
      return operation.apply(x, y);
    }
    return MAPS.includes(a) || MAPS.includes(b)
        ? operation.apply(maps(a), maps(b))
        : operation.apply(sets(a), sets(b));
  }

  /** Returns the first as a union if the two lie in different spaces. */
  private static Object liftApart(Object a, Object b) {
    boolean together =
        !any(a).isUnion()
            && !any(b).isUnion()
            && any(a).only().space().matches(any(b).only().space());
    return together ? a : lift(a);
  }

  private static Presburger<?> lift(Object value) {
    return MAPS.includes(value) ? maps(value) : sets(value);
  }

  static UnionSet sets(Object value) {
    return new UnionSet(union(value, SETS));
  }

  private static UnionMap maps(Object value) {
    return new UnionMap(union(value, MAPS));
  }

  private static Union union(Object value, Operand kind) {
    if (!kind.includes(value) && !any(value).members().isEmpty()) {
      throw new SpaceMismatchException("one operand is a set, and the other a map");
    }
    return new Union(any(value).members());
  }

  private static Presburger<?> any(Object value) {
    return (Presburger<?>) value;
  }

  static IntegerSet set(Object value) {
    return (IntegerSet) value;
  }

  static long integer(Object value) {
    return ((Value) value).toLong();
  }

  static int position(Object value) {
    return (int) integer(value);
  }

  private static Affine dimension(Object position) {
    return Affine.dimension(position(position));
  }

  private static List<String> names(Object name) {
    return List.of((String) name);
  }

  private static Value value(Optional<BigInteger> number) {
    return number.map(Value::of).orElse(Value.NAN);
  }

  static void add(String name, Function<Object[], Object> body, Operand... operands) {
    TABLE
        .computeIfAbsent(name, key -> new ArrayList<>())
        .add(new Operation(List.of(operands), body));
  }

  static void one(String name, Operand operand, Function<Object, Object> body) {
    add(name, v -> body.apply(v[0]), operand);
  }

  static void two(
      String name, Operand first, Operand second, BiFunction<Object, Object, Object> body) {
    add(name, v -> body.apply(v[0], v[1]), first, second);
  }

  static void any(String name, Function<Presburger<?>, Object> body) {
    add(name, v -> body.apply(any(v[0])), RELATION);
  }

  private static void both(String name, OnBoth body) {
    add(name, v -> both(body, v[0], v[1]), RELATION, RELATION);
  }

  private static void map(String name, Function<PresburgerMap<?, ?>, Object> body) {
    add(name, v -> body.apply((PresburgerMap<?, ?>) v[0]), MAPS);
  }

  private static void twoMaps(String name, OnMaps body) {
    two(
        name,
        MAPS,
        MAPS,
        (a, b) ->
            a instanceof IntegerMap x && b instanceof IntegerMap y
                ? body.apply(x, y)
                : body.apply(maps(a), maps(b)));
  }

  private static void mapAndSet(String name, OnMapAndSet body) {
    two(
        name,
        MAPS,
        SETS,
        (a, b) ->
            a instanceof IntegerMap map && b instanceof IntegerSet set
                ? body.apply(map, set)
                : body.apply(maps(a), sets(b)));
  }

  private static void dimensions(String name, OnDimensions body) {
    add(name, v -> body.apply(set(v[0]), position(v[1]), position(v[2])), SET, POSITION, POSITION);
  }
}
