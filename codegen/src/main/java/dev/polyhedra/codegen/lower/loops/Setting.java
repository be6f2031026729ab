package dev.polyhedra.codegen.lower.loops;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.rewrite.Outliner;
import dev.polyhedra.codegen.lower.storage.Values;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.util.List;

/**
 * What every lowering of a region's loops works with.
 *
 * @param scop has the statements that the loops name
 * @param values says where the arrays are
 * @param arithmetic defines the names around the loops, and learns theirs
 * @param outliner takes the new functions
 */
public record Setting(Scop scop, Values values, Arithmetic arithmetic, Outliner outliner) {
  /** Returns this setting with other statements, which need no place in the schedule. */
  public Setting with(List<Statement> statements) {
    Scop changed = scop.with(scop.arrays(), statements, scop.schedule());
    return new Setting(changed, values, arithmetic, outliner);
  }

  /** Returns this setting, in which new names leave those around it as they are. */
  public Setting inNewScope() {
    return new Setting(scop, values, arithmetic.copy(), outliner);
  }
}
