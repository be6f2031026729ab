package dev.polyhedra.frontend.ir;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lists what a piece of IR holds. A node comes before those inside it. */
public final class Nodes {
  private Nodes() {}

  /** Returns the statements and all those inside them. */
  public static List<Stmt> statements(List<Stmt> roots) {
    List<Stmt> all = new ArrayList<>();
    addStatements(roots, all);
    return all;
  }

  /** Returns all expressions anywhere in the statements. */
  public static List<Expr> expressions(List<Stmt> roots) {
    List<Expr> all = new ArrayList<>();
    for (Stmt statement : statements(roots)) {
      addExpressions(statement.expressions(), all);
    }
    return all;
  }

  /** Returns the expression and all those inside it. */
  public static List<Expr> expressions(Expr root) {
    List<Expr> all = new ArrayList<>();
    addExpressions(List.of(root), all);
    return all;
  }

  /** Returns whether any of the statements is or holds a {@link Stmt.Loop}. */
  public static boolean holdLoop(List<Stmt> roots) {
    for (Stmt statement : statements(roots)) {
      if (statement instanceof Stmt.Loop) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether the statement is or holds a {@link Stmt.Loop}. */
  public static boolean holdsLoop(Stmt root) {
    return holdLoop(List.of(root));
  }

  /** Returns the statements that do something: without declarations, and out of their blocks. */
  public static List<Stmt> flatten(List<Stmt> statements) {
    List<Stmt> flat = new ArrayList<>();
    for (Stmt statement : statements) {
      if (statement instanceof Stmt.Block block) {
        flat.addAll(flatten(block.body()));
      } else if (!(statement instanceof Stmt.Declare
          || statement.is(Stmt.Opaque.Kind.DECLARATION))) {
        flat.add(statement);
      }
    }
    return flat;
  }

  /** Returns the variables that the statements declare or assign by name. */
  public static Set<Variable> defined(List<Stmt> roots) {
    Set<Variable> defined = new LinkedHashSet<>();
    for (Stmt statement : statements(roots)) {
      if (statement instanceof Stmt.Assign assign) {
        defined.add(assign.variable());
      } else if (statement instanceof Stmt.Declare declare) {
        defined.add(declare.variable());
      } else if (statement instanceof Stmt.LoadWide load) {
        defined.addAll(load.targets());
      }
    }
    return defined;
  }

  /** Returns the variables whose value or address is one of the nodes. */
  public static Set<Variable> used(List<Expr> nodes) {
    Set<Variable> used = new LinkedHashSet<>();
    for (Expr node : nodes) {
      if (node instanceof Expr.Read read) {
        used.add(read.variable());
      } else if (node instanceof Expr.AddressOf address) {
        used.add(address.variable());
      }
    }
    return used;
  }

  /** Returns the variables whose value or address is anywhere in an expression. */
  public static Set<Variable> used(Expr root) {
    return used(expressions(root));
  }

  /** Returns the variables whose value or address is anywhere in the statements. */
  public static Set<Variable> usedIn(List<Stmt> roots) {
    return used(expressions(roots));
  }

  /** Returns the variables that the statements use or define. */
  public static Set<Variable> named(List<Stmt> roots) {
    Set<Variable> named = usedIn(roots);
    named.addAll(defined(roots));
    return named;
  }

  /**
   * Returns whether a node's own operation may have no meaning for some operands, apart from
   * overflow and calls. Such a node must not be evaluated where the original skips it.
   */
  public static boolean isPartial(Expr node) {
    if (node instanceof Expr.Binary binary && binary.type().isInteger()) {
      BigInteger right =
          binary.right() instanceof Expr.Int constant ? constant.value() : BigInteger.ZERO;
      return switch (binary.operator()) {
        case DIVIDE, REMAINDER, FLOOR_DIVIDE, CEIL_DIVIDE, FLOOR_MODULO -> right.signum() <= 0;
        case SHIFT_LEFT, SHIFT_RIGHT ->
            right.signum() <= 0 || right.compareTo(BigInteger.valueOf(binary.type().bits())) >= 0;
        default -> false;
      };
    }
    return node instanceof Expr.Convert conversion
        && conversion.operand().type().isFloating()
        && !(node.type().isFloating() || node.type() == Type.BOOL);
  }

  /** Returns the scalar that an access of a type is to as a whole, or null. */
  public static @Nullable Variable scalarAt(Expr address, Type type) {
    return address instanceof Expr.AddressOf object && object.variable().type() == type
        ? object.variable()
        : null;
  }

  /** Returns whether it makes no difference how often an expression is evaluated. */
  public static boolean isQuiet(Expr expression) {
    for (Expr node : expressions(expression)) {
      if (node instanceof Expr.Opaque
          || (node instanceof Expr.Call call && !call.changesNothing())
          || (node instanceof Expr.Read read && read.variable().is(Variable.Trait.VOLATILE))) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether the first operand decides which others are evaluated. */
  public static boolean isLazy(Expr node) {
    return node instanceof Expr.Select
        || (node instanceof Expr.Binary binary && binary.isLogical());
  }

  /** Returns the operands that are evaluated whenever the expression is. */
  public static List<Expr> eagerOperands(Expr node) {
    return isLazy(node) ? node.operands().subList(0, 1) : node.operands();
  }

  /** Returns the pointer that an address starts from, below all of its indices. */
  public static Expr root(Expr address) {
    Expr root = address;
    while (root instanceof Expr.Index index) {
      root = index.base();
    }
    return root;
  }

  private static void addStatements(List<Stmt> roots, List<Stmt> all) {
    for (Stmt statement : roots) {
      all.add(statement);
      for (List<Stmt> body : statement.bodies()) {
        addStatements(body, all);
      }
    }
  }

  private static void addExpressions(List<Expr> roots, List<Expr> all) {
    for (Expr expression : roots) {
      all.add(expression);
      addExpressions(expression.operands(), all);
    }
  }
}
