package dev.polyhedra.codegen.optimiser.reduction;

import dev.polyhedra.codegen.plan.edit.Accesses;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.codegen.plan.reduce.Update;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Origin;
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

/**
 * Gives each block of a loop's iterations its own partial result of a {@link Reduction}:
 *
 * <pre>{@code
 * for (b = 0; b <= (n - 1) / 16; b++) p[b] = 0;
 * for (i = 0; i < n; i++) p[i / 16] += a[i];
 * for (b = 0; b <= (n - 1) / 16; b++) if (p[b] != 0) s += p[b];
 * }</pre>
 *
 * <p>That is an ordinary SCoP, whose blocks are independent. Its dependences fix the order of all
 * operations, so no plan and no number of threads changes the result.
 */
final class PartialResults {
  private final Scop scop;
  private final Reduction reduction;
  private final int dimension;
  private final Type type;

  /** The subscripts of a partial result: the outer loops, the block, and what inner loops move. */
  private final List<Affine> place;

  /** The subscripts of a result, in terms of those of a partial one. */
  private final List<Affine> target = new ArrayList<>();

  private final ScopArray partials;
  private final Statement start;
  private final Statement end;

  private PartialResults(Scop scop, Reduction reduction, int dimension, long block) {
    this.scop = scop;
    this.reduction = reduction;
    this.dimension = dimension;
    this.type = reduction.operation().partialType(reduction.array().element());
    place = Accesses.dimensions(0, dimension);
    place.add(Affine.dimension(dimension).floorDivide(block));
    for (Affine subscript : reduction.first().write().subscripts()) {
      boolean isInner =
          subscript.involves(atom -> atom instanceof Atom.Dimension d && d.position() > dimension);
      target.add(isInner ? Affine.dimension(place.size()) : subscript);
      if (isInner) {
        place.add(subscript);
      }
    }
    int number = scop.firstFreeNumber();
    Tuple tuple = Tuple.of("S" + number + "_" + reduction.array().name(), place.size());
    Variable name = Variable.local("partial_" + reduction.array().variable().name(), type);
    partials =
        new ScopArray(tuple, ScopArray.Kind.TEMPORARY, name, type, Layout.NONE, true, false, false);
    start = start(image("S" + number, false));
    end = end(image("S" + (number + 1), true));
  }

  /** Returns the SCoP with partial results for blocks of the loop along a dimension. */
  static Scop of(Scop scop, Reduction reduction, int dimension, long block) {
    return new PartialResults(scop, reduction, dimension, block).rewritten();
  }

  /** Returns the partial results of all instances, or of those that may write a result. */
  private IntegerSet image(String name, boolean ofWrites) {
    Tuple tuple = Tuple.of(name, place.size());
    IntegerSet image = IntegerSet.empty(tuple);
    for (Update update : reduction.updates()) {
      IntegerSet domain = update.statement().domain();
      IntegerMap toPlace = IntegerMap.function(domain.tuple(), tuple, place);
      for (Access access : update.statement().accesses()) {
        if (access.isWrite() && update.covers(access)) {
          image = image.union((ofWrites ? access.relation().domain() : domain).apply(toPlace));
        }
      }
    }
    return image.coalesce();
  }

  private Statement start(IntegerSet domain) {
    Access write = access(partials, Access.Kind.MUST_WRITE, ownPlace(), domain);
    Expr identity = reduction.operation().identity(type);
    Stmt store = new Stmt.Store(new Expr.Read(write.address()), identity, Origin.NONE);
    return statement(domain, store, List.of(write));
  }

  private Statement end(IntegerSet domain) {
    Access source = access(partials, Access.Kind.READ, ownPlace(), domain);
    Access read = access(reduction.array(), Access.Kind.READ, target, domain);
    Access write = access(reduction.array(), Access.Kind.MAY_WRITE, target, domain);
    Expr partial = new Expr.Load(type, new Expr.Read(source.address()));
    Expr running = new Expr.Load(reduction.array().element(), new Expr.Read(read.address()));
    Expr next = reduction.operation().join(running, partial);
    Stmt store = new Stmt.Store(new Expr.Read(write.address()), next, Origin.NONE);
    Stmt body = reduction.operation().ifAny(partial, store);
    return statement(domain, body, List.of(source, read, write));
  }

  private List<Affine> ownPlace() {
    return Accesses.dimensions(0, place.size());
  }

  private Access access(
      ScopArray array, Access.Kind kind, List<Affine> subscripts, IntegerSet domain) {
    Access access = Accesses.of(array, kind, subscripts, domain);
    return new Access(
        array, kind, subscripts, access.relation(), access.address(), access.isTo(partials));
  }

  private Statement statement(IntegerSet domain, Stmt body, List<Access> accesses) {
    Statement model = reduction.first().statement();
    List<String> names = new ArrayList<>(model.dimensionNames().subList(0, dimension));
    for (int number = 0; names.size() < place.size(); number++) {
      if (!names.contains("part" + number)) {
        names.add("part" + number);
      }
    }
    return new Statement(domain, names, List.of(body), Map.of(), accesses, model.position());
  }

  private Scop rewritten() {
    List<Statement> statements = new ArrayList<>();
    for (Statement statement : scop.statements()) {
      statements.add(redirected(statement));
    }
    statements.addAll(List.of(start, end));
    String anchor = reduction.first().statement().name();
    Schedule order =
        Trees.adding(
            scop.schedule(), List.of(start, end), anchor, dimension, this::betweenStartAndEnd);
    return scop.withArray(partials, statements, order);
  }

  private ScheduleNode betweenStartAndEnd(Band loop) {
    Filter whole = new Filter(Trees.all(loop, scop.schedule()), loop);
    return new Sequence(
        List.of(Trees.inOwnLoops(start, dimension), whole, Trees.inOwnLoops(end, dimension)));
  }

  private Statement redirected(Statement statement) {
    for (Update update : reduction.updates()) {
      if (update.statement().name().equals(statement.name())) {
        Access read = access(partials, Access.Kind.READ, place, statement.domain());
        Access write = access(partials, Access.Kind.MUST_WRITE, place, statement.domain());
        return update.in(statement).into(read, write);
      }
    }
    return statement;
  }
}
