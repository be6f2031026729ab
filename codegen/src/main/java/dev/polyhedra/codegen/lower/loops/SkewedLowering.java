package dev.polyhedra.codegen.lower.loops;

import static dev.polyhedra.frontend.ir.Build.ZERO;
import static dev.polyhedra.frontend.ir.Build.block;
import static dev.polyhedra.frontend.ir.Build.choose;
import static dev.polyhedra.frontend.ir.Build.element;
import static dev.polyhedra.frontend.ir.Build.let;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.plus;
import static dev.polyhedra.frontend.ir.Build.store;
import static dev.polyhedra.frontend.ir.Build.times;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.rewrite.Substitution;
import dev.polyhedra.codegen.lower.tree.LoopExpressions;
import dev.polyhedra.codegen.plan.Plan;
import dev.polyhedra.codegen.plan.SkewedBlocks;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lowers one of the {@link SkewedBlocks}: the copies into its buffers, its statements, and the
 * copies back. Exactly the elements that it reads from outside come in, and those that it writes go
 * out. A full block has code of its own, in which all bounds are constants.
 */
final class SkewedLowering implements LoopLowering.Redirection {
  private static final List<Affine> PLACE = List.of(Affine.dimension(0), Affine.dimension(1));

  /** Where an access goes, in the dimensions of its statement. */
  private record Slot(Variable storage, Type element, Affine index) {}

  /** A plan's blocks, and its tree below their mark. */
  record Blocks(SkewedBlocks shape, ScheduleNode points) {}

  private final Setting setting;
  private final SkewedBlocks blocks;
  private final ScheduleNode points;

  private final Arithmetic arithmetic;
  private final List<Affine> origins = new ArrayList<>();
  private final List<Variable> storage = new ArrayList<>();
  private final Map<Variable, Slot> slots = new HashMap<>();
  private final List<Statement> statements;

  SkewedLowering(Setting around, Blocks planned) {
    this.setting = around.inNewScope();
    this.blocks = planned.shape();
    this.points = planned.points();
    this.arithmetic = setting.arithmetic();
    this.statements = new ArrayList<>(blocks.statements());
  }

  /** Returns the blocks of a plan whose loops come from a tree, or null if it has none. */
  static @Nullable Blocks blocks(Plan plan, ScheduleNode tree) {
    SkewedBlocks shape = plan.skewed();
    ScheduleNode points = belowTheMark(tree);
    return shape == null || points == null ? null : new Blocks(shape, points);
  }

  private static @Nullable ScheduleNode belowTheMark(ScheduleNode node) {
    if (node instanceof Mark mark) {
      return mark.label().equals(SkewedBlocks.NAME) ? mark.child() : belowTheMark(mark.child());
    } else if (node instanceof Band band) {
      return belowTheMark(band.child());
    } else if (node instanceof Tiles tiles) {
      return belowTheMark(tiles.child());
    }
    ScheduleNode found = null;
    for (Filter filter :
        node instanceof Sequence sequence ? sequence.children() : List.<Filter>of()) {
      found = found == null ? belowTheMark(filter.child()) : found;
    }
    return found;
  }

  /** Returns the code of a block, whose indices have at most the given magnitude. */
  List<Stmt> lower(LoopNode.Instance block, BigInteger magnitude) {
    List<Stmt> code = new ArrayList<>();
    for (int k = 0; k < block.arguments().size(); k++) {
      Expr index = LoopExpressions.lower(block.arguments().get(k), arithmetic);
      long size = blocks.sizes().get(k);
      Expr.Read origin = let("origin", times(number(size), index), code);
      origins.add(
          name("origin " + k, origin.variable(), magnitude.multiply(BigInteger.valueOf(size))));
    }
    for (SkewedBlocks.Buffer buffer : blocks.buffers()) {
      Variable variable = Variable.local(buffer.array().variable().name(), Type.OPAQUE);
      Type element = buffer.array().element();
      Expr length = number(blocks.extent(buffer, 0) * blocks.extent(buffer, 1));
      code.add(new Stmt.Declare(variable, List.of(length), element.bytes(), Origin.NONE));
      storage.add(variable);
      for (SkewedBlocks.Use use : buffer.uses()) {
        slots.put(
            use.access().address(),
            new Slot(variable, element, blocks.index(buffer, use.place(), origins)));
      }
    }
    IntegerSet domain = blocks.statements().get(0).domain();
    IntegerSet box = IntegerSet.of(domain.tuple(), blocks.within(origins));
    IntegerSet full = box.subtract(domain).parameterSet().complement().coalesce();
    List<Stmt> partial = version(box.intersect(domain), false);
    code.add(choose(arithmetic.contains(full), version(box, true), partial));
    return code;
  }

  private Affine name(String name, Variable variable, BigInteger magnitude) {
    arithmetic.define(name, variable, magnitude);
    return Affine.parameter(name);
  }

  private List<Stmt> version(IntegerSet instances, boolean isFull) {
    List<Stmt> code = new ArrayList<>();
    List<Stmt> back = new ArrayList<>();
    for (int b = 0; b < storage.size(); b++) {
      addCopies(b, instances, isFull && !blocks.hasTime(), code, back);
    }
    List<IntegerSet> domains = new ArrayList<>();
    for (Statement statement : blocks.statements()) {
      domains.add(instances.withTuple(statement.domain().tuple()));
    }
    List<Stmt> sweep = loops(new Schedule(UnionSet.of(domains), points));
    code.addAll(isFull && blocks.inLanes() ? new WholeVectors().statements(sweep) : sweep);
    code.addAll(back);
    return code;
  }

  /** {@code isRectangle} says that the instances' own places make one, of whole squares. */
  private void addCopies(
      int number, IntegerSet instances, boolean isRectangle, List<Stmt> in, List<Stmt> out) {
    SkewedBlocks.Buffer buffer = blocks.buffers().get(number);
    IntegerSet old = IntegerSet.empty(Tuple.anonymous(2));
    IntegerSet fresh = old;
    IntegerSet written = old;
    SkewedBlocks.Use read = null;
    SkewedBlocks.Use write = null;
    for (SkewedBlocks.Use use : buffer.uses()) {
      if (use.access().kind() != Access.Kind.READ) {
        write = use;
        written = places(use, instances);
      } else if (use.fresh()) {
        fresh = fresh.union(places(use, instances));
      } else {
        read = use;
        old = old.union(places(use, instances));
      }
    }
    IntegerSet needed = old.union(fresh.coalesce().subtract(written)).coalesce();
    int bytes = buffer.array().element().bytes();
    boolean inSquares = isRectangle && blocks.extent(buffer, 0) > 1 && (bytes == 4 || bytes == 8);
    if (inSquares && read != null) {
      in.add(squares(copy(number, needed, true), read));
      needed = needed.subtract(places(read, instances)).coalesce();
    }
    in.addAll(loops(copy(number, needed, true)));
    if (write != null) {
      Statement copy = copy(number, written, false);
      out.addAll(inSquares ? List.of(squares(copy, write)) : loops(copy));
    }
  }

  private static IntegerSet places(SkewedBlocks.Use use, IntegerSet instances) {
    return instances.apply(IntegerMap.function(instances.tuple(), Tuple.anonymous(2), use.place()));
  }

  /** Returns a new statement that copies the elements at some places. */
  private Statement copy(int number, IntegerSet places, boolean comesIn) {
    SkewedBlocks.Buffer buffer = blocks.buffers().get(number);
    ScopArray array = buffer.array();
    IntegerSet domain = places.withTuple(Tuple.of("copy " + statements.size(), 2));
    IntegerMap relation = IntegerMap.function(domain.tuple(), array.tuple(), buffer.subscripts());
    Variable from = Variable.local("from", Type.POINTER);
    Variable to = Variable.local("to", Type.POINTER);
    slots.put(
        comesIn ? to : from,
        new Slot(storage.get(number), array.element(), blocks.index(buffer, PLACE, origins)));
    Stmt store = store(new Expr.Read(to), new Expr.Load(array.element(), new Expr.Read(from)));
    List<Access> accesses =
        List.of(
            new Access(array, Access.Kind.READ, buffer.subscripts(), relation, from, true),
            new Access(array, Access.Kind.MUST_WRITE, buffer.subscripts(), relation, to, true));
    Statement copy =
        new Statement(
            domain, List.of("line", "position"), List.of(store), Map.of(), accesses, Position.NONE);
    statements.add(copy);
    return copy;
  }

  /** Copies element by element, along the rows of memory. */
  private List<Stmt> loops(Statement copy) {
    List<Stmt> code = new ArrayList<>();
    Member rows = Member.of(Map.of(copy.name(), PLACE.get(1)));
    ScheduleNode order = new Band(List.of(rows), true, new Leaf());
    for (IntegerSet piece : copy.domain().makeDisjoint().pieces()) {
      code.addAll(loops(new Schedule(UnionSet.of(piece), order)));
    }
    return code;
  }

  private List<Stmt> loops(Schedule schedule) {
    IntegerSet context = setting.scop().context();
    return List.of(block(LoopLowering.generate(setting.with(statements), schedule, context, this)));
  }

  /** Copies the places of a use in a full block, in squares that are transposed in registers. */
  private Stmt squares(Statement copy, SkewedBlocks.Use use) {
    Type element = use.access().array().element();
    List<Variable> corner =
        List.of(Variable.local("line", Type.I64), Variable.local("position", Type.I64));
    List<Variable> lanes =
        List.of(Variable.local("along", Type.I64), Variable.local("down", Type.I64));

    List<Expr> last = new ArrayList<>();
    List<Affine> place = new ArrayList<>();
    for (int axis = 0; axis < 2; axis++) {
      Affine course = use.place().get(axis).substitute(blocks.point());
      long size = blocks.sizes().get(1 - axis);
      Affine least =
          course.substitute(origins).plus(course.coefficient(1 - axis).signum() < 0 ? 1 - size : 0);
      BigInteger most = BigInteger.valueOf(size);
      place.add(
          least
              .plus(name("corner " + axis, corner.get(axis), most))
              .plus(name("lane " + axis, lanes.get(axis), most)));

      last.add(number(size - 1));
    }
    List<Stmt> body =
        new LoopLowering(setting.with(statements), BigInteger.ZERO, this)
            .meanings(copy, place, Map.of())
            .statements(copy.body());
    int storedAlong = slots.containsKey(copy.accesses().get(1).address()) ? 1 : 0;
    Stmt loop = Stmt.For.lanes(lanes.get(1 - storedAlong), element, body);
    loop = Stmt.For.lanes(lanes.get(storedAlong), element, List.of(loop));
    for (int axis = 0; axis < 2; axis++) {
      loop =
          new Stmt.StridedFor(
              corner.get(axis),
              ZERO,
              last.get(axis),
              Expr.Target.lanes(element),
              List.of(loop),
              Origin.NONE);
    }
    return loop;
  }

  /** Puts the diagonals of a full block in explicit vectors, which they fill. */
  private static final class WholeVectors extends Rewriter {
    @Override
    public Stmt statement(Stmt statement) {
      if (!(statement instanceof Stmt.For loop) || loop.mode() != Stmt.For.Mode.VECTOR) {
        return super.statement(statement);
      }
      Type widest = Type.F32;
      for (Expr node : Nodes.expressions(loop.body())) {
        boolean isData = node instanceof Expr.Load || node.type().isFloating();
        widest = isData && node.type().bytes() > widest.bytes() ? Type.F64 : widest;
      }
      Variable lane = Variable.local("lane", Type.I64);
      Expr row = plus(new Expr.Read(loop.counter()), new Expr.Read(lane));
      Stmt lanes =
          Stmt.For.lanes(
              lane, widest, new Substitution(Map.of(loop.counter(), row)).statements(loop.body()));
      return new Stmt.StridedFor(
          loop.counter(),
          loop.lower(),
          loop.upper(),
          Expr.Target.lanes(widest),
          List.of(lanes),
          loop.origin());
    }
  }

  @Override
  public @Nullable Expr address(Access access, List<Affine> point) {
    Slot slot = slots.get(access.address());
    if (slot == null) {
      return null;
    }
    Expr index = arithmetic.of(slot.index().substitute(point));
    return element(new Expr.AddressOf(slot.storage()), index, slot.element().bytes());
  }
}
