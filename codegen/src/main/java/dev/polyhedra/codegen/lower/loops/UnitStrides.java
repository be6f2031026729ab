package dev.polyhedra.codegen.lower.loops;

import static dev.polyhedra.frontend.ir.Build.and;
import static dev.polyhedra.frontend.ir.Build.choose;
import static dev.polyhedra.frontend.ir.Build.equal;
import static dev.polyhedra.frontend.ir.Build.number;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.storage.Storage;
import dev.polyhedra.codegen.lower.storage.Values;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.scop.Layout;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Lowers loops twice if the last stride of some arrays is known only at run time. It is mostly one
 * element, and only code that says so is vectorised well.
 */
public final class UnitStrides {
  private final Values values;
  private final List<ScopArray> strided = new ArrayList<>();
  private final Set<Expr> tests = new LinkedHashSet<>();

  public UnitStrides(Scop scop, Values values, Arithmetic arithmetic) {
    this.values = values;
    for (ScopArray array : scop.arrays()) {
      List<Layout.Dimension> dimensions = array.layout().dimensions();
      Layout.Dimension last = dimensions.isEmpty() ? null : dimensions.get(dimensions.size() - 1);
      long size = array.element().bytes();
      if (last != null && last.factors().size() == 1 && size % last.bytes() == 0) {
        Expr one = number(size / last.bytes());
        tests.add(equal(arithmetic.of(last.factors().get(0)), one));
        strided.add(array);
      }
    }
  }

  /** Returns the statement that runs the loops. */
  public Stmt lower(LoopNode loops, LoopLowering lowering) {
    Stmt general = lowering.lower(loops);
    Expr all = Expr.Int.TRUE;
    for (Expr test : tests) {
      all = and(all, test);
    }
    if (tests.isEmpty()) {
      return general;
    }
    List<Storage> saved = new ArrayList<>();
    for (ScopArray array : strided) {
      saved.add(values.storage(array));
      values.place(array, values.storage(array).contiguous());
    }
    Stmt contiguous = lowering.lower(loops);
    for (int k = 0; k < strided.size(); k++) {
      values.place(strided.get(k), saved.get(k));
    }
    return choose(all, List.of(contiguous), List.of(general));
  }
}
