package dev.polyhedra.frontend.detect.candidate;

import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.detect.value.Polynomial;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.detect.value.Sum;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The lengths of rows whose least the guard finds, and the checks which say that the rows exist.
 */
public final class RowLengths {
  /**
   * A value that the program checks to be below a size, throughout a scope.
   *
   * @param table what that is the size of, or null if the language checks every subscript
   */
  public record Checked(Polynomial value, Scope scope, @Nullable Table table) {}

  /** The address of a table, and the size of its entries. */
  public record Table(Sum start, BigInteger entryBytes) {}

  /**
   * The lengths in some entries.
   *
   * @param end reads the length, or the pointer to the end of the row
   * @param start reads the pointer to its start, or is null
   */
  public record Length(
      Variable least, Reference end, @Nullable Reference start, Expr.Load source) {}

  private final List<Checked> checked = new ArrayList<>();
  private final List<Length> lengths = new ArrayList<>();

  /** Notes a check that the guard tests. */
  public void add(Checked subscript) {
    checked.add(subscript);
  }

  /** Asks for the least of some lengths. */
  public void add(Length length) {
    lengths.add(length);
  }

  /** Returns the checks so far. */
  public List<Checked> checked() {
    return checked;
  }

  /** Returns the lengths so far, in the order of the text. */
  public List<Length> all() {
    return lengths;
  }

  /** Returns statements that only read the lengths, so that their arrays get shapes and guards. */
  public List<Draft> drafts() {
    List<Draft> drafts = new ArrayList<>();
    for (Length length : lengths) {
      Scope scope = length.end().scope();
      List<Reference> references =
          length.start() == null ? List.of(length.end()) : List.of(length.end(), length.start());
      IntegerSet domain = scope.domain().toSet(Tuple.of("lengths", scope.names()));
      drafts.add(new Draft(domain, scope.names(), List.of(), Map.of(), references, Position.NONE));
    }
    return drafts;
  }
}
