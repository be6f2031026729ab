package dev.polyhedra.frontend.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement. Each compound statement of the source is a {@link Block} or a whole body, so that
 * neighbours in a list are neighbours in the source, and their tokens can be replaced together.
 */
public sealed interface Stmt {
  /** Returns where the statement came from. */
  Origin origin();

  /** Returns the expressions that belong to this statement and not to one inside it. */
  default List<Expr> expressions() {
    return List.of();
  }

  /** Returns the lists of statements directly inside this one. */
  default List<List<Stmt>> bodies() {
    return List.of();
  }

  /** Returns this statement with other {@link #expressions} and {@link #bodies}. */
  default Stmt with(List<Expr> expressions, List<List<Stmt>> bodies) {
    return this;
  }

  /** Returns whether this is a loop, as read or as lowered. */
  default boolean isLoop() {
    return this instanceof Loop || this instanceof For || this instanceof StridedFor;
  }

  /** Returns whether this is an opaque statement of that kind. */
  default boolean is(Opaque.Kind kind) {
    return this instanceof Opaque opaque && opaque.kind() == kind;
  }

  /**
   * Brings a variable into scope until the end of the list. A local one has no value yet. An array
   * has the given extents, over elements of {@code elementBytes}; a scalar has no extents.
   */
  record Declare(Variable variable, List<Expr> extents, long elementBytes, Origin origin)
      implements Stmt {
    /** Declares a scalar. */
    public Declare(Variable variable, Origin origin) {
      this(variable, List.of(), variable.type().bytes(), origin);
    }

    @Override
    public List<Expr> expressions() {
      return extents;
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> bodies) {
      return new Declare(variable, expressions, elementBytes, origin);
    }
  }

  /** Gives a variable a value of its type. */
  record Assign(Variable variable, Expr value, Origin origin) implements Stmt {
    @Override
    public List<Expr> expressions() {
      return List.of(value);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> bodies) {
      return new Assign(variable, expressions.get(0), origin);
    }
  }

  /** Writes a value at an address. */
  record Store(Expr address, Expr value, Origin origin) implements Stmt {
    @Override
    public List<Expr> expressions() {
      return List.of(address, value);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> bodies) {
      return new Store(expressions.get(0), expressions.get(1), origin);
    }
  }

  /**
   * In a {@link GpuKernel}, gives variables of one type the values of consecutive elements, in one
   * access: 2 or 4 elements of 4 bytes, or 2 of 8. The address is a multiple of their whole size.
   */
  record LoadWide(List<Variable> targets, Expr address, Origin origin) implements Stmt {
    @Override
    public List<Expr> expressions() {
      return List.of(address);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> bodies) {
      return new LoadWide(targets, expressions.get(0), origin);
    }
  }

  /** Writes consecutive elements in one access, under the rules of {@link LoadWide}. */
  record StoreWide(Expr address, List<Expr> values, Origin origin) implements Stmt {
    @Override
    public List<Expr> expressions() {
      List<Expr> expressions = new ArrayList<>(List.of(address));
      expressions.addAll(values);
      return expressions;
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> bodies) {
      List<Expr> elements = List.copyOf(expressions.subList(1, expressions.size()));
      return new StoreWide(expressions.get(0), elements, origin);
    }
  }

  /** Evaluates an expression and drops its value. */
  record Evaluate(Expr value, Origin origin) implements Stmt {
    @Override
    public List<Expr> expressions() {
      return List.of(value);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> bodies) {
      return new Evaluate(expressions.get(0), origin);
    }
  }

  /** A scope. */
  record Block(List<Stmt> body, Origin origin) implements Stmt {
    @Override
    public List<List<Stmt>> bodies() {
      return List.of(body);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> bodies) {
      return new Block(bodies.get(0), origin);
    }
  }

  /** Runs one of two lists. */
  record If(Expr condition, List<Stmt> whenTrue, List<Stmt> whenFalse, Origin origin)
      implements Stmt {
    @Override
    public List<Expr> expressions() {
      return List.of(condition);
    }

    @Override
    public List<List<Stmt>> bodies() {
      return List.of(whenTrue, whenFalse);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> bodies) {
      return new If(expressions.get(0), bodies.get(0), bodies.get(1), origin);
    }
  }

  /**
   * Runs the handler if {@code failure} holds. The handler leaves all loops, and never reaches its
   * end. A SCoP assumes that it does not run, so it is not among the {@link #bodies}: only what
   * concerns the whole function looks into it.
   */
  record Check(Expr failure, List<Stmt> handler, Origin origin) implements Stmt {
    /** Returns whether a failure ends the program or throws, and so is no way to end a search. */
    public boolean isFatal() {
      boolean fatal = false;
      for (Stmt statement : Nodes.statements(handler)) {
        if (statement instanceof Return) {
          return false;
        }
        fatal |= statement.is(Opaque.Kind.UNREACHABLE);
      }
      return fatal;
    }

    @Override
    public List<Expr> expressions() {
      return List.of(failure);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> bodies) {
      return new Check(expressions.get(0), handler, origin);
    }
  }

  /**
   * The general loop: {@code setup; for (;;) { test; if (!condition) break; body; step; }}. So
   * {@code test} holds the side effects of the condition. A {@code do} loop, which has {@code
   * bodyFirst} set, skips the test and the condition the first time.
   *
   * @param forall null unless the source declares the loop to be parallel
   */
  record Loop(
      List<Stmt> setup,
      List<Stmt> test,
      Expr condition,
      List<Stmt> body,
      List<Stmt> step,
      boolean bodyFirst,
      @Nullable Forall forall,
      Origin origin)
      implements Stmt {
    /** Makes a serial loop. */
    public Loop(
        List<Stmt> setup,
        List<Stmt> test,
        Expr condition,
        List<Stmt> body,
        List<Stmt> step,
        boolean bodyFirst,
        Origin origin) {
      this(setup, test, condition, body, step, bodyFirst, null, origin);
    }

    /** Returns this loop with another {@link #forall}. */
    public Loop with(@Nullable Forall declared) {
      return new Loop(setup, test, condition, body, step, bodyFirst, declared, origin);
    }

    /** Returns the statements of one trip, in the order in which they run. */
    public List<Stmt> trip() {
      List<Stmt> trip = new ArrayList<>(body);
      trip.addAll(step);
      trip.addAll(bodyFirst ? trip.size() : 0, test);
      return trip;
    }

    @Override
    public List<Expr> expressions() {
      return List.of(condition);
    }

    @Override
    public List<List<Stmt>> bodies() {
      return List.of(setup, test, body, step);
    }

    @Override
    public Loop with(List<Expr> expressions, List<List<Stmt>> bodies) {
      return new Loop(
          bodies.get(0),
          bodies.get(1),
          expressions.get(0),
          bodies.get(2),
          bodies.get(3),
          bodyFirst,
          forall,
          origin);
    }
  }

  /**
   * A generated loop, which declares its counter and takes it from {@code lower} to {@code upper},
   * both included, by a positive step. The body changes neither the counter nor the bounds.
   */
  record For(
      Variable counter,
      Expr lower,
      Expr upper,
      long step,
      Mode mode,
      List<Stmt> body,
      Origin origin)
      implements Stmt {
    /** How the iterations run. In all but a serial loop they are independent. */
    public enum Mode {
      SERIAL,
      /** Each thread takes one range of iterations. */
      THREADS_STATIC,
      /** The threads take iterations in turn. */
      THREADS_CYCLIC,
      /** A thread takes an iteration whenever it is free. */
      THREADS_DYNAMIC,
      /** The compiler may run the iterations in vectors. */
      VECTOR,
      /**
       * Each iteration is a lane of a vector. Lanes may load what a {@link Expr.Select}, a logical
       * operator or an {@link If} that only assigns variables would skip, so that must be safe.
       */
      LANES
    }

    /** Returns a loop from 0 over the lanes of a register of {@code widest} elements. */
    public static For lanes(Variable counter, Type widest, List<Stmt> body) {
      Expr one = Build.ONE;
      Expr last = Build.minus(Expr.Target.lanes(widest), one);
      return new For(counter, Build.ZERO, last, 1, Mode.LANES, body, Origin.NONE);
    }

    /** Returns whether it holds no loop, and no call of a function that may have one. */
    public boolean isInnermost() {
      for (Stmt statement : Nodes.statements(body)) {
        if (statement.isLoop() || statement instanceof Evaluate) {
          return false;
        }
      }
      return true;
    }

    /** Returns the size of the widest type that a loop over {@link #lanes} was made for. */
    public int laneBytes() {
      Expr.Binary count = (Expr.Binary) ((Expr.Binary) upper).left();
      return ((Expr.Int) count.right()).value().intValueExact();
    }

    @Override
    public List<Expr> expressions() {
      return List.of(lower, upper);
    }

    @Override
    public List<List<Stmt>> bodies() {
      return List.of(body);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> bodies) {
      return new For(
          counter, expressions.get(0), expressions.get(1), step, mode, bodies.get(0), origin);
    }
  }

  /**
   * Has every thread of a team make the call. In the called function the threads divide each {@link
   * For} that is meant for threads, and none goes on before all its iterations have run. If such a
   * loop holds others, they are all {@code THREADS_DYNAMIC}, and divided as one space. A team of
   * one will do. A thread may lag by any number of loops, so outside of them, and of each {@link
   * Single}, it reads no memory that the team writes.
   *
   * @param threads a {@code double}: how many the work repays, or 0 to take all
   * @param cycles a {@code double}: what the work takes on one thread, or 0 to fork whatever it
   *     costs
   */
  record Fork(Expr.Call call, Expr threads, Expr cycles, Origin origin) implements Stmt {
    /**
     * The support code's function of {@code threads} and {@code cycles} that gives the most that a
     * fork takes.
     */
    public static final String MOST_THREADS = "polyhedra_most_workers";

    /** Its function that gives the number of a thread in a team of several, from 0. */
    public static final String RANK = "polyhedra_rank";

    @Override
    public List<Expr> expressions() {
      return List.of(call, threads, cycles);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> bodies) {
      return new Fork(
          (Expr.Call) expressions.get(0), expressions.get(1), expressions.get(2), origin);
    }
  }

  /** One thread of the team of a {@link Fork} runs the body, while the others wait. */
  record Single(List<Stmt> body, Origin origin) implements Stmt {
    @Override
    public List<List<Stmt>> bodies() {
      return List.of(body);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> bodies) {
      return new Single(bodies.get(0), origin);
    }
  }

  /**
   * A scope in which all loops have constant lengths. Its code for a CPU has no loops, and keeps
   * its values in vector registers.
   */
  record Unrolled(List<Stmt> body) implements Stmt {
    @Override
    public Origin origin() {
      return Origin.NONE;
    }

    @Override
    public List<List<Stmt>> bodies() {
      return List.of(body);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> bodies) {
      return new Unrolled(bodies.get(0));
    }
  }

  /** A serial {@link For} whose positive step is known only at run time, and does not change. */
  record StridedFor(
      Variable counter, Expr lower, Expr upper, Expr step, List<Stmt> body, Origin origin)
      implements Stmt {
    @Override
    public List<Expr> expressions() {
      return List.of(lower, upper, step);
    }

    @Override
    public List<List<Stmt>> bodies() {
      return List.of(body);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> bodies) {
      return new StridedFor(
          counter,
          expressions.get(0),
          expressions.get(1),
          expressions.get(2),
          bodies.get(0),
          origin);
    }
  }

  /**
   * Has every thread of a grid of blocks make the call of a {@link GpuKernel}, after all earlier
   * launches. {@code blocks} has the grid's three extents, x first, as {@link Type#I64}. If one is
   * not positive, nothing runs. One beyond the device's limit is cut down to it, so a kernel must
   * do the same work with any smaller grid.
   */
  record Launch(Expr.Call call, List<Expr> blocks, BlockShape block, Origin origin)
      implements Stmt {
    @Override
    public List<Expr> expressions() {
      return List.of(call, blocks.get(0), blocks.get(1), blocks.get(2));
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> bodies) {
      List<Expr> grid = List.copyOf(expressions.subList(1, 4));
      return new Launch((Expr.Call) expressions.get(0), grid, block, origin);
    }
  }

  /**
   * Waits until all threads of the block have come to this same statement. Each then sees what the
   * others wrote before it.
   */
  record Barrier(Origin origin) implements Stmt {}

  /** Leaves the nearest loop or {@link Opaque.Kind#SWITCH}. */
  record Break(Origin origin) implements Stmt {}

  /** Skips the rest of the nearest loop's body. */
  record Continue(Origin origin) implements Stmt {}

  /** Leaves the function. */
  record Return(@Nullable Expr value, Origin origin) implements Stmt {
    @Override
    public List<Expr> expressions() {
      return value == null ? List.of() : List.of(value);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> bodies) {
      return value == null ? this : new Return(expressions.get(0), origin);
    }
  }

  /** Sets a pointer to a new heap buffer, or to 0 if there is no room. */
  record Allocate(Variable pointer, Expr bytes, Origin origin) implements Stmt {
    @Override
    public List<Expr> expressions() {
      return List.of(bytes);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> bodies) {
      return new Allocate(pointer, expressions.get(0), origin);
    }
  }

  /** Releases a heap buffer. A pointer that is 0 is ignored. */
  record Free(Expr pointer, Origin origin) implements Stmt {
    @Override
    public List<Expr> expressions() {
      return List.of(pointer);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> bodies) {
      return new Free(expressions.get(0), origin);
    }
  }

  /**
   * What the IR cannot express. It may evaluate its operands, run its body any number of times, and
   * read and write whatever a pointer can reach. Every other variable that it reads or writes shows
   * in the operands or the body, or has {@link Variable.Trait#HIDDEN_USES}. The description is a
   * phrase for the user: "inline assembly".
   */
  record Opaque(Kind kind, String description, List<Expr> operands, List<Stmt> body, Origin origin)
      implements Stmt {
    /** Returns what follows a call that does not return. */
    public static Opaque unreachable(Origin origin) {
      return new Opaque(
          Kind.UNREACHABLE, "a call that does not return", List.of(), List.of(), origin);
    }

    /** What an opaque statement means for control. */
    public enum Kind {
      /** Jumps to a {@link #CASE} in its body, or past its body. */
      SWITCH,
      /**
       * A label of a switch. The statement that it labels follows it in the same list. The operands
       * are its value, or the two ends of its range; the default has none.
       */
      CASE,
      /** A target of jumps. The statement that it labels follows it in the same list. */
      LABEL,
      /** Jumps to any {@link #LABEL}. */
      GOTO,
      /** Is never reached, as after a call of {@code abort}. */
      UNREACHABLE,
      /** A pragma, with the statement that it governs, if any, as the body. */
      DIRECTIVE,
      /** Does nothing, but declares a name that later code may use, such as a type. */
      DECLARATION,
      OTHER
    }

    @Override
    public List<Expr> expressions() {
      return operands;
    }

    @Override
    public List<List<Stmt>> bodies() {
      return List.of(body);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> bodies) {
      return new Opaque(kind, description, expressions, bodies.get(0), origin);
    }
  }
}
