package dev.polyhedra.core.notation;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Shapes;
import dev.polyhedra.core.relation.Space;
import dev.polyhedra.core.relation.Subtraction;
import java.util.ArrayList;
import java.util.List;

/** A parsed condition. Negations go straight down to the constraints, or to a quantifier. */
sealed interface Formula {
  /** The formula that always holds. */
  static Formula truth() {
    return new And(List.of());
  }

  Formula negate();

  Relation toRelation(Space space);

  static Formula and(Formula a, Formula b) {
    return new And(List.of(a, b));
  }

  static Formula or(Formula a, Formula b) {
    return new Or(List.of(a, b));
  }

  private static List<Formula> negateAll(List<Formula> formulas) {
    List<Formula> negated = new ArrayList<>();
    for (Formula formula : formulas) {
      negated.add(formula.negate());
    }
    return negated;
  }

  /** One constraint. */
  record Holds(Constraint constraint) implements Formula {
    @Override
    public Formula negate() {
      Formula below = new Holds(constraint.expression().lessThan(Affine.ZERO));
      return constraint.isEquality()
          ? or(below, new Holds(Affine.ZERO.lessThan(constraint.expression())))
          : below;
    }

    @Override
    public Relation toRelation(Space space) {
      return Relation.of(space, List.of(constraint));
    }
  }

  /** A conjunction, which is true if it has no parts. */
  record And(List<Formula> parts) implements Formula {
    @Override
    public Formula negate() {
      return new Or(negateAll(parts));
    }

    @Override
    public Relation toRelation(Space space) {
      List<Constraint> constraints = new ArrayList<>();
      List<Formula> others = new ArrayList<>();
      flatten(constraints, others);
      Relation relation = Relation.of(space, constraints);
      for (Formula other : others) {
        relation = relation.conjoin(other.toRelation(space));
      }
      return relation;
    }

    private void flatten(List<Constraint> constraints, List<Formula> others) {
      for (Formula part : parts) {
        if (part instanceof Holds holds) {
          constraints.add(holds.constraint());
        } else if (part instanceof And and) {
          and.flatten(constraints, others);
        } else {
          others.add(part);
        }
      }
    }
  }

  /** A disjunction, which is false if it has no parts. */
  record Or(List<Formula> parts) implements Formula {
    @Override
    public Formula negate() {
      return new And(negateAll(parts));
    }

    @Override
    public Relation toRelation(Space space) {
      List<Relation> relations = new ArrayList<>();
      for (Formula part : parts) {
        relations.add(part.toRelation(space));
      }
      return Relation.union(space, relations);
    }
  }

  /** A quantifier, or its negation. Within the body, its variables are parameters. */
  record Exists(List<String> variables, Formula body, boolean negated) implements Formula {
    @Override
    public Formula negate() {
      return new Exists(variables, body, !negated);
    }

    @Override
    public Relation toRelation(Space space) {
      Relation some = Shapes.projectOutParameters(body.toRelation(space), variables);
      return negated ? Subtraction.complement(some) : some;
    }
  }
}
