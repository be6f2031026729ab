package dev.polyhedra.core.relation;

import dev.polyhedra.core.solver.ParametricProgram;
import dev.polyhedra.core.solver.Region;
import java.util.ArrayList;
import java.util.List;

/** A relation as regions that hold each of its points once. */
public final class Partition {
  private Partition() {}

  /** Returns disjoint, explicit regions whose union is the relation. */
  public static List<Region> of(Relation relation) {
    List<Region> regions = new ArrayList<>();
    Relation disjoint =
        relation.pieces().size() == 1 ? relation : Subtraction.makeDisjoint(relation);
    for (Relation piece : disjoint.split()) {
      List<Region> explicit = Quantifiers.eliminate(piece);
      if (explicit.size() <= 1) {
        regions.addAll(explicit);
      } else { // these may overlap, which the parts of a parametric solution never do
        Region quantified = Floors.find(piece.pieces().get(0), relation.space().width());
        for (ParametricProgram.Solution solution : ParametricProgram.solve(quantified)) {
          regions.add(solution.where());
        }
      }
    }
    return regions;
  }
}
