package dev.polyhedra.frontend.detect.value;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Stmt;
import java.util.ArrayList;
import java.util.List;

/**
 * A place inside loops.
 *
 * @param loops the loops around it, outermost first
 * @param names the names of their dimensions
 * @param domain the iterations that reach it
 * @param certain whether they all do; if not, it depends on data
 */
public record Scope(List<Stmt.Loop> loops, List<String> names, Formula domain, boolean certain) {
  public static final Scope TOP = new Scope(List.of(), List.of(), Formula.TRUE, true);

  public int depth() {
    return loops.size();
  }

  /** Returns the dimensions, in a new list. */
  public List<Affine> dimensions() {
    List<Affine> dimensions = new ArrayList<>();
    for (int position = 0; position < depth(); position++) {
      dimensions.add(Affine.dimension(position));
    }
    return dimensions;
  }

  public Scope withDomain(Formula newDomain) {
    return new Scope(loops, names, newDomain, certain);
  }

  public Scope doubtful() {
    return new Scope(loops, names, domain, false);
  }

  public Scope where(Formula condition) {
    return withDomain(domain.and(condition).merged(depth()));
  }

  /** Returns the place inside a further loop, whose dimension is not yet bounded. */
  public Scope inside(Stmt.Loop loop, String name) {
    List<Stmt.Loop> moreLoops = new ArrayList<>(loops);
    moreLoops.add(loop);
    List<String> moreNames = new ArrayList<>(names);
    moreNames.add(names.contains(name) ? name + "_" + depth() : name);
    return new Scope(moreLoops, moreNames, domain, certain);
  }

  /** Returns whether no iteration that reaches this place meets the condition. */
  public boolean excludes(Formula condition) {
    return domain.and(condition).isEmpty(depth());
  }

  /** Returns whether there are such points, in that many dimensions, whenever it has any at all. */
  public boolean alwaysHas(Formula points, int dimensions) {
    IntegerSet reached = points.toSet(dimensions).parameterSet();
    return domain.toSet(depth()).parameterSet().isSubset(reached);
  }
}
