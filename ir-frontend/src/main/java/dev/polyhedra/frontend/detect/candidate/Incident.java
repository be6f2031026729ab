package dev.polyhedra.frontend.detect.candidate;

import dev.polyhedra.frontend.detect.value.Formula;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Variable;

/**
 * Something that happens at some iterations, and whose time matters if loads are made before the
 * SCoP: a fault of the model, a read of an invariant, or a write.
 */
public sealed interface Incident permits Hazard, Incident.Read, Incident.Write {
  /** Returns the iterations, in {@link #depth} dimensions. */
  Formula where();

  /** Returns the number of dimensions. */
  int depth();

  /**
   * A read of an invariant.
   *
   * @param source the node that reads it
   * @param certain whether all iterations that may read it do, whatever the data
   */
  record Read(InvariantLoad load, Expr.Load source, boolean certain, Formula where, int depth)
      implements Incident {
    /** Returns this read as one that the iterations of another scope make. */
    public Read in(Scope scope, boolean isCertain) {
      return new Read(load, source, isCertain, scope.domain(), scope.depth());
    }
  }

  /** A write, by the reference and the access that have this stand-in for their address. */
  record Write(Variable standIn, Formula where, int depth) implements Incident {}
}
