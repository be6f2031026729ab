package dev.polyhedra.codegen.gpu;

import dev.polyhedra.codegen.plan.edit.Members;
import dev.polyhedra.core.Fusion;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.frontend.ir.BlockShape;
import java.util.ArrayList;
import java.util.List;

/**
 * Maps a permutable band without a parallel loop. No dependence runs backwards along any member, so
 * points with the same sum of members are independent, and so are tiles with the same sum of
 * indices:
 *
 * <pre>
 * floor(i/32) + floor(j/32)     the host: one launch for each front of tiles
 *   floor(i/32)                 blocks
 *     i + j                     fronts of points, with a barrier after each
 *       i mod 32                threads
 * </pre>
 */
final class Fronts {
  private final Nest nest;
  private final List<Member> band;
  private final List<Integer> sizes;
  private final List<Member> tiles = new ArrayList<>();

  Fronts(HostStep.Wavefront wavefront) {
    nest = wavefront.nest();
    band = wavefront.band();
    sizes = Shapes.wavefront(band.size());
    for (int k = 0; k < band.size(); k++) {
      tiles.add(Members.quotient(band.get(k), sizes.get(k)));
    }
  }

  /** Returns the host's loop. */
  Member front() {
    return nest.sum(tiles);
  }

  MappedKernel kernel(String label) {
    int spread = band.size() - 1;
    List<Member> threads = new ArrayList<>();
    for (int k = 0; k < spread; k++) {
      threads.add(Members.remainder(band.get(k), sizes.get(k)));
    }
    if (spread == 1) {
      threads.add(0, Members.of(nest.names(), Affine.ZERO));
    }
    int width = sizes.get(spread - 1);
    BlockShape shape = new BlockShape(width, Shapes.CREW / width, 1);
    ScheduleNode point = nest.inside(band).rest().schedule(Fusion.SMART);
    ScheduleNode phase = new Mark(MappedKernel.PHASE, MappedKernel.atOnce(threads, point));
    ScheduleNode body = new Band(List.of(nest.sum(band)), false, phase);
    KernelCost cost = Costs.ofWavefront(nest, front(), band.subList(0, spread));
    List<Member> blocks = List.copyOf(tiles.subList(0, spread));
    return new MappedKernel(label, List.copyOf(nest.names()), shape, blocks, body, true, cost);
  }

  /** Returns a phrase for the user. */
  String note() {
    StringBuilder note = new StringBuilder("wavefront of tiles of " + sizes.get(0));
    for (int size : sizes.subList(1, sizes.size())) {
      note.append('x').append(size);
    }
    return note.toString();
  }
}
