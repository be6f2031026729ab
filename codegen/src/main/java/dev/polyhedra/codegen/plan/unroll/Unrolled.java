package dev.polyhedra.codegen.plan.unroll;

import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Loops of constant lengths, written out as straight code.
 *
 * @param registerBytes the least size of a target's vector registers that the code suits
 * @param lanes in each vector; 1 if there are none
 * @param streams the memory that the steps access
 * @param gain how many times more instructions the same takes in scalars
 */
public record Unrolled(
    int registerBytes, Type type, int lanes, List<Stream> streams, List<Step> steps, double gain) {
  /** Vectors have to gain this much, as a compiler finds some of its own. */
  private static final double LEAST_GAIN = 1.7;

  /** Beyond so many stores, the values that wait for them would not stay in registers. */
  private static final int MOST_STORES = 80;

  /** Returns the forms of some code that are worth having, for the widest registers first. */
  public static List<Unrolled> of(List<Stmt> code) {
    Execution execution = Execution.of(code);
    Set<Type> types = new HashSet<>();
    List<Stream> streams = new ArrayList<>();
    for (Stream stream : execution == null ? List.<Stream>of() : execution.streams.values()) {
      types.addAll(stream.stored.isEmpty() ? Set.of() : Set.of(stream.type()));
      streams.addAll(stream.isPrivate ? List.of() : List.of(stream));
    }
    if (execution == null || types.size() != 1) {
      return List.of();
    }
    Type type = types.iterator().next();
    List<List<Value>> rows = Packs.rows(execution);
    int longest = 1;
    for (List<Value> row : rows) {
      longest = Math.max(longest, row.size());
    }
    List<Step> scalar = Superwords.of(execution, type, 1);
    List<Unrolled> forms = new ArrayList<>();
    for (int bytes = 64; bytes >= 32; bytes /= 2) {
      int lanes = Integer.highestOneBit(2 * longest - 1);
      lanes = Math.max(16 / type.bytes(), Math.min(lanes, bytes / type.bytes()));
      if (bytes == 32 || lanes * type.bytes() == bytes) {
        Packs.assign(rows, lanes);
        List<Step> steps = Superwords.of(execution, type, lanes);
        double gain = cost(scalar, bytes) / cost(steps, bytes);
        if (isShort(steps) && gain >= LEAST_GAIN) {
          forms.add(new Unrolled(bytes, type, lanes, streams, steps, gain));
        }
      }
    }
    // A compiler unrolls loops of one length by itself.
    if (execution.isRagged && isShort(scalar)) {
      forms.add(new Unrolled(0, type, 1, streams, scalar, 1));
    }
    return forms;
  }

  private static boolean isShort(List<Step> steps) {
    int stores = 0;
    for (Step step : steps) {
      stores += step instanceof Step.Store ? 1 : 0;
    }
    return steps.size() < Superwords.MOST_STEPS && stores <= MOST_STORES;
  }

  /** Counts instructions. Without AVX-512, a shuffle of two vectors takes up to three. */
  private static double cost(List<Step> steps, int registerBytes) {
    double cost = 0;
    for (Step step : steps) {
      if (step instanceof Step.Build build) {
        cost += new HashSet<>(build.scalars()).size() - 0.5;
      } else if (step instanceof Step.Shuffle shuffle) {
        cost += registerBytes < 64 && !shuffle.first().equals(shuffle.second()) ? 2 : 1;
      } else {
        cost += step instanceof Step.Load ? 0.5 : 1;
      }
    }
    return cost;
  }
}
