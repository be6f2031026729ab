package dev.polyhedra.codegen.plan.edit;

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

  private Accesses() {}

  /** Returns an access that each instance of a domain makes. */
  public static Access of(
      ScopArray array, Access.Kind kind, List<Affine> subscripts, IntegerSet domain) {
    Variable address = Variable.local(array.name() + "_address", Type.POINTER);
    return new Access(array, kind, subscripts, relation(array, subscripts, domain), address, true);
  }

  /** Returns an exact access that goes to another element in place of its own. */
  public static Access redirected(Access access, ScopArray array, List<Affine> subscripts) {
    IntegerMap relation = relation(array, subscripts, access.relation().domain());
    return new Access(
        array, access.kind(), subscripts, relation, access.address(), access.certain());
  }

  private static IntegerMap relation(ScopArray array, List<Affine> subscripts, IntegerSet domain) {
    return IntegerMap.function(domain.tuple(), array.tuple(), subscripts).intersectDomain(domain);
  }

  /** Returns the statement with other accesses, which have the same addresses in its body. */
  public static Statement replaced(Statement statement, List<Access> accesses) {
    return new Statement(
        statement.domain(),
        statement.dimensionNames(),
        statement.body(),
        statement.counters(),
        accesses,
        statement.position());
  }

  /** Returns a statement's accesses to an array. */
  public static List<Access> to(ScopArray array, Statement statement) {
    List<Access> found = new ArrayList<>();
    for (Access access : statement.accesses()) {
      if (access.isTo(array)) {
        found.add(access);
      }
    }
    return found;
  }

  /** Returns a statement's write, if it has just one. */
  public static @Nullable Access onlyWrite(Statement statement) {
    Access found = null;
    for (Access access : statement.accesses()) {
      if (access.isWrite()) {
        if (found != null) {
          return null;
        }
        found = access;
      }
    }
    return found;
  }

  /** Returns whether every element that an access may touch is one that the SCoP surely touches. */
  public static boolean isHarmless(Access access, Scop scop) {
    return access.certain()
        || access
            .relation()
            .range()
            .intersectParameters(scop.context())
            .isSubset(surelyTouched(scop, access.array(), false));
  }

  /** Returns the elements of an array that a SCoP accesses whatever the data; or that it writes. */
  public static IntegerSet surelyTouched(Scop scop, ScopArray array, boolean written) {
    IntegerSet elements = IntegerSet.empty(array.tuple());
    for (Statement statement : scop.statements()) {
      for (Access access : to(array, statement)) {
        if (access.certain() && (!written || access.kind() == Access.Kind.MUST_WRITE)) {
          elements = elements.union(access.relation().range());
        }
      }
    }
    return elements;
  }

  /** Returns whether every instance of its statement makes an access, whatever the data. */
  public static boolean isAlwaysMade(Access access, Statement statement) {
    return access.certain() && isTotal(access, statement);
  }

  /** Returns whether the relation of an access has every instance of its statement. */
  public static boolean isTotal(Access access, Statement statement) {
    return statement.domain().isSubset(access.relation().domain());
  }

  /** Returns a statement that copies one element to another. */
  public static Statement copy(
      Access from, Access to, IntegerSet domain, List<String> dimensions, Position position) {
    Expr value = new Expr.Load(from.array().element(), new Expr.Read(from.address()));
    Stmt store = new Stmt.Store(new Expr.Read(to.address()), value, Origin.NONE);
    return new Statement(domain, dimensions, List.of(store), Map.of(), List.of(from, to), position);
  }

  /** Returns a new temporary for values of an array. */
  public static ScopArray temporary(String name, int rank, ScopArray like) {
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
