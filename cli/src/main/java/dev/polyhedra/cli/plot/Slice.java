package dev.polyhedra.cli.plot;

import dev.polyhedra.cli.plot.Picture.Arrow;
import dev.polyhedra.cli.plot.Picture.Axis;
import dev.polyhedra.cli.plot.Picture.Dot;
import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.Point;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Cuts a subject down to a finite, flat part: it gives the parameters values, fixes the dimensions
 * that are not on an axis, and shows a window of an axis that is too long.
 */
public final class Slice {
  private static final int MAX_POINTS = 10_000;
  private static final int MAX_ARROWS = 20_000;
  private static final int USUAL_PARAMETER = 12;
  private static final int LONGEST_WHOLE_AXIS = 40;
  private static final int WINDOW = 20;

  /** The points of one statement, and which of their dimensions are on the axes (-1 for none). */
  private static final class Lane {
    final Tuple tuple;
    final int[] onAxis = new int[2];
    IntegerSet points;

    Lane(IntegerSet points) {
      this.tuple = points.tuple();
      this.points = points;
    }

    String name(int dimension) {
      String name = tuple.dimensionName(dimension);
      return name.isEmpty() ? "i" + dimension : name;
    }

    int dimension(String name) {
      int dimension = tuple.size() - 1;
      while (dimension >= 0 && !name(dimension).equals(name)) {
        dimension--;
      }
      return dimension;
    }
  }

  private final Subject subject;
  private final Map<String, Interval> settings;
  private final List<Lane> lanes = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Axis across;
  private final Axis up;

  /**
   * Chooses the part to draw.
   *
   * @param axes the names of the dimensions that go across and up, or none for the first two
   * @param settings the values or ranges that the user gave to parameters and dimensions
   * @throws PlotException if a name is unknown, or there would be too many points or none
   */
  public Slice(Subject subject, List<String> axes, Map<String, Interval> settings) {
    this.subject = subject;
    this.settings = settings;
    if (subject.points().isEmpty()) {
      throw new PlotException("there is no point to draw");
    }
    for (IntegerSet set : subject.points().sets()) {
      addLane(set, axes);
    }
    requireKnown(axes, List.of());
    requireKnown(settings.keySet(), subject.points().parameters());
    applySettings();
    fixParameters();
    fixOtherDimensions();
    up = axis(1);
    across = axis(0);
    BigInteger places = across.values().length().multiply(up.values().length());
    if (places.multiply(BigInteger.valueOf(lanes.size())).compareTo(BigInteger.valueOf(MAX_POINTS))
        > 0) {
      throw new PlotException(
          "the grid has more than " + MAX_POINTS + " points; choose fewer with --set");
    }
  }

  private void addLane(IntegerSet set, List<String> axes) {
    Lane lane = new Lane(set);
    for (int axis = 0; axis < 2; axis++) {
      int usual = subject.isNest() ? 1 - axis : axis;
      lane.onAxis[axis] =
          axes.isEmpty() ? (usual < set.dimensions() ? usual : -1) : lane.dimension(axes.get(axis));
    }
    if (lane.onAxis[0] >= 0 || lane.onAxis[1] >= 0) {
      lanes.add(lane);
    }
  }

  private void requireKnown(Collection<String> names, List<String> parameters) {
    Set<String> known = new LinkedHashSet<>(parameters);
    for (IntegerSet set : subject.points().sets()) {
      for (int dimension = 0; dimension < set.dimensions(); dimension++) {
        known.add(new Lane(set).name(dimension));
      }
    }
    for (String name : names) {
      if (!known.contains(name)) {
        throw new PlotException("'" + name + "' is not one of " + known);
      }
    }
  }

  private void applySettings() {
    for (Map.Entry<String, Interval> setting : settings.entrySet()) {
      String name = setting.getKey();
      boolean isParameter = subject.points().parameters().contains(name);
      for (Lane lane : lanes) {
        int dimension = lane.dimension(name);
        if (isParameter || dimension >= 0) {
          Affine value = isParameter ? Affine.parameter(name) : Affine.dimension(dimension);
          lane.points = lane.points.where(setting.getValue().on(value));
        }
      }
    }
    lanes.removeIf(lane -> lane.points.isEmpty());
    if (lanes.isEmpty()) {
      throw new PlotException(
          settings.isEmpty()
              ? "there is no dimension to draw"
              : "there is no point at " + settings);
    }
  }

  /** Takes for each parameter the value nearest the usual one that leaves most lanes a point. */
  private void fixParameters() {
    IntegerSet allowed = lanes.get(0).points.parameterSet();
    for (Lane lane : lanes) {
      IntegerSet fewer = allowed.intersect(lane.points.parameterSet());
      allowed = fewer.isEmpty() ? allowed : fewer;
    }
    Affine usual = Affine.constant(USUAL_PARAMETER);
    for (String name : subject.points().parameters()) {
      Affine parameter = Affine.parameter(name);
      IntegerSet above = allowed.where(parameter.atLeast(usual));
      BigInteger value =
          (above.isEmpty() ? allowed.max(parameter) : above.min(parameter)).orElseThrow();
      allowed = allowed.where(parameter.equalTo(Affine.constant(value)));
      notes.add(name + " = " + value);
    }
    for (Lane lane : lanes) {
      lane.points = lane.points.intersectParameters(allowed);
    }
    lanes.removeIf(lane -> lane.points.isEmpty());
  }

  /** Fixes each dimension that is on no axis at its least value. */
  private void fixOtherDimensions() {
    for (Lane lane : lanes) {
      for (int dimension = 0; dimension < lane.tuple.size(); dimension++) {
        if (dimension != lane.onAxis[0] && dimension != lane.onAxis[1]) {
          Affine coordinate = Affine.dimension(dimension);
          IntegerSet values = valuesOf(lane, dimension);
          BigInteger value = end(values, -1).orElse(anyOf(values));
          lane.points = lane.points.where(coordinate.equalTo(Affine.constant(value)));
          notes.add("slice " + lane.name(dimension) + " = " + value);
        }
      }
    }
  }

  private Axis axis(int axis) {
    IntegerSet values = IntegerSet.empty(Tuple.anonymous(1));
    Set<String> names = new LinkedHashSet<>();
    boolean hasMargin = false;
    for (Lane lane : lanes) {
      if (lane.onAxis[axis] >= 0) {
        names.add(lane.name(lane.onAxis[axis]));
        values = values.union(valuesOf(lane, lane.onAxis[axis]));
      }
      hasMargin |= lane.onAxis[axis] < 0;
    }
    String name = String.join("/", names);
    if (name.isEmpty()) {
      return new Axis(name, Interval.startingAt(BigInteger.ZERO, 1), false);
    }
    Interval chosen =
        names.stream().filter(settings::containsKey).findFirst().map(settings::get).orElse(null);
    Interval window = chosen != null ? chosen : window(values);
    if (chosen != null || !values.isSubset(values.where(window.on(Affine.dimension(0))))) {
      notes.add("showing " + name + " = " + window);
    }
    for (Lane lane : lanes) {
      if (lane.onAxis[axis] >= 0) {
        lane.points = lane.points.where(window.on(Affine.dimension(lane.onAxis[axis])));
      }
    }
    lanes.removeIf(lane -> lane.points.isEmpty());
    return new Axis(name, window, hasMargin);
  }

  private static Interval window(IntegerSet values) {
    Optional<BigInteger> low = end(values, -1);
    Optional<BigInteger> high = end(values, 1);
    if (low.isPresent() && high.isPresent()) {
      Interval whole = new Interval(low.get(), high.get());
      if (whole.length().compareTo(BigInteger.valueOf(LONGEST_WHOLE_AXIS)) <= 0) {
        return whole;
      }
    }
    BigInteger before = BigInteger.valueOf(high.isPresent() ? WINDOW - 1 : WINDOW / 2);
    return Interval.startingAt(low.orElse(high.orElse(anyOf(values)).subtract(before)), WINDOW);
  }

  private static IntegerSet valuesOf(Lane lane, int dimension) {
    List<Affine> value = List.of(Affine.dimension(dimension));
    return lane.points.apply(IntegerMap.function(lane.tuple, Tuple.anonymous(1), value));
  }

  /** Returns the least or the greatest of some values, by the sign, unless they go on for ever. */
  private static Optional<BigInteger> end(IntegerSet values, int sign) {
    try {
      return sign < 0 ? values.min(Affine.dimension(0)) : values.max(Affine.dimension(0));
    } catch (UnboundedException e) {
      return Optional.empty();
    }
  }

  /** Returns the least value that is not negative, or else the greatest. */
  private static BigInteger anyOf(IntegerSet values) {
    return end(values.where(Affine.dimension(0).atLeast(Affine.ZERO)), -1)
        .or(() -> end(values, 1))
        .orElseThrow();
  }

  /**
   * Returns the points of the slice, and the arrows that have both ends in it.
   *
   * @throws PlotException if there are too many arrows
   */
  public Picture picture() {
    UnionSet shown = UnionSet.of(lanes.stream().map(lane -> lane.points).toList());
    Map<Point, Point> tiles = new HashMap<>();
    for (List<Point> pair : pairs(subject.tiles().intersectDomain(shown))) {
      tiles.put(pair.get(0), pair.get(1));
    }
    Map<Point, Dot> dots = new LinkedHashMap<>();
    List<String> names = new ArrayList<>();
    for (Lane lane : lanes) {
      for (Point point : lane.points.points().toList()) {
        int column = place(across, point, lane.onAxis[0]);
        int row = place(up, point, lane.onAxis[1]);
        dots.put(point, new Dot(point, column, row, names.size(), tiles.get(point)));
      }
      names.add(lane.tuple.name());
    }
    Map<List<Point>, Arrow> arrows = new LinkedHashMap<>();
    for (boolean weak : List.of(false, true)) {
      UnionMap map = weak ? subject.weakArrows() : subject.arrows();
      for (List<Point> pair : pairs(map.intersectDomain(shown).intersectRange(shown))) {
        Dot from = Objects.requireNonNull(dots.get(pair.get(0)));
        arrows.putIfAbsent(
            pair, new Arrow(from, Objects.requireNonNull(dots.get(pair.get(1))), weak));
      }
    }
    return new Picture(
        subject.title(),
        List.copyOf(notes),
        across,
        up,
        names,
        List.copyOf(dots.values()),
        List.copyOf(arrows.values()),
        subject.isNest());
  }

  private static int place(Axis axis, Point point, int dimension) {
    return dimension < 0 ? 0 : axis.placeOf(point.coordinates().get(dimension));
  }

  private static List<List<Point>> pairs(UnionMap map) {
    List<List<Point>> pairs = new ArrayList<>();
    for (Point pair : map.wrap().points().limit(MAX_ARROWS + 1).toList()) {
      Tuple tuple = pair.tuple();
      List<BigInteger> both = pair.coordinates();
      int middle = tuple.domain().size();
      pairs.add(
          List.of(
              new Point(tuple.domain(), both.subList(0, middle)),
              new Point(tuple.range(), both.subList(middle, both.size()))));
    }
    if (pairs.size() > MAX_ARROWS) {
      throw new PlotException(
          "there are more than " + MAX_ARROWS + " arrows; choose fewer with --set");
    }
    return pairs;
  }
}
