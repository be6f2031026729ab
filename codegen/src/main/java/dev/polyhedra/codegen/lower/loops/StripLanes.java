package dev.polyhedra.codegen.lower.loops;

import static dev.polyhedra.frontend.ir.Build.ZERO;
import static dev.polyhedra.frontend.ir.Build.choose;
import static dev.polyhedra.frontend.ir.Build.declare;
import static dev.polyhedra.frontend.ir.Build.element;
import static dev.polyhedra.frontend.ir.Build.equal;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.plus;
import static dev.polyhedra.frontend.ir.Build.serialLoop;
import static dev.polyhedra.frontend.ir.Build.store;
import static dev.polyhedra.frontend.ir.Build.times;
import static dev.polyhedra.frontend.ir.Build.zero;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.loops.References.Reference;
import dev.polyhedra.codegen.lower.storage.Lifetime;
import dev.polyhedra.codegen.lower.storage.Storage;
import dev.polyhedra.codegen.lower.storage.Values;
import dev.polyhedra.codegen.lower.tree.LoopShapes;
import dev.polyhedra.codegen.plan.Strip;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The lanes of a {@link Strip}: the names of their range, and their temporaries. The lanes' copies
 * of an element lie side by side, so that they load as vectors. Those of a scalar or a short array
 * are on the stack, and those of all rows in one buffer.
 */
final class StripLanes implements LoopLowering.Redirection {
  /** The names of the counter's values in the first lane and in the last. */
  static final String FIRST = "first of strip";

  static final String LAST = "last of strip";

  /** The name of the number of lanes in one vector. */
  private static final String PER_VECTOR = "lanes of vector";

  private static final long STACK_BYTES_PER_LANE = 256;

  private final Scop scop;
  private final Values values;
  private final Arithmetic arithmetic;
  private final BigInteger magnitude;
  private final String counter;
  private final Strip strip;

  /** Where the copies start, for the temporaries that are in scope. */
  private final Map<String, Expr> starts = new HashMap<>();

  private final Set<List<Object>> own = new HashSet<>();
  private final Map<String, Variable> rows = new HashMap<>();
  private final Variable buffer = Variable.local("rows", Type.POINTER);
  private Expr bufferBytes = ZERO;

  StripLanes(Setting setting, BigInteger magnitude, String counter, Strip strip) {
    this.scop = setting.scop();
    this.values = setting.values();
    this.arithmetic = setting.arithmetic();
    this.magnitude = magnitude.add(BigInteger.valueOf(strip.granule()));
    this.counter = counter;
    this.strip = strip;
  }

  Scop scop() {
    return scop;
  }

  Strip strip() {
    return strip;
  }

  /** Returns the name of the counter whose values the lanes have. */
  String counter() {
    return counter;
  }

  BigInteger magnitude() {
    return magnitude;
  }

  /** Returns the number of lanes in a full strip. */
  Expr width() {
    return times(number(strip.vectors()), Expr.Target.lanes(strip.widest()));
  }

  void declareWidth(List<Stmt> code) {
    Variable lanes = Build.let("lanes", Expr.Target.lanes(strip.widest()), code).variable();
    arithmetic.define(PER_VECTOR, lanes, BigInteger.valueOf(strip.granule()));
  }

  /** Returns the counter's value in the first lane of one of the vectors. */
  Affine firstOf(int vector) {
    return Affine.parameter(FIRST).plus(Affine.parameter(PER_VECTOR).times(vector));
  }

  /** Lets a name of the loops stand for a new variable. */
  Variable name(String name, String identifier) {
    Variable variable = Variable.local(identifier, Type.I64);
    arithmetic.define(name, variable, magnitude);
    return variable;
  }

  /** Lets a name of the loops stand for a value. */
  Variable let(String name, String identifier, Expr value, List<Stmt> code) {
    Variable variable = Build.let(identifier, value, code).variable();
    arithmetic.define(name, variable, magnitude);
    return variable;
  }

  /** Returns the temporary that a mark declares, if any. */
  @Nullable ScopArray declaredAt(String label) {
    for (ScopArray array : scop.arrays()) {
      if (Lifetime.label(array).equals(label) && values.isPrivate(array)) {
        return array;
      }
    }
    return null;
  }

  boolean declaresArray(String label) {
    ScopArray array = declaredAt(label);
    return array != null && !values.storage(array).kept().isEmpty();
  }

  /** Notes the elements that each lane surely writes, whatever else it does. */
  void findOwnElements(LoopNode node) {
    if (node instanceof LoopNode.Instance && References.areLinear(node)) {
      for (Reference reference : references(node).all()) {
        if (reference.isWritten() && reference.isSure()) {
          own.add(reference.key);
        }
      }
    } else if (node instanceof LoopNode.Mark || node instanceof LoopNode.Block) {
      for (LoopNode child : LoopShapes.children(node)) {
        findOwnElements(child);
      }
    }
  }

  References references(LoopNode code) {
    return new References(scop, values, code);
  }

  List<Object> key(Access access, List<Affine> point) {
    return References.key(access.array(), References.subscripts(values, access, point));
  }

  /** Returns whether a reference differs among lanes, which may all load it and store it back. */
  boolean mayHold(Reference reference) {
    boolean isCopy = hasCopies(reference.array());
    return (isCopy || reference.involves(Set.of(counter)))
        && (reference.isSure()
            || own.contains(reference.key)
            || (isCopy && reference.subscripts.isEmpty()));
  }

  /** Adds the pointers into the buffer, for the long temporaries below a node. */
  void placeRows(LoopNode node, List<Stmt> code) {
    ScopArray array = node instanceof LoopNode.Mark mark ? declaredAt(mark.label()) : null;
    if (array != null && !rows.containsKey(array.name())) {
      Expr size = number(array.element().bytes());
      Expr bytes = times(values.elementsOfCopy(array), size);
      if (!(bytes instanceof Expr.Int few && few.value().longValue() <= STACK_BYTES_PER_LANE)) {
        Expr start = element(Storage.atLine(buffer), bufferBytes, 1);
        rows.put(array.name(), Build.let(array.variable().name(), start, code).variable());
        Expr all = times(bytes, width());
        Expr line = number(Storage.LINE);
        Expr lines = new Expr.Binary(Operator.CEIL_DIVIDE, all, line);
        bufferBytes = plus(bufferBytes, times(lines, line));
      }
    }
    for (LoopNode child : LoopShapes.children(node)) {
      placeRows(child, code);
    }
  }

  boolean hasRows() {
    return !rows.isEmpty();
  }

  /** Returns code that runs the strips if there is room for the buffer, and else the plain loop. */
  List<Stmt> withRows(List<Stmt> strips, List<Stmt> plain) {
    Expr bytes = plus(bufferBytes, number(Storage.LINE));
    Expr pointer = new Expr.Read(buffer);
    Expr failed = equal(pointer, Expr.integer(Type.POINTER, 0));
    return List.of(
        declare(buffer),
        new Stmt.Allocate(buffer, Expr.convert(Type.U64, bytes), Origin.NONE),
        choose(failed, plain, strips),
        new Stmt.Free(pointer, Origin.NONE));
  }

  /** Gives each lane the temporary that a mark declares, until {@link #leave}. */
  void enter(String label, List<Stmt> code) {
    ScopArray array = declaredAt(label);
    if (array == null) {
      return;
    }
    Variable row = rows.get(array.name());
    if (row != null) {
      starts.put(array.name(), new Expr.Read(row));
      return;
    }
    Variable local = Variable.local(array.variable().name(), Type.OPAQUE);
    Expr elements = times(values.elementsOfCopy(array), width());
    long bytes = array.element().bytes();
    code.add(new Stmt.Declare(local, List.of(elements), bytes, Origin.NONE));
    starts.put(array.name(), new Expr.AddressOf(local));

    // Vectors load all lanes, also those that have no value yet.
    Variable index = Variable.local("element", Type.I64);
    Expr address = element(new Expr.AddressOf(local), new Expr.Read(index), bytes);
    List<Stmt> clear = List.of(store(address, zero(array.element())));
    Expr last = plus(elements, number(-1));
    code.add(serialLoop(index, ZERO, last, clear));
  }

  void leave(String label) {
    ScopArray array = declaredAt(label);
    if (array != null) {
      starts.remove(array.name());
    }
  }

  /** Returns whether each lane has a copy of an array here. */
  boolean hasCopies(ScopArray array) {
    return starts.containsKey(array.name());
  }

  @Override
  public @Nullable Expr address(Access access, List<Affine> point) {
    return address(access, point, Affine.parameter(counter));
  }

  /** Returns the address in the lane where the counter has a value, if it is a special one. */
  @Nullable Expr address(Access access, List<Affine> point, Affine iteration) {
    Expr start = starts.get(access.array().name());
    Storage storage = values.storage(access.array());
    if (start == null) {
      return inPanel(access, point, iteration, storage);
    }
    List<Expr> subscripts = new ArrayList<>();
    for (int position : storage.kept()) {
      subscripts.add(arithmetic.of(access.subscripts().get(position).substitute(point)));
    }
    long bytes = access.array().element().bytes();
    if (!subscripts.isEmpty()) {
      Expr first = times(storage.position(subscripts, arithmetic), width());
      start = element(start, first, bytes);
    }
    Expr lane = arithmetic.of(iteration.minus(Affine.parameter(FIRST)));
    return element(start, lane, bytes);
  }

  /**
   * Strips start at multiples of their width, so all lanes agree in the counter's quotient by a
   * multiple of that. Saying so shows that its remainders are consecutive.
   */
  private @Nullable Expr inPanel(
      Access access, List<Affine> point, Affine iteration, Storage storage) {
    boolean isPanel = false;
    List<Affine> subscripts = new ArrayList<>();
    for (Affine own : access.subscripts()) {
      Affine subscript = own.substitute(point);
      for (Atom atom : subscript.atoms()) {
        if (atom instanceof Atom.Floor floor
            && floor.numerator().equals(iteration)
            && floor.denominator().mod(BigInteger.valueOf(strip.granule())).signum() == 0) {
          Affine common = Affine.parameter(FIRST).floorDivide(floor.denominator());
          subscript =
              subscript.plus(common.minus(Affine.of(atom)).times(subscript.coefficient(atom)));
          isPanel = true;
        }
      }
      subscripts.add(subscript);
    }
    return isPanel && access.array().table() == null
        ? storage.address(subscripts, arithmetic)
        : null;
  }
}
