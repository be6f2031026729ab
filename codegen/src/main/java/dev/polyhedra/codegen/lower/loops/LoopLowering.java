package dev.polyhedra.codegen.lower.loops;

import static dev.polyhedra.frontend.ir.Build.block;
import static dev.polyhedra.frontend.ir.Build.choose;
import static dev.polyhedra.frontend.ir.Build.define;
import static dev.polyhedra.frontend.ir.Build.evaluate;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.guard.OverflowException;
import dev.polyhedra.codegen.lower.packing.BlockCode;
import dev.polyhedra.codegen.lower.packing.Enclosure;
import dev.polyhedra.codegen.lower.rewrite.AlignedRows;
import dev.polyhedra.codegen.lower.rewrite.Outliner;
import dev.polyhedra.codegen.lower.rewrite.SharedLoops;
import dev.polyhedra.codegen.lower.rewrite.Stretches;
import dev.polyhedra.codegen.lower.rewrite.Substitution;
import dev.polyhedra.codegen.lower.storage.Storage;
import dev.polyhedra.codegen.lower.storage.Values;
import dev.polyhedra.codegen.lower.tree.Balance;
import dev.polyhedra.codegen.lower.tree.BlockNumbers;
import dev.polyhedra.codegen.lower.tree.Coverage;
import dev.polyhedra.codegen.lower.tree.LoopExpressions;
import dev.polyhedra.codegen.lower.tree.LoopShapes;
import dev.polyhedra.codegen.plan.CachedSweeps;
import dev.polyhedra.codegen.plan.Plan;
import dev.polyhedra.codegen.plan.SkewedBlocks;
import dev.polyhedra.codegen.plan.Strip;
import dev.polyhedra.codegen.plan.microkernel.MicroKernel;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.loops.Magnitude;
import dev.polyhedra.core.loops.generator.LoopGenerator;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.sets.IntegerSet;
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
public final class LoopLowering {
  /** Says where an access of a statement's instance goes, if not to the array's own storage. */
  public interface Redirection {
    /** Returns the address, or null. {@code point} holds the coordinates of the instance. */
    @Nullable Expr address(Access access, List<Affine> point);

    /** Learns that the code below a mark comes next. */
    default void enter(String label) {}
  }

  private final Setting setting;
  private final Scop scop;
  private final Values values;
  private final Arithmetic arithmetic;
  private final BigInteger magnitude;
  private final Balance balance;
  private final Outliner outliner;
  private final @Nullable Redirection redirection;
  private final Map<String, Variable> variables = new HashMap<>();
  private final Map<String, MicroKernel> kernels = new HashMap<>();

  private final SkewedLowering.@Nullable Blocks skewed;

  /** Those of the loop that is being lowered, if all of its statements run on each iteration. */
  private @Nullable RowPointers rows;

  private @Nullable HeldElements held;

  /** Set within a stencil's tile, for the loops that become parts before it could reach them. */
  private @Nullable AlignedRows sweeps;

  private BlockNumbers blocks = BlockNumbers.NONE;

  /** How many loops that threads divide are around the code that is being lowered. */
  private int sharedLoops;

  private LoopLowering(
      Setting setting,
      BigInteger magnitude,
      @Nullable Redirection redirection,
      SkewedLowering.@Nullable Blocks skewed) {
    this.setting = setting;
    this.scop = setting.scop();
    this.values = setting.values();
    this.arithmetic = setting.arithmetic();
    this.outliner = setting.outliner();
    this.magnitude = magnitude;
    this.redirection = redirection;
    this.skewed = skewed;
    this.balance = new Balance(scop.parameters());
  }

  /** {@code magnitude} bounds every number that the loops compute. */
  LoopLowering(Setting setting, BigInteger magnitude, @Nullable Redirection redirection) {
    this(setting, magnitude, redirection, null);
  }

  /** Returns a lowering for the loops of a plan, which were generated from {@code tree}. */
  public static LoopLowering of(
      Setting setting, BigInteger magnitude, Plan plan, ScheduleNode tree) {
    LoopLowering lowering =
        new LoopLowering(setting, magnitude, null, SkewedLowering.blocks(plan, tree));
    for (MicroKernel kernel : plan.kernels()) {
      lowering.kernels.put(kernel.label(), kernel);
    }
    return lowering;
  }

  /**
   * Generates the loops of a schedule that one thread runs, and returns their code.
   *
   * @throws OverflowException if they might compute a number of more than 64 bits
   */
  public static List<Stmt> generate(
      Setting setting, Schedule schedule, IntegerSet context, @Nullable Redirection redirection) {
    LoopNode loops = LoopGenerator.generate(schedule, context);
    BigInteger magnitude = Magnitude.of(loops, setting.arithmetic()::magnitude);
    if (!Type.I64.holds(magnitude)) {
      throw new OverflowException();
    }
    return new LoopLowering(setting, magnitude, redirection).inPlace(loops);
  }

  /** Outlines the loops, and returns the statement that runs them. */
  Stmt lower(LoopNode loops) {
    if (LoopShapes.usesThreads(loops)) {
      return outliner.fork(body(loops, true));
    }
    return evaluate(outliner.part(body(loops, false)));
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
      code.add(choose(condition, then, other));
    } else if (node instanceof LoopNode.Block block) {
      for (LoopNode child : byTeam ? joinSerialRuns(block.children()) : block.children()) {
        add(child, byTeam, code);
      }
    } else if (node instanceof LoopNode.Let let) {
      List<Stmt> scope = new ArrayList<>();
      bind(let.name(), let.name(), LoopExpressions.lower(let.value(), arithmetic), scope);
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
    if (mark.label().startsWith(CachedSweeps.IN_CACHE)) {
      return sweeps(mark, byTeam);
    }
    List<Stmt> plain = body(mark.body(), byTeam);
    MicroKernel kernel = kernels.get(mark.label());
    Coverage block = kernel == null ? null : Coverage.of(mark.body());
    if (kernel == null || block == null) {
      return plain;
    }
    Enclosure around =
        new Enclosure() {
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

  private List<Stmt> sweeps(LoopNode.Mark mark, boolean byTeam) {
    AlignedRows aligned = new AlignedRows(mark.label().equals(CachedSweeps.ANY_LOAD));
    sweeps = aligned;
    List<Stmt> plain = body(mark.body(), byTeam);
    sweeps = null;
    return aligned.statements(plain);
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
    return LoopShapes.depth(node) == 0 ? code : List.of(evaluate(outliner.part(code)));
  }

  /** Returns a lowering at this place for the same statements with other bodies. */
  LoopLowering with(List<Statement> changed) {
    return new LoopLowering(setting.with(changed), magnitude, redirection);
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
    RowPointers ownRows = new RowPointers(setting);
    ownRows.changes(loop.counter());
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
    Stmt loaded = ownRows.around(whole, sweeps);
    return ownElements.around(stretched(loop, loaded), head.lower(), head.upper());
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
    StripLanes lanes = new StripLanes(setting, magnitude, loop.counter(), strip);
    LoopLowering scalar = new LoopLowering(setting, magnitude, lanes);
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
    if (skewed != null && instance.statement().equals(SkewedBlocks.NAME)) {
      SkewedLowering block = new SkewedLowering(setting, skewed);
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
        bind(name, "x" + d, value, code);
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
            ? values.row(table, subscripts, arithmetic)
            : rows.pointer(statement, access, subscripts);
    return new Substitution(Map.of(array.variable(), row)).expression(address);
  }

  private void bind(String name, String identifier, Expr value, List<Stmt> code) {
    if (rows != null) {
      rows.changes(name);
    }
    Variable variable = variable(name, identifier);
    define(variable, value, code);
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
        code.add(block(scope));
        return;
      }
    }
    code.addAll(scope);
  }
}
