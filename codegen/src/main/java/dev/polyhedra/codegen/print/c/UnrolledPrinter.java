package dev.polyhedra.codegen.print.c;

import dev.polyhedra.codegen.plan.unroll.Step;
import dev.polyhedra.codegen.plan.unroll.Stream;
import dev.polyhedra.codegen.plan.unroll.Unrolled;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Prints {@link Unrolled} code as a block, in GNU C's vectors of the size that it asks for. */
final class UnrolledPrinter {
  private final Unrolled code;
  private final String prefix;
  private final Identifiers names;
  private final ExpressionPrinter expressions;
  private final Lines out;
  private final String vector;
  private final Map<Stream, String> pointers = new HashMap<>();

  UnrolledPrinter(
      Unrolled code, String prefix, Identifiers names, ExpressionPrinter expressions, Lines out) {
    this.code = code;
    this.prefix = prefix;
    this.names = names;
    this.expressions = expressions;
    this.out = out;
    this.vector = type(code.lanes());
  }

  private String type(int lanes) {
    return lanes == 1 ? Spelling.type(code.type()) : prefix + code.type() + "x" + lanes;
  }

  void print() {
    out.open("");
    for (Stream stream : code.streams()) {
      String pointer = names.fresh("at");
      String first = expressions.object(stream.type(), stream.address());
      pointers.put(stream, pointer);
      out.add(Spelling.type(stream.type()) + " *" + pointer + " = &" + first + ";");
    }
    for (Step step : code.steps()) {
      out.add(step(step) + ";");
    }
    out.close();
  }

  private String step(Step step) {
    if (step instanceof Step.Operation operation) {
      return define(operation.target(), operation.isVector(), expressions.value(operation.value()));
    } else if (step instanceof Step.Load load) {
      int count = load.isVector() ? code.lanes() : 1;
      return define(load.target(), load.isVector(), object(load.stream(), load.index(), count));
    } else if (step instanceof Step.Extract extract) {
      return define(extract.target(), false, lane(extract.vector(), extract.lane()));
    } else if (step instanceof Step.Build build) {
      List<String> scalars = new ArrayList<>();
      for (Variable scalar : build.scalars()) {
        scalars.add(names.of(scalar));
      }
      return define(build.target(), true, "{" + String.join(", ", scalars) + "}");
    } else if (step instanceof Step.Shuffle shuffle) {
      return define(
          shuffle.target(), true, pick(shuffle.first(), shuffle.second(), shuffle.lanes()));
    } else if (step instanceof Step.Store store) {
      return object(store.stream(), store.index(), store.count()) + " = " + stored(store);
    }
    Step.Result result = (Step.Result) step;
    return names.of(result.variable()) + " = " + names.of(result.source());
  }

  private String stored(Step.Store store) {
    if (store.count() == 1 || store.count() == code.lanes()) {
      return names.of(store.source());
    }
    List<Integer> first = new ArrayList<>();
    while (first.size() < store.count()) {
      first.add(first.size());
    }
    return pick(store.source(), store.source(), first);
  }

  private String pick(Variable first, Variable second, List<Integer> lanes) {
    List<String> arguments = new ArrayList<>(List.of(names.of(first), names.of(second)));
    for (int lane : lanes) {
      arguments.add(Integer.toString(lane));
    }
    return ExpressionPrinter.call("__builtin_shufflevector", arguments).text();
  }

  private String lane(Variable source, int number) {
    return names.of(source) + "[" + number + "]";
  }

  private String object(Stream stream, long index, int count) {
    String element = pointers.get(stream) + "[" + index + "]";
    return count == 1 ? element : "*(" + type(count) + "_stored *) &" + element;
  }

  private String define(Variable target, boolean isVector, String value) {
    return (isVector ? vector : Spelling.type(target.type()))
        + " "
        + names.of(target)
        + " = "
        + value;
  }
}
