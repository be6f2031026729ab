package dev.polyhedra.codegen.gpu.transfer;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.loops.generator.LoopGenerator;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a region copies to a GPU and back. The sets are exact, as the host's memory is known
 * to be there, and to be this thread's, only where the original accesses it.
 */
public final class Traffic {
  private final List<ArrayUse> uses = new ArrayList<>();
  private final Map<String, ScopArray> flags = new LinkedHashMap<>();
  private final Scop onDevice;

  /** Analyses a region. */
  public Traffic(Scop scop) {
    Scop flagged = scop;
    for (ScopArray array : scop.arrays()) {
      if (array.kind() == ScopArray.Kind.TEMPORARY) {
        continue;
      }
      ArrayUse use = new ArrayUse(scop, array);
      uses.add(use);
      if (use.isWrittenConditionally()) {
        ScopArray stored = StoreFlags.flagsFor(array);
        flags.put(array.name(), stored);
        flagged = StoreFlags.add(flagged, array, stored);
      }
    }
    this.onDevice = flagged;
  }

  /** Returns a read whose elements cannot be copied in, as they are not known to exist. */
  public Optional<Access> doubtfulRead() {
    for (ArrayUse use : uses) {
      Access read = use.doubtfulRead();
      if (read != null) {
        return Optional.of(read);
      }
    }
    return Optional.empty();
  }

  /** Returns whether the kernels have {@linkplain Transfer#flags flags} to set. */
  public boolean hasFlags() {
    return !flags.isEmpty();
  }

  /** Returns the region that the kernels must run: the original, with the stores of any flags. */
  public Scop onDevice() {
    return onDevice;
  }

  /** Returns a transfer for each array that the host has. */
  public List<Transfer> transfers() {
    List<Transfer> transfers = new ArrayList<>();
    for (ArrayUse use : uses) {
      ScopArray array = use.array();
      transfers.add(
          new Transfer(
              array,
              use.accessed(),
              scan(use.needed()),
              scan(use.written()),
              flags.get(array.name())));
    }
    return transfers;
  }

  private @Nullable LoopNode scan(IntegerSet elements) {
    if (elements.intersectParameters(onDevice.context()).isEmpty()) {
      return null;
    }
    List<Member> subscripts = new ArrayList<>();
    for (int d = 0; d < elements.dimensions(); d++) {
      subscripts.add(Member.of(Map.of(elements.tuple().name(), Affine.dimension(d))));
    }
    ScheduleNode order =
        subscripts.isEmpty() ? new Leaf() : new Band(subscripts, false, new Leaf());
    return LoopGenerator.generate(new Schedule(UnionSet.of(elements), order), onDevice.context());
  }
}
