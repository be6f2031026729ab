package dev.polyhedra.core.notation;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.relation.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads what stands for one dimension in a tuple: a value, which may be piecewise, or a range. */
final class ElementParser {

  private final Tokens tokens;
  private final TermParser terms;
  private final FormulaParser formulas;
  private final Supplier<Space> space;

  /** Creates the parser, for elements over the dimensions that {@code space} has by then. */
  ElementParser(Tokens tokens, TermParser terms, FormulaParser formulas, Supplier<Space> space) {
    this.tokens = tokens;
    this.terms = terms;
    this.formulas = formulas;
    this.space = space;
  }

  /** Constrains a variable: {@code value | conditional? ':' sum?} */
  Formula valueOrRange(Term variable) {
    List<Formula> bounds = new ArrayList<>();
    if (!tokens.at(":")) {
      Term excess = variable.minus(value());
      if (!tokens.at(":")) {
        return excess.isZero();
      }
      bounds.add(excess.isPositive(false));
    }
    tokens.expect(":");
    if (!FormulaParser.endsValue(tokens.peek(0))) {
      bounds.add(terms.sum().minus(variable).isPositive(false));
    }
    return new Formula.And(bounds);
  }

  /** {@code value := cases | '(' cases ')'} */
  Term value() {
    int after = tokens.skip(0);
    if (!tokens.at("(")
        || !(tokens.at(after, ",") || tokens.at(after, "]") || tokens.at(after, ")"))) {
      return cases(false);
    }
    tokens.enter();
    tokens.next();
    Term value = tokens.at("(") && tokens.at(tokens.skip(0), ")") ? value() : cases(true);
    tokens.expect(")");
    return tokens.leave(value);
  }

  /** {@code cases := case (';' case)*}, where {@code case := conditional (':' formula)?} */
  private Term cases(boolean enclosed) {
    Term first = formulas.conditional();
    if (!tokens.at(";") && !(tokens.at(":") && (enclosed || isCondition()))) {
      return first;
    }
    Term.Choice sum = new Term.Choice(List.of(), List.of());
    for (Term term = first; ; term = formulas.conditional()) {
      sum = add(sum, tokens.accept(":") ? formulas.formula() : Formula.truth(), term);
      if (!tokens.accept(";")) {
        return sum;
      }
    }
  }

  /** Returns whether a formula follows the colon that comes next, and not the end of a range. */
  private boolean isCondition() {
    for (int ahead = 1; !FormulaParser.endsValue(tokens.peek(ahead)); ahead = tokens.skip(ahead)) {
      for (int inner = ahead; inner < tokens.skip(ahead); inner++) {
        String text = tokens.peek(inner).text();
        if (FormulaParser.COMPARISONS.contains(text)
            || List.of("true", "false", "exists").contains(text)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Adds a case. Where it overlaps an earlier one, the value is the sum of both. */
  private Term.Choice add(Term.Choice earlier, Formula condition, Term term) {
    List<Formula> conditions = new ArrayList<>();
    List<Term> values = new ArrayList<>();
    List<Formula> alone = new ArrayList<>(List.of(condition));
    for (int i = 0; i < earlier.terms().size(); i++) {
      Formula other = earlier.conditions().get(i);
      Formula both = Formula.and(other, condition);
      if (!both.toRelation(space.get(), tokens).isEmpty()) {
        conditions.add(both);
        values.add(earlier.terms().get(i).plus(term));
        alone.add(other.negate());
        other = Formula.and(other, condition.negate());
      }
      conditions.add(other);
      values.add(earlier.terms().get(i));
    }
    conditions.add(new Formula.And(alone));
    values.add(term);
    if (values.size() > Limits.CASES) {
      throw new NotationException("more than " + Limits.CASES + " cases", tokens.offset());
    }
    return new Term.Choice(conditions, values);
  }
}
