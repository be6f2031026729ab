package dev.polyhedra.codegen.optimiser.cost;

import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.Gate;
import dev.polyhedra.codegen.plan.Polynomial;
import dev.polyhedra.codegen.plan.edit.Accesses;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the {@link Gate} of a region's heaviest statement, in terms of the data on entry. */
public final class Gates {
  /** The new code is taken to be this many times faster where nothing is skipped. */
  private static final double GAIN = 8;

  /** With so many neighbours for each node, the closure of a graph tends to fill its matrix. */
  private static final double SPREADING = 2;

  /** One row in so many is sampled. A prime falls into step with few patterns. */
  private static final int ROWS_PER_SAMPLE = 29;

  /** To skip a shorter loop saves little. */
  private static final int LEAST_STEPS = 16;

  private final List<Workload> statements;
  private final Workload gated;
  private final List<Access> reads = new ArrayList<>();

  /** The temporaries whose definitions have been followed, which may go round in a circle. */
  private final Set<String> defined = new HashSet<>();

  private boolean suitable = true;

  private Gates(List<Workload> statements) {
    this.statements = statements;
    this.gated = Workload.heaviest(statements);
  }

  /** Returns the gate among some statements as they were written, if there is one. */
  static @Nullable Gate of(List<Workload> statements) {
    return new Gates(statements).find();
  }

  /**
   * Returns whether one of a SCoP's nests has a gate that the whole lacks, as when the nest before
   * it sets the data.
   */
  public static boolean areHiddenIn(Scop scop) {
    boolean chooses = false;
    for (Statement statement : scop.statements()) {
      chooses |= lastStep(statement) instanceof Stmt.If;
    }
    if (!chooses || !(scop.schedule().root() instanceof Sequence nests)) {
      return false;
    }
    List<Workload> all = new ArrayList<>();
    for (Statement statement : scop.statements()) {
      all.add(new Workload(statement));
    }
    for (Filter nest : nests.children()) {
      Set<String> names = Trees.names(nest);
      if (names.contains(Workload.heaviest(all).name())) {
        return of(Workload.among(all, names)) != null && of(all) == null;
      }
    }
    return false;
  }

  private static @Nullable Stmt lastStep(Statement statement) {
    return statement.body().isEmpty() ? null : statement.body().get(statement.body().size() - 1);
  }

  private @Nullable Gate find() {
    int last = gated.depth() - 1;
    if (last < 1
        || gated.typicalExtent(last) < LEAST_STEPS
        || !(lastStep(gated.statement()) instanceof Stmt.If branch)
        || !(branch.whenTrue().isEmpty() || branch.whenFalse().isEmpty())) {
      return null;
    }
    Expr test = firstTest(branch.condition(), branch.whenFalse().isEmpty());
    Expr condition = onEntry(test, gated.statement());
    for (Workload other : statements) {
      suitable &= other.depth() <= last || other.name().equals(gated.name());
    }
    for (Access read : reads) {
      suitable &= !read.moves(last) && isOnlyUpdated(read.array());
    }
    List<Integer> dimensions = dimensionsOfReads();
    return suitable && !dimensions.isEmpty() ? gate(condition, dimensions) : null;
  }

  /** Returns the first thing that must hold, for a condition to have an outcome. */
  private static Expr firstTest(Expr condition, boolean outcome) {
    if (condition instanceof Expr.Not not) {
      return firstTest(not.operand(), !outcome);
    }
    if (condition instanceof Expr.Binary both
        && both.operator() == (outcome ? Operator.AND : Operator.OR)) {
      return firstTest(both.left(), outcome);
    }
    return outcome ? condition : new Expr.Not(condition);
  }

  /** Writes out the local variables in a value from the last step of a statement. */
  private Expr onEntry(Expr value, Statement statement) {
    Map<Variable, Expr> locals = new HashMap<>();
    for (Stmt step : statement.body().subList(0, statement.body().size() - 1)) {
      if (step instanceof Stmt.Assign assignment) {
        suitable &= locals.put(assignment.variable(), assignment.value()) == null;
      } else {
        suitable &= step instanceof Stmt.Declare;
      }
    }
    return suitable ? writtenOut(value, statement, locals) : value;
  }

  private Expr writtenOut(Expr value, Statement statement, Map<Variable, Expr> locals) {
    if (value instanceof Expr.Read read) {
      suitable &= !statement.counters().containsKey(read.variable());
      Map<Variable, Expr> others = new HashMap<>(locals);
      Expr local = others.remove(read.variable());
      return local == null ? read : writtenOut(local, statement, others);
    }
    if (value instanceof Expr.Load load) {
      return loaded(load, statement);
    }
    suitable &= cannotFail(value);
    List<Expr> operands = new ArrayList<>();
    for (Expr operand : value.operands()) {
      operands.add(writtenOut(operand, statement, locals));
    }
    return value.withOperands(operands);
  }

  /** The samples may see values that the original would have changed by then. */
  private static boolean cannotFail(Expr node) {
    if (node instanceof Expr.Binary binary) {
      return binary.operator().isComparison()
          || binary.operator() == Operator.BIT_AND
          || binary.type().isFloating();
    }
    if (node instanceof Expr.Call call) {
      return MathLibrary.runsInVectors(call);
    }
    return node instanceof Expr.Convert || node instanceof Expr.Not || node.operands().isEmpty();
  }

  private Expr loaded(Expr.Load load, Statement statement) {
    for (Access read : statement.accesses()) {
      if (load.address().equals(new Expr.Read(read.address()))
          && Accesses.isAlwaysMade(read, statement)) {
        if (read.isTemporary()) {
          return definition(read, load);
        }
        reads.add(read);
        return load;
      }
    }
    suitable = false;
    return load;
  }

  /** Returns the value of a variable that is set just once, before the innermost loop. */
  private Expr definition(Access read, Expr.Load load) {
    List<Statement> writers = writers(read.array());
    Statement writer = writers.size() == 1 ? writers.get(0) : gated.statement();
    int depth = writer.domain().dimensions();
    if (defined.add(read.array().name())
        && depth == gated.depth() - 1
        && read.subscripts().equals(Accesses.dimensions(0, depth))
        && lastStep(writer) instanceof Stmt.Store store
        && outerPoints().withTuple(writer.domain().tuple()).isSubset(writer.domain())) {
      return onEntry(store.value(), writer);
    }
    suitable = false;
    return load;
  }

  private IntegerSet outerPoints() {
    return image(Accesses.dimensions(0, gated.depth() - 1));
  }

  private IntegerSet image(List<Affine> values) {
    IntegerSet domain = gated.statement().domain();
    return domain.apply(
        IntegerMap.function(domain.tuple(), Tuple.of("samples", values.size()), values));
  }

  private List<Statement> writers(ScopArray array) {
    List<Statement> writers = new ArrayList<>();
    for (Workload statement : statements) {
      for (Access access : statement.accesses()) {
        if (access.isWrite() && access.isTo(array)) {
          writers.add(statement.statement());
        }
      }
    }
    return writers;
  }

  /** Of an array that the region sets anew, the data on entry tells nothing. */
  private boolean isOnlyUpdated(ScopArray array) {
    for (Statement writer : writers(array)) {
      for (Access write : writer.accesses()) {
        boolean sets = write.kind() == Access.Kind.MUST_WRITE && write.isTo(array);
        for (Access read : writer.accesses()) {
          sets &= !(read.isRead() && read.isAlike(write));
        }
        if (sets) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns the loops that move the reads, in the order of their subscripts. */
  private List<Integer> dimensionsOfReads() {
    List<Integer> dimensions = new ArrayList<>();
    for (Access read : reads) {
      for (Affine subscript : read.subscripts()) {
        for (int d = 0; d < gated.depth(); d++) {
          if (subscript.involves(d) && !dimensions.contains(d)) {
            dimensions.add(d);
          }
        }
      }
    }
    return dimensions;
  }

  private Gate gate(Expr condition, List<Integer> dimensions) {
    List<Affine> kept = new ArrayList<>();
    List<Affine> point = new ArrayList<>(Collections.nCopies(gated.depth(), Affine.ZERO));
    for (int dimension : dimensions) {
      point.set(dimension, Affine.dimension(kept.size()));
      kept.add(Affine.dimension(dimension));
    }
    IntegerSet samples =
        image(kept).where(Constraint.zero(Affine.dimension(0).modulo(ROWS_PER_SAMPLE)));
    List<Access> sampled = new ArrayList<>();
    boolean spreads = false;
    for (Access read : reads) {
      List<Affine> subscripts = new ArrayList<>();
      for (Affine subscript : read.subscripts()) {
        subscripts.add(subscript.substitute(point));
      }
      IntegerMap relation =
          IntegerMap.function(samples.tuple(), read.array().tuple(), subscripts)
              .intersectDomain(samples);
      sampled.add(
          new Access(read.array(), read.kind(), subscripts, relation, read.address(), true));
      spreads |= !writers(read.array()).isEmpty();
    }
    List<Polynomial> rarities = new ArrayList<>(List.of(Polynomial.of(GAIN)));
    if (spreads) {
      Affine row = gated.extent(dimensions.get(dimensions.size() - 1));
      rarities.add(Polynomial.of(1 / SPREADING, List.of(row)));
    }
    return new Gate(condition, samples, sampled, rarities);
  }
}
