package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.codegen.optimiser.Rewrite;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.codegen.plan.edit.Accesses;
import dev.polyhedra.codegen.plan.edit.Bodies;
import dev.polyhedra.codegen.plan.edit.Piece;
import dev.polyhedra.codegen.plan.edit.Splitter;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rewrite that splits a statement into one for each of its stores, if those want different
 * loops. They are one statement where they share a local variable, which each now computes itself:
 *
 * <pre>{@code
 * { double x = a[i][k]; c[k][j] += x * b[i][j]; d[i][j] += x * b[k][j]; }
 * }</pre>
 */
public final class Fission implements Rewrite {
  private static final int MOST_STORES = 4;

  @Override
  public String name() {
    return "splitting statements";
  }

  @Override
  public @Nullable Variant apply(Variant variant, Preferences preferences) {
    Scop scop = variant.scop();
    Splitter splitter = new Splitter(scop);
    List<Piece> pieces = new ArrayList<>();
    for (Statement statement : scop.statements()) {
      List<Piece> parts = wantDifferentLoops(statement) ? parts(statement, splitter) : List.of();
      if (parts.size() < 2 || parts.size() > MOST_STORES) {
        pieces.add(Piece.whole(statement));
      } else {
        pieces.addAll(parts);
      }
    }
    if (pieces.size() == scop.statements().size()) {
      return null;
    }
    Scop tied = splitter.scop(pieces, scop.schedule().root());
    return variant.rewritten(
        Trees.reordered(tied, inTurn(tied.schedule().root(), pieces)), pieces, "statements split");
  }

  /** Returns a tree in which the pieces that reach one leaf run in the order of the list. */
  private static ScheduleNode inTurn(ScheduleNode node, List<Piece> pieces) {
    if (node instanceof Band band) {
      return new Band(band.members(), band.permutable(), inTurn(band.child(), pieces));
    }
    List<Filter> children = new ArrayList<>();
    if (node instanceof Sequence sequence) {
      for (Filter filter : sequence.children()) {
        Set<String> names = Trees.names(filter);
        List<Piece> inside = new ArrayList<>();
        for (Piece piece : pieces) {
          if (names.contains(piece.name())) {
            inside.add(piece);
          }
        }
        children.add(new Filter(filter.instances(), inTurn(filter.child(), inside)));
      }
    } else {
      for (Piece piece : pieces) {
        children.add(Trees.filter(List.of(piece), node));
      }
    }
    return Trees.sequence(children);
  }

  /** Returns whether two writes differ in the loops that they sum along or recur in. */
  private static boolean wantDifferentLoops(Statement statement) {
    Set<List<Boolean>> habits = new HashSet<>();
    for (Access write : statement.isIrregular() ? List.<Access>of() : statement.accesses()) {
      if (write.isWrite()) {
        List<Boolean> habit = new ArrayList<>();
        for (int d = 0; d < statement.domain().dimensions(); d++) {
          habit.add(write.moves(d));
        }
        boolean recurs = false;
        for (Access read : Accesses.to(write.array(), statement)) {
          recurs |= !read.isAlike(write);
        }
        habit.add(recurs);
        habits.add(habit);
      }
    }
    return habits.size() > 1;
  }

  /** Returns a piece for each step that stores, or none if that could change a value. */
  private static List<Piece> parts(Statement statement, Splitter splitter) {
    List<Piece> parts = new ArrayList<>();
    Set<Variable> called = new HashSet<>();
    Set<Variable> stored = new HashSet<>();
    List<Stmt> body = statement.body();
    for (int s = 0; s < body.size(); s++) {
      if (!Bodies.stores(body.get(s))) {
        continue;
      }
      List<Stmt> slice = Bodies.slice(body, s);
      if (slice.isEmpty()) {
        return List.of();
      }
      Set<Variable> needed = Nodes.usedIn(slice.subList(0, slice.size() - 1));
      if (mayMeet(statement, stored, needed) || repeatsACall(slice, called)) {
        return List.of();
      }
      stored.addAll(Nodes.usedIn(List.of(body.get(s))));
      Piece part = Piece.part(statement, splitter.newName(), statement.domain());
      parts.add(new Piece(Bodies.replaced(part.statement(), slice), part.source(), part.point()));
    }
    return parts;
  }

  /** Returns whether an instance may write, by one of some addresses, what it loads by others. */
  private static boolean mayMeet(Statement statement, Set<Variable> stored, Set<Variable> loaded) {
    for (Access write : statement.accesses()) {
      if (write.isWrite() && stored.contains(write.address())) {
        for (Access read : Accesses.to(write.array(), statement)) {
          if (loaded.contains(read.address()) && !read.relation().isDisjoint(write.relation())) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Notes the variables that a slice gets from calls, and returns whether another did already. */
  private static boolean repeatsACall(List<Stmt> slice, Set<Variable> called) {
    boolean repeats = false;
    Set<Variable> own = new HashSet<>();
    for (Stmt step : slice.subList(0, slice.size() - 1)) {
      for (Expr node : Nodes.expressions(List.of(step))) {
        if (node instanceof Expr.Call) {
          own.addAll(Nodes.defined(List.of(step)));
        }
      }
    }
    for (Variable variable : own) {
      repeats |= !called.add(variable);
    }
    return repeats;
  }
}
