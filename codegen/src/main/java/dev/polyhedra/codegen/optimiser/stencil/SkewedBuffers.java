package dev.polyhedra.codegen.optimiser.stencil;

import dev.polyhedra.codegen.plan.SkewedBlocks;
import dev.polyhedra.codegen.plan.edit.Accesses;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decides which arrays of a recurrence get a buffer. A grid gets one in which diagonals are lines.
 * An array that follows only the column gets one in reverse, as a diagonal runs against the
 * columns. One that follows only the row is consecutive already.
 */
final class SkewedBuffers {
  /** The most rows or columns by which an access may lie beside another. */
  private static final int FARTHEST = 8;

  private static final Affine LINE = Affine.dimension(0);
  private static final Affine POSITION = Affine.dimension(1);

  private final Scop scop;
  private final List<Statement> statements;
  private final Skew skew;
  private final SureElements sure;
  private final List<SkewedBlocks.Buffer> buffers = new ArrayList<>();

  private SkewedBuffers(Scop scop, List<Statement> statements, Skew skew) {
    this.scop = scop;
    this.sure = new SureElements(scop);
    this.statements = statements;
    this.skew = skew;
  }

  /** Returns the buffers. There are none unless every grid that is written can have one. */
  static List<SkewedBlocks.Buffer> of(Scop scop, List<Statement> statements, Skew skew) {
    Map<String, List<Access>> byArray = new LinkedHashMap<>();
    for (Statement statement : statements) {
      for (Access access : statement.accesses()) {
        byArray.putIfAbsent(access.array().name(), new ArrayList<>());
        Objects.requireNonNull(byArray.get(access.array().name())).add(access);
      }
    }
    SkewedBuffers found = new SkewedBuffers(scop, statements, skew);
    for (List<Access> accesses : byArray.values()) {
      if (!found.add(accesses)) {
        return List.of();
      }
    }
    return found.buffers;
  }

  /** Adds the buffers for the accesses to one array, and returns whether it can run in vectors. */
  private boolean add(List<Access> accesses) {
    Access reference = accesses.get(0);
    for (Access access : accesses) {
      reference = access.isRead() ? reference : access;
    }
    boolean isWritten = reference.isWrite();
    if (reference.isTemporary() && areAlike(accesses)) {
      return true;
    }
    SkewedBlocks.Buffer grid = grid(reference, accesses);
    if (grid != null) {
      return buffers.add(grid);
    }
    for (Access access : accesses) {
      if (isWritten && access.moves(skew.columnDimension())) {
        return false;
      } else if (followsOnlyTheColumn(access) && sure.canAlwaysBeMade(access)) {
        List<Affine> subscripts =
            Accesses.substitute(access.subscripts(), skew.point(Affine.ZERO, POSITION.negate()));
        SkewedBlocks.Use use =
            new SkewedBlocks.Use(access, List.of(Affine.ZERO, skew.column().negate()), false);
        buffers.add(new SkewedBlocks.Buffer(access.array(), subscripts, List.of(use)));
      }
    }
    return true;
  }

  private static boolean areAlike(List<Access> accesses) {
    for (Access access : accesses) {
      if (!access.subscripts().equals(accesses.get(0).subscripts())) {
        return false;
      }
    }
    return true;
  }

  private boolean followsOnlyTheColumn(Access access) {
    return access.moves(skew.columnDimension())
        && !access.moves(skew.rowDimension())
        && !(skew.hasTime() && access.moves(0));
  }

  /** Returns the buffer for accesses that are all the reference at some neighbouring instance. */
  private SkewedBlocks.@Nullable Buffer grid(Access reference, List<Access> accesses) {
    int rank = reference.subscripts().size();
    if (rank < 2 || (skew.hasTime() && reference.moves(0))) {
      return null;
    }
    BigInteger down = step(reference, rank - 2, skew.rowDimension());
    BigInteger along = step(reference, rank - 1, skew.columnDimension());
    if (down.signum() == 0 || along.signum() == 0) {
      return null;
    }
    // The lines are in the order of memory.
    int forwards = skew.column().coefficient(skew.columnDimension()).signum();
    int order = along.signum() * forwards;
    List<SkewedBlocks.Use> uses = new ArrayList<>();
    for (Access access : accesses) {
      List<Affine> shift = shift(access, reference, List.of(down, along));
      if (shift.isEmpty()
          || !(access.isRead() ? sure.canAlwaysBeMade(access) : sure.isAlwaysMade(access))) {
        return null;
      }
      Affine row = skew.row().plus(shift.get(0).times(skew.row().coefficient(skew.rowDimension())));
      Affine diagonal =
          row.times(skew.slope()).plus(skew.column()).plus(shift.get(1).times(forwards));
      List<Affine> place = List.of(diagonal.times(order), row);
      uses.add(new SkewedBlocks.Use(access, place, isFresh(access, reference, diagonal)));
    }
    Affine column = LINE.times(order).minus(POSITION.times(skew.slope()));
    return new SkewedBlocks.Buffer(
        reference.array(),
        Accesses.substitute(reference.subscripts(), skew.point(POSITION, column)),
        uses);
  }

  /** Returns by how much a dimension moves a subscript, or 0 if it moves others too. */
  private static BigInteger step(Access access, int position, int dimension) {
    BigInteger step = access.subscripts().get(position).coefficient(dimension);
    for (int k = 0; k < access.subscripts().size(); k++) {
      Affine moving = k == position ? Affine.dimension(dimension).times(step) : Affine.ZERO;
      if (access.subscripts().get(k).minus(moving).involves(dimension)) {
        return BigInteger.ZERO;
      }
    }
    return step;
  }

  /** Returns by how many steps of the two loops an access lies beside the reference, if it does. */
  private static List<Affine> shift(Access access, Access reference, List<BigInteger> steps) {
    int rank = reference.subscripts().size();
    List<Affine> shift = new ArrayList<>();
    for (int k = 0; k < rank; k++) {
      Affine difference = access.subscripts().get(k).minus(reference.subscripts().get(k));
      BigInteger step = k < rank - 2 ? BigInteger.ONE : steps.get(k - (rank - 2));
      BigInteger count = difference.constantTerm().divide(step);
      int limit = k < rank - 2 || access.isWrite() ? 0 : FARTHEST;
      if (!difference.equals(Affine.constant(count.multiply(step)))
          || count.abs().compareTo(BigInteger.valueOf(limit)) > 0) {
        return List.of();
      }
      shift.add(Affine.constant(count));
    }
    return shift.subList(rank - 2, rank);
  }

  /**
   * In one sweep, an earlier diagonal has been written, and so has what an earlier statement does.
   */
  private boolean isFresh(Access access, Access reference, Affine diagonal) {
    if (skew.hasTime() || access.isWrite() || reference.isRead()) {
      return false;
    }
    return diagonal.minus(skew.diagonal()).constantTerm().signum() < 0
        || (access.subscripts().equals(reference.subscripts())
            && statements.indexOf(owner(reference)) < statements.indexOf(owner(access)));
  }

  private Statement owner(Access access) {
    return scop.statement(access.relation().domainTuple().name());
  }
}
