package dev.polyhedra.codegen.plan.unroll;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Constants;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs lowered code whose course is known, on symbols. What is left is a graph of the floating
 * operations, from the elements that it reads first to those that it writes last. So temporaries
 * and intermediate stores are gone, and each value still has the same operations in the same order.
 */
final class Execution {
  private static final int MOST_STEPS = 12_000;
  private static final int MOST_DEPTH = 256;

  /** The code has a course or an address that is not known, or is too long. */
  private static final class Unknown extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unknown() {
      super(null, null, false, false);
    }
  }

  /** One execution of a store, with the counters of the loops around it. */
  record Write(Stmt.Store store, List<Long> iteration, Stream stream, long index, Value value) {}

  final Map<String, Stream> streams = new LinkedHashMap<>();
  final List<Write> writes = new ArrayList<>();

  /** The last values of the scalars that are declared around the code. */
  final Map<Variable, Value> results = new LinkedHashMap<>();

  /** Whether some loop has more than one length. */
  boolean isRagged;

  private final ExprPrinter printer = ExprPrinter.full();
  private final Map<List<Object>, Value> known = new HashMap<>();
  private final Set<Variable> declared = new HashSet<>();
  private final Map<Variable, Expr> integers = new HashMap<>();
  private final Map<Variable, Value> reals = new HashMap<>();
  private final IdentityHashMap<Stmt.For, Long> lengths = new IdentityHashMap<>();
  private final List<Long> iteration = new ArrayList<>();

  /** Where the integers and pointers come from that the code loads. */
  private final Set<Expr> tables = new HashSet<>();

  private int steps;

  private Execution() {}

  /** Returns the finished execution of some code, or null if it cannot be followed. */
  static @Nullable Execution of(List<Stmt> code) {
    Execution execution = new Execution();
    try {
      execution.run(code);
      execution.requireApart();
      return execution;
    } catch (Unknown e) {
      return null;
    }
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw new Unknown();
    }
  }

  private void run(List<Stmt> code) {
    for (Stmt statement : code) {
      require(++steps < MOST_STEPS);
      if (statement instanceof Stmt.Declare declare) {
        declared.add(declare.variable());
      } else if (statement instanceof Stmt.Assign assign) {
        assign(assign.variable(), assign.value());
      } else if (statement instanceof Stmt.Store store) {
        store(store);
      } else if (statement instanceof Stmt.Block block) {
        run(block.body());
      } else if (statement instanceof Stmt.If branch) {
        run(constant(branch.condition()) != 0 ? branch.whenTrue() : branch.whenFalse());
      } else if (statement instanceof Stmt.For loop
          && (loop.mode() == Stmt.For.Mode.SERIAL || loop.mode() == Stmt.For.Mode.VECTOR)) {
        loop(loop);
      } else {
        throw new Unknown();
      }
    }
  }

  private void loop(Stmt.For loop) {
    long first = constant(loop.lower());
    long last = constant(loop.upper());
    Long length = lengths.put(loop, last - first);
    isRagged |= length != null && length != last - first;
    for (long counter = first; counter <= last; counter += loop.step()) {
      require(++steps < MOST_STEPS);
      integers.put(loop.counter(), Expr.integer(loop.counter().type(), counter));
      iteration.add(counter);
      run(loop.body());
      iteration.remove(iteration.size() - 1);
    }
  }

  private void assign(Variable variable, Expr expression) {
    if (!variable.type().isFloating()) {
      require(declared.contains(variable));
      integers.put(variable, integer(expression));
      return;
    }
    Value value = real(expression);
    reals.put(variable, value);
    if (!declared.contains(variable)) {
      results.put(variable, value);
    }
  }

  private void store(Stmt.Store store) {
    Value value = real(store.value());
    Element element = element(store.value().type(), store.address());
    element.stream.stored.put(element.index, value);
    writes.add(new Write(store, List.copyOf(iteration), element.stream, element.index, value));
  }

  private long constant(Expr expression) {
    if (integer(expression) instanceof Expr.Int number
        && number.value().bitLength() < Long.SIZE - 1) {
      return number.value().longValue();
    }
    throw new Unknown();
  }

  /** Returns an integer or a pointer in terms of what is around the code. */
  private Expr integer(Expr node) {
    require(!node.type().isFloating() && !(node instanceof Expr.Call) && ++steps < 50 * MOST_STEPS);
    if (node instanceof Expr.Read read) {
      require(integers.containsKey(read.variable()) || !declared.contains(read.variable()));
      return integers.getOrDefault(read.variable(), read);
    } else if (node instanceof Expr.Load load) {
      tables.add(Nodes.root(load.address()));
    }
    List<Expr> operands = new ArrayList<>();
    for (Expr operand : node.operands()) {
      operands.add(integer(operand));
    }
    return Constants.fold(node.withOperands(operands));
  }

  private Value real(Expr node) {
    require(node.type() == Type.F32 || node.type() == Type.F64);
    if (node instanceof Expr.Read read && reals.containsKey(read.variable())) {
      return Objects.requireNonNull(reals.get(read.variable()));
    } else if (node instanceof Expr.Load load) {
      return load(load);
    } else if (node instanceof Expr.Select select) {
      return real(constant(select.condition()) != 0 ? select.whenTrue() : select.whenFalse());
    } else if (node instanceof Expr.Convert cast && !cast.operand().type().isFloating()) {
      return invariant(new Expr.Convert(cast.type(), integer(cast.operand())));
    } else if (node.operands().isEmpty()) {
      require(!(node instanceof Expr.Read read && declared.contains(read.variable())));
      return invariant(node);
    }
    require(!(node instanceof Expr.Call call) || call.isArithmetic());
    // In straight code, gcc 12 would vectorise a rounding to float, and then lose it.
    require(!(node instanceof Expr.Convert && node.type() == Type.F32));
    List<Value> operands = new ArrayList<>();
    for (Expr operand : node.operands()) {
      operands.add(real(operand));
    }
    Object kind =
        node instanceof Expr.Binary binary
            ? binary.operator()
            : node instanceof Expr.Call call ? call.function() : node.getClass();
    return shared(List.of(kind, node.type(), operands), new Value(node, operands, null, 0));
  }

  private Value invariant(Expr node) {
    return shared(List.of(printer.print(node)), new Value(node, List.of(), null, 0));
  }

  private Value shared(List<Object> key, Value value) {
    require(value.depth < MOST_DEPTH);
    Value earlier = known.putIfAbsent(key, value);
    return earlier == null ? value : earlier;
  }

  private Value load(Expr.Load load) {
    Element element = element(load.type(), load.address());
    Stream stream = element.stream;
    Value value = stream.stored.getOrDefault(element.index, stream.loaded.get(element.index));
    if (value == null) {
      require(!stream.isPrivate);
      value = new Value(load, List.of(), stream, element.index);
      stream.loaded.put(element.index, value);
    }
    return value;
  }

  private record Element(Stream stream, long index) {}

  private Element element(Type type, Expr pointer) {
    Expr address = integer(pointer);
    SumOfProducts terms = SumOfProducts.exactly(address, printer);
    require(terms.isComplete());
    String key = terms.withoutConstant();
    Stream stream = streams.get(key);
    if (stream == null) {
      boolean isPrivate =
          Nodes.root(address) instanceof Expr.AddressOf array
              && declared.contains(array.variable());
      stream = new Stream(address, type, terms.constant(), isPrivate);
      streams.put(key, stream);
    }
    long distance = terms.constant() - stream.start;
    require(stream.type() == type && distance % type.bytes() == 0);
    stream.touched.add(distance / type.bytes());
    return new Element(stream, distance / type.bytes());
  }

  /** Requires that what is written has no second name. */
  private void requireApart() {
    for (Stream written : streams.values()) {
      if (written.stored.isEmpty()) {
        continue;
      }
      Expr root = written.root();
      require(isAlone(root) && !tables.contains(root));
      for (Stream other : streams.values()) {
        require(other.equals(written) || (!other.root().equals(root) && isAlone(other.root())));
      }
    }
  }

  private static boolean isAlone(Expr root) {
    return root instanceof Expr.Read pointer
        ? pointer.variable().is(Variable.Trait.RESTRICT)
        : root instanceof Expr.AddressOf array && array.variable().type() == Type.OPAQUE;
  }
}
