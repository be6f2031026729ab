package dev.polyhedra.stress.programs.mixed;

import dev.polyhedra.stress.run.Dice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The type, layout and extents of an array, or of several that are swapped. */
final class Storage {
  final Type type;
  final Layout layout;

  private final String arrays;
  private final Dice dice;
  private final String field;
  private final List<Long> shifts = new ArrayList<>();

  /** For each dimension as it lies in memory: the extent in each input, and its name in C. */
  private final List<long[]> extents = new ArrayList<>();

  private final List<String> lengths = new ArrayList<>();

  /** How many elements the arrays have in each input. */
  private final long[] counts;

  Storage(String arrays, int rank, Type type, Layout layout, Sizes sizes, Dice dice) {
    this.arrays = arrays;
    this.type = type;
    this.layout = layout;
    this.dice = dice;
    this.field = dice.pick(".x", ".y");
    this.counts = sizes.of('n');
    Arrays.fill(counts, 1);
    for (int dimension = 0; dimension < rank; dimension++) {
      shifts.add(sizes.shift(arrays, dimension));
      extents.add(sizes.extents(arrays, dimension));
    }
    if (layout == Layout.COLUMNS) {
      Collections.reverse(extents);
    }
  }

  /**
   * Declares the arrays.
   *
   * @param sizes the parameters that may serve as the length of a row, with their values
   */
  void declare(Signature signature, Map<String, long[]> sizes, boolean isRestricted) {
    long[] strides = counts.clone();
    for (int dimension = extents.size() - 1; dimension >= 0; dimension--) {
      long[] extent = extents.get(dimension);
      long[] length = chooseLength(dimension, signature, sizes);
      boolean isTight = dimension == 0 || !isNested();
      for (int k = 0; k < counts.length; k++) {
        counts[k] += (Math.max(1, isTight ? extent[k] : length[k]) - 1) * strides[k];
        strides[k] *= Math.max(0, length[k]);
      }
      extents.set(dimension, length);
    }
    if (layout == Layout.STRIDED) {
      long[] steps = Arrays.stream(counts).map(count -> dice.pick(1, 1, 2, 3, 0)).toArray();
      signature.pass(arrays + "_step", Type.I32, steps);
      Arrays.setAll(counts, k -> (counts[k] - 1) * steps[k] + 1);
    }
    arrays.chars().forEach(name -> declare(Character.toString(name), signature, isRestricted));
  }

  private boolean isNested() {
    return List.of(Layout.FIXED, Layout.VARIABLE, Layout.GLOBAL, Layout.LOCAL).contains(layout);
  }

  private long[] chooseLength(int dimension, Signature signature, Map<String, long[]> sizes) {
    long[] extent = extents.get(dimension);
    if (layout == Layout.ROWS || (dimension == 0 && !isDeclared())) {
      lengths.add(0, "");
      return extent;
    } else if (layout == Layout.FIXED || isDeclared()) {
      long most = Math.max(1, Arrays.stream(extent).max().orElseThrow());
      lengths.add(0, Long.toString(most));
      return Arrays.stream(extent).map(any -> most).toArray();
    }
    for (Map.Entry<String, long[]> size : sizes.entrySet()) {
      long[] values = size.getValue();
      if (!hasDescriptor()
          && IntStream.range(0, values.length).allMatch(k -> fits(extent[k], values[k]))) {
        lengths.add(0, size.getKey());
        return values;
      }
    }
    long[] length = Arrays.stream(extent).map(e -> Math.max(1, e) + dice.pick(0, 0, 3)).toArray();
    length[Sizes.OVERLAPPING] -= !isNested() && dice.oneIn(3) ? 1 : 0; // then rows may overlap
    lengths.add(0, arrays + dimension);
    if (!hasDescriptor()) {
      signature.pass(arrays + dimension, dice.pick(Type.I32, Type.I32, Type.I64, Type.U64), length);
    }
    return length;
  }

  private boolean fits(long extent, long length) {
    return length >= Math.max(extent, isNested() ? 1 : 0);
  }

  private boolean isDeclared() {
    return layout == Layout.GLOBAL || layout == Layout.LOCAL;
  }

  private boolean hasDescriptor() {
    return layout == Layout.DESCRIPTOR || layout == Layout.ACCESSOR;
  }

  private void declare(String name, Signature signature, boolean isRestricted) {
    String pointer = declarator(name, isRestricted ? "restrict " : "");
    String whole = "%s, sizeof %s / sizeof(%s)".formatted(type, name(name), type.spelling);
    String count = (layout == Layout.FIELD ? "2 * " : "") + Signature.pick(counts);
    boolean isApart = isRestricted || layout == Layout.FIELD; // structures never overlap in part
    String source = name.equals("I") ? "indices" : isApart ? "own_array" : "array";
    String elements = "%s(%s, %s)".formatted(source, type, count);
    switch (layout) {
      case GLOBAL -> {
        signature.globals.add(dice.pick("", "static ") + pointer + ";");
        signature.setUp.add("adopt(&%s, %s);".formatted(name(name), whole));
      }
      case LOCAL -> {
        if (!name.equals("L")) {
          signature.locals.add(pointer + (lengths.isEmpty() ? " = 1;" : " = {1};"));
          String keep = type.isReal() ? "keep_real(%s);" : "keep(%s);";
          String result = lengths.isEmpty() ? keep : "keep_array(%s, " + whole + ");";
          signature.results.addAll(dice.oneIn(5) ? List.of() : List.of(result.formatted(name)));
        }
      }
      case ROWS -> {
        String rows = Signature.pick(extents.get(0)) + ", " + Signature.pick(extents.get(1));
        signature.pass(name, pointer, "void *", "row_table(%s, %s)".formatted(type, rows));
      }
      case DESCRIPTOR, ACCESSOR -> {
        String columns = Signature.pick(extents.get(extents.size() - 1));
        String view = "&(struct view_%s) {0, %s, %s}".formatted(type, columns, elements);
        signature.pass(name, pointer, "void *", view);
      }
      default -> signature.pass(name, pointer, "void *", elements);
    }
  }

  private String name(String array) {
    return layout == Layout.GLOBAL ? "kernel_" + array : array;
  }

  /** Returns the declaration of a variable like one of the arrays. */
  String declarator(String name, String qualifier) {
    String rows =
        lengths.stream()
            .filter(length -> !length.isEmpty())
            .map(length -> "[" + length + "]")
            .collect(Collectors.joining());
    return switch (layout) {
      case GLOBAL, LOCAL -> type.spelling + " " + name(name) + rows;
      case FIXED, VARIABLE -> "%s (*%s%s)%s".formatted(type.spelling, qualifier, name, rows);
      case FLAT, COLUMNS, STRIDED -> "%s *%s%s".formatted(type.spelling, qualifier, name);
      case FIELD -> "struct pair_%s *%s%s".formatted(type, qualifier, name);
      case DESCRIPTOR, ACCESSOR -> "struct view_%s *%s".formatted(type, name);
      case ROWS -> type.spelling + " **" + name;
    };
  }

  /** Returns an element, given subscripts that need no further parentheses. */
  String element(String array, List<String> unshifted) {
    List<String> subscripts = new ArrayList<>();
    for (int k = 0; k < unshifted.size(); k++) {
      long shift = shifts.get(k);
      subscripts.add(shift == 0 ? unshifted.get(k) : "(" + unshifted.get(k) + " + " + shift + ")");
    }
    if (layout == Layout.COLUMNS) {
      Collections.reverse(subscripts);
    }
    return switch (layout) {
      case FIXED, VARIABLE, ROWS, GLOBAL, LOCAL ->
          name(array) + subscripts.stream().map(s -> "[" + s + "]").collect(Collectors.joining());
      case FLAT, COLUMNS -> array + "[" + flat(array, subscripts) + "]";
      case STRIDED -> "%s[(%s) * %s_step]".formatted(array, flat(array, subscripts), arrays);
      case FIELD -> array + "[" + flat(array, subscripts) + "]" + (dice.oneIn(6) ? ".x" : field);
      case DESCRIPTOR -> array + "->data[" + flat(array, subscripts) + "]";
      case ACCESSOR -> "(*at_%s(%s, %s))".formatted(type, array, String.join(", ", subscripts));
    };
  }

  private String flat(String array, List<String> subscripts) {
    String index = subscripts.isEmpty() ? "0" : subscripts.get(0);
    for (int k = 1; k < subscripts.size(); k++) {
      String length = hasDescriptor() ? array + "->columns" : lengths.get(k);
      index = (k > 1 ? "(" + index + ")" : index) + " * " + length + " + " + subscripts.get(k);
    }
    return index;
  }
}
