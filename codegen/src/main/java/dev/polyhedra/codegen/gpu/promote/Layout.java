package dev.polyhedra.codegen.gpu.promote;

import dev.polyhedra.core.affine.Affine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where in a buffer the elements of a window lie. Each index is written as one or more digits, and
 * each digit has a pitch.
 *
 * <p>Rows have one digit for each index. A <em>packed</em> layout serves threads that take every
 * 16th element: it splits {@code 64g + 16v + t} into three digits and stores it at {@code 64g + 4t
 * + v}, so that four elements of thread {@code t} are one vector.
 *
 * @param digits those that select a vector, in the order of the array's memory, the slowest first
 * @param lane the digit that selects an element of a vector, if there are vectors
 * @param size the number of elements, with the padding
 */
public record Layout(List<Digit> digits, @Nullable Digit lane, long size) {
  /**
   * The digit {@code floor(index / weight) mod count} of the index along one dimension.
   *
   * @param leads whether it is that index's highest, which needs no remainder
   */
  public record Digit(int dimension, long weight, long count, long pitch, boolean leads) {
    private Affine of(List<Affine> indices) {
      Affine index = indices.get(dimension);
      return (leads ? index : index.modulo(weight * count)).floorDivide(weight);
    }
  }

  /** Returns the array's own order, with some unused elements after each row. */
  static Layout rows(List<Long> extents, List<Integer> order, long padding) {
    List<Digit> digits = new ArrayList<>();
    long pitch = 1;
    for (int k = order.size() - 1; k >= 0; k--) {
      int d = order.get(k);
      digits.add(0, new Digit(d, 1, extents.get(d), pitch, true));
      pitch *= extents.get(d) + (digits.size() == 1 ? padding : 0);
    }
    return new Layout(digits, null, pitch);
  }

  /**
   * Returns the layout whose rows run along a dimension, and in which {@code width} elements at
   * distances of {@code stride} are neighbours. The product of the two divides the extent.
   */
  static Layout packed(
      List<Long> extents,
      List<Integer> order,
      int dimension,
      long stride,
      int width,
      long padding) {
    List<Digit> digits = new ArrayList<>();
    long pitch = extents.get(dimension) + padding;
    for (int k = order.size() - 1; k >= 0; k--) {
      int d = order.get(k);
      long extent = extents.get(d);
      if (d == dimension) {
        digits.add(0, new Digit(d, 1, stride, width, false));
        digits.add(
            0, new Digit(d, stride * width, extent / (stride * width), stride * width, true));
      } else {
        digits.add(0, new Digit(d, 1, extent, pitch, true));
        pitch *= extent;
      }
    }
    return new Layout(digits, new Digit(dimension, stride, width, 1, false), pitch);
  }

  /** Returns the number of elements in a vector. */
  public int width() {
    return lane == null ? 1 : (int) lane.count;
  }

  /** Returns the place of the element that has these indices. */
  public Affine position(List<Affine> indices) {
    Affine position = lane == null ? Affine.ZERO : lane.of(indices);
    for (Digit digit : digits) {
      position = position.plus(digit.of(indices).times(digit.pitch));
    }
    return position;
  }

  /** Returns the place of the vector whose digits have these values. */
  public Affine positionOfVector(List<Affine> values) {
    Affine position = Affine.ZERO;
    for (int k = 0; k < digits.size(); k++) {
      position = position.plus(values.get(k).times(digits.get(k).pitch));
    }
    return position;
  }

  /** Returns the indices of an element of the vector whose digits have these values. */
  public List<Affine> indices(List<Affine> values, int element) {
    Map<Integer, Affine> indices = new TreeMap<>();
    if (lane != null) {
      indices.put(lane.dimension, Affine.constant(lane.weight * element));
    }
    for (int k = 0; k < digits.size(); k++) {
      Digit digit = digits.get(k);
      indices.merge(digit.dimension, values.get(k).times(digit.weight), Affine::plus);
    }
    return new ArrayList<>(indices.values());
  }
}
