package dev.polyhedra.frontend.detect;

import dev.polyhedra.frontend.detect.value.Invariants;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Liveness;
import dev.polyhedra.frontend.passes.Usage;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Models a nest whose pointers are set from data. The model holds a pointer only as a counter, so
 * its indices move to the accesses, where a subscript need not be affine:
 *
 * <pre>{@code
 * p = table + pick[i] * n;          k = pick[i] * n; p = table + 0;
 * for (...) out[i][j] += *p++;      for (...) out[i][j] += (p++)[k];
 * }</pre>
 *
 * <p>The first assignment is the <em>seed</em>, and the pointers that are made from its own are its
 * <em>family</em>. None of them may outlive an iteration, so each value that one has stems from the
 * latest run of the seed.
 */
final class Displacements extends Rewriter {
  private final Stmt nest;
  private final Liveness liveness;

  /** For each seed, what takes its place. */
  private final IdentityHashMap<Stmt, Stmt> seeds = new IdentityHashMap<>();

  /** For each loop, the declarations of the indices that its seeds set. */
  private final IdentityHashMap<Stmt, List<Stmt>> declarations = new IdentityHashMap<>();

  /** For each pointer of a family, the steps that its accesses take in the seed's place. */
  private final Map<Variable, List<Expr.Index>> steps = new HashMap<>();

  private boolean inNest;
  private Stmt copy;

  private Displacements(Stmt nest, Liveness liveness) {
    this.nest = nest;
    this.liveness = liveness;
    this.copy = nest;
  }

  /** Returns what comes of a loop with its indices moved, or null if it has none to move. */
  static @Nullable Outcome model(Stmt nest, IrFunction function, Usage usage, Liveness liveness) {
    Displacements moved = new Displacements(nest, liveness);
    for (Stmt statement : Nodes.statements(List.of(nest))) {
      if (statement instanceof Stmt.Loop loop) {
        moved.findSeeds(loop.body(), loop);
      }
    }
    if (moved.seeds.isEmpty()) {
      return null;
    }
    Liveness after = new Liveness(function.withBody(moved.statements(function.body())), usage);
    Outcome outcome = Modeller.model(List.of(moved.copy), usage, after);
    Scop scop = outcome.scop();
    return scop == null
        ? outcome
        : new Outcome(scop.replacing(List.of(nest)), outcome.optimistic(), List.of());
  }

  private void findSeeds(List<Stmt> code, Stmt.Loop loop) {
    for (Stmt statement : code) {
      if (statement instanceof Stmt.Assign assign && assign.value() instanceof Expr.Index) {
        plant(assign, loop);
      } else if (!(statement instanceof Stmt.Loop)) {
        for (List<Stmt> body : statement.bodies()) {
          findSeeds(body, loop);
        }
      }
    }
  }

  private void plant(Stmt.Assign seed, Stmt.Loop loop) {
    Set<Variable> family = family(seed, loop);
    if (!Collections.disjoint(family, steps.keySet()) || !isClosed(family, seed, loop)) {
      return;
    }
    List<Stmt> code = new ArrayList<>();
    List<Expr.Index> taken = new ArrayList<>();
    Expr start = withoutIndices(seed.value(), seed, Nodes.defined(List.of(loop)), code, taken);
    if (taken.isEmpty()) {
      return;
    }
    List<Stmt> declared = declarations.getOrDefault(loop, new ArrayList<>());
    for (Variable index : Nodes.defined(code)) {
      declared.add(new Stmt.Declare(index, seed.origin()));
    }
    declarations.put(loop, declared);
    code.add(new Stmt.Assign(seed.variable(), start, seed.origin()));
    seeds.put(seed, new Stmt.Block(code, seed.origin()));
    for (Variable pointer : family) {
      steps.put(pointer, taken);
    }
  }

  private static Set<Variable> family(Stmt.Assign seed, Stmt.Loop loop) {
    Set<Variable> family = new HashSet<>(Set.of(seed.variable()));
    for (boolean grown = true; grown; ) {
      grown = false;
      for (Stmt statement : Nodes.statements(List.of(loop))) {
        if (statement instanceof Stmt.Assign assign && startsFrom(assign.value(), family)) {
          grown |= family.add(assign.variable());
        }
      }
    }
    return family;
  }

  /** Returns whether the pointers stem from the seed alone, and serve only to access memory. */
  @SuppressWarnings("ReferenceEquality") // an equal assignment elsewhere is a second seed
  private boolean isClosed(Set<Variable> family, Stmt.Assign seed, Stmt.Loop loop) {
    int otherUses = 0;
    for (Expr node : Nodes.expressions(List.of(loop))) {
      otherUses += node instanceof Expr.Read read && family.contains(read.variable()) ? 1 : 0;
      otherUses -= node instanceof Expr.Load load && startsFrom(load.address(), family) ? 1 : 0;
    }
    for (Stmt statement : Nodes.statements(List.of(loop))) {
      if (statement instanceof Stmt.Store store && startsFrom(store.address(), family)) {
        otherUses--;
      } else if (statement instanceof Stmt.Assign assign
          && assign != seed
          && family.contains(assign.variable())) {
        if (!startsFrom(assign.value(), family)) {
          return false;
        }
        otherUses--;
      }
    }
    for (Variable pointer : family) {
      if (!liveness.isPrivate(pointer, loop)) {
        return false;
      }
    }
    return otherUses == 0;
  }

  private static boolean startsFrom(Expr address, Set<Variable> pointers) {
    return address.type() == Type.POINTER
        && Nodes.root(address) instanceof Expr.Read read
        && pointers.contains(read.variable());
  }

  /**
   * Returns an address with 0 for each index that can wait for the accesses.
   *
   * @param code gets the assignments that keep those indices
   * @param taken gets their steps, each with its variable as the index
   */
  private static Expr withoutIndices(
      Expr address,
      Stmt.Assign seed,
      Set<Variable> changing,
      List<Stmt> code,
      List<Expr.Index> taken) {
    if (!(address instanceof Expr.Index step)) {
      return address;
    }
    List<Expr> operands = step.operands();
    operands.set(0, withoutIndices(step.base(), seed, changing, code, taken));
    boolean waits = !(step.index() instanceof Expr.Int);
    for (Expr extent : step.extents()) {
      waits &= Invariants.canHoist(extent, changing);
    }
    if (waits) {
      Type type = step.index().type();
      Variable index = Variable.local(seed.variable().name() + "_index", type);
      code.add(new Stmt.Assign(index, step.index(), seed.origin()));
      operands.set(1, new Expr.Read(index));
      taken.add((Expr.Index) step.withOperands(operands));
      operands.set(1, Expr.integer(type, 0));
    }
    return step.withOperands(operands);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // statements are told apart by identity
  public Stmt statement(Stmt statement) {
    inNest |= statement == nest;
    Stmt result = super.statement(seeds.getOrDefault(statement, statement));
    if (result instanceof Stmt.Store store) {
      result = new Stmt.Store(displaced(store.address()), store.value(), store.origin());
    } else if (result instanceof Stmt.Loop loop && declarations.containsKey(statement)) {
      List<Stmt> body = new ArrayList<>(declarations.get(statement));
      body.addAll(loop.body());
      result = loop.with(loop.expressions(), List.of(loop.setup(), loop.test(), body, loop.step()));
    }
    if (statement == nest) {
      inNest = false;
      copy = result;
    }
    return result;
  }

  @Override
  public Expr expression(Expr expression) {
    Expr result = inNest ? super.expression(expression) : expression;
    return result instanceof Expr.Load load
        ? load.withOperands(List.of(displaced(load.address())))
        : result;
  }

  private Expr displaced(Expr address) {
    if (!inNest || !startsFrom(address, steps.keySet())) {
      return address;
    } else if (address instanceof Expr.Index step) {
      return step.withBase(displaced(step.base()));
    }
    Expr result = address;
    for (Expr.Index step : steps.getOrDefault(((Expr.Read) address).variable(), List.of())) {
      result = step.withBase(result);
    }
    return result;
  }
}
