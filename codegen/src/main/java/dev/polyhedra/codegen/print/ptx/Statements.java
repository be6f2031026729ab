package dev.polyhedra.codegen.print.ptx;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the instructions for statements. */
final class Statements {
  /** The most statements in a branch whose arithmetic is done whether or not it is taken. */
  private static final int SHORT = 4;

  private final Code code;
  private final Memory memory;
  private final Expressions expressions;
  private final Uses uses;
  private final Loops loops;

  Statements(Code code, Integers integers, Memory memory, Expressions expressions, Uses uses) {
    this.code = code;
    this.memory = memory;
    this.expressions = expressions;
    this.uses = uses;
    this.loops = new Loops(code, integers, memory, expressions, this);
  }

  void print(List<Stmt> statements) {
    for (Stmt statement : statements) {
      print(statement);
    }
  }

  private void print(Stmt statement) {
    if (statement instanceof Stmt.Assign assign) {
      if (uses.keepsItsValue(assign.variable())) {
        expressions.bind(assign.variable(), assign.value());
      } else if (assign.variable().type() == Type.POINTER) {
        throw new IllegalArgumentException("the pointer " + assign.variable() + " changes");
      } else {
        expressions.assign(assign.variable(), expressions.value(assign.value()));
      }
    } else if (statement instanceof Stmt.Store store) {
      Operand value = expressions.value(store.value());
      memory.store(store.value().type(), expressions.address(store.address()), List.of(value));
    } else if (statement instanceof Stmt.LoadWide load) {
      load(load);
    } else if (statement instanceof Stmt.StoreWide store) {
      store(store);
    } else if (statement instanceof Stmt.Declare declare) {
      memory.declare(declare);
    } else if (statement instanceof Stmt.Block block) {
      print(block.body());
    } else if (statement instanceof Stmt.If branch) {
      branch(branch);
    } else if (statement instanceof Stmt.For loop) {
      Expr step = Expr.integer(Type.I64, loop.step());
      loops.counted(
          new Stmt.StridedFor(
              loop.counter(), loop.lower(), loop.upper(), step, loop.body(), loop.origin()));
    } else if (statement instanceof Stmt.StridedFor loop) {
      loops.counted(loop);
    } else if (statement instanceof Stmt.Loop loop) {
      loops.general(loop);
    } else if (statement instanceof Stmt.Barrier) {
      code.add(Instruction.plain("bar.sync 0;"));
      memory.forgetLoads();
    } else if (statement instanceof Stmt.Return exit) {
      leave(exit.value());
    }
    // What is left has no effect, or is an obstacle.
  }

  private void load(Stmt.LoadWide load) {
    List<Variable> targets = load.targets();
    Memory.Address address = expressions.address(load.address());
    List<Operand> values = memory.load(targets.get(0).type(), address, targets.size());
    for (int i = 0; i < targets.size(); i++) {
      if (uses.keepsItsValue(targets.get(i))) {
        expressions.bind(targets.get(i), values.get(i));
      } else {
        expressions.assign(targets.get(i), values.get(i));
      }
    }
  }

  private void store(Stmt.StoreWide store) {
    List<Operand> values = new ArrayList<>();
    for (Expr value : store.values()) {
      values.add(code.snapshot(expressions.value(value)));
    }
    memory.store(store.values().get(0).type(), expressions.address(store.address()), values);
  }

  private void branch(Stmt.If branch) {
    Operand predicate = expressions.value(branch.condition());
    if (predicate.isRegister()) {
      code.branch(predicate, conditional(branch.whenTrue()), conditional(branch.whenFalse()));
    } else {
      print(predicate == Operand.TRUE ? branch.whenTrue() : branch.whenFalse());
    }
  }

  /** Returns the instructions for statements that may not run. */
  List<Instruction> conditional(List<Stmt> body) {
    code.open(isShort(body) ? Code.Nesting.SPECULATIVE : Code.Nesting.BRANCH);
    print(body);
    return code.close();
  }

  private static boolean isShort(List<Stmt> body) {
    List<Stmt> all = Nodes.statements(body);
    boolean isShort = all.size() <= SHORT;
    for (Stmt statement : all) {
      isShort &= !statement.isLoop() && !(statement instanceof Stmt.Return);
    }
    return isShort;
  }

  private void leave(@Nullable Expr result) {
    if (result != null) {
      String pattern = "st.param" + Operand.registerSuffix(result.type()) + " [result], #;";
      code.add(
          new Instruction(pattern, List.of(code.inRegister(expressions.value(result))), 0, ""));
    }
    code.add(Instruction.plain("ret;"));
  }
}
