package dev.polyhedra.codegen.pipeline.region;

import dev.polyhedra.codegen.optimiser.Bands;
import dev.polyhedra.codegen.optimiser.Distances;
import dev.polyhedra.codegen.optimiser.OuterLoops;
import dev.polyhedra.codegen.optimiser.Rewrite;
import dev.polyhedra.codegen.optimiser.Strategy;
import dev.polyhedra.codegen.optimiser.expand.Accumulators;
import dev.polyhedra.codegen.optimiser.expand.BlockedSweeps;
import dev.polyhedra.codegen.optimiser.expand.BlockedUpdates;
import dev.polyhedra.codegen.optimiser.expand.ConvexPieces;
import dev.polyhedra.codegen.optimiser.expand.Fission;
import dev.polyhedra.codegen.optimiser.expand.ScratchBlocks;
import dev.polyhedra.codegen.optimiser.expand.ScratchCopies;
import dev.polyhedra.codegen.optimiser.reduction.Reductions;
import dev.polyhedra.codegen.optimiser.reduction.RowResults;
import dev.polyhedra.codegen.optimiser.stencil.Diamonds;
import dev.polyhedra.codegen.optimiser.stencil.TableBlocks;
import dev.polyhedra.codegen.optimiser.stencil.Wavefronts;
import dev.polyhedra.codegen.optimiser.strip.OnePass;
import dev.polyhedra.codegen.optimiser.strip.Stages;
import dev.polyhedra.codegen.optimiser.strip.Strips;
import java.util.ArrayList;
import java.util.List;

/**
 * What the pipeline tries. Each rewrite is applied to the original and to what the rewrites before
 * it have made, and each strategy plans for all of these.
 */
public record Candidates(List<Rewrite> rewrites, List<Strategy> strategies) {
  private static final List<Rewrite> REWRITES =
      List.of(
          new Fission(),
          new Accumulators(),
          new ScratchCopies(),
          new RowResults(),
          new ConvexPieces(),
          new ScratchBlocks());

  private static final List<Strategy> STRATEGIES =
      List.of(
          new Bands(),
          new Diamonds(),
          new Wavefronts(),
          new TableBlocks(),
          new BlockedUpdates(),
          new BlockedSweeps(),
          new Strips(),
          new Stages(),
          new OnePass(),
          new Reductions());

  static final Candidates ALL = new Candidates(REWRITES, STRATEGIES);

  /** Neighbouring calls are better left to their own functions, unless they fuse. */
  static final Candidates FOR_CHAINS = new Candidates(List.of(), List.of(new Stages()));

  /** Only a version knows how far most dependences reach. */
  public static final Candidates FOR_VERSIONS = ALL.and(new Distances());

  /** For a version whose inner loops are to stay as they are. */
  public static final Candidates AROUND_UNROLLED =
      new Candidates(List.of(), List.of(new OuterLoops()));

  /** For a version whose subscripts would scatter the lanes of a strip. */
  public static final Candidates WITHOUT_LANES = new Candidates(REWRITES, List.of(new Bands()));

  /** For a region in which no statement ever runs. The other strategies need one that does. */
  static final Candidates FOR_NOTHING = new Candidates(List.of(), List.of(new Bands()));

  private Candidates and(Strategy last) {
    List<Strategy> more = new ArrayList<>(strategies);
    more.add(last);
    return new Candidates(rewrites, List.copyOf(more));
  }
}
