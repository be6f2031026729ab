package dev.polyhedra.codegen.plan.unroll;

import dev.polyhedra.codegen.plan.unroll.Execution.Write;
import dev.polyhedra.frontend.ir.Stmt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Groups values into rows: those that one store writes during the loop along which its elements lie
 * closest. The operands of a row are mostly rows again, or one value for all.
 */
final class Packs {
  private Packs() {}

  /** Returns the rows of an execution. */
  static List<List<Value>> rows(Execution execution) {
    IdentityHashMap<Stmt.Store, List<Write>> byStore = new IdentityHashMap<>();
    List<List<Write>> stores = new ArrayList<>();
    for (Write write : execution.writes) {
      if (!byStore.containsKey(write.store())) {
        stores.add(new ArrayList<>());
        byStore.put(write.store(), stores.get(stores.size() - 1));
      }
      byStore.get(write.store()).add(write);
    }
    List<List<Value>> rows = new ArrayList<>();
    for (List<Write> writes : stores) {
      int loop = closest(writes);
      Map<List<Long>, List<Value>> groups = new LinkedHashMap<>();
      for (Write write : loop < 0 ? List.<Write>of() : writes) {
        List<Long> others = without(write, loop);
        groups.putIfAbsent(others, new ArrayList<>());
        groups.get(others).add(write.value());
      }
      rows.addAll(groups.values());
    }
    return rows;
  }

  /** Returns the loop whose steps move a store by the least, or -1 if none moves it. */
  private static int closest(List<Write> writes) {
    int best = -1;
    long least = Long.MAX_VALUE;
    for (int loop = 0; loop < writes.get(0).iteration().size(); loop++) {
      Map<List<Long>, Write> previous = new HashMap<>();
      for (Write write : writes) {
        Write before = previous.put(without(write, loop), write);
        long step = before == null ? 0 : Math.abs(write.index() - before.index());
        if (step > 0 && step <= least) {
          best = loop;
          least = step;
        }
      }
    }
    return best;
  }

  private static List<Long> without(Write write, int loop) {
    List<Long> others = new ArrayList<>(write.iteration());
    others.remove(loop);
    return others;
  }

  /** Cuts rows into packs of at most so many values, and tells each computed value its first. */
  static void assign(List<List<Value>> rows, int lanes) {
    for (List<Value> row : rows) {
      for (Value value : row) {
        value.pack = List.of();
      }
    }
    for (List<Value> row : lanes == 1 ? List.<List<Value>>of() : rows) {
      for (int start = 0; start < row.size(); start += lanes) {
        List<Value> pack = List.copyOf(row.subList(start, Math.min(row.size(), start + lanes)));
        boolean isFree = pack.size() > 1 && areAlike(pack);
        for (Value value : pack) {
          isFree &= value.pack.isEmpty();
        }
        for (Value value : isFree ? pack : List.<Value>of()) {
          value.pack = pack;
        }
      }
    }
  }

  static boolean areAlike(List<Value> values) {
    for (Value value : values) {
      if (!value.isLike(values.get(0))) {
        return false;
      }
    }
    return true;
  }
}
