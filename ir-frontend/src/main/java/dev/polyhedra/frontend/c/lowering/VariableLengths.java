package dev.polyhedra.frontend.c.lowering;

import dev.polyhedra.frontend.c.typing.CType;
import dev.polyhedra.frontend.c.typing.Node;
import dev.polyhedra.frontend.c.typing.Symbol;
import dev.polyhedra.frontend.c.typing.Unreadable;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/**
 * Fixes the lengths of a function's variable-length arrays, which C evaluates once, at their
 * declaration.
 *
 * <p>In {@code double a[n][m]} the length of a row is best kept as {@code m} itself, since the
 * loops run to {@code m}. That is right only if {@code m} never changes and is never hidden, which
 * is known at the end of the function. So a first reading trusts it; if that was wrong, a second
 * one gives each length a variable of its own, which C can spell with {@code sizeof}.
 */
public final class VariableLengths {
  private final Lowering lowering;
  private final boolean trusting;
  private final List<Symbol> trusted = new ArrayList<>();
  private final List<Symbol> measured = new ArrayList<>();

  public VariableLengths(Lowering lowering, boolean trusting) {
    this.lowering = lowering;
    this.trusting = trusting;
  }

  /** Evaluates the lengths in the type of a name that is being declared. */
  public void fix(Symbol owner) {
    String spelling = owner.name;
    int dimension = 0;
    for (CType type = owner.type; type.isDerived(); type = type.base()) {
      Node length = type.variableLength();
      if (length != null && !lowering.isBound(length)) {
        if (trusting && trusts(length)) {
          lowering.bind(length, lowering.value(length));
        } else if (owner.kind == Symbol.Kind.OBJECT && length.type.isInteger()) {
          measure(length, owner.name + "_extent" + dimension, spelling);
          measured.add(owner);
        } else {
          lowering.discard(length);
          lowering.bind(length, lowering.unknownLength(length));
        }
      }
      if (type.is(CType.Kind.FUNCTION)) {
        return;
      }
      spelling += "[0]";
      dimension++;
    }
  }

  private boolean trusts(Node node) {
    if (node.kind == Node.Kind.LOAD && node.operand(0).kind == Node.Kind.NAME) {
      Symbol symbol = node.operand(0).symbol();
      trusted.add(symbol);
      return symbol.storage == Variable.Storage.LOCAL
          && symbol.type.isInteger()
          && !symbol.type.has(CType.VOLATILE);
    }
    boolean stable =
        node.isConstant() || node.kind == Node.Kind.CONVERT || node.kind == Node.Kind.BINARY;
    for (Node operand : node.operands) {
      stable = stable && trusts(operand);
    }
    return stable;
  }

  /** Compilers accept rows of length 0, so the spelling takes care not to divide by their size. */
  private void measure(Node length, String name, String array) {
    String row = "sizeof " + array + "[0]";
    String spelling = "(long) (" + row + " ? sizeof " + array + " / " + row + " : 0)";
    Variable extent = new Variable(name, spelling, Type.I64, Variable.Storage.LOCAL);
    Expr value = Expr.convert(Type.I64, lowering.value(length));
    lowering.add(new Stmt.Declare(extent, lowering.origin()));
    lowering.add(new Stmt.Assign(extent, value, lowering.origin()));
    lowering.bind(length, new Expr.Read(extent));
  }

  /** Returns, at the end of the function, whether the trust was well placed. */
  public boolean wereStable() {
    for (Symbol symbol : trusted) {
      if (symbol.modified || symbol.shadowed) {
        return false;
      }
    }
    return true;
  }

  /** Confirms, at the end of the function, that each spelling means the same everywhere. */
  public void requireSpellings(int function) {
    for (Symbol owner : measured) {
      if (owner.shadowed) {
        throw new Unreadable(function, "the variable-length array " + owner.name + " is shadowed");
      }
    }
  }
}
