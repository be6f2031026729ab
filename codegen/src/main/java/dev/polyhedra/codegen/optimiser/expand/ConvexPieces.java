package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.codegen.optimiser.Rewrite;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.codegen.plan.edit.Piece;
import dev.polyhedra.codegen.plan.edit.Splitter;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rewrite that splits a sum whose domain is not convex, as under {@code if (k != i)}. A
 * micro-kernel takes only convex ones.
 */
public final class ConvexPieces implements Rewrite {
  /** Each piece gets a kernel's code of its own. */
  private static final int MOST_PIECES = 3;

  @Override
  public String name() {
    return "splitting at guards";
  }

  @Override
  public @Nullable Variant apply(Variant variant, Preferences preferences) {
    Scop scop = variant.scop();
    Splitter splitter = new Splitter(scop);
    List<Piece> pieces = new ArrayList<>();
    for (Statement statement : scop.statements()) {
      List<IntegerSet> parts =
          statement.domain().pieceCount() > 1 && isProduct(statement)
              ? statement.domain().coalesce().makeDisjoint().pieces()
              : List.of();
      if (parts.size() < 2 || parts.size() > MOST_PIECES) {
        pieces.add(Piece.whole(statement));
      } else {
        for (IntegerSet part : parts) {
          pieces.add(Piece.part(statement, splitter.newName(), part));
        }
      }
    }
    return pieces.size() == scop.statements().size()
        ? null
        : variant.rewritten(
            splitter.scop(pieces, scop.schedule().root()), pieces, "split at guards");
  }

  private static boolean isProduct(Statement statement) {
    Access sum = Sums.updated(statement);
    return sum != null && sum.subscripts().size() >= 2 && Sums.isSum(sum, statement);
  }
}
