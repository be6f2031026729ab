package dev.polyhedra.stress.programs.mixed;

import dev.polyhedra.stress.run.Dice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The sizes of a program's inputs, and its rehearsal on each.
 *
 * <pre>
 * 0     n = 7, m = 6, p = 5, q = 3, d = 2, b = 1, for --assume to name
 * 1     middling, with ties and zeros in the data
 * 2     tiny, empty or negative
 * 3     all equal
 * 4, 5  small, with arrays that overlap
 * 6     middling, with NaNs, infinities and extreme integers
 * 7     large enough for several blocks of a micro-kernel or a factorisation
 * </pre>
 */
final class Sizes {
  static final int OVERLAPPING = 5;

  private final List<Map<Character, Integer>> inputs = new ArrayList<>();
  private final List<Rehearsal> rehearsals = new ArrayList<>();
  private final Map<Character, Integer> constants = new HashMap<>();
  private final Node sketch;
  private final Dice dice;

  Sizes(Node sketch, Dice dice) {
    this.sketch = sketch;
    this.dice = dice;
    int odds = dice.oneIn(10) ? 1 : 12;
    for (char name : "nmp".toCharArray()) {
      if (dice.oneIn(odds)) {
        constants.put(name, dice.pick(2, 3, 4, 6, 8, 9, 16, 17, 25));
      }
    }
    add(Map.of('n', 7, 'm', 6, 'p', 5, 'q', 3, 'd', 2, 'b', 1));
    add(random(9, 36, 10_000));
    add(random(dice.oneIn(3) ? -1 : 0, 3, 10_000));
    int side = dice.between(1, 8);
    add(random(side, side, 10_000));
    add(random(2, 9, 10_000));
    add(random(2, 9, 10_000));
    add(random(12, 44, 20_000));
    add(random(66, 140, 400_000));
  }

  private Map<Character, Integer> random(int least, int most, int work) {
    Map<Character, Integer> sizes = new HashMap<>();
    "nmp".chars().forEach(name -> sizes.put((char) name, dice.between(least, most)));
    sizes.put('q', dice.between(least > 0 ? 1 : 0, 5));
    sizes.put('d', dice.between(1, 3));
    sizes.put('b', dice.oneIn(4) ? 0 : 1);
    for (int round = 0; round < 40 && new Rehearsal(sizes).work(sketch) > work; round++) {
      sizes.computeIfPresent(dice.pick('n', 'm', 'm', 'p', 'p'), (name, size) -> size * 3 / 4 + 1);
    }
    return sizes;
  }

  private void add(Map<Character, Integer> sizes) {
    Map<Character, Integer> input = new HashMap<>(sizes);
    input.putAll(constants);
    Rehearsal rehearsal = new Rehearsal(input);
    rehearsal.run(sketch);
    inputs.add(input);
    rehearsals.add(rehearsal);
  }

  boolean isConstant(char name) {
    return constants.containsKey(name);
  }

  /** Returns a size in each input. */
  long[] of(char name) {
    return inputs.stream().mapToLong(input -> input.getOrDefault(name, 0)).toArray();
  }

  /** Returns what must be added to one subscript of some arrays, so that it is never negative. */
  long shift(String arrays, int dimension) {
    return -rehearsals.stream()
        .flatMapToLong(run -> arrays.chars().mapToLong(array -> run.least((char) array, dimension)))
        .min()
        .orElseThrow();
  }

  /** Returns the extent that some arrays need in each input, once they are shifted. */
  long[] extents(String arrays, int dimension) {
    long shift = shift(arrays, dimension);
    return rehearsals.stream()
        .map(run -> arrays.chars().mapToLong(array -> run.most((char) array, dimension)))
        .mapToLong(most -> most.max().orElseThrow() + 1 + shift)
        .toArray();
  }
}
