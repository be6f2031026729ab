package dev.polyhedra.codegen.plan.unroll;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns the graph of an {@link Execution} into instructions, from its stores backwards, as in
 * Larsen and Amarasinghe's superword-level parallelism. Values that are alike share a vector
 * operation, and ask for their operands side by side. Whatever does not lie so is shuffled into
 * place.
 *
 * <p>A row of 6 fills a vector of 8. The spare lanes repeat the last, or hold elements that the
 * code reads anyway; a division has only the former, so it divides by no new 0.
 */
final class Superwords {
  /** Beyond this, the code is not worth having, and the search may be exploding. */
  static final int MOST_STEPS = 2000;

  /** Packs that wait for one another take the stack. */
  private static final int MOST_OPEN = 300;

  /** Where a value is. */
  private record Lane(Variable vector, int number) {}

  private final Type type;
  private final int lanes;
  private final List<Step> steps = new ArrayList<>();
  private final Map<Value, Variable> scalars = new HashMap<>();
  private final Map<List<Value>, Variable> vectors = new HashMap<>();
  private final Map<List<Object>, Variable> loads = new HashMap<>();

  /** The packs that are being computed, and so are no source yet. */
  private final Set<List<Value>> open = new HashSet<>();

  private int variables;

  private Superwords(Type type, int lanes) {
    this.type = type;
    this.lanes = lanes;
  }

  /** Returns the steps, with all stores last. With one lane, they are all scalar. */
  static List<Step> of(Execution execution, Type type, int lanes) {
    Superwords code = new Superwords(type, lanes);
    List<Step> stores = new ArrayList<>();
    for (Stream stream : execution.streams.values()) {
      List<Value> run = new ArrayList<>();
      Map<Long, Value> stored = stream.isPrivate ? Map.of() : stream.stored;
      for (Map.Entry<Long, Value> element : stored.entrySet()) {
        long index = element.getKey();
        run.add(element.getValue());
        if (!stored.containsKey(index + 1)) {
          code.store(stream, index + 1 - run.size(), List.copyOf(run), stores);
          run.clear();
        }
      }
    }
    for (Map.Entry<Variable, Value> result : execution.results.entrySet()) {
      stores.add(new Step.Result(result.getKey(), code.scalar(result.getValue())));
    }
    code.steps.addAll(stores);
    return code.steps;
  }

  /** Stores neighbours in pieces that do not overlap, from which later loads can be served. */
  private void store(Stream stream, long first, List<Value> run, List<Step> stores) {
    for (int at = 0, count; at < run.size(); at += count) {
      count = Math.min(lanes, Integer.highestOneBit(run.size() - at));
      List<Value> piece = run.subList(at, at + count);
      Variable source = count == 1 ? scalar(piece.get(0)) : vector(piece);
      stores.add(new Step.Store(stream, first + at, source, count));
    }
  }

  private Variable scalar(Value value) {
    Variable target = scalars.get(value);
    if (target != null) {
      return target;
    }
    target = fresh("s", value.shape.type());
    if (value.stream != null) {
      steps.add(new Step.Load(target, false, value.stream, value.index));
    } else if (isPacked(value)) {
      steps.add(new Step.Extract(target, vector(value.pack), value.pack.indexOf(value)));
    } else {
      List<Expr> operands = new ArrayList<>();
      for (Value operand : value.operands) {
        operands.add(new Expr.Read(scalar(operand)));
      }
      Expr computed = operands.isEmpty() ? value.shape : value.shape.withOperands(operands);
      steps.add(new Step.Operation(target, false, computed));
    }
    scalars.put(value, target);
    return target;
  }

  private Variable fresh(String letter, Type of) {
    return Variable.local(letter + ++variables, of);
  }

  private boolean isPacked(Value value) {
    return !value.pack.isEmpty() && !open.contains(value.pack) && open.size() < MOST_OPEN;
  }

  /** Returns a vector whose first lanes have these values. */
  private Variable vector(List<Value> values) {
    Variable vector = vectors.get(values);
    if (vector == null) {
      boolean isNew =
          Packs.areAlike(values) && new HashSet<>(values).size() > 1 && steps.size() < MOST_STEPS;
      for (Value value : values) {
        isNew &= !isPacked(value);
      }
      vector = isNew || values.equals(values.get(0).pack) ? compute(values) : gather(values);
      vectors.put(values, vector);
    }
    return vector;
  }

  private Variable compute(List<Value> values) {
    Value first = values.get(0);
    open.add(values);
    List<Expr> operands = new ArrayList<>();
    for (int k = 0; k < first.operands.size(); k++) {
      List<Value> column = new ArrayList<>();
      for (Value value : values) {
        column.add(value.operands.get(k));
      }
      operands.add(new Expr.Read(first.isQuotient() ? padded(column) : vector(column)));
    }
    open.remove(values);
    Variable target = fresh("v", type);
    steps.add(new Step.Operation(target, true, first.shape.withOperands(operands)));
    return target;
  }

  /** Returns a vector whose spare lanes repeat the last value. */
  private Variable padded(List<Value> values) {
    Variable vector = vector(values);
    if (values.size() == lanes || new HashSet<>(values).size() == 1) {
      return vector;
    }
    return shuffle(vector, vector, identity(values.size()));
  }

  /** Brings values together from other vectors, from memory and from scalars. */
  private Variable gather(List<Value> values) {
    Value first = values.get(0);
    if (first.stream != null && areNeighbours(values) && first.stream.covers(first.index, lanes)) {
      return load(first.stream, first.index);
    }
    boolean areSame = new HashSet<>(values).size() == 1;
    Map<Variable, Map<Integer, Integer>> sources = new LinkedHashMap<>();
    Map<Integer, Value> rest = new LinkedHashMap<>();
    for (int at = 0; at < values.size(); at++) {
      Value value = values.get(at);
      Lane lane = isPacked(value) ? inPack(value) : areSame ? null : inMemory(value, values);
      if (lane == null) {
        rest.put(at, value);
      } else {
        sources.putIfAbsent(lane.vector, new HashMap<>());
        sources.get(lane.vector).put(at, lane.number);
      }
    }
    if (!rest.isEmpty()) {
      Map<Integer, Integer> same = new HashMap<>();
      for (int at : rest.keySet()) {
        same.put(at, at);
      }
      sources.put(build(rest), same);
    }
    return merge(sources, values.size(), rest.size() == values.size());
  }

  private static boolean areNeighbours(List<Value> values) {
    for (int at = 0; at < values.size(); at++) {
      if (!Objects.equals(values.get(at).stream, values.get(0).stream)
          || values.get(at).index != values.get(0).index + at) {
        return false;
      }
    }
    return true;
  }

  private Lane inPack(Value value) {
    return new Lane(vector(value.pack), value.pack.indexOf(value));
  }

  /**
   * Finds an element in the vectors that cover its run of accessed ones, if that is long enough.
   */
  private @Nullable Lane inMemory(Value value, List<Value> wanted) {
    Stream stream = value.stream;
    if (stream == null) {
      return null;
    }
    long begin = value.index;
    long end = value.index + 1;
    while (stream.touched.contains(begin - 1)) {
      begin--;
    }
    while (stream.touched.contains(end)) {
      end++;
    }
    long start = value.index - (value.index - begin) % lanes;
    start = areNeighbours(wanted) ? wanted.get(0).index : start;
    start = Math.min(start, end - lanes);
    return start < begin ? null : new Lane(load(stream, start), (int) (value.index - start));
  }

  private Variable load(Stream stream, long index) {
    Variable target = loads.get(List.of(stream, index));
    if (target == null) {
      target = fresh("v", type);
      loads.put(List.of(stream, index), target);
      steps.add(new Step.Load(target, true, stream, index));
    }
    return target;
  }

  /** Each lane that has no value of its own repeats the one before. */
  private Variable build(Map<Integer, Value> values) {
    List<Variable> elements = new ArrayList<>();
    Value value = values.values().iterator().next();
    for (int at = 0; at < lanes; at++) {
      value = values.getOrDefault(at, value);
      elements.add(scalar(value));
    }
    Variable target = fresh("v", type);
    steps.add(new Step.Build(target, elements));
    return target;
  }

  /** Joins sources, for each of which a map says what lane goes where. */
  private Variable merge(Map<Variable, Map<Integer, Integer>> sources, int count, boolean isBuilt) {
    Variable merged = sources.keySet().iterator().next();
    List<Integer> picks = new ArrayList<>(Collections.nCopies(count, 0));
    int offset = 0;
    for (Map.Entry<Variable, Map<Integer, Integer>> source : sources.entrySet()) {
      for (Map.Entry<Integer, Integer> pick : source.getValue().entrySet()) {
        picks.set(pick.getKey(), pick.getValue() + offset);
      }
      if (offset > 0) {
        merged = shuffle(merged, source.getKey(), picks);
        picks = identity(count);
      }
      offset = lanes;
    }
    return isBuilt || picks.equals(identity(count)) ? merged : shuffle(merged, merged, picks);
  }

  private Variable shuffle(Variable first, Variable second, List<Integer> picks) {
    List<Integer> all = new ArrayList<>(picks);
    all.addAll(Collections.nCopies(lanes - picks.size(), picks.get(picks.size() - 1)));
    Variable target = fresh("v", type);
    steps.add(new Step.Shuffle(target, first, second, all));
    return target;
  }

  private static List<Integer> identity(int count) {
    List<Integer> numbers = new ArrayList<>();
    while (numbers.size() < count) {
      numbers.add(numbers.size());
    }
    return numbers;
  }
}
