package dev.polyhedra.core.relation;

import dev.polyhedra.core.solver.Eliminator;
import dev.polyhedra.core.solver.ParametricProgram;
import dev.polyhedra.core.solver.Polyhedron;
import dev.polyhedra.core.solver.Redundancy;
import dev.polyhedra.core.solver.Region;
import java.util.ArrayList;
import java.util.List;

/** Quantifier elimination: every local goes, or becomes a floor. */
final class Quantifiers {
  private Quantifiers() {}

  /** Returns explicit regions whose union is the relation. */
  static List<Region> eliminate(Relation relation) {
    List<Region> regions = new ArrayList<>();
    for (Polyhedron piece : relation.pieces()) {
      eliminate(piece, relation.space().width(), regions);
    }
    return regions;
  }

  private static void eliminate(Polyhedron piece, int firstLocal, List<Region> regions) {
    Polyhedron rest = piece;
    Region region = Floors.find(rest, firstLocal);
    // With fewer bounds, more locals can go by Fourier-Motzkin, which never splits the piece.
    for (int width = Integer.MAX_VALUE; !region.isExplicit() && rest.width() < width; ) {
      width = rest.width();
      Polyhedron pruned = Redundancy.prune(rest, firstLocal);
      Polyhedron smaller = pruned == null ? null : Eliminator.insist(pruned, firstLocal);
      if (smaller == null) {
        return;
      }
      rest = smaller;
      region = Floors.find(rest, firstLocal);
    }
    regions.addAll(region.isExplicit() ? List.of(region) : whereSolvable(region));
  }

  /** The quantified columns have a value exactly where they have a least one. */
  private static List<Region> whereSolvable(Region region) {
    List<Region> exact = new ArrayList<>();
    List<Polyhedron> pieces = new ArrayList<>();
    for (ParametricProgram.Solution solution : ParametricProgram.solve(region)) {
      exact.add(solution.where());
      Polyhedron normal = Pieces.normalize(solution.where().polyhedron(), region.firstFloor());
      if (normal != null) {
        pieces.add(normal);
      }
    }
    List<Region> tidy = new ArrayList<>();
    for (Polyhedron piece : Coalescer.coalesce(pieces, region.firstFloor())) {
      Region candidate = Floors.find(piece, region.firstFloor());
      if (!candidate.isExplicit()) {
        return exact; // simplifying has hidden a definition
      }
      tidy.add(candidate);
    }
    return tidy;
  }
}
