package dev.polyhedra.codegen.lower.storage;

import static dev.polyhedra.frontend.ir.Build.ONE;
import static dev.polyhedra.frontend.ir.Build.assign;
import static dev.polyhedra.frontend.ir.Build.declare;
import static dev.polyhedra.frontend.ir.Build.define;
import static dev.polyhedra.frontend.ir.Build.element;
import static dev.polyhedra.frontend.ir.Build.equal;
import static dev.polyhedra.frontend.ir.Build.greater;
import static dev.polyhedra.frontend.ir.Build.max;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.plus;
import static dev.polyhedra.frontend.ir.Build.times;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.guard.Box;
import dev.polyhedra.codegen.lower.guard.Guard;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Gives each array of a region its {@link Storage}, and writes the code that provides it. */
public final class Placement {
  private static final long LARGEST_BUFFER = 1L << 30;

  private final Scop scop;
  private final Values values;
  private final Arithmetic arithmetic;
  private final Guard guard;
  private final List<Stmt> code;
  private final List<Stmt> releases = new ArrayList<>();

  public Placement(Scop scop, Values values, Arithmetic arithmetic, Guard guard, List<Stmt> code) {
    this.scop = scop;
    this.values = values;
    this.arithmetic = arithmetic;
    this.guard = guard;
    this.code = code;
  }

  /** Places the user's own arrays and scalars. */
  public void placeArrays() {
    for (ScopArray array : scop.arrays()) {
      if (array.kind() == ScopArray.Kind.SCALAR && !array.liveIn() && !array.liveOut()) {
        values.place(array, inEntry(array));
      } else if (array.kind() != ScopArray.Kind.TEMPORARY) {
        // Each access puts its own row in the place of the variable that stands for them all.
        Variable base = array.table() == null ? values.base(array) : array.variable();
        values.place(array, Storage.of(new Expr.Read(base), array, arithmetic));
      }
    }
  }

  public void placeTemporaries(Temporaries temporaries, Workers workers) {
    placePrivates(temporaries);
    for (Temporaries.Shared temporary : temporaries.perThread()) {
      forEachThread(temporary, workers);
    }
    for (Temporaries.Shared temporary : temporaries.shared()) {
      if (temporary.kept().isEmpty()) {
        values.place(temporary.array(), inEntry(temporary.array()));
      } else {
        allocate(inBuffer(temporary, 1), temporary.array().variable().name());
      }
    }
  }

  /** Places the temporaries that are declared at their marks, which takes no code here. */
  public void placePrivates(Temporaries temporaries) {
    for (Temporaries.Private temporary : temporaries.privates()) {
      values.place(temporary.array(), atMark(temporary));
    }
  }

  /** Returns the code that frees the buffers. */
  public List<Stmt> releases() {
    return releases;
  }

  private Storage inEntry(ScopArray array) {
    Variable cell = Variable.local(array.variable().name() + "_value", array.element());
    code.add(declare(cell));
    Expr address = guard.let(array.variable().name(), new Expr.AddressOf(cell));
    return Storage.cell(address, array.element());
  }

  private Storage atMark(Temporaries.Private temporary) {
    ScopArray array = temporary.array();
    List<Integer> kept = temporary.kept();
    Type type = kept.isEmpty() ? array.element() : Type.OPAQUE;
    Variable local = Variable.local(array.variable().name(), type);
    List<Expr> extents = new ArrayList<>();
    Expr elements = ONE;
    for (long extent : temporary.extents()) {
      extents.add(number(extent));
      elements = times(elements, number(extent));
    }
    Stmt declaration = new Stmt.Declare(local, extents, array.element().bytes(), Origin.NONE);
    values.declare(array, elements, List.of(declaration));
    List<Expr> rows = extents.subList(Math.min(1, extents.size()), extents.size());
    return Storage.rows(new Expr.AddressOf(local), array.element(), kept, zeros(kept), rows);
  }

  /**
   * Places a temporary in the box around its kept subscripts, behind a pointer that is still to be
   * declared and set. Along the last of them, the box starts and ends at multiples of a granule.
   */
  public Allocation inBuffer(Temporaries.Shared temporary, int granule) {
    ScopArray array = temporary.array();
    Box box = new Box(scop, array);
    List<Affine> origins = new ArrayList<>();
    List<Expr> extents = new ArrayList<>();
    Expr bytes = Expr.integer(Type.I128, array.element().bytes());
    for (int d : temporary.kept()) {
      int unit = origins.size() == temporary.kept().size() - 1 ? granule : 1;
      Affine origin = named(array, "first" + d, roundedDown(box.low(d, arithmetic), unit));
      Expr end = roundedDown(box.high(d, unit, arithmetic), unit);
      Expr length = plus(end, arithmetic.of(origin.negate()));
      if (!(length instanceof Expr.Int constant && constant.value().signum() > 0)) {
        length = max(length, Arithmetic.constant(BigInteger.ONE));
      }
      Expr extent = arithmetic.of(named(array, "extent" + d, length));
      origins.add(origin);
      extents.add(extent);
      bytes = times(bytes, Expr.convert(Type.I128, extent));
    }
    Variable pointer = Variable.local(array.variable().name(), Type.POINTER);
    List<Expr> rows = extents.subList(Math.min(1, extents.size()), extents.size());
    Expr base = new Expr.Read(pointer);
    values.place(array, Storage.rows(base, array.element(), temporary.kept(), origins, rows));
    return new Allocation(pointer, arithmetic.checked(bytes));
  }

  private static Expr roundedDown(Expr value, int unit) {
    if (unit == 1) {
      return value;
    }
    BigInteger size = BigInteger.valueOf(unit);
    if (value instanceof Expr.Int constant) {
      return Arithmetic.constant(constant.value().subtract(constant.value().mod(size)));
    }
    Expr factor = Arithmetic.constant(size);
    return times(factor, new Expr.Binary(Operator.FLOOR_DIVIDE, value, factor));
  }

  /** Gives each thread its own part of a buffer, in whole cache lines. */
  private void forEachThread(Temporaries.Shared temporary, Workers workers) {
    ScopArray array = temporary.array();
    String name = array.variable().name();
    Allocation one = inBuffer(temporary, 1);
    refuseIfLarge(one.bytes(), name);
    Expr bytes = Expr.convert(Type.I64, one.bytes());
    Expr line = number(Storage.LINE);
    Expr lines = new Expr.Binary(Operator.CEIL_DIVIDE, bytes, line);
    Expr share = guard.let(name + "_bytes", times(lines, line));
    Variable all = Variable.local(name + "_copies", Type.POINTER);
    allocate(new Allocation(all, Expr.convert(Type.I128, times(share, workers.count()))), name);

    Expr offset = times(workers.own(), share);
    Expr own = element(new Expr.Read(all), offset, 1);
    Expr elements = new Expr.Binary(Operator.DIVIDE, share, number(array.element().bytes()));
    values.declare(array, elements, List.of(declare(one.pointer()), assign(one.pointer(), own)));
  }

  private void refuseIfLarge(Expr bytes, String name) {
    Expr largest = Expr.integer(Type.I128, LARGEST_BUFFER);
    Expr tooLarge = greater(bytes, largest);
    guard.refuseIf(tooLarge, "the copies of " + name + " take at most 1 GiB", releases);
  }

  /** Allocates a temporary's buffer. If that fails, the original runs. */
  private void allocate(Allocation needed, String name) {
    Expr bytes = needed.bytes();
    refuseIfLarge(bytes, name);
    Variable block = Variable.local(name + "_block", Type.POINTER);
    Expr buffer = new Expr.Read(block);
    Expr padded = plus(bytes, Expr.integer(Type.I128, Storage.LINE));
    code.add(declare(block));
    code.add(new Stmt.Allocate(block, Expr.convert(Type.U64, padded), Origin.NONE));
    Expr failed = equal(buffer, Expr.integer(Type.POINTER, 0));
    guard.refuseIf(failed, "there is memory for the copies of " + name, releases);
    releases.add(new Stmt.Free(buffer, Origin.NONE));
    define(needed.pointer(), Storage.atLine(block), code);
  }

  /** Returns a constant as it is, and any other value as a new name that holds it. */
  private Affine named(ScopArray array, String role, Expr value) {
    if (value instanceof Expr.Int constant) {
      return Affine.constant(constant.value());
    }
    String name = role + " of " + array.name();
    Variable variable = guard.let(array.variable().name() + "_" + role, value).variable();
    arithmetic.define(name, variable, arithmetic.magnitude(value));
    return Affine.parameter(name);
  }

  private static List<Affine> zeros(List<Integer> kept) {
    return Collections.nCopies(kept.size(), Affine.ZERO);
  }
}
