package dev.polyhedra.codegen.gpu.promote;

import dev.polyhedra.codegen.gpu.Level;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.frontend.ir.BlockShape;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the accesses of a block's first warp cost. The other warps are taken to be alike. */
final class Warp {
  static final int THREADS = 32;

  /** Global memory moves in aligned pieces of so many bytes. */
  static final int SECTOR_BYTES = 32;

  private static final int BANKS = 32;
  private static final int BANK_BYTES = 4;

  /** For each thread, its indices by name. */
  private final List<Map<Atom, Long>> lanes = new ArrayList<>();

  Warp(BlockShape shape) {
    for (int lane = 0; lane < Math.min(THREADS, shape.threads()); lane++) {
      Map<Atom, Long> indices = new LinkedHashMap<>();
      long rest = lane;
      for (int axis = 0; axis < 3; axis++) {
        indices.put(new Atom.Parameter(Level.thread(axis)), rest % shape.along(axis));
        rest /= shape.along(axis);
      }
      lanes.add(indices);
    }
  }

  /**
   * Returns how many bytes of each sector a reference uses if it goes to aligned global memory,
   * whose rows run along a dimension.
   */
  long bytesPerSector(Reference reference, int along) {
    int bytes = reference.access().array().element().bytes();
    Set<List<Long>> elements = new HashSet<>(offsets(reference));
    Set<List<Long>> sectors = new HashSet<>();
    for (List<Long> element : elements) {
      List<Long> sector = new ArrayList<>(element);
      sector.set(along, Math.abs(element.get(along)) * bytes / SECTOR_BYTES);
      sectors.add(sector);
    }
    return (long) elements.size() * bytes / sectors.size();
  }

  /** Returns the bank conflicts of one access by a reference, if its buffer has a layout. */
  int conflicts(Reference reference, Layout layout) {
    List<Long> positions = new ArrayList<>();
    for (List<Long> offsets : offsets(reference)) {
      List<Affine> indices = new ArrayList<>();
      for (long offset : offsets) {
        indices.add(Affine.constant(offset));
      }
      positions.add(layout.position(indices).constantTerm().longValue());
    }
    return conflicts(positions, reference.access().array().element().bytes(), layout.width());
  }

  /** Returns the bank conflicts of one round of a copy. */
  int conflicts(Sweep sweep, Layout layout, int bytes) {
    List<Affine> values = new ArrayList<>();
    for (Sweep.Share share : sweep.shares()) {
      values.add(share.first());
    }
    Affine position = layout.positionOfVector(values);
    List<Long> positions = new ArrayList<>();
    for (Map<Atom, Long> lane : lanes) {
      positions.add(
          position.evaluate(a -> BigInteger.valueOf(lane.getOrDefault(a, 0L))).longValue());
    }
    return conflicts(positions, bytes, layout.width());
  }

  /**
   * Counts the extra passes. One pass serves a word of each bank, to as many threads as can take
   * them all: 32 for words, 16 for pairs and 8 for four words.
   */
  private static int conflicts(List<Long> positions, int bytes, int width) {
    int served = Math.min(THREADS, BANKS * BANK_BYTES / (bytes * width));
    int conflicts = 0;
    for (int first = 0; first < positions.size(); first += served) {
      Set<Long> words = new HashSet<>();
      int[] demand = new int[BANKS];
      int passes = 1;
      for (long position : positions.subList(first, Math.min(first + served, positions.size()))) {
        long word = Math.floorDiv(position * bytes, BANK_BYTES);
        if (words.add(word)) {
          passes = Math.max(passes, ++demand[Math.floorMod(word, BANKS)]);
        }
      }
      conflicts += passes - 1;
    }
    return conflicts;
  }

  /** Returns, for each thread, how its subscripts differ from the first thread's. */
  private List<List<Long>> offsets(Reference reference) {
    List<List<Long>> all = new ArrayList<>();
    for (Map<Atom, Long> lane : lanes) {
      List<Long> offsets = new ArrayList<>();
      for (int d = 0; d < reference.access().subscripts().size(); d++) {
        long offset = 0;
        for (Map.Entry<Atom, Long> index : lane.entrySet()) {
          offset += reference.stride(d, index.getKey()) * index.getValue();
        }
        offsets.add(offset);
      }
      all.add(offsets);
    }
    return all;
  }
}
