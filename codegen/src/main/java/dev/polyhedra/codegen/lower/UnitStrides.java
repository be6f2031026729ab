package dev.polyhedra.codegen.lower;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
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
final class UnitStrides {
  private final Values values;
  private final List<ScopArray> strided = new ArrayList<>();
  private final Set<Expr> tests = new LinkedHashSet<>();

  UnitStrides(Scop scop, Values values, Arithmetic arithmetic) {
    this.values = values;
    for (ScopArray array : scop.arrays()) {
      List<Layout.Dimension> dimensions = array.layout().dimensions();
      Layout.Dimension last = dimensions.isEmpty() ? null : dimensions.get(dimensions.size() - 1);
      long size = array.element().bytes();
      if (last != null && last.factors().size() == 1 && size % last.bytes() == 0) {
        Expr one = Expr.integer(Type.I64, size / last.bytes());
        tests.add(new Expr.Binary(Operator.EQUAL, arithmetic.of(last.factors().get(0)), one));
        strided.add(array);
      }
    }
  }

  /** Returns the statement that runs the loops. */
  Stmt lower(LoopNode loops, LoopLowering lowering) {
    Stmt general = lowering.lower(loops);
    Expr all = null;
    for (Expr test : tests) {
      all = all == null ? test : new Expr.Binary(Operator.AND, all, test);
    }
    if (all == null) {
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
    return new Stmt.If(all, List.of(contiguous), List.of(general), Origin.NONE);
  }
}
