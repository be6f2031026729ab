package dev.polyhedra.core.transform;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.loops.generator.LoopGenerator;
import dev.polyhedra.core.schedule.Placement;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.PiecewiseAffine;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.core.yaml.Yaml;
import dev.polyhedra.core.yaml.YamlReader;
import dev.polyhedra.core.yaml.YamlWriter;
import dev.polyhedra.core.yaml.tree.StatementNames;
import dev.polyhedra.core.yaml.tree.TreeReader;
import dev.polyhedra.core.yaml.tree.TreeWriter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An order of statement instances, as a tree of isl's kind. It knows nothing of accesses or
 * dependences; {@link Scop#schedule(ScheduleTree)} checks it against those.
 */
public final class ScheduleTree {
  /** A node, with all that is below it, as the tree's text has it. */
  public static final class Node {
    private static final Yaml.Mapping LEAF = new Yaml.Mapping(Map.of(), 0);

    private final Yaml.Mapping node;

    private Node(Yaml yaml) {
      this.node = yaml instanceof Yaml.Mapping mapping ? mapping : LEAF;
    }

    private static Node below(Yaml.Mapping parent) {
      return new Node(parent.has("child") ? parent.get("child") : LEAF);
    }

    /**
     * Returns isl's name for this kind of node: {@code band}, {@code sequence}, {@code set}, {@code
     * filter}, {@code mark}, {@code context}, {@code guard}, {@code extension}, {@code expansion}
     * or {@code leaf}; or {@code tiles}, for the loops over the tiles of a band. More may be added.
     */
    public String kind() {
      if (node.has("schedule")) {
        return node.has("tile_sizes") ? "tiles" : "band";
      }
      return node.has("expansion")
          ? "expansion"
          : node.entries().keySet().stream().findFirst().orElse("leaf");
    }

    /** Returns the filters of a sequence or a set, nothing for a leaf, and else the one child. */
    public List<Node> children() {
      return switch (kind()) {
        case "leaf" -> List.of();
        case "sequence", "set" -> node.get(kind()).values().stream().map(Node::new).toList();
        default -> List.of(below(node));
      };
    }

    /**
     * Returns, for each loop of a band, the map from instances to its counter; for tiles, the
     * counters that are cut; else nothing.
     */
    public List<UnionMap> members() {
      if (!node.has("schedule")) {
        return List.of();
      }
      PiecewiseAffine all = node.get("schedule").parse(PiecewiseAffine::parse);
      int count = all.pieces().isEmpty() ? 0 : all.pieces().get(0).values().size();
      return IntStream.range(0, count).mapToObj(k -> all.output(k).floor().toMap()).toList();
    }

    /** Returns, for each of the {@link #members}, whether it is marked as parallel. */
    public List<Boolean> coincident() {
      List<Yaml> flags = node.has("coincident") ? node.get("coincident").values() : List.of();
      return IntStream.range(0, members().size())
          .mapToObj(k -> k < flags.size() && flags.get(k).flag())
          .toList();
    }

    /** Returns whether this is a band that is marked as free to be permuted and tiled. */
    public boolean isPermutable() {
      return node.has("permutable") && node.get("permutable").flag();
    }

    /** Returns the instances that this node lets through, if it is a filter. */
    public Optional<UnionSet> filter() {
      return text("filter").map(UnionSet::parse);
    }

    /**
     * Returns the text under a key of this node, such as {@code mark}, {@code options}, {@code
     * guard} or {@code extension}, unless it has no such key or the value is no single text.
     */
    public Optional<String> text(String key) {
      return node.has(key) && node.get(key) instanceof Yaml.Scalar scalar
          ? Optional.of(scalar.text())
          : Optional.empty();
    }

    /** Returns the subtree in isl's YAML. */
    @Override
    public String toString() {
      return kind().equals("leaf") ? "leaf\n" : YamlWriter.write(node);
    }
  }

  private final Schedule tree;

  /** Filled before the constructor runs, and only read afterwards. */
  private final StatementNames names;

  /** What was parsed, if anything. The reader rewrites some nodes, so this is what is shown. */
  private final Yaml.@Nullable Mapping document;

  private ScheduleTree(Schedule tree, StatementNames names, Yaml.@Nullable Mapping document) {
    this.document = document;
    this.tree = tree;
    this.names = names;
  }

  /**
   * Reads a tree in isl's YAML, as in an {@code .st} file. Beyond isl, a band with the key {@code
   * tile_sizes}, a text such as {@code "s, 32"}, stands for the loops over its tiles. It may have
   * the flags {@code wavefront} and {@code separate_full_tiles}.
   *
   * @throws NotationException if the text is not such a tree; the offset counts from its start
   */
  public static ScheduleTree parse(String text) {
    StatementNames names = new StatementNames();
    Yaml.Mapping document = YamlReader.read(text);
    return new ScheduleTree(TreeReader.readWithTiles(document, names), names, document);
  }

  /**
   * Returns the tree that runs instances in the lexicographic order of their times.
   *
   * @param domain the instances
   * @param times a map such as <code>{ S[i] -&gt; [i, 0]; T[i, j] -&gt; [i, 1, j] }</code>. Shorter
   *     times are filled up with zeros. A coordinate that is a constant for each statement becomes
   *     a sequence, and any other a band.
   * @throws IllegalArgumentException if an instance has no time or several; if a band would need
   *     two expressions for one statement; or if times have more than 200 coordinates
   */
  public static ScheduleTree of(UnionSet domain, UnionMap times) {
    UnionSet timeless = domain.subtract(times.domain());
    if (!timeless.isEmpty()) {
      throw new IllegalArgumentException("an instance has no time: " + timeless.sample());
    }
    if (!times.intersectDomain(domain).isSingleValued()) {
      throw new IllegalArgumentException("an instance has more than one time in " + times);
    }
    StatementNames names = new StatementNames();
    UnionSet named = names.named(domain);
    List<PiecewiseAffine.Piece> pieces = new ArrayList<>();
    for (IntegerMap map : times.maps()) {
      if (map.rangeTuple().size() > 2 * Outline.MAX_DEPTH) {
        throw new IllegalArgumentException("times cannot have so many coordinates: " + map);
      }
      IntegerSet instances = domain.in(map.domainTuple());
      // The domain's equations would rewrite the times, so it is used only where it is needed.
      IntegerMap function = map.isSingleValued() ? map : map.intersectDomain(instances);
      for (PiecewiseAffine.Piece piece : function.lexMinFunction().pieces()) {
        if (piece.domain().isPlainlyUniverse()
            ? !instances.isPlainlyEmpty()
            : !piece.domain().isDisjoint(instances)) {
          IntegerSet filter = piece.domain().gist(instances);
          Tuple statement = names.named(instances.tuple());
          pieces.add(
              new PiecewiseAffine.Piece(
                  filter.withTuple(statement), map.rangeTuple(), piece.values(), BigInteger.ONE));
        }
      }
    }
    return new ScheduleTree(new Schedule(named, Trees.inOrderOf(pieces, 0)), names, null);
  }

  /** Wraps nodes that go by the statements' own names. */
  static ScheduleTree of(UnionSet domain, ScheduleNode root) {
    StatementNames names = new StatementNames();
    return new ScheduleTree(new Schedule(names.named(domain), root), names, null);
  }

  static Schedule internal(UnionSet domain, ScheduleNode root) {
    return new Schedule(domain, root);
  }

  /** Returns a set without dimensions as a set of parameters. */
  static IntegerSet context(IntegerSet set) {
    if (set.dimensions() > 0) {
      throw new SpaceMismatchException("a context has only parameters, unlike " + set);
    }
    return set.parameterSet();
  }

  Schedule tree() {
    return tree;
  }

  List<Placement> placements() {
    return names.placements(tree);
  }

  /** Returns the tree as the loops of a SCoP, whose statements must have names of their own. */
  List<Part> parts(boolean keepsThreads) {
    for (IntegerSet instances : tree.domain().sets()) {
      Tuple original = names.original(instances.tuple().name());
      if (original.isNone() || !original.equals(instances.tuple())) {
        throw new IllegalArgumentException("the statement " + original + " needs its own name");
      }
    }
    return Outline.of(tree.domain(), tree.root(), keepsThreads);
  }

  /** Returns the instances at the top of the tree. */
  public UnionSet domain() {
    return names.original(tree.domain());
  }

  /** Returns the node below the domain. */
  public Node root() {
    return Node.below(document != null ? document : YamlReader.read(toString()));
  }

  /**
   * Returns the map from instances to times whose lexicographic order is that of the tree.
   *
   * @throws IllegalStateException if the tree has an extension, or a symbolic tile size
   */
  public UnionMap toMap() {
    return Placement.toMap(placements());
  }

  /** Returns {@link #loopTree(IntegerSet)} for all values of the parameters. */
  public LoopTree loopTree() {
    return loopTree(IntegerSet.universe(Tuple.NONE));
  }

  /**
   * Generates loops that run the instances in the order of the tree. A statement whose tuple has no
   * name of its own gets one with a {@code #} in it.
   *
   * @param context the values of the parameters for which the loops must be right
   * @throws SpaceMismatchException if the context has dimensions
   * @throws UnboundedException if a statement has infinitely many instances
   */
  public LoopTree loopTree(IntegerSet context) {
    IntegerSet known = context(context);
    return LoopTree.of(LoopGenerator.generate(tree, known), tree, known);
  }

  /** Returns the tree in isl's YAML, which has no way to say that a loop runs in threads. */
  @Override
  public String toString() {
    return document != null ? YamlWriter.write(document) : TreeWriter.write(tree, names);
  }
}
