package dev.polyhedra.core.transform;

import dev.polyhedra.core.loops.FreeNames;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.sets.IntegerSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Generated code: loops and conditions around statement instances. Its variables never hide each
 * other or a parameter, but siblings reuse names. Translate it with a {@link Visitor}, or {@link
 * #run} it.
 */
public final class LoopTree {
  /**
   * What to do with each kind of node. A method visits the children by calling their {@link
   * #accept}. A kind of node that is added later comes with a default method that expresses it by
   * these, so a visitor stays complete and right.
   *
   * @param <R> the result
   */
  public interface Visitor<R extends @Nullable Object> {
    /**
     * Visits {@code for (counter = first; counter <= last; counter += step) body}.
     *
     * @param counter a variable of the body
     * @param first the first value
     * @param last no value is greater. It does not change while the loop runs.
     * @param step a positive number
     * @param parallel whether the iterations are meant for threads; in order is right too
     * @param body one iteration
     */
    R loop(
        String counter,
        LoopExpression first,
        LoopExpression last,
        long step,
        boolean parallel,
        LoopTree body);

    /**
     * Visits a choice. Without an {@code else}, {@code otherwise} {@linkplain #isEmpty is empty}.
     */
    R branch(LoopExpression condition, LoopTree then, LoopTree otherwise);

    /** Visits nodes that run one after the other. There may be none. */
    R block(List<LoopTree> children);

    /** Visits the definition of a variable, which keeps its value throughout the body. */
    R let(String name, LoopExpression value, LoopTree body);

    /** Visits the instance of a statement that has these coordinates in its domain. */
    R instance(String statement, List<LoopExpression> coordinates);

    /** Visits the code for a marked part of a {@link ScheduleTree}. By default, visits the body. */
    default R mark(String label, LoopTree body) {
      return body.accept(this);
    }
  }

  private static final LoopNode NOTHING = new LoopNode.Block(List.of());

  private final LoopNode node;
  private final List<String> parameters;
  private final List<String> tileSizes;
  private final IntegerSet context;

  private LoopTree(
      LoopNode node, List<String> parameters, List<String> tileSizes, IntegerSet context) {
    this.tileSizes = tileSizes;
    this.node = node;
    this.parameters = parameters;
    this.context = context;
  }

  static LoopTree of(LoopNode node, Schedule schedule, IntegerSet context) {
    Set<String> names = FreeNames.of(node);
    names.addAll(schedule.domain().parameters());
    List<String> tileSizes = schedule.symbols();
    names.addAll(tileSizes);
    return new LoopTree(node, List.copyOf(names), tileSizes, context);
  }

  /** Returns the parameters of the domain, and any others that the whole tree reads, sorted. */
  public List<String> parameters() {
    return parameters;
  }

  /** Returns those of the {@link #parameters} that are tile sizes. Each must be at least 1. */
  public List<String> tileSizes() {
    return tileSizes;
  }

  /** Returns whether this is a block without children. */
  public boolean isEmpty() {
    return node instanceof LoopNode.Block block && block.children().isEmpty();
  }

  /**
   * Calls the visitor's method for this kind of node, and returns its result.
   *
   * @throws ArithmeticException if the step of a loop does not fit in a {@code long}
   */
  public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
    if (node instanceof LoopNode.For loop) {
      return visitor.loop(
          loop.counter(),
          new LoopExpression(loop.lower()),
          new LoopExpression(loop.upper()),
          loop.step().value().longValueExact(),
          loop.execution() == Execution.THREADS,
          child(loop.body()));
    } else if (node instanceof LoopNode.If branch) {
      LoopTree otherwise = child(Objects.requireNonNullElse(branch.otherwise(), NOTHING));
      return visitor.branch(
          new LoopExpression(branch.condition()), child(branch.then()), otherwise);
    } else if (node instanceof LoopNode.Block block) {
      return visitor.block(block.children().stream().map(this::child).toList());
    } else if (node instanceof LoopNode.Let let) {
      return visitor.let(let.name(), new LoopExpression(let.value()), child(let.body()));
    } else if (node instanceof LoopNode.Mark mark) {
      return visitor.mark(mark.label(), child(mark.body()));
    }
    LoopNode.Instance instance = (LoopNode.Instance) node;
    return visitor.instance(
        instance.statement(), instance.arguments().stream().map(LoopExpression::new).toList());
  }

  private LoopTree child(LoopNode child) {
    return new LoopTree(child, parameters, tileSizes, context);
  }

  /**
   * Runs the loops on this thread, parallel ones in order. A tile size above 2<sup>48</sup> counts
   * as that.
   *
   * @param values a value for each of the {@link #parameters}
   * @param action takes the statement and the coordinates of each instance
   * @throws IllegalArgumentException if a value is missing, a tile size is below 1, or the values
   *     are outside the context that the loops were generated for
   * @throws ArithmeticException if a bound or a coordinate does not fit in a {@code long}
   */
  public void run(Map<String, Long> values, BiConsumer<String, List<Long>> action) {
    Evaluation given = new Evaluation(values);
    parameters.forEach(given::variable);
    Map<String, Long> limited = new HashMap<>(values);
    for (String size : tileSizes) {
      limited.put(size, Math.min(given.variable(size), TileSize.LARGEST_VALUE));
      if (given.variable(size) < 1) {
        throw new IllegalArgumentException(
            "the tile size " + size + " = " + given.variable(size) + " is not positive");
      }
    }
    IntegerSet allowed = context;
    for (String name : context.parameters()) {
      allowed = values.containsKey(name) ? allowed.fix(name, given.variable(name)) : allowed;
    }
    if (allowed.isEmpty()) {
      throw new IllegalArgumentException(new TreeMap<>(values) + " is outside of " + context);
    }
    accept(new Walk(limited, action));
  }

  /** Returns C-like text, for people to read. */
  @Override
  public String toString() {
    return node.toString();
  }
}
