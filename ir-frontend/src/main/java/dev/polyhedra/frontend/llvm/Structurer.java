package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Forall;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.passes.Liveness;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Arranges the nodes of a graph into loops and conditions, along the dominator tree.
 *
 * <p>A node with one way in stands where that way is taken. Any other stands after its dominator,
 * or after the outermost loop that it is not part of. The way to it is to run off the end of the
 * code before it; if other ways pass by there too, each has a flag. What is left is a {@code
 * break}, a copy of a short way out of the function, or else a {@code goto}.
 *
 * <p>The first run finds the flags and labels that are needed, and the second puts them in.
 */
final class Structurer {
  private static final int MAX_NESTING = 200;
  private static final int MAX_COPIED = 64;

  private final Graph graph;
  private final Uses uses;
  private final Statements statements;
  private final LoopHints hints;
  private final Map<Vertex, List<Stmt>> code = new HashMap<>();

  /** The nodes that stand after a node, or after a loop, in reverse postorder. */
  private final Map<Object, List<Vertex>> placed = new HashMap<>();

  private final Set<Vertex> joins = new HashSet<>();
  private final Set<Vertex> labelled = new HashSet<>();
  private final Set<NaturalLoop> continued = new HashSet<>();
  private final Map<Vertex, Variable> flags = new HashMap<>();
  private final Map<NaturalLoop, List<Vertex.Edge>> breaks = new HashMap<>();

  /** The joins that running off the end of the code leads to, from within the innermost loop. */
  private Set<Vertex> ahead = new HashSet<>();

  /** Stands for the end of the innermost loop's body. */
  private final Vertex nextTrip = new Vertex();

  private @Nullable NaturalLoop innermost;
  private boolean isRehearsal = true;
  private int nesting;

  Structurer(Graph graph, Uses uses, Statements statements, LoopHints hints) {
    this.graph = graph;
    this.uses = uses;
    this.statements = statements;
    this.hints = hints;
    for (NaturalLoop loop : graph.loops) {
      breaks.put(loop, new ArrayList<>());
      if (loop.follow != null && !loop.follow.dominates(loop.header)) {
        joins.add(loop.follow);
      }
    }
    for (Vertex node : graph.nodes) {
      code.put(node, statements.code(node));
      int forward = 0;
      for (Vertex.Edge edge : node.incoming) {
        forward += edge.isBackward() ? 0 : 1;
      }
      if (forward > 1 || joins.contains(node)) {
        place(node);
      }
    }
  }

  private void place(Vertex join) {
    Vertex dominator = Objects.requireNonNull(join.dominator);
    Object before = dominator;
    for (NaturalLoop loop = dominator.loop;
        loop != null && !loop.contains(join);
        loop = loop.parent) {
      before = loop;
    }
    joins.add(join);
    placed.putIfAbsent(before, new ArrayList<>());
    placed.get(before).add(join);
  }

  /** Returns the edges that are the {@code break}s of a loop, or the failure of its test. */
  List<Vertex.Edge> breaks(NaturalLoop loop) {
    return Objects.requireNonNull(breaks.get(loop));
  }

  /** Returns the function's body. The code that exceptions lead to has no structure. */
  List<Stmt> body(boolean withHandlers) {
    sequence(graph.nodes.get(0), false, new ArrayList<>());
    isRehearsal = false;
    List<Stmt> out = new ArrayList<>();
    sequence(graph.nodes.get(0), false, out);
    for (Vertex node : graph.nodes) {
      if (node.exceptional && withHandlers) {
        Origin origin = statements.originOf(node.terminator());
        out.add(label(node, origin));
        out.addAll(code.getOrDefault(node, List.of()));
        for (Vertex.Edge edge : node.edges) {
          out.addAll(statements.phis(edge));
        }
        if (node.edges.size() > 1) {
          out.add(
              new Stmt.If(
                  statements.condition(node.edges.get(1)),
                  List.of(jump(origin)),
                  List.of(),
                  origin));
        }
        out.addAll(node.edges.isEmpty() ? statements.end(node) : List.of(jump(origin)));
      }
    }
    return out;
  }

  static Stmt jump(Origin origin) {
    return new Stmt.Opaque(Stmt.Opaque.Kind.GOTO, "a jump", List.of(), List.of(), origin);
  }

  private static Stmt label(Vertex node, Origin origin) {
    String description =
        node.exceptional || node.rejoined ? Liveness.HANDLER : "the target of a jump";
    for (Vertex.Edge edge : node.incoming) {
      description =
          edge.isBackward() && !node.dominates(edge.from())
              ? "irreducible control flow"
              : description;
    }
    return new Stmt.Opaque(Stmt.Opaque.Kind.LABEL, description, List.of(), List.of(), origin);
  }

  /**
   * The code of a list so far: what is still to come in it, and where running off its end leads.
   */
  private static final class Sequence {
    final List<Stmt> out;
    final Deque<Vertex> waiting = new ArrayDeque<>();
    final Set<Vertex> pending = new HashSet<>();

    Sequence(List<Stmt> out) {
      this.out = out;
    }
  }

  /**
   * Adds a node and all that stands after it. Returns where running off the end of that leads.
   *
   * @param isBody whether the node is the header of the innermost loop
   */
  private Set<Vertex> sequence(Vertex first, boolean isBody, List<Stmt> out) {
    Sequence list = new Sequence(out);
    enter(first);
    if (isBody) {
      node(first, list);
    } else {
      start(first, list);
    }
    return finish(list);
  }

  private void enter(Vertex node) {
    if (++nesting > MAX_NESTING) {
      throw new CannotRaise(node.terminator(), "its conditions are nested too deeply");
    }
  }

  private Set<Vertex> finish(Sequence list) {
    while (!list.waiting.isEmpty()) {
      Vertex next = list.waiting.pop();
      ahead.remove(next);
      boolean reached = list.pending.remove(next);
      if (!reached
          && !labelled.contains(next)
          && !next.rejoined
          && isShortEnd(next)
          && !isRehearsal) {
        continue; // each way to it has a copy
      }
      if (list.pending.isEmpty()) {
        start(next, list);
      } else {
        flags.putIfAbsent(next, new Variable("reached", Type.BOOL, Variable.Storage.TEMPORARY));
        List<Stmt> guarded = new ArrayList<>();
        Origin origin = statements.originOf(next.start().instructions().get(0));
        list.pending.addAll(sequence(next, false, guarded));
        list.out.add(new Stmt.If(new Expr.Read(flags.get(next)), guarded, List.of(), origin));
      }
    }
    nesting--;
    return list.pending;
  }

  private void start(Vertex node, Sequence list) {
    if (labelled.contains(node) || node.rejoined) {
      list.out.add(label(node, statements.originOf(node.start().instructions().get(0))));
    }
    if (node.loop != null && node.loop.header.equals(node)) {
      loop(node.loop, list);
    } else {
      node(node, list);
    }
  }

  /** Makes room for the joins that stand after a node or a loop. */
  private void expect(Object before, Sequence list, Origin origin) {
    List<Vertex> after = placed.getOrDefault(before, List.of());
    for (int at = after.size() - 1; at >= 0; at--) {
      list.waiting.push(after.get(at));
      ahead.add(after.get(at));
      Variable flag = flags.get(after.get(at));
      if (flag != null) {
        list.out.add(new Stmt.Assign(flag, Expr.Int.FALSE, origin));
      }
    }
  }

  private void loop(NaturalLoop loop, Sequence list) {
    Origin origin = isRehearsal ? Origin.NONE : hints.origin(loop, statements);
    List<Vertex.Edge> entries = loop.entries();
    List<Stmt> setup = entries.size() == 1 ? statements.phis(entries.get(0)) : List.of();
    Set<Vertex> outerAhead = ahead;
    NaturalLoop outer = innermost;
    ahead = new HashSet<>();
    innermost = loop;
    List<Stmt> body = new ArrayList<>();
    sequence(loop.header, true, body);
    ahead = outerAhead;
    innermost = outer;
    if (continued.contains(loop)) {
      body.add(label(nextTrip, origin));
    }
    Vertex.Edge back = uses.bottomExit(loop) == null ? null : loop.backEdges.get(0);
    List<Stmt> step = back == null ? List.of() : statements.phis(back);
    Expr condition = back == null ? Expr.Int.TRUE : statements.condition(back);
    Forall forall = isRehearsal ? null : hints.forall(loop);
    list.out.add(
        new Stmt.Loop(setup, List.of(), condition, body, step, back != null, forall, origin));
    expect(loop, list, origin);
    List<Vertex.Edge> exits = breaks(loop);
    if (!exits.isEmpty()) {
      list.out.addAll(exits.size() == 1 ? copies(exits.get(0)) : List.of());
      leave(exits.get(0), list, false);
    }
  }

  private void node(Vertex node, Sequence list) {
    list.out.addAll(code.getOrDefault(node, List.of()));
    Origin origin = statements.originOf(node.terminator());
    expect(node, list, origin);
    Vertex.Edge bottom = innermost == null ? null : uses.bottomExit(innermost);
    if (node.edges.isEmpty()) {
      list.out.addAll(statements.end(node));
    } else if (innermost != null && bottom != null && bottom.from().equals(node)) {
      breaks.put(innermost, List.of(bottom));
      list.pending.add(nextTrip);
    } else {
      List<Vertex.Edge> edges = new ArrayList<>(node.edges);
      // A switch has its default first. Of two ways, that which may never come back is tested.
      if (node.terminator().is("switch")
          || (edges.size() == 2
              && weight(edges.get(1)) < weight(edges.get(0))
              && endsSoon(edges.get(1)))) {
        edges.add(edges.remove(0));
      }
      branch(edges, list, origin);
    }
  }

  private boolean endsSoon(Vertex.Edge edge) {
    return weight(edge) < 0 || edge.to().edges.isEmpty();
  }

  private int weight(Vertex.Edge edge) {
    boolean leaves =
        innermost != null && innermost.contains(edge.from()) && !innermost.contains(edge.to());
    return leaves
        ? -2
        : edge.to().isDoomed ? -1 : joins.contains(edge.to()) ? Integer.MAX_VALUE : edge.to().size;
  }

  private void branch(List<Vertex.Edge> edges, Sequence list, Origin origin) {
    for (int at = 0; at < edges.size() - 1; at++) {
      Expr condition = statements.condition(edges.get(at));
      List<Stmt> taken = new ArrayList<>();
      Set<Vertex> pending = side(edges.subList(at, at + 1), taken, origin);
      if (!pending.isEmpty()) {
        List<Stmt> others = new ArrayList<>();
        list.pending.addAll(pending);
        list.pending.addAll(side(edges.subList(at + 1, edges.size()), others, origin));
        list.out.add(new Stmt.If(condition, taken, others, origin));
        return;
      }
      list.out.add(new Stmt.If(condition, taken, List.of(), origin));
    }
    leave(edges.get(edges.size() - 1), list, true);
  }

  private Set<Vertex> side(List<Vertex.Edge> edges, List<Stmt> out, Origin origin) {
    Sequence list = new Sequence(out);
    enter(edges.get(0).from());
    branch(edges, list, origin);
    return finish(list);
  }

  /** Returns what an edge does to phi nodes, unless the setup of a loop does that. */
  private List<Stmt> copies(Vertex.Edge edge) {
    NaturalLoop loop = edge.to().loop;
    boolean isSoleEntry =
        loop != null
            && loop.header.equals(edge.to())
            && !loop.contains(edge.from())
            && edge.to().incoming.size() == loop.backEdges.size() + 1;
    return isSoleEntry ? List.of() : statements.phis(edge);
  }

  /** Goes to the end of an edge, which is {@code fresh} unless a {@code break} has taken it. */
  private void leave(Vertex.Edge edge, Sequence list, boolean fresh) {
    Vertex target = edge.to();
    NaturalLoop loop = innermost;
    Origin origin = statements.originOf(edge.from().terminator());
    if (loop != null && target.equals(loop.follow) && !isHandler(edge, loop)) {
      if (isRehearsal) {
        breaks(loop).addAll(fresh ? List.of(edge) : List.of(edge, edge));
      }
      list.out.addAll(fresh && breaks(loop).size() > 1 ? copies(edge) : List.of());
      list.out.add(new Stmt.Break(origin));
      return;
    }
    list.out.addAll(fresh ? copies(edge) : List.of());
    if (loop != null && target.equals(loop.header)) {
      list.pending.add(nextTrip);
    } else if (target.isDoomed && target.incoming.size() > 1 && isShortEnd(target)) {
      addEnd(target, list.out); // so that each condition of a check has its own handler
    } else if (ahead.contains(target)) {
      if (flags.containsKey(target)) {
        list.out.add(new Stmt.Assign(flags.get(target), Expr.Int.TRUE, origin));
      }
      list.pending.add(target);
    } else if (!joins.contains(target) && !edge.isBackward()) {
      list.waiting.push(target);
      list.pending.add(target);
    } else if (isShortEnd(target)) {
      addEnd(target, list.out);
    } else {
      if (target.loop != null && target.dominates(edge.from())) {
        continued.add(target.loop);
      } else {
        labelled.add(target);
      }
      list.out.add(jump(origin));
    }
  }

  /** Code that a loop runs on its way out of the function is better taken for that of a check. */
  private boolean isHandler(Vertex.Edge edge, NaturalLoop loop) {
    boolean calls = false;
    for (Instruction instruction : edge.from().code) {
      calls |= instruction.is("call") && Instructions.hasEffect(instruction);
    }
    return calls && !loop.contains(edge.from()) && isShortEnd(edge.to());
  }

  /** Each call that may unwind ends a node, so the way to a throw is often a chain of them. */
  private boolean isShortEnd(Vertex start) {
    Vertex node = start;
    int size = code.getOrDefault(node, List.of()).size();
    while (size <= MAX_COPIED
        && node.isDoomed
        && node.edges.size() == 1
        && !node.edges.get(0).to().rejoined) {
      node = node.edges.get(0).to();
      size += code.getOrDefault(node, List.of()).size() + 1;
    }
    return node.edges.isEmpty() && size <= MAX_COPIED;
  }

  /** Adds a copy of a {@link #isShortEnd short end}. */
  private void addEnd(Vertex node, List<Stmt> out) {
    out.addAll(code.getOrDefault(node, List.of()));
    if (node.edges.isEmpty()) {
      out.addAll(statements.end(node));
    } else {
      out.addAll(statements.phis(node.edges.get(0)));
      addEnd(node.edges.get(0).to(), out);
    }
  }
}
