package dev.polyhedra.core.notation;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Shapes;
import dev.polyhedra.core.relation.Space;
import dev.polyhedra.core.relation.Subtraction;
import dev.polyhedra.core.solver.Polyhedron;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A parsed condition. Negations go straight down to the constraints, or to a quantifier. */
sealed interface Formula {
  /** The formula that always holds. */
  static Formula truth() {
    return new And(List.of());
  }

  Formula negate();

  /** Writes the formula out as a union of polyhedra, which counts against the text's limit. */
  Relation toRelation(Space space, Tokens text);

  /** Returns one piece. Each floor and each quantified variable takes a column of its own. */
  private static Relation encode(Space space, List<Constraint> constraints, Tokens text) {
    Set<Atom> atoms = new HashSet<>();
    for (Constraint constraint : constraints) {
      addLocals(constraint.expression(), atoms);
    }
    if (atoms.size() > Limits.VARIABLES) {
      throw new NotationException(
          "more than " + Limits.VARIABLES + " floors and quantified variables", text.offset());
    }
    text.reserve(
        (1L + constraints.size() + atoms.size()) * (Limits.ROW + space.width() + atoms.size()));
    return Relation.of(space, constraints);
  }

  private static void addLocals(Affine expression, Set<Atom> locals) {
    for (Atom atom : expression.atoms()) {
      if (atom instanceof Atom.Floor floor && locals.add(floor)) {
        addLocals(floor.numerator(), locals);
      } else if (atom instanceof Atom.Parameter parameter && parameter.name().startsWith("#")) {
        locals.add(parameter);
      }
    }
  }

  /** Returns the coefficients of a relation's pieces, for each piece of another. */
  private static long repeated(Relation relation, Relation other) {
    long coefficients = 0;
    for (Polyhedron piece : relation.pieces()) {
      long rows = 1L + piece.equalities().size() + piece.inequalities().size();
      coefficients += rows * (Limits.ROW + piece.width());
    }
    return coefficients * other.pieces().size();
  }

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
    public Relation toRelation(Space space, Tokens text) {
      return encode(space, List.of(constraint), text);
    }
  }

  /** A conjunction, which is true if it has no parts. */
  record And(List<Formula> parts) implements Formula {
    @Override
    public Formula negate() {
      return new Or(negateAll(parts));
    }

    @Override
    public Relation toRelation(Space space, Tokens text) {
      List<Constraint> constraints = new ArrayList<>();
      List<Formula> others = new ArrayList<>();
      flatten(constraints, others);
      Relation relation = encode(space, constraints, text);
      for (Formula other : others) {
        Relation next = other.toRelation(space, text);
        text.reserve(repeated(relation, next) + repeated(next, relation));
        relation = relation.conjoin(next);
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
    public Relation toRelation(Space space, Tokens text) {
      List<Relation> relations = new ArrayList<>();
      for (Formula part : parts) {
        relations.add(part.toRelation(space, text));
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
    public Relation toRelation(Space space, Tokens text) {
      Relation some = Shapes.projectOutParameters(body.toRelation(space, text), variables);
      return negated ? Subtraction.complement(some) : some;
    }
  }
}
