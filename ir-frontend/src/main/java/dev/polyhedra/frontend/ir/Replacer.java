package dev.polyhedra.frontend.ir;

import java.util.Map;

/** Puts expressions in the place of others. It does not look into what it puts there. */
public final class Replacer extends Rewriter {
  private final Map<? extends Expr, ? extends Expr> replacements;

  /** Makes a rewriter that replaces each key by its value. */
  public Replacer(Map<? extends Expr, ? extends Expr> replacements) {
    this.replacements = replacements;
  }

  @Override
  public Expr expression(Expr expression) {
    Expr replacement = replacements.get(expression);
    return replacement == null ? super.expression(expression) : replacement;
  }
}
