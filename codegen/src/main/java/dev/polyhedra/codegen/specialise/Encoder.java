package dev.polyhedra.codegen.specialise;

import dev.polyhedra.frontend.detect.Excerpt;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Forall;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Writes IR as words for a {@link Decoder} of the same build, without its positions. A node is its
 * kind, its own fields, and then its operands and bodies; a list starts with its length. A variable
 * is a number, with its description after its first use. The text needs no escape in a C string.
 */
public final class Encoder {
  private final StringJoiner text = new StringJoiner(" ");
  private final Map<Variable, Integer> variables = new HashMap<>();

  /** Adds numbers, truth values, names of constants or any other text. */
  public void words(Object... words) {
    for (Object word : words) {
      String spelling = word instanceof Enum<?> constant ? constant.name() : word.toString();
      text.add(URLEncoder.encode(spelling, StandardCharsets.UTF_8));
    }
  }

  /** Adds an excerpt. */
  public void excerpt(Excerpt excerpt) {
    variables(excerpt.function().parameters());
    statements(excerpt.function().body());
    expressions(excerpt.arguments());
  }

  /** Adds a list of expressions. */
  public void expressions(List<Expr> expressions) {
    words(expressions.size());
    for (Expr expression : expressions) {
      expression(expression);
      if (!(expression instanceof Expr.Int || expression instanceof Expr.Read)) {
        expressions(expression.operands());
      }
    }
  }

  private void expression(Expr node) {
    if (node instanceof Expr.Int constant) {
      words("int", node.type(), constant.value());
    } else if (node instanceof Expr.Real constant) {
      words("real", node.type(), constant.digits());
    } else if (node instanceof Expr.Read read) {
      variable("read", read.variable());
    } else if (node instanceof Expr.AddressOf address) {
      variable("address", address.variable());
    } else if (node instanceof Expr.Index index) {
      words("index", index.elementBytes(), index.member());
    } else if (node instanceof Expr.Load) {
      words("load", node.type());
    } else if (node instanceof Expr.Convert) {
      words("convert", node.type());
    } else if (node instanceof Expr.Negate) {
      words("negate");
    } else if (node instanceof Expr.Not) {
      words("not");
    } else if (node instanceof Expr.Binary binary) {
      words("binary", binary.operator(), binary.wraps());
    } else if (node instanceof Expr.Select) {
      words("select");
    } else {
      Expr.Call call = (Expr.Call) node;
      words("call", call.type(), call.function(), call.external());
    }
  }

  private void statements(List<Stmt> statements) {
    words(statements.size());
    for (Stmt statement : statements) {
      statement(statement);
      expressions(statement.expressions());
      for (List<Stmt> body : statement.bodies()) {
        statements(body);
      }
    }
  }

  private void statement(Stmt node) {
    if (node instanceof Stmt.Declare declare) {
      variable("declare", declare.variable());
      words(declare.elementBytes());
    } else if (node instanceof Stmt.Assign assign) {
      variable("assign", assign.variable());
    } else if (node instanceof Stmt.Store) {
      words("store");
    } else if (node instanceof Stmt.Evaluate) {
      words("evaluate");
    } else if (node instanceof Stmt.Block) {
      words("block");
    } else if (node instanceof Stmt.If) {
      words("if");
    } else if (node instanceof Stmt.Break) {
      words("break");
    } else if (node instanceof Stmt.Check check) {
      words("check");
      statements(check.handler());
    } else if (node instanceof Stmt.Loop loop) {
      Forall forall = loop.forall();
      words("loop", loop.bodyFirst(), forall != null);
      if (forall != null) {
        words(forall.description(), forall.threads(), forall.independent());
        variables(forall.privates());
      }
    } else {
      words("opaque", ((Stmt.Opaque) node).kind());
    }
  }

  private void variables(List<Variable> list) {
    words(list.size());
    for (Variable variable : list) {
      variable(variable);
    }
  }

  private void variable(String kind, Variable variable) {
    words(kind);
    variable(variable);
  }

  private void variable(Variable variable) {
    Integer known = variables.putIfAbsent(variable, variables.size());
    if (known != null) {
      words(known);
      return;
    }
    words(variables.size() - 1, variable.name(), variable.type(), variable.storage());
    for (Variable.Trait trait : Variable.Trait.values()) {
      if (variable.is(trait)) {
        words(trait);
      }
    }
    words("", variable.bytes(), variable.readable(), variable.limits().size());
    for (BigInteger limit : variable.limits()) {
      words(limit);
    }
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
