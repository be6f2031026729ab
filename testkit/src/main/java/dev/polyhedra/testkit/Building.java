package dev.polyhedra.testkit;

import dev.polyhedra.frontend.ArrayHandle;
import dev.polyhedra.frontend.Expression;
import dev.polyhedra.frontend.Place;
import dev.polyhedra.frontend.Program;
import dev.polyhedra.frontend.ProgramBuilder;
import dev.polyhedra.frontend.ScalarType;
import dev.polyhedra.testkit.Model.Statement;
import dev.polyhedra.testkit.Node.Guard;
import dev.polyhedra.testkit.Node.Loop;
import dev.polyhedra.testkit.Node.Reference;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Turns a generated program into the IR, through the builder. */
final class Building {
  private final ProgramBuilder builder = new ProgramBuilder(ProgramSample.NAME);
  private final Map<String, ArrayHandle> arrays = new HashMap<>();
  private final Iterator<Statement> statements;

  private Building(Model model) {
    this.statements = model.statements().iterator();
  }

  static Program of(List<Node> roots, Model model, Layout layout) {
    Building building = new Building(model);
    Expression n = building.builder.parameter("n", ScalarType.INT32);
    layout.extents().forEach(building::declare);
    building.block(roots, List.of(n));
    return building.builder.build();
  }

  private void declare(String array, List<Integer> extents) {
    Expression[] shape =
        extents.stream().map(extent -> Expression.of((int) extent)).toArray(Expression[]::new);
    arrays.put(array, builder.array(array, ScalarType.UINT32, shape));
  }

  private void block(List<Node> nodes, List<Expression> variables) {
    for (Node node : nodes) {
      if (node instanceof Loop loop) {
        builder.loop(
            Linear.NAMES.get(variables.size()),
            (loop.down() ? loop.upper().plus(-1) : loop.lower()).build(variables),
            (loop.down() ? loop.lower().plus(-1) : loop.upper()).build(variables),
            loop.down() ? -1 : 1,
            counter -> block(loop.body(), Samples.append(variables, counter)));
      } else {
        Statement statement = statements.next();
        statement.assignment().guards().stream()
            .map(guard -> condition(guard, variables))
            .reduce(Expression::and)
            .ifPresentOrElse(
                condition -> builder.when(condition, () -> assign(statement, variables)),
                () -> assign(statement, variables));
      }
    }
  }

  private static Expression condition(Guard guard, List<Expression> variables) {
    Expression sum = guard.sum().build(variables);
    return guard.even()
        ? sum.remainder(Expression.of(2)).equalTo(Expression.of(0))
        : Expression.of(0).atMost(sum);
  }

  private void assign(Statement statement, List<Expression> variables) {
    Expression value = statement.stamp().build(variables).to(ScalarType.UINT32);
    List<Reference> reads = statement.assignment().reads();
    for (int r = 0; r < reads.size(); r++) {
      value = value.plus(place(reads.get(r), variables).times(Statement.factor(r)));
    }
    builder.set(place(statement.assignment().write(), variables), value);
  }

  private Place place(Reference reference, List<Expression> variables) {
    return Objects.requireNonNull(arrays.get(reference.array()))
        .at(
            reference.subscripts().stream()
                .map(s -> s.build(variables))
                .toArray(Expression[]::new));
  }
}
