package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Expansion;
import dev.polyhedra.core.schedule.Extension;
import dev.polyhedra.core.sets.IntegerMap;
import java.util.ArrayList;
import java.util.List;

/** Generates the subtrees of the nodes that bring in new statements. */
final class Grafts {
  private Grafts() {}

  static Code extend(Extension extension, List<Piece> pieces, Scope scope) {
    Iteration iteration = scope.iteration();
    Disjunction present =
        iteration.time().isEmpty()
            ? Disjunction.ALL
            : Presence.of(iteration.hosts(), List.of(), scope);
    List<Piece> all = new ArrayList<>(pieces);
    for (IntegerMap map : extension.instances().maps()) {
      Piece universe = Piece.universe(map.rangeTuple());
      List<Affine> values = new ArrayList<>(iteration.time());
      values.addAll(universe.arguments());
      Disjunction instances = Disjunction.of(map.wrap()).substitute(values);
      for (Piece piece : present.restrict(universe)) {
        all.addAll(instances.restrict(piece));
      }
    }

    List<Piece> hosts = new ArrayList<>(iteration.hosts());
    hosts.addAll(all.subList(pieces.size(), all.size()));
    return LoopGenerator.generate(extension.child(), all, scope.in(iteration.withHosts(hosts)));
  }

  static Code expand(Expansion expansion, List<Piece> pieces, Scope scope) {
    Iteration iteration = scope.iteration();
    Scope inside = scope.in(iteration.withHosts(groups(expansion, iteration.hosts())));
    return LoopGenerator.generate(expansion.child(), groups(expansion, pieces), inside);
  }

  private static List<Piece> groups(Expansion expansion, List<Piece> pieces) {
    List<Piece> result = new ArrayList<>();
    for (Piece piece : pieces) {
      boolean isMentioned = false;
      for (IntegerMap map : expansion.groups().maps()) {
        if (map.domainTuple().equals(piece.statement())) {
          isMentioned = true;
          Disjunction pairs = Disjunction.of(map.reverse().wrap());
          result.addAll(pairs.restrict(piece.expandedTo(map.rangeTuple())));
        }
      }
      if (!isMentioned) {
        result.add(piece);
      }
    }
    return result;
  }
}
