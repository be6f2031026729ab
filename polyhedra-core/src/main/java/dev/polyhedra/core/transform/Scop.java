package dev.polyhedra.core.transform;

import dev.polyhedra.core.Fusion;
import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.dependence.Dependences;
import dev.polyhedra.core.legality.Legality;
import dev.polyhedra.core.legality.LegalityException;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.scheduler.Scheduler;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A static control part: statement instances, the order in which the program runs them, and the
 * array elements that they touch. A scalar is an array without subscripts. Arrays of different
 * names do not overlap, and an instance reads before it writes.
 *
 * <pre>{@code
 * Scop scop =
 *     Scop.of(UnionSet.parse("[n] -> { S[i, j] : 0 < i < n and 0 <= j < n }"))
 *         .withReads(UnionMap.parse("{ S[i, j] -> A[i - 1, j] }"))
 *         .withWrites(UnionMap.parse("{ S[i, j] -> A[i, j] }"));
 * scop.original().parallelLoops(); // [j]
 * }</pre>
 */
public final class Scop {
  private final UnionSet domain;
  private final List<Part> order;
  private final UnionMap reads;
  private final UnionMap writes;
  private final UnionMap mayWrites;
  private final IntegerSet context;

  private record Analysis(Dependences found, List<Dependence> exported) {}

  /** Computed when it is first needed. Threads that race compute the same. */
  private volatile @Nullable Analysis analysis;

  private Scop(
      UnionSet domain,
      List<Part> order,
      UnionMap reads,
      UnionMap writes,
      UnionMap mayWrites,
      IntegerSet context) {
    this.domain = domain;
    this.order = order;
    this.reads = reads;
    this.writes = writes;
    this.mayWrites = mayWrites;
    this.context = context;
    checkAccesses();
  }

  /**
   * Returns a SCoP without accesses whose statements run one after the other, in the order of the
   * domain. Each has its own nest, with a loop for each dimension.
   *
   * @throws IllegalArgumentException if a statement has no name of its own
   */
  public static Scop of(UnionSet domain) {
    return of(ScheduleTree.of(domain, new Leaf()));
  }

  /**
   * Returns a SCoP without accesses whose instances run in the lexicographic order of their times.
   *
   * @throws IllegalArgumentException as {@link ScheduleTree#of} and {@link #of(ScheduleTree)} do
   */
  public static Scop of(UnionSet domain, UnionMap times) {
    return of(ScheduleTree.of(domain, times));
  }

  /**
   * Returns a SCoP without accesses whose instances run in the order of a tree. Those that it
   * leaves tied run by statement, and then in the order of their coordinates.
   *
   * @throws IllegalArgumentException if a statement has no name of its own; or if the tree does not
   *     run each instance of its domain once, or has other nodes than bands, sequences, sets,
   *     filters and marks, or a band that is piecewise or has an isolated part or symbolic tiles
   */
  public static Scop of(ScheduleTree order) {
    UnionMap none = UnionMap.empty();
    IntegerSet anything = IntegerSet.universe(Tuple.NONE);
    Scop scop = new Scop(order.domain(), order.parts(false), none, none, none, anything);
    try {
      scop.check("the order is not that of a program", order.tree().root(), order.domain());
    } catch (IllegalScheduleException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
    return scop;
  }

  /**
   * Returns this SCoP with other reads.
   *
   * @param newReads from instances to the elements that they may read. Like the writes, they need
   *     not be limited to the domain.
   * @throws SpaceMismatchException if an access is not from a statement of the domain, or an array
   *     has two numbers of subscripts
   */
  public Scop withReads(UnionMap newReads) {
    return new Scop(domain, order, newReads, writes, mayWrites, context);
  }

  /**
   * Returns this SCoP with other writes that are sure to happen.
   *
   * @throws SpaceMismatchException as {@link #withReads} does
   */
  public Scop withWrites(UnionMap newWrites) {
    return new Scop(domain, order, reads, newWrites, mayWrites, context);
  }

  /**
   * Returns this SCoP with other writes that may or may not happen, as under a test of data.
   *
   * @throws SpaceMismatchException as {@link #withReads} does
   */
  public Scop withMayWrites(UnionMap newMayWrites) {
    return new Scop(domain, order, reads, writes, newMayWrites, context);
  }

  /**
   * Returns this SCoP for only some values of the parameters. Its dependences, schedules and loops
   * then need to be right only for those.
   *
   * @param newContext a set such as <code>[n] -&gt; { : n &gt; 0 }</code>
   * @throws SpaceMismatchException if the set has dimensions
   */
  public Scop withContext(IntegerSet newContext) {
    return new Scop(domain, order, reads, writes, mayWrites, ScheduleTree.context(newContext));
  }

  private void checkAccesses() {
    Map<String, Tuple> arrays = new HashMap<>();
    for (UnionMap accesses : List.of(reads, writes, mayWrites)) {
      for (IntegerMap access : accesses.maps()) {
        if (domain.in(access.domainTuple()).isPlainlyEmpty()) {
          throw new SpaceMismatchException(
              access.domainTuple() + " has an access, but no instance in the domain");
        }
        Tuple array = access.rangeTuple();
        Tuple other = arrays.putIfAbsent(array.name(), array);
        if (other != null && !other.equals(array)) {
          throw new SpaceMismatchException("one array is both " + other + " and " + array);
        }
      }
    }
  }

  /** Returns the instances of the statements. */
  public UnionSet domain() {
    return domain;
  }

  /** Returns the map from instances to the elements that they may read. */
  public UnionMap reads() {
    return reads.intersectDomain(domain);
  }

  /** Returns the map from instances to the elements that they are sure to write. */
  public UnionMap writes() {
    return writes.intersectDomain(domain);
  }

  /** Returns the map from instances to further elements that they may write. */
  public UnionMap mayWrites() {
    return mayWrites.intersectDomain(domain);
  }

  /** Returns what is known about the parameters. */
  public IntegerSet context() {
    return context;
  }

  /**
   * Returns one dependence for each kind, array, source and target that has any pairs. They are
   * exact, and link each access only to its neighbours in the history of its element: all other
   * conflicts follow by transitivity. Any order that respects them computes the same values.
   */
  public List<Dependence> dependences() {
    return analysis().exported();
  }

  /** Returns the writes that each read takes its value from, and the reads of older values. */
  public Dataflow dataflow() {
    ScheduleTree tree = ScheduleTree.of(domain, Trees.plain(order));
    return Dataflow.of(reads, writes, mayWrites, UnionMap.empty(), tree);
  }

  /** Returns the program's own order, from which to go on by hand. */
  public Schedule original() {
    return new Schedule(this, domain, order, true);
  }

  /** Returns {@link #schedule(Fusion)} with {@link Fusion#SMART}. */
  public Schedule schedule() {
    return schedule(Fusion.SMART);
  }

  /**
   * Finds an order with deep {@linkplain Schedule#bands bands}, whose parallel loops are outermost.
   * Nothing is tiled or parallelised yet.
   */
  public Schedule schedule(Fusion fusion) {

    ScheduleNode root = Scheduler.schedule(domain, context, analysis().found(), fusion).root();
    return new Schedule(this, domain, Outline.of(domain, root, false), false).checked();
  }

  /**
   * Returns the order of a tree. Its marks are dropped.
   *
   * @throws IllegalScheduleException if the tree does not run each instance once, leaves a
   *     dependence unordered or breaks it, or is wrong to call a band permutable or coincident
   * @throws IllegalArgumentException if it has nodes that {@link #of(ScheduleTree)} refuses, other
   *     than symbolic tiles; or a tile size with the name of a parameter
   */
  public Schedule schedule(ScheduleTree tree) {
    List<Part> parts = parts(tree);
    check("the tree is illegal", tree.tree().root(), tree.domain());
    return new Schedule(this, domain, parts, true);
  }

  /**
   * Returns the order of a tree, {@linkplain Schedule#unchecked unchecked}. It may break
   * dependences, and drop, repeat or add instances.
   *
   * @throws IllegalArgumentException if it has nodes that {@link #of(ScheduleTree)} refuses, other
   *     than symbolic tiles; or a tile size with the name of a parameter
   * @throws SpaceMismatchException if it has a statement that the SCoP lacks
   */
  public Schedule uncheckedSchedule(ScheduleTree tree) {
    List<Part> parts = parts(tree);
    for (IntegerSet instances : tree.domain().sets()) {
      if (domain.in(instances.tuple()).isPlainlyEmpty()) {
        throw new SpaceMismatchException("the SCoP has no statement " + instances.tuple());
      }
    }
    // The filters of the parts take effect only in sequences, so the domain must not be wider.
    List<IntegerSet> running = Part.runs(parts).stream().map(Part.Run::filter).toList();
    return new Schedule(this, tree.domain().intersect(UnionSet.of(running)), parts, false);
  }

  private List<Part> parts(ScheduleTree tree) {
    tree.tree().symbols().forEach(size -> TileSize.parse(size, namedSets()));
    return tree.parts(true);
  }

  /** Returns sets that show all names of statements, dimensions and parameters. */
  List<IntegerSet> namedSets() {
    List<IntegerSet> sets = new ArrayList<>(domain.sets());
    sets.add(context);
    for (UnionMap accesses : List.of(reads, writes, mayWrites)) {
      accesses.maps().forEach(access -> sets.add(access.wrap()));
    }
    return sets;
  }

  /** Confirms that a tree is legal. A message starts with the given words. */
  void check(String refusal, ScheduleNode root, UnionSet instances) {
    Analysis known = analysis();
    try {
      Legality.check(ScheduleTree.internal(instances, root), known.found(), context);
    } catch (LegalityException e) {
      LegalityException.Breach breach = e.breach();
      if (breach == null) {
        throw new IllegalScheduleException(refusal + ": " + e.getMessage(), null);
      }
      int position = known.found().all().indexOf(breach.dependence());
      Violation violation = new Violation(known.exported().get(position), breach.pairs());
      throw new IllegalScheduleException(
          refusal + ": " + breach.fault() + ": " + violation, violation);
    }
  }

  private Analysis analysis() {
    Analysis known = analysis;
    if (known == null) {
      var original = ScheduleTree.internal(domain, Trees.plain(order));
      Dependences found = Dependences.of(original, reads, writes, mayWrites, context);
      known = new Analysis(found, found.all().stream().map(Dependence::new).toList());
      analysis = known;
    }
    return known;
  }

  /** Returns the domain, the context and the accesses, each on a line. */
  @Override
  public String toString() {
    return String.join(
        "\n",
        "domain: " + domain,
        "context: " + context,
        "reads: " + reads,
        "writes: " + writes,
        "may writes: " + mayWrites,
        "");
  }
}
