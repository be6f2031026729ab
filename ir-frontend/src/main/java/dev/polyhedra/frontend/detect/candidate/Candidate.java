package dev.polyhedra.frontend.detect.candidate;

import dev.polyhedra.frontend.detect.value.Symbols;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Liveness;
import dev.polyhedra.frontend.passes.Usage;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The statements that are being modelled, and what one attempt at that has found so far. */
public final class Candidate {
  private final List<Stmt> statements;
  private final Usage usage;
  private final Liveness liveness;
  private final Set<Variable> changing;
  private final Set<Variable> counters;
  private final Symbols symbols;
  private final Assumptions assumptions;
  private final InvariantLoads loads;
  private final Timeline timeline = new Timeline();
  private final Scans scans = new Scans();
  private final RowLengths lengths = new RowLengths();
  private final ReachingDefinitions definitions;
  private final RowTables tables = new RowTables();
  private final Set<Stmt> whole;
  private @Nullable EarlyCalls calls;

  /** Starts an attempt. */
  public Candidate(List<Stmt> statements, Concessions concessions, Usage usage, Liveness liveness) {
    this.statements = statements;
    this.usage = usage;
    this.liveness = liveness;
    this.changing = Nodes.defined(statements);
    this.counters = Counters.choose(statements, concessions.data());
    this.whole = concessions.whole();
    this.symbols = new Symbols(changing);
    this.assumptions = new Assumptions(symbols, timeline);
    this.loads = new InvariantLoads(changing, concessions.banned());
    this.definitions = new ReachingDefinitions(liveness);
  }

  /** Returns the statements. */
  public List<Stmt> statements() {
    return statements;
  }

  /** Returns how their function uses its variables. */
  public Usage usage() {
    return usage;
  }

  /** Returns where those are live. */
  public Liveness liveness() {
    return liveness;
  }

  /** Returns the variables that the statements declare or assign. */
  public Set<Variable> changing() {
    return changing;
  }

  /** Returns those of them that are followed as affine values. The others are data. */
  public Set<Variable> counters() {
    return counters;
  }

  /** Returns the parameters and names so far. */
  public Symbols symbols() {
    return symbols;
  }

  /** Returns the assumptions so far. */
  public Assumptions assumptions() {
    return assumptions;
  }

  /** Returns the invariant loads so far. */
  public InvariantLoads loads() {
    return loads;
  }

  /** Returns the incidents so far. */
  public Timeline timeline() {
    return timeline;
  }

  /** Returns the indices whose extremes may be asked for. */
  public Scans scans() {
    return scans;
  }

  /** Returns the lengths of rows that checks have asked for. */
  public RowLengths lengths() {
    return lengths;
  }

  /** Returns where integers that are data have got their values. */
  public ReachingDefinitions definitions() {
    return definitions;
  }

  /** Returns the tables of rows so far. */
  public RowTables tables() {
    return tables;
  }

  /** Returns the calls that can be made before the SCoP. */
  public EarlyCalls calls() {
    if (calls == null) {
      calls = new EarlyCalls(this);
    }
    return calls;
  }

  /** Counts a variable that stands for an unknown value among the {@link #changing} ones. */
  public void addChanging(Variable standIn) {
    changing.add(standIn);
  }

  /** Returns whether a loop, or a condition around loops, stays within one statement. */
  public boolean staysWhole(Stmt statement) {
    return whole.contains(statement);
  }

  /**
   * Returns, in a new set, the variables that are read and must not change, if only by dead code.
   */
  public Set<Variable> steady() {
    Set<Variable> steady = new LinkedHashSet<>();
    for (Expr node : Nodes.expressions(statements)) {
      if (node instanceof Expr.Read read && !changing.contains(read.variable())) {
        steady.add(read.variable());
      }
    }
    return steady;
  }

  /** Returns whether the value that a variable has before the statements may be read. */
  public boolean isLiveIn(Variable variable) {
    return variable.storage() != Variable.Storage.TEMPORARY
        && liveness.isLiveBefore(variable, statements.get(0));
  }

  /** Returns whether the value that it has after them may be. */
  public boolean isLiveOut(Variable variable) {
    return variable.storage() != Variable.Storage.TEMPORARY
        && liveness.isLiveAfter(variable, statements.get(statements.size() - 1));
  }
}
