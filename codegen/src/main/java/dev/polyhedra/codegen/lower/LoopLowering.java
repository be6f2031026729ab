package dev.polyhedra.codegen.lower;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.packing.BlockCode;
import dev.polyhedra.codegen.lower.packing.Surroundings;
import dev.polyhedra.codegen.optimiser.stencil.Diamonds;
import dev.polyhedra.codegen.plan.Plan;
import dev.polyhedra.codegen.plan.SkewedBlocks;
import dev.polyhedra.codegen.plan.Strip;
import dev.polyhedra.codegen.plan.microkernel.MicroKernel;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns generated loops and their statements into IR.
 *
 * <p>Loops with threads fork once. The whole team runs the loops and conditions around the parallel
 * loops, and all else is a <em>part</em>: a function that one thread calls, for one iteration of a
 * parallel loop or for a stretch of serial code between such loops.
 */
final class LoopLowering {
  /** Says where an access of a statement's instance goes, if not to the array's own storage. */
  interface Redirection {
    /** Returns the address, or null. {@code point} holds the coordinates of the instance. */
    @Nullable Expr address(Access access, List<Affine> point);

    /** Learns that the code below a mark comes next. */
    void enter(String label);
  }

  private final Scop scop;
  private final Values values;
  private final Arithmetic arithmetic;
  private final BigInteger magnitude;
  private final Balance balance;
  private final Outliner outliner;
  private final @Nullable Redirection redirection;
  private final Map<String, Variable> variables = new HashMap<>();
  private final Map<String, MicroKernel> kernels = new HashMap<>();

  private @Nullable SkewedBlocks skewed;
  private @Nullable ScheduleNode skewedPoints;

  /** Those of the loop that is being lowered, if all of its statements run on each iteration. */
  private @Nullable RowPointers rows;

  private @Nullable HeldElements held;

  private BlockNumbers blocks = BlockNumbers.NONE;

  /** How many loops that threads divide are around the code that is being lowered. */
  private int sharedLoops;

  /** {@code magnitude} bounds every number that the loops compute, which come from {@code tree}. */
  LoopLowering(
      Scop scop,
      Values values,
      Arithmetic arithmetic,
      BigInteger magnitude,
      Outliner outliner,
      Plan plan,
      ScheduleNode tree) {
    this(scop, values, arithmetic, magnitude, outliner, null);
    for (MicroKernel kernel : plan.kernels()) {
      kernels.put(kernel.label(), kernel);
    }
    skewed = plan.skewed();
    skewedPoints = SkewedLowering.belowTheMark(tree);
  }

  LoopLowering(
      Scop scop,
      Values values,
      Arithmetic arithmetic,
      BigInteger magnitude,
      Outliner outliner,
      @Nullable Redirection redirection) {
    this.redirection = redirection;
    this.scop = scop;
    this.values = values;
    this.arithmetic = arithmetic;
    this.magnitude = magnitude;
    this.outliner = outliner;
    this.balance = new Balance(scop.parameters());
  }

  /** Outlines the loops, and returns the statement that runs them. */
  Stmt lower(LoopNode loops) {
    if (LoopShapes.usesThreads(loops)) {
      return outliner.fork(body(loops, true));
    }
    return new Stmt.Evaluate(outliner.part(body(loops, false)), Origin.NONE);
  }

  /** Returns the code of loops that one thread runs, without outlining it. */
  List<Stmt> inPlace(LoopNode loops) {
    return body(loops, false);
  }

  /** Lowers a node as a whole list, where it needs no scope of its own. */
  private List<Stmt> body(LoopNode node, boolean byTeam) {
    List<Stmt> code = new ArrayList<>();
    add(node, byTeam, code);
    return code.size() == 1 && code.get(0) instanceof Stmt.Block only ? only.body() : code;
  }

  private void add(LoopNode node, boolean byTeam, List<Stmt> code) {
    if (byTeam) {
      balance.enter(node);
    }
    if (byTeam && !LoopShapes.usesThreads(node)) {
      List<Stmt> part = part(node);
      if (!part.isEmpty()) {
        code.add(new Stmt.Single(part, Origin.NONE));
      }
    } else if (node instanceof LoopNode.For loop) {
      code.add(loop(loop, byTeam));
    } else if (node instanceof LoopNode.If branch) {
      Expr condition = LoopExpressions.lower(branch.condition(), arithmetic);
      List<Stmt> then = body(branch.then(), byTeam);
      LoopNode otherwise = branch.otherwise();
      List<Stmt> other = otherwise == null ? List.of() : body(otherwise, byTeam);
      code.add(new Stmt.If(condition, then, other, Origin.NONE));
    } else if (node instanceof LoopNode.Block block) {
      for (LoopNode child : byTeam ? joinSerialRuns(block.children()) : block.children()) {
        add(child, byTeam, code);
      }
    } else if (node instanceof LoopNode.Let let) {
      List<Stmt> scope = new ArrayList<>();
      define(let.name(), let.name(), LoopExpressions.lower(let.value(), arithmetic), scope);
      scope.addAll(body(let.body(), byTeam));
      addScoped(scope, code);
    } else if (node instanceof LoopNode.Mark mark) {
      if (redirection != null) {
        redirection.enter(mark.label());
      }
      List<Stmt> scope = new ArrayList<>(values.declarationsAt(mark.label()));
      scope.addAll(marked(mark, byTeam));
      addScoped(scope, code);
    } else {
      addScoped(instance((LoopNode.Instance) node), code);
    }
  }

  private List<Stmt> marked(LoopNode.Mark mark, boolean byTeam) {
    List<Stmt> plain = body(mark.body(), byTeam);
    if (mark.label().startsWith(Diamonds.IN_CACHE)) {
      return new AlignedRows(mark.label().equals(Diamonds.ANY_LOAD)).statements(plain);
    }
    MicroKernel kernel = kernels.get(mark.label());
    Coverage block = kernel == null ? null : Coverage.of(mark.body());
    if (kernel == null || block == null) {
      return plain;
    }
    Surroundings around =
        new Surroundings() {
          @Override
          public Rewriter instance(List<Affine> point, Map<Variable, Expr> others) {
            return meanings(kernel.statement(), point, others);
          }

          @Override
          public Stmt outline(List<Stmt> code) {
            return outliner.partIfSelfContained(code);
          }
        };
    return BlockCode.write(
        kernel, block.points(), block.coordinates(), around, plain, arithmetic, magnitude);
  }

  /** Makes one node of neighbours without threads, so that the team waits for them only once. */
  private static List<LoopNode> joinSerialRuns(List<LoopNode> nodes) {
    List<LoopNode> joined = new ArrayList<>();
    int start = 0;
    for (int n = 0; n <= nodes.size(); n++) {
      if (n == nodes.size() || LoopShapes.usesThreads(nodes.get(n))) {
        joined.add(new LoopNode.Block(nodes.subList(start, n)));
        joined.addAll(nodes.subList(n, Math.min(n + 1, nodes.size())));
        start = n + 1;
      }
    }
    return joined;
  }

  /** Lowers what one thread of a team runs: a call of a part, unless there is no loop. */
  private List<Stmt> part(LoopNode node) {
    List<Stmt> code = body(node, false);
    return LoopShapes.depth(node) == 0
        ? code
        : List.of(new Stmt.Evaluate(outliner.part(code), Origin.NONE));
  }

  /** Returns a lowering at this place for the same statements with other bodies. */
  LoopLowering of(Scop changed) {
    return new LoopLowering(changed, values, arithmetic, magnitude, outliner, redirection);
  }

  private Stmt loop(LoopNode.For loop, boolean byTeam) {
    ReductionLowering reduction = ReductionLowering.of(scop, loop);
    if (reduction != null) {
      return reduction.lower(this, arithmetic);
    }
    Strip strip = StripLowering.wanted(loop);
    if (strip != null) {
      return StripLowering.onEveryTarget(strip, sized -> strips(loop, sized));
    }
    Expr lower = LoopExpressions.lower(loop.lower(), arithmetic);
    Expr upper = LoopExpressions.lower(loop.upper(), arithmetic);
    Variable counter = variable(loop.counter(), loop.counter());
    long step = loop.step().value().longValueExact();
    if (byTeam && loop.execution() == Execution.THREADS) {
      return shared(loop, counter, lower, upper, step);
    }
    boolean isVector =
        loop.execution() == Execution.VECTOR && !byTeam && !StripLowering.isAskedIn(loop);
    Stmt.For.Mode mode = isVector ? Stmt.For.Mode.VECTOR : Stmt.For.Mode.SERIAL;
    Stmt.For head = new Stmt.For(counter, lower, upper, step, mode, List.of(), Origin.NONE);
    BlockNumbers outside = blocks;
    blocks = outside.inside(loop);
    Stmt result =
        LoopShapes.isStraight(loop.body())
            ? straight(loop, head)
            : stretched(loop, head.with(head.expressions(), List.of(body(loop.body(), byTeam))));
    blocks = outside;
    return result;
  }

  /** Lowers a loop whose statements all run in each iteration, so that loads may leave it. */
  private Stmt straight(LoopNode.For loop, Stmt.For head) {
    RowPointers ownRows = new RowPointers(scop, values, arithmetic);
    ownRows.define(loop.counter());
    HeldElements ownElements = new HeldElements(this);
    if (redirection == null && skewed == null) {
      ownElements.choose(scop, values, loop);
    }
    rows = ownRows;
    held = ownElements;
    List<Stmt> body = ownElements.iteration(body(loop.body(), false));
    rows = null;
    held = null;
    Stmt.For whole = (Stmt.For) head.with(head.expressions(), List.of(body));
    return ownElements.around(
        stretched(loop, ownRows.around(whole, outliner)), head.lower(), head.upper());
  }

  private Stmt stretched(LoopNode.For loop, Stmt lowered) {
    boolean isInnermost = redirection == null && LoopShapes.depth(loop) == 1;
    return isInnermost && lowered instanceof Stmt.For plain ? Stretches.of(plain) : lowered;
  }

  /** Parallel loops that follow one another directly are divided as one. */
  private Stmt shared(LoopNode.For loop, Variable counter, Expr lower, Expr upper, long step) {
    boolean holdsOthers = LoopShapes.isOnlyThreads(loop.body());
    Stmt.For.Mode mode = division(loop);
    boolean backwards = mode == Stmt.For.Mode.THREADS_DYNAMIC && balance.grows(loop);
    sharedLoops++;
    List<Stmt> body = holdsOthers ? body(loop.body(), true) : part(loop.body());
    sharedLoops--;
    Stmt.For forwards = new Stmt.For(counter, lower, upper, step, mode, body, Origin.NONE);
    Stmt.For ordered = backwards ? SharedLoops.reversed(forwards) : forwards;
    return holdsOthers ? SharedLoops.withInnerLoops(ordered) : ordered;
  }

  /**
   * Equal iterations go in blocks, which keeps a thread on its own data. Unequal ones go on demand
   * if they are long enough to repay the asking.
   */
  private Stmt.For.Mode division(LoopNode.For loop) {
    if (sharedLoops > 0 || isUneven(loop)) {
      return Stmt.For.Mode.THREADS_DYNAMIC;
    }
    if (balance.isEven(loop)) {
      return Stmt.For.Mode.THREADS_STATIC;
    }
    return LoopShapes.depth(loop.body()) > 1
        ? Stmt.For.Mode.THREADS_DYNAMIC
        : Stmt.For.Mode.THREADS_CYCLIC;
  }

  private Stmt strips(LoopNode.For loop, Strip strip) {
    StripLanes lanes = new StripLanes(scop, values, arithmetic, magnitude, loop.counter(), strip);
    LoopLowering scalar = new LoopLowering(scop, values, arithmetic, magnitude, outliner, lanes);
    return new StripLowering(loop, lanes, scalar, arithmetic).lower(this);
  }

  /** Returns whether each iteration is long, and of a length that only the data can tell. */
  private boolean isUneven(LoopNode.For loop) {
    for (Statement statement : scop.statements()) {
      if (statement.holdsLoop()) {
        return !LoopShapes.isStraight(loop.body());
      }
    }
    return false;
  }

  private List<Stmt> instance(LoopNode.Instance instance) {
    if (skewed != null && skewedPoints != null && instance.statement().equals(SkewedBlocks.NAME)) {
      SkewedLowering block =
          new SkewedLowering(scop, skewed, skewedPoints, values, arithmetic, outliner);
      return List.of(outliner.partIfSelfContained(block.lower(instance, magnitude)));
    }
    Statement statement = scop.statement(instance.statement());
    List<Stmt> code = new ArrayList<>();
    List<Affine> point = new ArrayList<>();
    for (int d = 0; d < instance.arguments().size(); d++) {
      Affine coordinate = LoopExpressions.linear(instance.arguments().get(d));
      if (coordinate == null) {
        String name = "coordinate " + d;
        Expr value = LoopExpressions.lower(instance.arguments().get(d), arithmetic);
        define(name, "x" + d, value, code);
        coordinate = Affine.parameter(name);
      }
      point.add(coordinate);
    }
    Map<Variable, Expr> inVariables = held == null ? Map.of() : held.addresses(instance);
    code.addAll(meanings(statement, point, inVariables).statements(statement.body()));
    return code;
  }

  /**
   * Returns what turns the code of a statement, with some more variables, into that of an instance.
   */
  Rewriter meanings(Statement statement, List<Affine> point, Map<Variable, Expr> others) {
    Map<Variable, Expr> meanings = new HashMap<>(values.inputs());
    meanings.putAll(others);
    for (Map.Entry<Variable, Affine> counter : statement.counters().entrySet()) {
      Expr value = arithmetic.of(counter.getValue().substitute(point));
      meanings.put(counter.getKey(), Expr.convert(counter.getKey().type(), value));
    }
    for (Access access : statement.accesses()) {
      Expr address = others.get(access.address());
      if (address == null && redirection != null) {
        address = redirection.address(access, point);
      }
      meanings.put(access.address(), address == null ? address(statement, access, point) : address);
    }
    return new Substitution(meanings);
  }

  /** Returns where an access of an instance goes in its array's own storage. */
  Expr address(Statement statement, Access access, List<Affine> point) {
    List<Affine> subscripts = new ArrayList<>();
    for (Affine subscript : access.subscripts()) {
      subscripts.add(blocks.simplified(subscript.substitute(point)));
    }
    ScopArray array = access.array();
    List<Affine> own = subscripts.subList(array.layout().picks(), subscripts.size());
    Storage storage = values.storage(array);
    Expr address =
        access.reach() == Access.Reach.EXACT
            ? storage.address(own, arithmetic)
            : Nodes.root(storage.base());
    ScopArray table = array.table();
    if (table == null) {
      return address;
    }
    Expr row =
        rows == null
            ? RowPointers.load(table, subscripts, values, arithmetic)
            : rows.pointer(statement, access, subscripts);
    return new Substitution(Map.of(array.variable(), row)).expression(address);
  }

  private void define(String name, String identifier, Expr value, List<Stmt> code) {
    if (rows != null) {
      rows.define(name);
    }
    Variable variable = variable(name, identifier);
    code.add(new Stmt.Declare(variable, Origin.NONE));
    code.add(new Stmt.Assign(variable, value, Origin.NONE));
  }

  /** Returns the variable for a name of the loops. Siblings share it, as they share the name. */
  private Variable variable(String name, String identifier) {
    Variable variable = variables.get(name);
    if (variable == null) {
      variable = Variable.local(identifier, Type.I64);
      variables.put(name, variable);
    }
    arithmetic.define(name, variable, magnitude);
    return variable;
  }

  /** Adds statements, in a block of their own if they declare anything. */
  static void addScoped(List<Stmt> scope, List<Stmt> code) {
    for (Stmt statement : scope) {
      if (statement instanceof Stmt.Declare) {
        code.add(new Stmt.Block(scope, Origin.NONE));
        return;
      }
    }
    code.addAll(scope);
  }
}
