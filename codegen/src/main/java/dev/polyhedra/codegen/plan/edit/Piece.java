package dev.polyhedra.codegen.plan.edit;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A statement that stands for some instances of another.
 *
 * @param source the name of that other
 * @param point the instance that it stands for, in its own dimensions
 */
public record Piece(Statement statement, String source, List<Affine> point) {
  /** Returns a statement as its own only piece. */
  public static Piece whole(Statement statement) {
    List<Affine> point = Accesses.dimensions(0, statement.domain().dimensions());
    return new Piece(statement, statement.name(), point);
  }

  /** Returns each statement as its own only piece. */
  public static List<Piece> whole(List<Statement> statements) {
    List<Piece> pieces = new ArrayList<>();
    for (Statement statement : statements) {
      pieces.add(whole(statement));
    }
    return pieces;
  }

  /** Returns some of a statement's instances under a new name. */
  public static Piece part(Statement whole, String name, IntegerSet instances) {
    Tuple tuple = instances.tuple().withName(name);
    return whole(whole)
        .moved(
            instances.withTuple(tuple),
            whole.dimensionNames(),
            Accesses.dimensions(0, tuple.size()));
  }

  /** Returns those of the pieces that come from the named statements. */
  public static List<Piece> of(Collection<String> sources, List<Piece> pieces) {
    List<Piece> found = new ArrayList<>();
    for (Piece piece : pieces) {
      if (sources.contains(piece.source)) {
        found.add(piece);
      }
    }
    return found;
  }

  /** Returns the statements of some pieces. */
  static List<Statement> statements(List<Piece> pieces) {
    List<Statement> statements = new ArrayList<>();
    for (Piece piece : pieces) {
      statements.add(piece.statement);
    }
    return statements;
  }

  /** Returns the names of those. */
  public static List<String> names(List<Piece> pieces) {
    List<String> names = new ArrayList<>();
    for (Piece piece : pieces) {
      names.add(piece.name());
    }
    return names;
  }

  /** Returns the name of its own statement. */
  public String name() {
    return statement.name();
  }

  /** Returns the piece's time in a loop of its source. */
  public Affine value(Member loop) {
    return loop.value(source).substitute(point);
  }

  /** Returns the piece with accesses that have the same addresses in its body. */
  public Piece with(List<Access> accesses) {
    return new Piece(Accesses.replaced(statement, accesses), source, point);
  }

  /** Returns the instances that meet some constraints, under another name. */
  Piece where(String name, List<Constraint> constraints) {
    List<Affine> same = Accesses.dimensions(0, statement.domain().dimensions());
    return moved(name, statement.dimensionNames(), same, constraints);
  }

  /**
   * Returns the piece with a new dimension at a position, which numbers the blocks of one of its
   * source's loops. Block {@code b} has the times from {@code size * b} to below the next block's.
   */
  Piece inBlocks(int position, Member loop, int size) {
    List<Affine> old = Accesses.dimensions(0, statement.domain().dimensions() + 1);
    Affine start = old.remove(position).times(size);
    Affine time = value(loop).substitute(old);
    List<String> names = new ArrayList<>(statement.dimensionNames());
    String block = "block";
    while (names.contains(block)) {
      block += "_";
    }
    names.add(position, block);
    return moved(name(), names, old, List.of(time.atLeast(start), time.lessThan(start.plus(size))));
  }

  /**
   * Returns the instances that meet some constraints, in new dimensions.
   *
   * @param old this piece's dimensions in terms of the new ones
   */
  public Piece moved(
      String name, List<String> dimensions, List<Affine> old, List<Constraint> constraints) {
    IntegerSet all = statement.domain().preimage(Tuple.of(name, dimensions), old);
    return moved(all.where(constraints).removeRedundancies(), dimensions, old);
  }

  private Piece moved(IntegerSet domain, List<String> dimensions, List<Affine> old) {
    IntegerMap back =
        IntegerMap.function(domain.tuple(), statement.domain().tuple(), old)
            .intersectDomain(domain);
    List<Access> accesses = new ArrayList<>();
    for (Access access : statement.accesses()) {
      accesses.add(
          new Access(
              access.array(),
              access.kind(),
              Accesses.substitute(access.subscripts(), old),
              back.apply(access.relation()),
              access.address(),
              access.certain(),
              access.reach()));
    }
    Map<Variable, Affine> counters = new LinkedHashMap<>();
    for (Map.Entry<Variable, Affine> counter : statement.counters().entrySet()) {
      counters.put(counter.getKey(), counter.getValue().substitute(old));
    }
    Statement moved =
        new Statement(
            domain, dimensions, statement.body(), counters, accesses, statement.position());
    return new Piece(moved, source, Accesses.substitute(point, old));
  }
}
