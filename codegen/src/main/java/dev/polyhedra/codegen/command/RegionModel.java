package dev.polyhedra.codegen.command;

import dev.polyhedra.codegen.RegionReport;
import dev.polyhedra.codegen.pipeline.region.Attempt;
import dev.polyhedra.codegen.pipeline.region.Details;
import dev.polyhedra.codegen.pipeline.region.ReportHandles;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.dependence.Dependence;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.List;

/** The iterations, dependences and tiles of a region, for a picture. */
public final class RegionModel {
  private final Scop scop;
  private final Details details;

  /** Opens a report. */
  public RegionModel(RegionReport report) {
    Attempt attempt = ReportHandles.attempt(report);
    this.scop = attempt.scop();
    this.details = attempt.details();
  }

  /** Returns the instances of the statements, whose dimensions are named for the loops. */
  public UnionSet iterations() {
    List<IntegerSet> domains = new ArrayList<>();
    for (Statement statement : scop.statements()) {
      Tuple named = Tuple.of(statement.name(), statement.dimensionNames());
      domains.add(statement.domain().intersectParameters(scop.context()).withTuple(named));
    }
    return UnionSet.of(domains);
  }

  /**
   * Returns the pairs of iterations that must keep their order, but for those that others imply.
   * There are none if the optimiser gave up before it had found them.
   */
  public UnionMap dependences() {
    return details.dependences() == null ? UnionMap.empty() : pairs(details.dependences().all());
  }

  /** Returns the {@link #dependences} in which the second iteration reads what the first wrote. */
  public UnionMap flowDependences() {
    return details.dependences() == null ? UnionMap.empty() : pairs(details.dependences().flow());
  }

  private static UnionMap pairs(List<Dependence> dependences) {
    return UnionMap.of(dependences.stream().map(Dependence::pairs).toList());
  }

  /**
   * Returns the map from each iteration that the optimiser planned to tile to its outermost tile.
   * Two iterations share a tile if they have the same image; the image means nothing else.
   */
  public UnionMap tiles() {
    return details.schedule() == null ? UnionMap.empty() : TileMap.of(details.schedule());
  }
}
