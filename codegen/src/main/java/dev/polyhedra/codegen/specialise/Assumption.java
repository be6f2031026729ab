package dev.polyhedra.codegen.specialise;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.Point;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/**
 * What the user expects of some values: {@code n = 6}, {@code m->rows = 3 and lag >= 16}.
 *
 * @param set its parameters are named as the user wrote them
 */
public record Assumption(IntegerSet set) {
  /** An assumption with no more solutions than this gets a version for each. */
  private static final int FEW = 8;

  /** Each case is a copy of the nest, so an option may have no more, nor may several together. */
  private static final int MOST_CASES = 32;

  private static final long STEPS = 1_000_000;

  /**
   * One convex part of an assumption.
   *
   * @param values of the names that it fixes
   * @param rest what it says of the others
   */
  public record Case(Map<String, BigInteger> values, IntegerSet rest) {
    /** Returns the case as the trace has it: {@code n = 6, m = 3}. */
    @Override
    public String toString() {
      StringJoiner text = new StringJoiner(", ");
      for (Map.Entry<String, BigInteger> value : values.entrySet()) {
        text.add(value.getKey() + " = " + value.getValue());
      }
      if (!rest.isUniverse()) {
        String set = rest.toString();
        text.add(set.substring(set.indexOf(':') + 1, set.lastIndexOf('}')).strip());
      }
      return text.toString();
    }

    /** Returns the names in it. */
    public List<String> names() {
      List<String> names = new ArrayList<>(values.keySet());
      names.addAll(rest.parameters());
      return names;
    }
  }

  /**
   * Reads a constraint in isl's notation, or a whole set of parameters.
   *
   * @throws IllegalArgumentException if it is neither, holds always or never, or has too many cases
   */
  public static Assumption parse(String text) {
    try {
      IntegerSet set = Budget.within(STEPS, () -> checked(Notation.read(text)));
      return new Assumption(set);
    } catch (BudgetExceededException e) {
      throw new IllegalArgumentException("the assumption '" + text + "' is too complex", e);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("the assumption '" + text + "' " + e.getMessage(), e);
    }
  }

  private static IntegerSet checked(IntegerSet set) {
    if (set.isEmpty()) {
      throw new IllegalArgumentException("never holds; constraints are joined by 'and' or 'or'");
    } else if (set.isUniverse()) {
      throw new IllegalArgumentException("says nothing about any value");
    } else if (set.pieces().size() > MOST_CASES) {
      throw new IllegalArgumentException("has more than " + MOST_CASES + " cases");
    }
    return set;
  }

  /** Returns the names that it constrains. */
  public List<String> names() {
    return set.parameters();
  }

  /**
   * Returns the cases of some assumptions for a nest that has these names, the narrowest first. One
   * that only relates those to other names stays as it is.
   */
  static List<Case> cases(List<Assumption> assumptions, Collection<String> names) {
    List<List<IntegerSet>> options = new ArrayList<>();
    List<Case> unfit = new ArrayList<>();
    for (Assumption assumption : assumptions) {
      List<IntegerSet> own = assumption.parts(names);
      if (!own.isEmpty()) {
        options.add(own);
      } else if (!Collections.disjoint(assumption.names(), names)) {
        unfit.add(new Case(Map.of(), assumption.set));
      }
    }
    List<IntegerSet> parts = new ArrayList<>();
    for (IntegerSet part : combinations(options)) {
      insert(part, parts);
    }
    for (List<IntegerSet> option : options) {
      for (IntegerSet part : option) {
        insert(part, parts);
      }
    }
    List<Case> cases = new ArrayList<>();
    for (IntegerSet part : parts) {
      cases.add(toCase(part));
    }
    cases.addAll(unfit);
    return cases;
  }

  /** Takes a part of each option together, if no two share a name and that makes few cases. */
  private static List<IntegerSet> combinations(List<List<IntegerSet>> options) {
    List<IntegerSet> all = List.of();
    Set<String> taken = new HashSet<>();
    for (List<IntegerSet> option : options) {
      Set<String> own = new HashSet<>();
      for (IntegerSet part : option) {
        own.addAll(part.parameters());
      }
      if (!Collections.disjoint(taken, own) || all.size() * option.size() > MOST_CASES) {
        return List.of();
      }
      List<IntegerSet> longer = new ArrayList<>();
      for (IntegerSet start : all) {
        for (IntegerSet part : option) {
          longer.add(start.intersect(part));
        }
      }
      all = all.isEmpty() ? option : longer;
      taken.addAll(own);
    }
    return all;
  }

  /** Puts a set before the first that covers it, unless it is there already. */
  private static void insert(IntegerSet part, List<IntegerSet> parts) {
    int at = 0;
    while (at < parts.size() && !part.isSubset(parts.get(at))) {
      at++;
    }
    if (at == parts.size() || !part.isEqual(parts.get(at))) {
      parts.add(at, part);
    }
  }

  /** Returns what each piece says of some names, split by values unless that makes too many. */
  private List<IntegerSet> parts(Collection<String> names) {
    List<String> foreign = new ArrayList<>(names());
    foreign.removeAll(names);
    List<IntegerSet> pieces = new ArrayList<>();
    List<IntegerSet> parts = new ArrayList<>();
    for (IntegerSet piece : set.pieces()) {
      IntegerSet own = piece.projectOutParameters(foreign).coalesce().dropUnusedParameters();
      if (!own.isUniverse()) {
        pieces.add(own);
        parts.addAll(byValues(own));
      }
    }
    return parts.size() <= MOST_CASES ? parts : pieces;
  }

  /** Splits a piece by the values of those of its names that have few. */
  private static List<IntegerSet> byValues(IntegerSet piece) {
    List<IntegerSet> split = List.of(piece);
    for (String name : piece.parameters()) {
      List<IntegerSet> finer = new ArrayList<>();
      for (IntegerSet part : split) {
        finer.addAll(byValue(part, name));
      }
      split = finer.size() <= FEW ? finer : split;
    }
    return split;
  }

  private static List<IntegerSet> byValue(IntegerSet part, String name) {
    IntegerSet line = part.parametersToDimensions(List.of(name), 0);
    line = line.projectOutParameters(line.parameters());
    if (!line.isBounded()) {
      return List.of(part);
    }
    List<IntegerSet> parts = new ArrayList<>();
    for (Point point : line.points().limit(FEW + 1).toList()) {
      Affine value = Affine.constant(point.coordinates().get(0));
      parts.add(part.where(Constraint.zero(Affine.parameter(name).minus(value))));
    }
    return parts;
  }

  private static Case toCase(IntegerSet part) {
    Map<String, BigInteger> values = new LinkedHashMap<>();
    for (String name : part.parameters()) {
      Optional<BigInteger> value = part.fixedValue(Affine.parameter(name));
      if (value.isPresent()) {
        values.put(name, value.get());
      }
    }
    IntegerSet rest = part.projectOutParameters(values.keySet());
    return new Case(values, rest.coalesce().dropUnusedParameters());
  }
}
