package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.codegen.optimiser.Workload;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Layout;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds, makes and redirects the accesses of statements. */
public final class Accesses {
  /** A sum of so few terms is unrolled, and is best left in a register. */
  private static final int FEW_STEPS = 9;

  private Accesses() {}

  /** Returns an access that each instance of a domain makes. */
  static Access of(ScopArray array, Access.Kind kind, List<Affine> subscripts, IntegerSet domain) {
    Variable address = Variable.local(array.name() + "_address", Type.POINTER);
    return new Access(array, kind, subscripts, relation(array, subscripts, domain), address, true);
  }

  /** Returns an exact access that goes to another element in place of its own. */
  static Access redirected(Access access, ScopArray array, List<Affine> subscripts) {
    IntegerMap relation = relation(array, subscripts, access.relation().domain());
    return new Access(
        array, access.kind(), subscripts, relation, access.address(), access.certain());
  }

  private static IntegerMap relation(ScopArray array, List<Affine> subscripts, IntegerSet domain) {
    return IntegerMap.function(domain.tuple(), array.tuple(), subscripts).intersectDomain(domain);
  }

  /** Returns the statement with other accesses, which have the same addresses in its body. */
  static Statement replaced(Statement statement, List<Access> accesses) {
    return new Statement(
        statement.domain(),
        statement.dimensionNames(),
        statement.body(),
        statement.counters(),
        accesses,
        statement.position());
  }

  /** Returns a statement's accesses to an array. */
  static List<Access> to(ScopArray array, Statement statement) {
    List<Access> found = new ArrayList<>();
    for (Access access : statement.accesses()) {
      if (isTo(array, access)) {
        found.add(access);
      }
    }
    return found;
  }

  static boolean isTo(ScopArray array, Access access) {
    return access.array().name().equals(array.name());
  }

  /** Returns a statement's write, if it has just one. */
  public static @Nullable Access onlyWrite(Statement statement) {
    Access found = null;
    for (Access access : statement.accesses()) {
      if (access.kind() != Access.Kind.READ) {
        if (found != null) {
          return null;
        }
        found = access;
      }
    }
    return found;
  }

  /** Returns the first write of an element that the statement also reads, or only may write. */
  static @Nullable Access updated(Statement statement) {
    for (Access write : statement.accesses()) {
      for (Access read : statement.accesses()) {
        if (write.kind() != Access.Kind.READ
            && read.kind() != Access.Kind.MUST_WRITE
            && write.isAlike(read)) {
          return write;
        }
      }
    }
    return null;
  }

  /** Returns whether more than a few instances of a statement access the same element. */
  static boolean isSum(Access access, Statement statement) {
    double steps = 1;
    Workload workload = null;
    for (int d = 0; d < statement.domain().dimensions(); d++) {
      if (!access.moves(d)) {
        workload = workload == null ? new Workload(statement) : workload;
        Affine extent = workload.extent(d);
        steps *= extent.isConstant() ? extent.constantTerm().doubleValue() : FEW_STEPS + 1;
      }
    }
    return steps > FEW_STEPS;
  }

  /** Returns whether every element that an access may touch is one that the SCoP surely touches. */
  static boolean isHarmless(Access access, Scop scop) {
    if (access.certain()) {
      return true;
    }
    IntegerSet left = access.relation().range();
    for (Statement statement : scop.statements()) {
      for (Access other : to(access.array(), statement)) {
        if (other.certain() && other.reach() == Access.Reach.EXACT) {
          left = left.subtract(other.relation().range());
        }
      }
    }
    return left.intersectParameters(scop.context()).isEmpty();
  }

  /** Returns a statement that copies one element to another. */
  static Statement copy(
      Access from, Access to, IntegerSet domain, List<String> dimensions, Position position) {
    Expr value = new Expr.Load(from.array().element(), new Expr.Read(from.address()));
    Stmt store = new Stmt.Store(new Expr.Read(to.address()), value, Origin.NONE);
    return new Statement(domain, dimensions, List.of(store), Map.of(), List.of(from, to), position);
  }

  /** Returns a new temporary for values of an array. */
  static ScopArray temporary(String name, int rank, ScopArray like) {
    return new ScopArray(
        Tuple.of(name, rank),
        ScopArray.Kind.TEMPORARY,
        like.variable(),
        like.element(),
        Layout.NONE,
        true,
        false,
        false);
  }

  /** Returns the dimensions from one position to below another, as subscripts. */
  public static List<Affine> dimensions(int from, int to) {
    List<Affine> dimensions = new ArrayList<>();
    for (int d = from; d < to; d++) {
      dimensions.add(Affine.dimension(d));
    }
    return dimensions;
  }

  /** Returns expressions with the dimensions at a point. */
  public static List<Affine> substitute(List<Affine> expressions, List<Affine> point) {
    List<Affine> values = new ArrayList<>();
    for (Affine expression : expressions) {
      values.add(expression.substitute(point));
    }
    return values;
  }
}
