package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.codegen.plan.edit.Accesses;
import dev.polyhedra.codegen.plan.edit.Loop;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.dependence.ValueFlow;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * An array or a scalar of which each iteration of a loop has a copy of its own: a temporary whose
 * first subscripts are the loop's dimensions. A new statement at the end of the loop's body writes
 * elements back.
 */
final class Copy {
  final ScopArray array;
  final Loop loop;
  final ScopArray temporary;

  /** The name of the statement that writes back. */
  final String writer;

  /** Takes a number that no other copy or statement has. */
  Copy(ScopArray array, Loop loop, int number) {
    this.array = array;
    this.loop = loop;
    this.writer = "S" + number;
    int rank = loop.depth() + array.tuple().size();
    this.temporary = Accesses.temporary(writer + "_" + array.name(), rank, array);
  }

  /** Returns an access of a statement as it is with this copy. */
  Access redirect(Statement statement, Access access) {
    if (!covers(statement, access)) {
      return access;
    }
    List<Affine> subscripts = Accesses.dimensions(0, loop.depth());
    subscripts.addAll(access.subscripts());
    return Accesses.redirected(access, temporary, subscripts);
  }

  private boolean covers(Statement statement, Access access) {
    return access.isTo(array) && loop.statements().contains(statement.name());
  }

  /**
   * Returns whether each iteration surely writes an element before it reads it, and before it
   * perhaps writes it. Each access must be to just the element that its subscripts name.
   */
  boolean isSelfContained(Scop scop) {
    List<IntegerMap> sure = new ArrayList<>();
    List<IntegerMap> others = new ArrayList<>();
    for (Statement statement : scop.statements()) {
      for (Access access : statement.accesses()) {
        if (covers(statement, access) && !Rereads.is(access, statement)) {
          if (!access.relation().isSingleValued()) {
            return false;
          }
          (access.kind() == Access.Kind.MUST_WRITE ? sure : others)
              .add(redirect(statement, access).relation());
        }
      }
    }
    UnionMap none = UnionMap.empty();
    return ValueFlow.of(
            UnionMap.of(others), UnionMap.of(sure), none, none, scop.schedule().placements())
        .mayNoSource()
        .intersectParameters(scop.context())
        .isEmpty();
  }

  /** Returns the elements of the temporary that are written, as instances of the writer. */
  IntegerSet written(Scop scop) {
    Tuple instances = Tuple.of(writer, temporary.tuple().size());
    IntegerSet written = IntegerSet.empty(instances);
    for (Statement statement : scop.statements()) {
      for (Access access : statement.accesses()) {
        if (covers(statement, access) && access.kind() == Access.Kind.MUST_WRITE) {
          written =
              written.union(redirect(statement, access).relation().range().withTuple(instances));
        }
      }
    }
    return written.coalesce();
  }

  /** Returns the statement that writes back some elements; {@code sibling} is in the loop. */
  Statement writer(IntegerSet domain, Statement sibling) {
    int size = domain.dimensions();
    Access read = Accesses.of(temporary, Access.Kind.READ, Accesses.dimensions(0, size), domain);
    Access write =
        Accesses.of(array, Access.Kind.MUST_WRITE, Accesses.dimensions(loop.depth(), size), domain);
    List<String> names = new ArrayList<>(sibling.dimensionNames().subList(0, loop.depth()));
    for (int number = 0; names.size() < size; number++) {
      if (!names.contains("element" + number)) {
        names.add("element" + number);
      }
    }
    return Accesses.copy(read, write, domain, names, sibling.position());
  }
}
