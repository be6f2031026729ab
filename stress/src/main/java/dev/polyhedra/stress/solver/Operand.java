package dev.polyhedra.stress.solver;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A set or a map as text, in the parts that shrinking removes.
 *
 * @param tuples such as {@code [i] -> [j]}
 * @param pieces conjunctions, over the parameters {@code n} and {@code m}, the dimensions, and the
 *     existential variables {@code e} and {@code f}
 */
record Operand(String tuples, List<List<String>> pieces) {
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final Pattern TERM = Pattern.compile(" [-+] \\d+[a-z]");
  private static final Pattern EXISTENTIAL = Pattern.compile("\\d[ef]");

  /** Returns the operands that lack a piece, a condition or a term, or have a smaller number. */
  Stream<Operand> simpler() {
    return Stream.of(
            withoutOne(pieces).filter(rest -> !rest.isEmpty()),
            withOneChanged(pieces, Operand::withoutOne),
            withOneChanged(pieces, piece -> withOneChanged(piece, Operand::simplerConditions)))
        .flatMap(edits -> edits)
        .map(edited -> new Operand(tuples, edited));
  }

  private static Stream<String> simplerConditions(String text) {
    Stream<String> shorter =
        TERM.matcher(text)
            .results()
            .map(term -> text.substring(0, term.start()) + text.substring(term.end()));
    Stream<String> smaller =
        NUMBER
            .matcher(text)
            .results()
            .flatMap(
                number ->
                    below(new BigInteger(number.group()))
                        .map(
                            less ->
                                text.substring(0, number.start())
                                    + less
                                    + text.substring(number.end())));
    return Stream.concat(shorter, smaller);
  }

  private static Stream<BigInteger> below(BigInteger number) {
    return Stream.of(BigInteger.ZERO, BigInteger.ONE, number.sqrt(), number.shiftRight(1))
        .filter(less -> less.compareTo(number) < 0)
        .distinct();
  }

  private static <T> Stream<List<T>> withoutOne(List<T> list) {
    return IntStream.range(0, list.size()).mapToObj(at -> spliced(list, at, List.of()));
  }

  /** Returns each list in which one element is replaced by one of its variants. */
  static <T> Stream<List<T>> withOneChanged(List<T> list, Function<T, Stream<T>> variants) {
    return IntStream.range(0, list.size())
        .boxed()
        .flatMap(at -> variants.apply(list.get(at)).map(one -> spliced(list, at, List.of(one))));
  }

  private static <T> List<T> spliced(List<T> list, int at, List<T> replacement) {
    List<T> copy = new ArrayList<>(list);
    copy.remove(at);
    copy.addAll(at, replacement);
    return copy;
  }

  /** Returns the text in isl's notation. */
  @Override
  public String toString() {
    return pieces.stream().map(this::text).collect(joining("; ", "[n, m] -> { ", " }"));
  }

  private String text(List<String> piece) {
    String conditions = piece.isEmpty() ? "true" : String.join(" and ", piece);
    return tuples
        + (EXISTENTIAL.matcher(conditions).find() ? " : exists e, f : " : " : ")
        + conditions;
  }
}
