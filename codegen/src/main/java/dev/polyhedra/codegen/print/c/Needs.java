package dev.polyhedra.codegen.print.c;

import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.runtime.library.Library.Part;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.SpanLists;
import dev.polyhedra.frontend.ir.StartUp;
import dev.polyhedra.frontend.ir.Stmt;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Finds the parts of the run-time library that some regions use. */
final class Needs {
  private final Set<Part> parts = EnumSet.of(Part.COMMON, Part.WARNINGS, Part.TRACE);
  private final Part threads;

  private Needs(Part threads) {
    this.threads = threads;
  }

  /** Returns them in their order, in a new set. */
  static Set<Part> of(List<Region> regions, Threading threading) {
    Needs needs = new Needs(threading.support());
    for (Region region : regions) {
      needs.add(region);
    }
    return needs.parts;
  }

  private void add(Region region) {
    for (IrFunction function : region.functions()) {
      add(function.body());
    }
    addIf(region.offload() != null, Part.GPU);
    addIf(region.choice().isOpen(), Part.SIZES);
    // Code with directives is for people, who link the tuner themselves.
    addIf(region.choice().tuned(), threads == Part.DIRECTIVES ? Part.TUNING : Part.TUNER);
  }

  private void add(List<Stmt> code) {
    addIf(SpanLists.areUsed(code), Part.SPANS);
    for (Stmt statement : Nodes.statements(code)) {
      addIf(statement instanceof Stmt.Fork, threads);
      addIf(FunctionPrinter.isInVectors(statement), Part.VECTORS);
    }
    for (Expr node : Nodes.expressions(code)) {
      String callee = node instanceof Expr.Call call ? call.function() : "";
      // A guard may ask even if the loop that was to be shared has turned out to run only once.
      addIf(callee.equals(StartUp.THREADS) || callee.equals(Stmt.Fork.MOST_THREADS), threads);
      addIf(callee.equals(StartUp.BUFFERS) || callee.equals(StartUp.CODE), Part.WARM_UP);
      addIf(node instanceof Expr.Target, Part.VECTORS);
    }
  }

  private void addIf(boolean isUsed, Part part) {
    if (isUsed) {
      parts.add(part);
    }
  }
}
