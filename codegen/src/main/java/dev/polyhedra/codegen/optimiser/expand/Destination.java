package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.codegen.plan.edit.Accesses;
import dev.polyhedra.codegen.plan.edit.Bodies;
import dev.polyhedra.codegen.plan.edit.Loop;
import dev.polyhedra.codegen.plan.edit.Piece;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Keeps an accumulator in the element that receives its result.
 *
 * <pre>{@code
 * w = a[i][j];
 * for (k = 0; k < j; k++) w -= a[i][k] * a[k][j];
 * a[i][j] = w / a[j][j];
 * }</pre>
 *
 * <p>Nothing touches {@code a[i][j]} while {@code w} is live, and it is surely overwritten then. So
 * it can hold {@code w}, and the first statement is left with nothing to do. The loops around can
 * now move inside {@code k} without a buffer of all the sums that are under way.
 */
final class Destination {
  private final Scop scop;
  private final ScopArray sum;
  private final List<Statement> users = new ArrayList<>();

  Destination(Scop scop, ScopArray sum) {
    this.scop = scop;
    this.sum = sum;
    for (Statement statement : scop.statements()) {
      if (!Accesses.to(sum, statement).isEmpty()) {
        users.add(statement);
      }
    }
  }

  /** Returns the SCoP without the accumulator, or as it is if that cannot move. */
  Scop moved() {
    List<Loop> around = accumulates() ? loopsAround() : List.of();
    if (around.isEmpty()) {
      return scop;
    }
    Loop loop = around.get(around.size() - 1);
    List<Set<String>> life = life(loop);
    List<Statement> last = usersIn(life.get(life.size() - 1));
    Statement consumer = last.get(0);
    Access result = Accesses.onlyWrite(consumer);
    if (last.size() != 1 || result == null || !canHold(result, consumer, around)) {
      return scop;
    }
    List<Affine> home = home(result, consumer);
    return home.isEmpty() || isDisturbed(result, home, life, loop)
        ? scop
        : redirected(result.array(), home);
  }

  /** Returns whether some loop updates an element over and over, and all accesses are exact. */
  private boolean accumulates() {
    boolean found = false;
    for (Statement user : users) {
      for (Access access : Accesses.to(sum, user)) {
        if (access.reach() != Access.Reach.EXACT) {
          return false;
        }
        found |= access.isWrite() && Sums.isSum(access, user);
      }
    }
    return found;
  }

  /** Returns the loops of which each iteration has elements of its own, outermost first. */
  private List<Loop> loopsAround() {
    List<Loop> around = new ArrayList<>();
    List<Loop> candidates = Loop.outermost(scop.schedule().root(), 0);
    for (int c = 0; c < candidates.size() && around.size() < sum.tuple().size(); c++) {
      Loop loop = candidates.get(c);
      if (encloses(loop)) {
        around.add(loop);
        candidates = loop.inner();
        c = -1;
      }
    }
    return around;
  }

  private boolean encloses(Loop loop) {
    int d = loop.depth() - 1;
    for (Statement user : users) {
      for (Access access : Accesses.to(sum, user)) {
        if (!loop.statements().contains(user.name())
            || !access.subscripts().get(d).equals(Affine.dimension(d))) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns the parts of a loop's body from the first that uses the accumulator to the last. */
  private List<Set<String>> life(Loop loop) {
    List<Set<String>> parts = Trees.parts(loop.band().child(), loop.statements());
    while (usersIn(parts.get(0)).isEmpty()) {
      parts.remove(0);
    }
    while (usersIn(parts.get(parts.size() - 1)).isEmpty()) {
      parts.remove(parts.size() - 1);
    }
    return parts;
  }

  private List<Statement> usersIn(Set<String> part) {
    List<Statement> found = new ArrayList<>();
    for (Statement user : users) {
      if (part.contains(user.name())) {
        found.add(user);
      }
    }
    return found;
  }

  /**
   * Returns whether a write is sure, and has an element for each instance of one iteration. The
   * iterations of a forall may race to store one value, but could not share a sum.
   */
  private boolean canHold(Access result, Statement consumer, List<Loop> around) {
    if (result.kind() != Access.Kind.MUST_WRITE
        || result.reach() != Access.Reach.EXACT
        || result.isTo(sum)
        || result.array().element() != sum.element()
        || !Bodies.storesLast(consumer.body())) {
      return false;
    }
    int serial = 0;
    while (serial < around.size() && !around.get(serial).band().members().get(0).coincident()) {
      serial++;
    }
    IntegerMap rivals = result.relation().apply(result.relation().reverse());
    return Loop.together(rivals, serial).isSingleValued();
  }

  /**
   * Returns the subscripts of the result in terms of the accumulator's. There are none unless the
   * consumer has an instance for each element.
   */
  private List<Affine> home(Access result, Statement consumer) {
    List<Access> reads = Accesses.to(sum, consumer);
    List<Affine> instance = new ArrayList<>();
    for (int d = 0; d < consumer.domain().dimensions(); d++) {
      int position = reads.get(0).subscripts().indexOf(Affine.dimension(d));
      if (position < 0) {
        return List.of();
      }
      instance.add(Affine.dimension(position));
    }
    IntegerMap stored = reads.get(0).relation().intersectDomain(result.relation().domain());
    for (Statement user : users) {
      for (Access access : Accesses.to(sum, user)) {
        boolean covered =
            user.name().equals(consumer.name())
                ? access.isAlike(reads.get(0)) && access.relation().isSubset(stored)
                : access.relation().range().isSubset(stored.range());
        if (!covered) {
          return List.of();
        }
      }
    }
    return Accesses.substitute(result.subscripts(), instance);
  }

  /** Returns whether anything else may touch the result's element while the accumulator lives. */
  private boolean isDisturbed(Access result, List<Affine> home, List<Set<String>> life, Loop loop) {
    for (Set<String> part : life) {
      for (String name : part) {
        Statement statement = scop.statement(name);
        for (Access access : Accesses.to(result.array(), statement)) {
          boolean harmless =
              access.equals(result)
                  || (part.equals(life.get(0)) && startsFrom(access, statement, home, part));
          if (!harmless
              && !Loop.together(access.relation().apply(result.relation().reverse()), loop.depth())
                  .isEmpty()) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Returns whether a read gives each element its first value, from where it will be kept. */
  private boolean startsFrom(Access read, Statement first, List<Affine> home, Set<String> part) {
    Access write = Accesses.onlyWrite(first);
    return write != null
        && read.reach() == Access.Reach.EXACT
        && usersIn(part).size() == 1
        && write.isTo(sum)
        && Bodies.storesLast(first.body())
        && read.subscripts().equals(Accesses.substitute(home, write.subscripts()))
        && write.relation().isInjective();
  }

  private Scop redirected(ScopArray target, List<Affine> home) {
    List<Statement> statements = new ArrayList<>();
    for (Statement statement : scop.statements()) {
      List<Access> accesses = new ArrayList<>();
      for (Access access : statement.accesses()) {
        accesses.add(
            access.isTo(sum)
                ? Accesses.redirected(
                    access, target, Accesses.substitute(home, access.subscripts()))
                : access);
      }
      Statement moved = Accesses.replaced(statement, accesses);
      if (Accesses.to(sum, statement).isEmpty() || !Bodies.isIdle(moved)) {
        statements.add(moved);
      }
    }
    List<ScopArray> arrays = new ArrayList<>(scop.arrays());
    arrays.remove(sum);
    return scop.with(
        arrays, statements, Trees.schedule(Piece.whole(statements), scop.schedule().root()));
  }
}
