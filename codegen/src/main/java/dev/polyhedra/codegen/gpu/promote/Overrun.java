package dev.polyhedra.codegen.gpu.promote;

import dev.polyhedra.codegen.gpu.Level;
import dev.polyhedra.codegen.gpu.promote.Occurrence.Role;
import dev.polyhedra.codegen.gpu.promote.Occurrence.Step;
import dev.polyhedra.codegen.gpu.promote.Promotion.Space;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lets a register tile run past the edge of its domain, so that it needs no guards there.
 *
 * <p>Take {@code c[i][j] += a[i][k] * b[k][j]} with {@code c} in registers and the operands in
 * shared memory. An instance with {@code i >= n} reads a 0 from a buffer, and writes a register
 * that stands for no element of the footprint, which nothing else reads and nobody writes back. So
 * the conditions that only keep the written element in the footprint can go.
 */
final class Overrun {
  /** A promotion and the group that it serves. */
  record Home(Promotion promotion, Group group) {}

  private Overrun() {}

  /**
   * Returns a wider domain for an occurrence, whose new instances have no effect, or null.
   *
   * @param level that of the phase
   * @param homes those of the scopes around it, by the addresses of their accesses
   */
  static @Nullable IntegerSet widen(Occurrence occurrence, Level level, Map<Variable, Home> homes) {
    List<Access> writes = new ArrayList<>();
    for (Access access : occurrence.statement().accesses()) {
      Home home = homes.get(access.address());
      if (home == null || (home.promotion.space() == Space.SHARED && home.group.writes())) {
        return null;
      }
      if (access.isWrite()) {
        writes.add(access);
      }
    }
    if (writes.size() != 1
        || occurrence.steps(Role.UNROLLED).isEmpty()
        || divides(occurrence.statement())) {
      return null;
    }
    Access write = writes.get(0);
    IntegerSet footprint = Objects.requireNonNull(homes.get(write.address())).group.footprint();
    IntegerSet domain = UnionSet.of(level.domains()).in(occurrence.instances().tuple());
    IntegerSet wider = domain.gist(footprint.preimage(domain.tuple(), write.subscripts()));
    IntegerSet wide = level.withDomains(List.of(wider)).instances().get(0);
    return occurrence.instances().isSubset(wide) && staysInBuffers(wide, occurrence, homes)
        ? wider
        : null;
  }

  private static boolean staysInBuffers(
      IntegerSet wide, Occurrence occurrence, Map<Variable, Home> homes) {
    IntegerSet own = wide;
    for (Step thread : occurrence.steps(Role.THREAD)) {
      own = own.where(thread.tie());
    }
    for (Access access : occurrence.statement().accesses()) {
      Window window = Objects.requireNonNull(homes.get(access.address())).promotion.window();
      if (!own.isSubset(IntegerSet.of(own.tuple(), window.holding(access.subscripts())))) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether a statement divides integers, which has no meaning for the zeros. */
  private static boolean divides(Statement statement) {
    for (Expr node : Nodes.expressions(statement.body())) {
      if (node.type().isInteger() && isDivision(node)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether a node divides by something other than an integer constant. */
  static boolean isDivision(Expr node) {
    return node instanceof Expr.Binary binary
        && (binary.operator() == Operator.DIVIDE || binary.operator() == Operator.REMAINDER)
        && !(binary.right() instanceof Expr.Int);
  }
}
