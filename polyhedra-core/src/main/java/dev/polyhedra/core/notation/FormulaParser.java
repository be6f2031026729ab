package dev.polyhedra.core.notation;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.meter.Meter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads conditions. */
final class FormulaParser {
  static final Set<String> COMPARISONS =
      Set.of("<", "<=", "=", "!=", ">=", ">", "<<", "<<=", ">>", ">>=");
  private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "//", "mod", ",");

  private final Tokens tokens;
  private final Map<String, Affine> scope;
  private final TermParser terms;
  private int quantified;

  FormulaParser(Tokens tokens, Map<String, Affine> scope, TermParser terms) {
    this.tokens = tokens;
    this.scope = scope;
    this.terms = terms;
  }

  /** {@code formula := disjunction ('implies' disjunction)?} */
  Formula formula() {
    Formula premise = disjunction();
    return tokens.accept("implies") ? Formula.or(premise.negate(), disjunction()) : premise;
  }

  private Formula disjunction() {
    List<Formula> parts = new ArrayList<>();
    do {
      parts.add(conjunction());
    } while (tokens.accept("or"));
    return parts.size() == 1 ? parts.get(0) : new Formula.Or(parts);
  }

  private Formula conjunction() {
    List<Formula> parts = new ArrayList<>();
    do {
      parts.add(unary());
    } while (tokens.accept("and"));
    return parts.size() == 1 ? parts.get(0) : new Formula.And(parts);
  }

  private Formula unary() {
    tokens.enter();
    if (tokens.accept("not")) {
      return tokens.leave(unary().negate());
    }
    if (tokens.at("true") || tokens.at("false")) {
      Formula truth = Formula.truth();
      return tokens.leave(tokens.next().text().equals("true") ? truth : truth.negate());
    }
    if (tokens.accept("exists")) {
      return tokens.leave(exists());
    }
    // Parentheses hold an expression if an operator follows them, and else a formula.
    String following = tokens.peek(tokens.skip(0)).text();
    if (!COMPARISONS.contains(following) && !ARITHMETIC.contains(following) && tokens.accept("(")) {
      Formula inner = formula();
      tokens.expect(")");
      return tokens.leave(inner);
    }
    return tokens.leave(comparisons());
  }

  private Formula exists() {
    Map<String, Affine> outer = new HashMap<>(scope);
    boolean enclosed = tokens.accept("(");
    List<String> variables = new ArrayList<>();
    List<Formula> parts = new ArrayList<>();
    do {
      String name = tokens.name();
      String unique = "#" + quantified++;
      Affine variable = Affine.parameter(unique);
      if (tokens.accept("=")) {
        parts.add(Term.of(variable).minus(conditional()).isZero());
      }
      variables.add(unique);
      if (variables.size() > Limits.VARIABLES) {
        throw new NotationException(
            "more than " + Limits.VARIABLES + " quantified variables", tokens.offset());
      }
      scope.put(name, variable);
    } while (tokens.accept(","));
    tokens.expect(":");
    parts.add(formula());
    if (enclosed) {
      tokens.expect(")");
    }
    scope.clear();
    scope.putAll(outer);
    return new Formula.Exists(variables, new Formula.And(parts), false);
  }

  /** {@code conditional := sum | formula '?' conditional ':' conditional} */
  Term conditional() {
    if (!isConditional()) {
      return terms.sum();
    }
    tokens.enter();
    if (tokens.at("(") && endsValue(tokens.peek(tokens.skip(0)))) {
      tokens.next();
      Term inner = conditional();
      tokens.expect(")");
      return tokens.leave(inner);
    }
    Formula condition = formula();
    tokens.expect("?");
    Term ifTrue = conditional();
    tokens.expect(":");
    List<Term> values = List.of(ifTrue, conditional());
    return tokens.leave(new Term.Choice(List.of(condition, condition.negate()), values));
  }

  /** Returns whether a question mark comes before the end of the value that starts here. */
  private boolean isConditional() {
    for (int ahead = 0; !endsValue(tokens.peek(ahead)); ahead = tokens.skip(ahead)) {
      for (int inner = ahead; inner < tokens.skip(ahead); inner++) {
        if (tokens.peek(inner).text().equals("?")) {
          return true;
        }
      }
    }
    return false;
  }

  static boolean endsValue(Tokens.Token token) {
    return token.text().length() <= 1 && ",:;)]}".contains(token.text());
  }

  /** {@code comparisons := list (comparison list)+} */
  private Formula comparisons() {
    List<Formula> parts = new ArrayList<>();
    List<Term> left = terms.list();
    if (!COMPARISONS.contains(tokens.peek(0).text())) {
      throw tokens.expected("a comparison");
    }
    while (COMPARISONS.contains(tokens.peek(0).text())) {
      Tokens.Token operator = tokens.next();
      List<Term> right = terms.list();
      tokens.reserve((long) Limits.ROW * left.size() * right.size());
      Meter.current().spend(4L * left.size() * right.size());
      if (operator.text().startsWith("<<") || operator.text().startsWith(">>")) {
        parts.add(lexicographic(left, operator, right));
      } else {
        for (Term a : left) {
          for (Term b : right) {
            parts.add(compare(a, operator.text(), b));
          }
        }
      }
      left = right;
    }
    return new Formula.And(parts);
  }

  private static Formula lexicographic(List<Term> left, Tokens.Token operator, List<Term> right) {
    if (left.size() != right.size()) {
      throw new NotationException("the two lists differ in length", operator.offset());
    }
    List<Formula> cases = new ArrayList<>();
    List<Formula> prefix = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      String order =
          i == left.size() - 1 ? operator.text().substring(1) : operator.text().substring(0, 1);
      cases.add(
          Formula.and(
              new Formula.And(List.copyOf(prefix)), compare(left.get(i), order, right.get(i))));
      prefix.add(compare(left.get(i), "=", right.get(i)));
    }
    return new Formula.Or(cases);
  }

  private static Formula compare(Term a, String operator, Term b) {
    return switch (operator) {
      case "=" -> a.minus(b).isZero();
      case "!=" -> Formula.or(compare(a, "<", b), compare(a, ">", b));
      case "<", "<=" -> b.minus(a).isPositive(operator.equals("<"));
      default -> a.minus(b).isPositive(operator.equals(">"));
    };
  }
}
