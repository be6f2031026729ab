package dev.polyhedra.codegen.specialise;

import dev.polyhedra.frontend.detect.Excerpt;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Forall;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** Reads what an {@link Encoder} wrote. Any other text makes it throw a runtime exception. */
public final class Decoder {
  /** Stands for an operand until that has been read. */
  private static final Expr LATER = Expr.Int.FALSE;

  private final Iterator<String> words;
  private final List<Variable> variables = new ArrayList<>();

  /** Starts at the first word. */
  public Decoder(String text) {
    this.words = Arrays.asList(text.split(" ", -1)).iterator();
  }

  /** Reads a text. */
  private String word() {
    return URLDecoder.decode(words.next(), StandardCharsets.UTF_8);
  }

  /** Reads a number. */
  public long number() {
    return Long.parseLong(word());
  }

  /** Reads a truth value. */
  public boolean truth() {
    return Boolean.parseBoolean(word());
  }

  /** Reads an excerpt. */
  public Excerpt excerpt() {
    IrFunction function = new IrFunction("", variables(), Type.VOID, statements(), Position.NONE);
    return new Excerpt(function, expressions());
  }

  /** Reads a list of expressions. */
  public List<Expr> expressions() {
    List<Expr> expressions = new ArrayList<>();
    for (long count = number(); count > 0; count--) {
      Expr node = expression();
      boolean isLeaf = node instanceof Expr.Int || node instanceof Expr.Read;
      expressions.add(isLeaf ? node : node.withOperands(expressions()));
    }
    return expressions;
  }

  private Expr expression() {
    String kind = word();
    return switch (kind) {
      case "int" -> new Expr.Int(type(), new BigInteger(word()));
      case "real" -> new Expr.Real(type(), word());
      case "read" -> new Expr.Read(variable());
      case "address" -> new Expr.AddressOf(variable());
      case "index" -> new Expr.Index(LATER, LATER, List.of(), number(), word(), Position.NONE);
      case "load" -> new Expr.Load(type(), LATER);
      case "convert" -> new Expr.Convert(type(), LATER);
      case "negate" -> new Expr.Negate(LATER);
      case "not" -> new Expr.Not(LATER);
      case "binary" -> new Expr.Binary(Operator.valueOf(word()), LATER, LATER, truth());
      case "select" -> new Expr.Select(LATER, LATER, LATER);
      case "call" -> new Expr.Call(type(), word(), List.of(), truth(), Position.NONE);
      default -> throw new IllegalArgumentException("no expression starts with " + kind);
    };
  }

  private List<Stmt> statements() {
    List<Stmt> statements = new ArrayList<>();
    for (long count = number(); count > 0; count--) {
      Stmt node = statement();
      List<Expr> expressions = expressions();
      List<List<Stmt>> bodies = new ArrayList<>();
      while (bodies.size() < node.bodies().size()) {
        bodies.add(statements());
      }
      statements.add(node.with(expressions, bodies));
    }
    return statements;
  }

  private Stmt statement() {
    String kind = word();
    List<Stmt> none = List.of();
    return switch (kind) {
      case "declare" -> new Stmt.Declare(variable(), List.of(), number(), Origin.NONE);
      case "assign" -> new Stmt.Assign(variable(), LATER, Origin.NONE);
      case "store" -> new Stmt.Store(LATER, LATER, Origin.NONE);
      case "evaluate" -> new Stmt.Evaluate(LATER, Origin.NONE);
      case "block" -> new Stmt.Block(none, Origin.NONE);
      case "if" -> new Stmt.If(LATER, none, none, Origin.NONE);
      case "break" -> new Stmt.Break(Origin.NONE);
      case "check" -> new Stmt.Check(LATER, statements(), Origin.NONE);
      case "loop" ->
          new Stmt.Loop(none, none, LATER, none, none, truth(), Origin.NONE)
              .with(truth() ? new Forall(word(), truth(), truth(), variables()) : null);
      case "opaque" -> Excerpt.obstacle(Stmt.Opaque.Kind.valueOf(word()), Origin.NONE);
      default -> throw new IllegalArgumentException("no statement starts with " + kind);
    };
  }

  private Type type() {
    return Type.valueOf(word());
  }

  private List<Variable> variables() {
    List<Variable> list = new ArrayList<>();
    for (long count = number(); count > 0; count--) {
      list.add(variable());
    }
    return list;
  }

  private Variable variable() {
    int number = (int) number();
    if (number == variables.size()) {
      Variable variable = new Variable(word(), type(), Variable.Storage.valueOf(word()));
      for (String trait = word(); !trait.isEmpty(); trait = word()) {
        variable.mark(Variable.Trait.valueOf(trait));
      }
      variable.setBytes(number());
      variable.setReadable(number());
      if (number() > 0) {
        variable.setLimits(new BigInteger(word()), new BigInteger(word()));
      }
      variables.add(variable);
    }
    return variables.get(number);
  }
}
