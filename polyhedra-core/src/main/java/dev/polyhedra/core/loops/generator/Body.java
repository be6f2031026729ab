package dev.polyhedra.core.loops.generator;

import java.util.List;

/** What goes inside a loop: the loops for the rest of the schedule tree. */
interface Body {
  /** Returns the code that runs some pieces, which the enclosing loops leave tied. */
  Code generate(List<Piece> pieces, Scope scope);
}
