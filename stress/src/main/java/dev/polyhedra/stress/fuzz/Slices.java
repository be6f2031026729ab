package dev.polyhedra.stress.fuzz;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Cuts a file into small ones, each of a function and the definitions that it needs. */
final class Slices {
  private static final int LONGEST = 40_000; // characters

  /**
   * A definition at the top level of a file.
   *
   * @param defines the names that it is needed for
   * @param isRoot whether it gets a slice
   */
  record Part(List<String> tokens, Set<String> defines, boolean isRoot) {}

  private Slices() {}

  /** Returns the slices that are not too long. A part that defines the empty name is in each. */
  static List<String> of(List<Part> parts) {
    Map<String, List<Integer>> definitions = new HashMap<>();
    for (int part = 0; part < parts.size(); part++) {
      for (String name : parts.get(part).defines()) {
        definitions.computeIfAbsent(name, key -> new ArrayList<>()).add(part);
      }
    }
    List<String> slices = new ArrayList<>();
    for (int root = 0; root < parts.size(); root++) {
      if (parts.get(root).isRoot()) {
        StringBuilder text = new StringBuilder();
        for (int part : needed(root, parts, definitions)) {
          parts.get(part).tokens().forEach(text::append);
        }
        slices.add(text + "\n");
      }
    }
    slices.removeIf(slice -> slice.length() > LONGEST);
    return slices;
  }

  private static Set<Integer> needed(
      int root, List<Part> parts, Map<String, List<Integer>> definitions) {
    Set<Integer> needed = new TreeSet<>(definitions.getOrDefault("", List.of()));
    needed.add(root);
    Deque<Integer> pending = new ArrayDeque<>(needed);
    while (!pending.isEmpty()) {
      for (String token : parts.get(pending.pop()).tokens()) {
        for (int part : definitions.getOrDefault(Phrasebook.word(token), List.of())) {
          if (needed.add(part)) {
            pending.push(part);
          }
        }
      }
    }
    return needed;
  }
}
