package dev.polyhedra.codegen.optimiser.strip;

import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.edit.Accesses;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Statement;
import java.util.List;

/** What the code of statements means for running them in lanes. */
final class LaneCode {
  private LaneCode() {}

  /** Returns whether all lanes may evaluate all of each body, whatever its conditions say. */
  static boolean fitLanes(List<Workload> statements) {
    for (Workload workload : statements) {
      Statement statement = workload.statement();
      if (statement.isIrregular()) {
        return false;
      }
      for (Access access : statement.accesses()) {
        Type element = access.array().element();
        if (!element.isArithmetic()
            || element.bytes() > 8
            || !exists(access, statement, statements)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns whether each instance has the element, be it only to drop what it reads. */
  private static boolean exists(Access access, Statement statement, List<Workload> all) {
    boolean exists = access.certain() || access.isWrite() || access.isTemporary();
    for (Access other : statement.accesses()) {
      exists |= other.certain() && other.isAlike(access);
    }
    return (exists || isWrittenAround(access, statement, all))
        && Accesses.isTotal(access, statement);
  }

  /** Returns whether a shallower statement surely writes each element of an access. */
  private static boolean isWrittenAround(Access access, Statement inner, List<Workload> all) {
    for (Workload outer : all) {
      for (Access write : outer.accesses()) {
        if (outer.depth() < inner.domain().dimensions()
            && write.kind() == Access.Kind.MUST_WRITE
            && write.isTo(access.array())
            && access.relation().range().isSubset(write.relation().range())) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns how many calls in the statements vector instructions can make, or cannot. */
  static int calls(List<Workload> statements, boolean asInstructions) {
    int calls = 0;
    for (Workload statement : statements) {
      for (Expr node : Nodes.expressions(statement.statement().body())) {
        if (node instanceof Expr.Call call && MathLibrary.runsInVectors(call) == asInstructions) {
          calls++;
        }
      }
    }
    return calls;
  }

  /** Returns the type whose size decides how many lanes a vector has. */
  static Type widest(List<Workload> statements) {
    for (Workload statement : statements) {
      for (Expr node : Nodes.expressions(statement.statement().body())) {
        if ((node instanceof Expr.Load || node.type().isFloating()) && node.type().bytes() > 4) {
          return Type.F64;
        }
      }
    }
    return Type.F32;
  }
}
