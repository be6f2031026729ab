package dev.polyhedra.core.transform;

import dev.polyhedra.core.meter.Meter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Runs a loop tree on one thread. Each iteration takes a step of the budget. */
final class Walk implements LoopTree.Visitor<Walk> {
  private final Map<String, Long> variables;
  private final BiConsumer<String, List<Long>> action;
  private final Meter meter = Meter.current();

  Walk(Map<String, Long> parameters, BiConsumer<String, List<Long>> action) {
    this.variables = new HashMap<>(parameters);
    this.action = action;
  }

  @Override
  public Walk loop(
      String counter,
      LoopExpression first,
      LoopExpression last,
      long step,
      boolean parallel,
      LoopTree body) {
    long end = last.evaluate(variables);
    for (long value = first.evaluate(variables); value <= end; value += step) {
      meter.spend(1);
      variables.put(counter, value);
      body.accept(this);
      if (value > Long.MAX_VALUE - step) {
        break;
      }
    }
    return this;
  }

  @Override
  public Walk branch(LoopExpression condition, LoopTree then, LoopTree otherwise) {
    return (condition.evaluate(variables) != 0 ? then : otherwise).accept(this);
  }

  @Override
  public Walk block(List<LoopTree> children) {
    children.forEach(child -> child.accept(this));
    return this;
  }

  @Override
  public Walk let(String name, LoopExpression value, LoopTree body) {
    variables.put(name, value.evaluate(variables));
    return body.accept(this);
  }

  @Override
  public Walk instance(String statement, List<LoopExpression> coordinates) {
    action.accept(statement, coordinates.stream().map(c -> c.evaluate(variables)).toList());
    return this;
  }
}
