package dev.polyhedra.codegen.optimiser.model;

import dev.polyhedra.codegen.plan.edit.Members;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.ComplexOperation;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Statement;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How much a statement does: its arithmetic, and the sides of the box around its domain. */
public final class Workload {
  /** The value assumed for a parameter, where nothing hints at another. */
  public static final long TYPICAL = 1000;

  /** The same for the steps of a loop that moves no subscript, such as one over time. */
  private static final double TYPICAL_STEPS = 100;

  private static final long OPERATIONS_PER_CALL = 20;

  /** The functions that are single instructions, and so do not keep a loop from vectorising. */
  private static final Set<String> INSTRUCTIONS =
      Set.of("fabs", "abs", "labs", "llabs", "copysign");

  private static final Set<Operator> QUICK =
      Set.of(
          Operator.ADD,
          Operator.SUBTRACT,
          Operator.BIT_AND,
          Operator.BIT_OR,
          Operator.BIT_XOR,
          Operator.SHIFT_LEFT,
          Operator.SHIFT_RIGHT);

  private final Statement statement;
  private final List<Affine> extents = new ArrayList<>();
  private final List<Double> typicalExtents = new ArrayList<>();
  private final Map<Integer, Boolean> numbersBlocks = new HashMap<>();
  private int operations;
  private int divisions;
  private int calls;
  private boolean onlyIntegers = true;
  private boolean onlyQuickOperators = true;

  /** Measures a statement. */
  public Workload(Statement statement) {
    this.statement = statement;
    IntegerSet hull = statement.domain().withoutFloors().simpleHull();
    for (int d = 0; d < hull.dimensions(); d++) {
      IntegerSet outer = hull.shadow(d + 1, hull.dimensions() - d - 1);
      extents.add(isFixed(outer, d) ? Affine.constant(1) : extent(outer.shadow(0, d), d));
    }
    for (int d = 0; d < extents.size(); d++) {
      Affine extent = extents.get(d);
      typicalExtents.add(
          extent.isConstant()
              ? typical(extent)
              : isSubscript(d) ? rowLength(extent) : Math.min(TYPICAL_STEPS, typical(extent)));
    }
    BlockedLoops.correct(hull, extents, typicalExtents);
    // A loop whose course is unknown weighs like a call, and keeps vectors away as one does.
    calls = statement.holdsLoop() ? 1 : 0;
    for (Expr node : Nodes.expressions(statement.body())) {
      onlyIntegers &= !node.type().isFloating();
      if (node instanceof Expr.Binary binary) {
        operations++;
        onlyQuickOperators &= QUICK.contains(binary.operator());
        divisions += binary.operator() == Operator.DIVIDE && !binary.type().isInteger() ? 1 : 0;
      } else if (node instanceof Expr.Call call) {
        // A complex product makes its calls only if it meets a NaN.
        ComplexOperation complex = ComplexOperation.of(call);
        boolean rare = complex != null && complex.operator() == Operator.MULTIPLY;
        calls += rare || INSTRUCTIONS.contains(MathLibrary.family(call.function())) ? 0 : 1;
      }
    }
  }

  /** Where the rows of one statement show a loop to be short, takes it to be so in all. */
  static void agreeOnLengths(List<Workload> statements) {
    Map<Affine, Double> shortest = new HashMap<>();
    for (Workload statement : statements) {
      for (int d = 0; d < statement.depth(); d++) {
        Affine extent = statement.extent(d);
        double length = statement.isSubscript(d) ? statement.rowLength(extent) : TYPICAL;
        if (!extent.isConstant() && length < shortest.getOrDefault(extent, TYPICAL_STEPS)) {
          shortest.put(extent, length);
        }
      }
    }
    for (Workload statement : statements) {
      for (int d = 0; d < statement.depth(); d++) {
        double own = statement.typicalExtent(d);
        statement.typicalExtents.set(
            d, Math.min(own, shortest.getOrDefault(statement.extent(d), own)));
      }
    }
  }

  /**
   * Takes the guessed lengths of its loops from what it was before a rewrite, if it is among those.
   * The copy of an array has no declared rows to guess from.
   */
  void keepLengthsOf(List<Workload> before) {
    for (Workload earlier : before) {
      if (earlier.name().equals(name()) && earlier.statement.domain().equals(statement.domain())) {
        typicalExtents.clear();
        typicalExtents.addAll(earlier.typicalExtents);
      }
    }
  }

  /** Returns whether a dimension follows from those before it, as under {@code if (j == i)}. */
  private static boolean isFixed(IntegerSet outer, int dimension) {
    for (List<Constraint> piece : outer.constraints()) {
      for (Constraint constraint : piece) {
        if (constraint.isEquality() && constraint.expression().involves(dimension)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns the shortest distance between two bounds of a set that has only one dimension left. */
  private static Affine extent(IntegerSet side, int dimension) {
    Affine shortest = null;
    for (List<Constraint> piece : side.constraints()) {
      for (Affine extent : lengths(piece, dimension)) {
        shortest = shortest == null || isShorter(extent, shortest) ? extent : shortest;
      }
    }
    return shortest == null ? Affine.constant(1) : shortest;
  }

  /** Returns how many values lie between each lower and each upper bound of a dimension. */
  static List<Affine> lengths(List<Constraint> constraints, int dimension) {
    List<Affine> lower = new ArrayList<>();
    List<Affine> upper = new ArrayList<>();
    for (Constraint constraint : constraints) {
      Affine bound = constraint.expression();
      int sign = bound.coefficient(dimension).signum(); // 0 also if it is only within a floor
      if (sign != 0 && constraint.isEquality()) {
        return List.of(Affine.constant(1));
      }
      if (sign != 0) {
        (sign > 0 ? lower : upper).add(slack(bound, dimension));
      }
    }
    List<Affine> lengths = new ArrayList<>();
    for (Affine below : lower) {
      for (Affine above : upper) {
        lengths.add(below.plus(above).plus(1));
      }
    }
    return lengths;
  }

  /** Returns how far from 0 the dimension may go before it breaks the bound. */
  private static Affine slack(Affine bound, int dimension) {
    BigInteger coefficient = bound.coefficient(dimension);
    return bound
        .minus(Affine.dimension(dimension).times(coefficient))
        .floorDivide(coefficient.abs());
  }

  /** Returns whether one extent is less than another, at typical sizes. */
  public static boolean isShorter(Affine a, Affine b) {
    return typical(a) < typical(b);
  }

  /** Parameters that are subtracted are taken to be small, as lower bounds and margins are. */
  private static double typical(Affine extent) {
    BigInteger value =
        extent.evaluate(atom -> BigInteger.valueOf(isSubtracted(atom, extent) ? 1 : TYPICAL));
    return Math.max(1, value.doubleValue());
  }

  private static boolean isSubtracted(Atom atom, Affine extent) {
    return extent.coefficient(atom).signum() < 0;
  }

  /** An extent along rows of a fixed length is taken to cover the shortest of them. */
  private double rowLength(Affine extent) {
    double shortest = Double.POSITIVE_INFINITY;
    for (Access access : statement.accesses()) {
      for (int k = 1; k < access.subscripts().size(); k++) {
        long row = access.array().layout().constantExtent(k);
        if (row > 0 && spans(access.subscripts().get(k), extent)) {
          shortest = Math.min(shortest, (double) row);
        }
      }
    }
    return Double.isFinite(shortest) ? shortest : typical(extent);
  }

  /**
   * A temporary has a subscript for each loop around it, which says nothing of that loop's length.
   */
  public boolean isSubscript(int dimension) {
    for (Access access : statement.accesses()) {
      boolean isTemporary = access.isTemporary();
      for (int k = 0; k < access.subscripts().size(); k++) {
        Affine subscript = access.subscripts().get(k);
        boolean isLoopAround = isTemporary && isCounterOrBlock(subscript, k);
        if (subscript.involves(dimension) && !isLoopAround) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isCounterOrBlock(Affine subscript, int dimension) {
    Affine counter = Affine.dimension(dimension);
    return subscript.equals(counter)
        || (subscript.atoms().size() == 1
            && subscript.atoms().get(0) instanceof Atom.Floor block
            && block.numerator().equals(counter));
  }

  private boolean spans(Affine subscript, Affine extent) {
    for (int d = 0; d < extents.size(); d++) {
      if (subscript.involves(d) && extents.get(d).minus(extent).isConstant()) {
        return true;
      }
    }
    return false;
  }

  /** Returns the names of some statements, in their order. */
  public static Set<String> names(List<Workload> statements) {
    Set<String> names = new LinkedHashSet<>();
    for (Workload statement : statements) {
      names.add(statement.name());
    }
    return names;
  }

  /** Returns the statements of some workloads. */
  public static List<Statement> statements(List<Workload> workloads) {
    List<Statement> statements = new ArrayList<>();
    for (Workload workload : workloads) {
      statements.add(workload.statement);
    }
    return statements;
  }

  /** Returns those of the statements that have one of the names. */
  public static List<Workload> among(List<Workload> statements, Collection<String> names) {
    List<Workload> kept = new ArrayList<>();
    for (Workload statement : statements) {
      if (names.contains(statement.name())) {
        kept.add(statement);
      }
    }
    return kept;
  }

  /** Returns the first of the statements that take the most time. */
  public static Workload heaviest(List<Workload> statements) {
    Workload heaviest = statements.get(0);
    for (Workload statement : statements) {
      heaviest = statement.weight() > heaviest.weight() ? statement : heaviest;
    }
    return heaviest;
  }

  private double weight() {
    return instances() * (1 + operations);
  }

  /** Returns the statement. */
  public Statement statement() {
    return statement;
  }

  /** Returns the statement's accesses. */
  public List<Access> accesses() {
    return statement.accesses();
  }

  /** Returns the loop over one of the statement's dimensions. */
  public Member loop(int dimension) {
    return Members.of(List.of(name()), Affine.dimension(dimension));
  }

  /** Returns the statement's name. */
  public String name() {
    return statement.name();
  }

  /** Returns the number of dimensions. */
  public int depth() {
    return extents.size();
  }

  /** Returns the number of values that a dimension takes, in terms of the parameters. */
  public Affine extent(int dimension) {
    return extents.get(dimension);
  }

  /** Returns the {@link #extent} of each dimension. */
  public List<Affine> extents() {
    return extents;
  }

  /** Returns whether an extent is a constant, and at most a limit. */
  public static boolean isAtMost(Affine extent, long limit) {
    return extent.isConstant() && extent.constantTerm().compareTo(BigInteger.valueOf(limit)) <= 0;
  }

  /** Returns whether a dimension numbers the blocks of a later one. */
  public boolean numbersBlocks(int dimension) {
    if (!numbersBlocks.containsKey(dimension)) {
      numbersBlocks.put(dimension, BlockedLoops.numbersBlocks(statement.domain(), dimension));
    }
    return numbersBlocks.getOrDefault(dimension, false);
  }

  /** Returns about how many values an expression in the dimensions takes. */
  public Affine spread(Affine value) {
    Affine spread = Affine.ZERO;
    for (int d = 0; d < depth(); d++) {
      BigInteger factor = value.coefficient(d).abs().max(BigInteger.ONE);
      spread = value.involves(d) ? spread.plus(extent(d).times(factor)) : spread;
    }
    return spread.equals(Affine.ZERO) ? Affine.constant(1) : spread;
  }

  /** Returns a guess at {@link #extent}. */
  public double typicalExtent(int dimension) {
    return typicalExtents.get(dimension);
  }

  /**
   * Returns a guess at how often the loop in the statement's body goes round, or 1 if it has none.
   */
  public double typicalTrips() {
    return statement.holdsLoop() ? TYPICAL_STEPS : 1;
  }

  /** Returns a guess at the number of instances. */
  public double instances() {
    double product = 1;
    for (double extent : typicalExtents) {
      product *= extent;
    }
    return product;
  }

  /** Returns the number of arithmetic operations in one instance. */
  public int operations() {
    return operations;
  }

  /** Returns what one instance counts for in the size thresholds, in arithmetic operations. */
  public long effort() {
    return 1L + operations + OPERATIONS_PER_CALL * calls;
  }

  /** Returns how many of the operations are floating-point divisions. */
  public int divisions() {
    return divisions;
  }

  /** Returns whether it computes with integers alone, on arrays of bytes or {@code short}s. */
  boolean isNarrow() {
    int widest = 0;
    for (Access access : statement.accesses()) {
      if (!access.isTemporary() && !access.subscripts().isEmpty()) {
        widest = Math.max(widest, access.array().element().bytes());
      }
    }
    return onlyIntegers && widest > 0 && widest <= Short.BYTES;
  }

  /** Returns whether it only adds, shifts and masks integers, each of which takes one cycle. */
  boolean isQuick() {
    return onlyIntegers && onlyQuickOperators;
  }

  /** Returns the number of library calls in one instance. */
  public int calls() {
    return calls;
  }
}
