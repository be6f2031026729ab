package dev.polyhedra.codegen.lower.loops;

import static dev.polyhedra.frontend.ir.Build.assign;
import static dev.polyhedra.frontend.ir.Build.atMost;
import static dev.polyhedra.frontend.ir.Build.block;
import static dev.polyhedra.frontend.ir.Build.choose;
import static dev.polyhedra.frontend.ir.Build.let;
import static dev.polyhedra.frontend.ir.Build.store;
import static dev.polyhedra.frontend.ir.Build.when;
import static dev.polyhedra.frontend.ir.Build.zero;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.loops.References.Reference;
import dev.polyhedra.codegen.lower.loops.References.Use;
import dev.polyhedra.codegen.lower.tree.LoopExpressions;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Prefetch;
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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Lowers code that all lanes of a strip run in step: each statement once for each of the vectors.
 * Elements are <em>held</em> in variables where that spares loads and stores: across a loop that
 * does not move them, through one iteration, and from one iteration of a recurrence to the next.
 */
final class VectorCode {
  private static final String LANE = "lane of vector";

  private static final long STEPS_AHEAD = 8;

  private final StripLanes lanes;
  private final LoopLowering scalar;
  private final Arithmetic arithmetic;
  private final int vectors;

  /** For each reference that is held, a variable for each vector. */
  private final Map<List<Object>, List<Variable>> held = new HashMap<>();

  /** The vector whose code is being written. */
  private int vector;

  VectorCode(StripLanes lanes, LoopLowering scalar, Arithmetic arithmetic) {
    this.lanes = lanes;
    this.scalar = scalar;
    this.arithmetic = arithmetic;
    this.vectors = lanes.strip().vectors();
  }

  Stmt lower(LoopNode node) {
    Variable lane = Variable.local("lane", Type.I64);
    arithmetic.define(LANE, lane, BigInteger.valueOf(lanes.strip().granule()));
    List<Stmt> code = new ArrayList<>();
    addHolding(node, List.of(), code);
    return Stmt.For.lanes(lane, lanes.strip().widest(), code);
  }

  /** Adds code with its steady elements held, and then moves each recurrence on by one. */
  private void addHolding(LoopNode node, List<List<Reference>> recurrences, List<Stmt> code) {
    if (node instanceof LoopNode.Mark mark && recurrences.isEmpty()) {
      addMarked(mark, code);
      return;
    }
    List<Reference> own = new ArrayList<>();
    for (Reference reference : unheld(lanes.references(node))) {
      if (reference.uses.size() > 1 || reference.isWritten() || reference.subscripts.isEmpty()) {
        own.add(reference);
        hold(reference, !reference.isOverwritten(), code);
      }
    }
    add(node, code);
    for (List<Reference> recurrence : recurrences) {
      for (int age = recurrence.size() - 1; age > 0; age--) {
        for (int v = 0; v < vectors; v++) {
          Expr newer = new Expr.Read(variables(recurrence.get(age - 1)).get(v));
          code.add(assign(variables(recurrence.get(age)).get(v), newer));
        }
      }
    }
    release(own, code);
  }

  private List<Reference> unheld(References references) {
    List<Reference> unheld = new ArrayList<>();
    for (Reference reference : references.all()) {
      if (!held.containsKey(reference.key)
          && lanes.mayHold(reference)
          && references.isSteady(reference)) {
        unheld.add(reference);
      }
    }
    return unheld;
  }

  private void add(LoopNode node, List<Stmt> code) {
    if (node instanceof LoopNode.Instance instance) {
      Statement statement = lanes.scop().statement(instance.statement());
      List<Affine> point = Objects.requireNonNull(LoopExpressions.point(instance));
      for (vector = 0; vector < vectors; vector++) {
        Rewriter copy = scalar.meanings(statement, inLane(point), addresses(statement, point));
        LoopLowering.addScoped(copy.statements(statement.body()), code);
      }
    } else if (node instanceof LoopNode.Block block) {
      for (LoopNode child : block.children()) {
        add(child, code);
      }
    } else if (node instanceof LoopNode.For loop) {
      addLoop(loop, code);
    } else if (node instanceof LoopNode.If branch) {
      Expr condition = LoopExpressions.lower(branch.condition(), arithmetic);
      LoopNode otherwise = branch.otherwise();
      List<Stmt> then = scope(branch.then());
      code.add(choose(condition, then, otherwise == null ? List.of() : scope(otherwise)));
    } else if (node instanceof LoopNode.Let let) {
      List<Stmt> scope = new ArrayList<>();
      lanes.let(let.name(), let.name(), LoopExpressions.lower(let.value(), arithmetic), scope);
      addHolding(let.body(), List.of(), scope);
      code.add(block(scope));
    } else {
      code.add(block(scope(node)));
    }
  }

  private Map<Variable, Expr> addresses(Statement statement, List<Affine> point) {
    Map<Variable, Expr> addresses = new HashMap<>();
    for (Access access : statement.accesses()) {
      List<Variable> variables = held.get(lanes.key(access, point));
      addresses.put(
          access.address(),
          variables == null
              ? inMemory(statement, access, point)
              : new Expr.AddressOf(variables.get(vector)));
    }
    return addresses;
  }

  private List<Stmt> scope(LoopNode node) {
    List<Stmt> code = new ArrayList<>();
    addHolding(node, List.of(), code);
    return code;
  }

  private void addMarked(LoopNode.Mark mark, List<Stmt> code) {
    ScopArray array = lanes.declaredAt(mark.label());
    if (array == null || lanes.hasCopies(array)) {
      addHolding(mark.body(), List.of(), code);
      return;
    }
    List<Object> key = References.key(array, List.of());
    List<Variable> copies = new ArrayList<>();
    while (copies.size() < vectors) {
      copies.add(let(array.variable().name(), zero(array.element()), code).variable());
    }
    held.put(key, copies);
    addHolding(mark.body(), List.of(), code);
    held.remove(key);
  }

  /** What is held around a loop is loaded only if the loop runs, as it need not exist otherwise. */
  private void addLoop(LoopNode.For loop, List<Stmt> code) {
    Expr lower = LoopExpressions.lower(loop.lower(), arithmetic);
    Expr upper = LoopExpressions.lower(loop.upper(), arithmetic);
    long step = loop.step().value().longValueExact();
    References references = lanes.references(loop.body());
    List<Reference> steady = unheld(references);
    List<Reference> around = new ArrayList<>();
    List<List<Reference>> recurrences = new ArrayList<>();
    for (Reference reference : steady) {
      if (!reference.involves(Set.of(loop.counter()))) {
        around.add(reference);
      } else if (reference.isWritten() && !references.isWrittenBeside(reference)) {
        List<Reference> recurrence = recurrence(reference, steady, loop.counter(), step);
        if (recurrence.size() > 1) {
          recurrences.add(recurrence);
          around.addAll(recurrence.subList(1, recurrence.size()));
        }
      }
    }
    List<Stmt> scope = new ArrayList<>();
    if (!around.isEmpty()) {
      lanes.let(loop.counter(), loop.counter() + "_first", lower, scope);
    }
    for (Reference reference : around) {
      hold(reference, true, scope);
    }
    Variable counter = lanes.name(loop.counter(), loop.counter());
    List<Stmt> body = new ArrayList<>();
    prefetch(references, loop, body);
    addHolding(loop.body(), recurrences, body);
    scope.add(new Stmt.For(counter, lower, upper, step, Stmt.For.Mode.SERIAL, body, Origin.NONE));
    release(around, scope);
    Expr runs = atMost(lower, upper);
    code.add(around.isEmpty() ? scope.get(0) : when(runs, scope));
  }

  /** Lanes that go down columns meet a new page in each step, where no prefetcher follows them. */
  private void prefetch(References references, LoopNode.For loop, List<Stmt> code) {
    Set<String> arrays = new HashSet<>();
    for (Reference reference : references.all()) {
      if (!references.moves(reference)
          && goesDownColumns(reference, loop.counter())
          && arrays.add(reference.array().name())) {
        Use use = reference.uses.get(0);
        long ahead = STEPS_AHEAD * loop.step().value().longValueExact();
        Affine later = Affine.parameter(loop.counter()).plus(ahead);
        List<Affine> point = References.with(use.point(), loop.counter(), later);
        for (int v = 0; v <= vectors; v += 2) {
          Affine lane = v < vectors ? lanes.firstOf(v) : lanes.firstOf(v).plus(-1);
          List<Affine> there = References.with(point, lanes.counter(), lane);
          code.add(Prefetch.of(scalar.address(use.statement(), use.access(), there)));
        }
      }
    }
  }

  private boolean goesDownColumns(Reference reference, String counter) {
    List<Affine> subscripts = reference.subscripts;
    ScopArray array = reference.array();
    if (subscripts.size() < 2
        || array.kind() == ScopArray.Kind.TEMPORARY
        || array.table() != null) {
      return false;
    }
    Affine row = subscripts.get(subscripts.size() - 2);
    Affine column = subscripts.get(subscripts.size() - 1);
    return row.atoms().equals(Affine.parameter(counter).atoms())
        && column.minus(Affine.parameter(lanes.counter())).isConstant();
  }

  /** Returns a reference that is written, and those that read what it was one step ago, two... */
  private static List<Reference> recurrence(
      Reference written, List<Reference> all, String counter, long step) {
    List<Reference> chain = new ArrayList<>(List.of(written));
    for (int age = 1; age == chain.size(); age++) {
      Affine earlier = Affine.parameter(counter).plus(-age * step);
      List<Object> key =
          References.key(written.array(), References.with(written.subscripts, counter, earlier));
      for (Reference reference : all) {
        if (reference.key.equals(key) && !reference.isWritten()) {
          chain.add(reference);
        }
      }
    }
    return chain;
  }

  private void hold(Reference reference, boolean isLoaded, List<Stmt> code) {
    Type type = reference.array().element();
    List<Variable> variables = new ArrayList<>();
    for (vector = 0; vector < vectors; vector++) {
      Expr value = isLoaded ? new Expr.Load(type, inMemory(reference)) : zero(type);
      variables.add(let(reference.array().variable().name() + "_held", value, code).variable());
    }
    held.put(reference.key, variables);
  }

  private void release(List<Reference> references, List<Stmt> code) {
    for (Reference reference : references) {
      for (vector = 0; vector < vectors && reference.isWritten(); vector++) {
        Expr value = new Expr.Read(variables(reference).get(vector));
        code.add(store(inMemory(reference), value));
      }
      held.remove(reference.key);
    }
  }

  private List<Variable> variables(Reference reference) {
    return Objects.requireNonNull(held.get(reference.key));
  }

  private Expr inMemory(Reference reference) {
    Use use = reference.uses.get(0);
    return inMemory(use.statement(), use.access(), use.point());
  }

  private Expr inMemory(Statement statement, Access access, List<Affine> point) {
    Expr copy = lanes.address(access, inLane(point), iteration());
    return copy != null ? copy : scalar.address(statement, access, inLane(point));
  }

  private Affine iteration() {
    return lanes.firstOf(vector).plus(Affine.parameter(LANE));
  }

  private List<Affine> inLane(List<Affine> point) {
    return References.with(point, lanes.counter(), iteration());
  }
}
