package dev.polyhedra.codegen.specialise;

import dev.polyhedra.frontend.detect.Excerpt;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Places;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Usage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the places in memory that a nest is sure to read in its first trips, before anything could
 * leave it. Those can be read beforehand, though the nest has no model.
 *
 * <p>In {@code for (i = 0; i < n; i++) { a[i] = 0; if (s->verbose) say(t->name); }}, that is {@code
 * s->verbose}, provided that {@code 0 < n}.
 */
public final class FirstReads {
  private static final int MOST_NODES = 100;

  private final Usage usage;
  private final Map<Expr, List<Expr>> found = new HashMap<>();

  /** What the variables that have been set hold, in terms of the start, where that is known. */
  private final Map<Variable, Optional<Expr>> values = new HashMap<>();

  private boolean hasStored;

  private FirstReads(Usage usage) {
    this.usage = usage;
  }

  /** Returns for each such place its conditions. One may be tested if those before it hold. */
  public static Map<Expr, List<Expr>> of(Excerpt excerpt) {
    FirstReads reads = new FirstReads(new Usage(excerpt.function()));
    reads.follow(excerpt.code(), new ArrayList<>());
    return reads.found;
  }

  /** Returns whether the end of the code is reached under the conditions, which it may add to. */
  private boolean follow(List<Stmt> code, List<Expr> conditions) {
    for (Stmt statement : code) {
      if (!follow(statement, conditions)) {
        return false;
      }
    }
    return true;
  }

  private boolean follow(Stmt statement, List<Expr> conditions) {
    if (statement instanceof Stmt.Block block) {
      return follow(block.body(), conditions);
    } else if (statement instanceof Stmt.Loop loop) {
      enter(loop, new ArrayList<>(conditions));
      return skip(loop);
    }
    for (Expr value : statement.expressions()) {
      note(value, conditions);
    }
    if (statement instanceof Stmt.Check check) {
      return require(new Expr.Not(check.failure()), conditions);
    } else if (statement instanceof Stmt.Assign assign) {
      set(assign.variable(), atStart(assign.value()));
      return true;
    }
    return skip(statement);
  }

  private void enter(Stmt.Loop loop, List<Expr> conditions) {
    if (!follow(loop.setup(), conditions)) {
      return;
    }
    if (loop.bodyFirst()) {
      follow(loop.body(), conditions);
    } else if (follow(loop.test(), conditions)) {
      note(loop.condition(), conditions);
      if (require(loop.condition(), conditions)) {
        follow(loop.body(), conditions);
      }
    }
  }

  private boolean require(Expr condition, List<Expr> conditions) {
    Expr known = atStart(condition);
    return known != null && conditions.add(known);
  }

  /** Forgets what a statement may change, and returns whether it is sure to reach its end. */
  private boolean skip(Stmt whole) {
    boolean ends = true;
    for (Stmt statement : Nodes.statements(List.of(whole))) {
      if (statement instanceof Stmt.Assign assign) {
        set(assign.variable(), null);
      } else if (statement instanceof Stmt.Declare declare) {
        values.put(declare.variable(), Optional.empty());
      } else if (statement instanceof Stmt.Store) {
        hasStored = true;
      } else {
        ends &=
            statement instanceof Stmt.Block
                || statement instanceof Stmt.If
                || statement instanceof Stmt.Loop
                || statement instanceof Stmt.Evaluate;
      }
    }
    return ends;
  }

  private void set(Variable variable, @Nullable Expr value) {
    boolean isSmall = value != null && Nodes.expressions(value).size() <= MOST_NODES;
    boolean isExposed = usage.isExposed(variable);
    values.put(variable, Optional.ofNullable(isSmall && !isExposed ? value : null));
    hasStored |= isExposed;
  }

  /** Of two reads of a place, the one with fewer conditions counts. */
  private void note(Expr value, List<Expr> conditions) {
    Expr address = value instanceof Expr.Load load ? atStart(load.address()) : null;
    Expr place =
        address == null ? null : Places.of(new Expr.Load(value.type(), address), Expr.Read::new);
    List<Expr> earlier = found.get(place);
    if (place != null && (earlier == null || conditions.size() < earlier.size())) {
      found.put(place, List.copyOf(conditions));
    }
    for (Expr operand : Nodes.eagerOperands(value)) {
      note(operand, conditions);
    }
  }

  /** Returns what has the same value before the nest, or null. */
  private @Nullable Expr atStart(Expr value) {
    if (value instanceof Expr.Read read) {
      boolean isStale = hasStored && usage.isExposed(read.variable());
      return values
          .getOrDefault(read.variable(), Optional.ofNullable(isStale ? null : read))
          .orElse(null);
    } else if (value instanceof Expr.AddressOf address) {
      Variable object = address.variable();
      return object.type() == Type.OPAQUE && !values.containsKey(object) ? value : null;
    } else if (value instanceof Expr.Call
        || value instanceof Expr.Opaque
        || (value instanceof Expr.Load && hasStored)) {
      return null;
    }
    List<Expr> operands = new ArrayList<>();
    for (Expr operand : value.operands()) {
      Expr known = atStart(operand);
      if (known == null) {
        return null;
      }
      operands.add(known);
    }
    return value.withOperands(operands);
  }
}
