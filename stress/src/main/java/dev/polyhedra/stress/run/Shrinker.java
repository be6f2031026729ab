package dev.polyhedra.stress.run;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Makes a failing list short by leaving out runs of its items, long runs first. */
public final class Shrinker {
  private Shrinker() {}

  /** Returns a part of {@code items} that still fails, and does not without any one of them. */
  public static <T> List<T> shrink(List<T> items, Predicate<List<T>> fails) {
    List<T> least = items;
    int run = Math.max(1, items.size() / 2);
    while (true) {
      int before = least.size();
      for (int from = 0; from < least.size(); ) {
        List<T> rest = new ArrayList<>(least);
        rest.subList(from, Math.min(from + run, least.size())).clear();
        if (fails.test(rest)) {
          least = rest;
        } else {
          from += run;
        }
      }
      if (run == 1 && least.size() == before) {
        return least;
      }
      run = Math.max(1, Math.min(run, least.size()) / 2);
    }
  }
}
