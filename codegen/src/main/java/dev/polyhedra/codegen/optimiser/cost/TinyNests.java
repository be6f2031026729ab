package dev.polyhedra.codegen.optimiser.cost;

import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.scop.Parameter;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.ArrayList;
import java.util.List;

/**
 * Tells the nests that may well be called for tiny square matrices, and that gain much from knowing
 * the size: three loops over subscripts of matrices, whose work outweighs the guard and is short to
 * write out.
 */
public final class TinyNests {
  private static final int DEPTH = 3;
  private static final long MOST_OPERATIONS = 40;

  /** An array that is declared with longer rows is not meant for tiny sizes. */
  private static final long LONGEST_ROW = 32;

  private TinyNests() {}

  /** Returns the parameters that set the lengths of such a nest's loops, and for others none. */
  public static List<Parameter> sizes(Variant variant) {
    Scop scop = variant.scop();
    if (!scop.prologue().isEmpty() || variant.statements().isEmpty() || !hasSmallArrays(scop)) {
      return List.of();
    }

    long operations = 0;
    List<Affine> extents = new ArrayList<>();
    for (Workload statement : variant.statements()) {
      operations += statement.depth() == DEPTH ? statement.effort() : 1;
      extents.addAll(statement.extents());
      if (statement.depth() > DEPTH
          || statement.statement().holdsLoop()
          || variant.runsOnThreads(statement)) {
        return List.of();
      }
    }
    Workload heaviest = Workload.heaviest(variant.statements());
    boolean suits =
        operations <= MOST_OPERATIONS && heaviest.depth() == DEPTH && heaviest.calls() == 0;
    for (int d = 0; suits && d < DEPTH; d++) {
      suits = heaviest.isSubscript(d) && !heaviest.extent(d).isConstant();
    }
    return suits ? among(scop.parameters(), extents) : List.of();
  }

  private static boolean hasSmallArrays(Scop scop) {
    for (ScopArray array : scop.arrays()) {
      if (array.table() != null
          || (array.kind() != ScopArray.Kind.TEMPORARY && array.tuple().size() >= DEPTH)) {
        return false;
      }
      for (int k = 1; array.kind() != ScopArray.Kind.TEMPORARY && k < array.tuple().size(); k++) {
        if (array.layout().constantExtent(k) > LONGEST_ROW) {
          return false;
        }
      }
    }
    return true;
  }

  private static List<Parameter> among(List<Parameter> parameters, List<Affine> extents) {
    List<Parameter> sizes = new ArrayList<>();
    for (Parameter parameter : parameters) {
      boolean isUsed = false;
      for (Affine extent : extents) {
        isUsed |= extent.atoms().containsAll(Affine.parameter(parameter.name()).atoms());
      }
      if (isUsed && !(parameter.value() instanceof Expr.Read)) {
        return List.of();
      } else if (isUsed) {
        sizes.add(parameter);
      }
    }
    return sizes;
  }
}
