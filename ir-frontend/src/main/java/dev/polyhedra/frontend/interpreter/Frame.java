package dev.polyhedra.frontend.interpreter;

import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Folding;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Prefetch;
import dev.polyhedra.frontend.ir.SpanLists;
import dev.polyhedra.frontend.ir.StartUp;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Usage;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One call of a function: its variables, and the execution of its statements. */
final class Frame {
  private final Interpreter interpreter;
  private final Memory memory;
  private final Usage usage;

  /** The scalars that no pointer reaches, and the addresses of all other local variables. */
  private final Map<Variable, Number> registers = new HashMap<>();

  private final Map<Variable, Long> addresses = new HashMap<>();
  private @Nullable Number result;

  /** How a statement ends. */
  private enum Flow {
    NEXT,
    BREAK,
    CONTINUE,
    RETURN
  }

  Frame(Interpreter interpreter, Memory memory, Usage usage) {
    this.interpreter = interpreter;
    this.memory = memory;
    this.usage = usage;
  }

  @Nullable Number run(IrFunction function, List<? extends Number> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      Variable parameter = function.parameters().get(i);
      set(parameter, Conversions.to(parameter.type(), arguments.get(i)));
    }
    execute(function.body());
    for (long address : addresses.values()) {
      memory.release(address);
    }
    return result;
  }

  private Flow execute(List<Stmt> statements) {
    Meter.current().spend(statements.size() + 1L);
    for (Stmt statement : statements) {
      Flow flow = execute(statement);
      if (flow != Flow.NEXT) {
        return flow;
      }
    }
    return Flow.NEXT;
  }

  private Flow execute(Stmt statement) {
    if (statement instanceof Stmt.If branch) {
      return execute(holds(branch.condition()) ? branch.whenTrue() : branch.whenFalse());
    } else if (statement instanceof Stmt.Check check) {
      return holds(check.failure()) ? execute(check.handler()) : Flow.NEXT;
    } else if (statement instanceof Stmt.Block
        || statement instanceof Stmt.Single
        || statement instanceof Stmt.Unrolled) {
      return execute(statement.bodies().get(0));
    } else if (statement instanceof Stmt.Loop loop) {
      return loop(loop);
    } else if (statement instanceof Stmt.For loop) {
      BigInteger step = BigInteger.valueOf(loop.step());
      return countedLoop(loop.counter(), loop.lower(), loop.upper(), step, loop.body());
    } else if (statement instanceof Stmt.StridedFor loop) {
      BigInteger step = integer(loop.step());
      return countedLoop(loop.counter(), loop.lower(), loop.upper(), step, loop.body());
    } else if (statement instanceof Stmt.Break) {
      return Flow.BREAK;
    } else if (statement instanceof Stmt.Continue) {
      return Flow.CONTINUE;
    } else if (statement instanceof Stmt.Return exit) {
      Expr value = exit.value();
      result = value == null ? null : value(value);
      return Flow.RETURN;
    }
    perform(statement);
    return Flow.NEXT;
  }

  private void perform(Stmt statement) {
    if (statement instanceof Stmt.Assign assign) {
      if (assign.value().type() != assign.variable().type()) {
        throw new Fault(assign.variable() + " is given a value of type " + assign.value().type());
      }
      set(assign.variable(), value(assign.value()));
    } else if (statement instanceof Stmt.Store store) {
      memory.store(
          store.value().type(), integer(store.address()).longValue(), value(store.value()));
    } else if (statement instanceof Stmt.Declare declare) {
      declare(declare);
    } else if (statement instanceof Stmt.Allocate allocate) {
      set(allocate.pointer(), BigInteger.valueOf(memory.allocateOnHeap(integer(allocate.bytes()))));
    } else if (statement instanceof Stmt.Free free) {
      long address = integer(free.pointer()).longValue();
      if (address != 0) {
        memory.release(address);
      }
    } else if (statement instanceof Stmt.Opaque opaque) {
      if (opaque.kind() != Stmt.Opaque.Kind.DECLARATION) {
        throw new Fault("the interpreter cannot run " + opaque.description());
      }
    } else if (statement instanceof Stmt.Launch
        || statement instanceof Stmt.Barrier
        || statement instanceof Stmt.LoadWide
        || statement instanceof Stmt.StoreWide) {
      throw new Fault("the interpreter cannot run code for a GPU");
    } else if (statement.expressions().get(0) instanceof Expr.Call call) {
      call(call);
    } else {
      value(statement.expressions().get(0));
    }
  }

  private void declare(Stmt.Declare declare) {
    Variable variable = declare.variable();
    long bytes = size(declare.extents(), declare.elementBytes()).longValue();
    if (variable.isGlobal()) {
      memory.define(variable, bytes);
    } else if (isInMemory(variable)) {
      Long earlier = addresses.put(variable, memory.allocate(bytes));
      if (earlier != null) {
        memory.release(earlier);
      }
    } else {
      registers.remove(variable);
    }
  }

  private Flow loop(Stmt.Loop loop) {
    Flow flow = execute(loop.setup());
    boolean skipTest = loop.bodyFirst();
    while (flow == Flow.NEXT) {
      if (!skipTest) {
        flow = execute(loop.test());
        if (flow != Flow.NEXT || !holds(loop.condition())) {
          break;
        }
      }
      skipTest = false;
      flow = execute(loop.body());
      if (flow == Flow.NEXT || flow == Flow.CONTINUE) {
        flow = execute(loop.step());
      }
    }
    return flow == Flow.RETURN ? flow : Flow.NEXT;
  }

  private Flow countedLoop(
      Variable counter, Expr lower, Expr upper, BigInteger step, List<Stmt> body) {
    BigInteger last = integer(upper);
    for (BigInteger value = integer(lower); value.compareTo(last) <= 0; ) {
      set(counter, value);
      Flow flow = execute(body);
      if (flow == Flow.BREAK || flow == Flow.RETURN) {
        return flow == Flow.RETURN ? flow : Flow.NEXT;
      }
      value = value.add(step);
      if (!counter.type().holds(value)) {
        throw new Fault("the counter " + counter + " overflows");
      }
    }
    return Flow.NEXT;
  }

  private Number value(Expr expression) {
    if (expression instanceof Expr.Int constant) {
      return constant.value();
    } else if (expression instanceof Expr.Real constant) {
      return Conversions.constant(constant);
    } else if (expression instanceof Expr.Read read) {
      return get(read.variable());
    } else if (expression instanceof Expr.AddressOf address) {
      return BigInteger.valueOf(address(address.variable()));
    } else if (expression instanceof Expr.Index index) {
      BigInteger stride = size(index.extents(), index.elementBytes());
      return Type.POINTER.wrap(integer(index.base()).add(integer(index.index()).multiply(stride)));
    } else if (expression instanceof Expr.Load load) {
      return memory.load(load.type(), integer(load.address()).longValue());
    } else if (expression instanceof Expr.Convert convert) {
      return Conversions.to(convert.type(), value(convert.operand()));
    } else if (expression instanceof Expr.Negate negate) {
      return Operators.negate(value(negate.operand()));
    } else if (expression instanceof Expr.Not not) {
      return Folding.truth(!holds(not.operand()));
    } else if (expression instanceof Expr.Binary binary) {
      return switch (binary.operator()) {
        case AND -> Folding.truth(holds(binary.left()) && holds(binary.right()));
        case OR -> Folding.truth(holds(binary.left()) || holds(binary.right()));
        default -> Operators.apply(binary, value(binary.left()), value(binary.right()));
      };
    } else if (expression instanceof Expr.Select select) {
      return value(holds(select.condition()) ? select.whenTrue() : select.whenFalse());
    } else if (expression instanceof Expr.Call call) {
      Number returned = call(call);
      if (returned == null) {
        throw new Fault(call.function() + " returns no value");
      }
      return returned;
    } else if (expression instanceof Expr.Target target) {
      return BigInteger.valueOf(interpreter.target(target.kind()));
    } else if (expression instanceof Expr.Grid) {
      throw new Fault("the interpreter cannot run code for a GPU");
    }
    throw new Fault("the interpreter cannot evaluate " + ((Expr.Opaque) expression).description());
  }

  private @Nullable Number call(Expr.Call call) {
    List<Number> arguments = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      arguments.add(value(argument));
    }
    if (Prefetch.matches(call)) {
      return null;
    }
    if (SpanLists.matches(call)) {
      return SpanCalls.call(call, arguments, memory);
    }
    if (call.function().equals(MathLibrary.HIDDEN_ONE)) {
      return 1.0;
    }
    if (StartUp.matches(call) || call.function().equals(Stmt.Fork.MOST_THREADS)) {
      return BigInteger.ONE;
    }
    return interpreter.defines(call.function())
        ? interpreter.call(call.function(), arguments)
        : LibraryCalls.call(call, arguments);
  }

  private BigInteger integer(Expr expression) {
    return (BigInteger) value(expression);
  }

  private boolean holds(Expr condition) {
    return integer(condition).signum() != 0;
  }

  private BigInteger size(List<Expr> extents, long elementBytes) {
    BigInteger size = BigInteger.valueOf(elementBytes);
    for (Expr extent : extents) {
      size = size.multiply(integer(extent));
    }
    return size;
  }

  private Number get(Variable variable) {
    Number value =
        isInMemory(variable)
            ? memory.load(variable.type(), address(variable))
            : registers.get(variable);
    if (value == null) {
      throw new Fault(variable + " is read before it has a value");
    }
    return value;
  }

  private void set(Variable variable, Number value) {
    if (isInMemory(variable)) {
      memory.store(variable.type(), address(variable), value);
    } else {
      registers.put(variable, value);
    }
  }

  private boolean isInMemory(Variable variable) {
    return variable.type() == Type.OPAQUE || usage.isExposed(variable);
  }

  private long address(Variable variable) {
    return variable.isGlobal()
        ? memory.define(variable, variable.type().bytes())
        : addresses.computeIfAbsent(variable, key -> memory.allocate(key.type().bytes()));
  }
}
