package dev.polyhedra.testkit;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Vectors and text, as all samples use them. */
final class Samples {
  private Samples() {}

  static long[] prepend(long first, long[] rest) {
    return LongStream.concat(LongStream.of(first), Arrays.stream(rest)).toArray();
  }

  static <E> List<E> append(List<E> list, E last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }

  static String join(List<?> parts, String separator) {
    return parts.stream().map(Object::toString).collect(joining(separator));
  }

  /** Returns a tuple of the variables that follow {@code n} and {@code first} others. */
  static String tuple(int first, int count) {
    return Linear.NAMES.subList(1 + first, 1 + first + count).toString();
  }
}
