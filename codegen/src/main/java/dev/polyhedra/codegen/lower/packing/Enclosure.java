package dev.polyhedra.codegen.lower.packing;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import java.util.List;
import java.util.Map;

/** What the code of a block needs from the lowering of the loops around it. */
public interface Enclosure {
  /** Returns what turns the statement's code, with some more variables, into an instance's. */
  Rewriter instance(List<Affine> coordinates, Map<Variable, Expr> others);

  /** Returns code with the same effect, which is a call of a new function if it can be. */
  Stmt outline(List<Stmt> code);
}
