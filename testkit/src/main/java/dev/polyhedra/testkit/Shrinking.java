package dev.polyhedra.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;

/**
 * Lets jqwik shrink a tree by edits to its structure. Its own combinators shrink the choices that
 * made a value, and so cannot take a loop from around a statement and keep the statement.
 */
final class Shrinking<T extends Shrinking.Tree<T>> implements Shrinkable<T> {
  private final T tree;

  /** A value that knows its simpler neighbours. */
  interface Tree<T> {
    /** Returns what shrinking minimises. As each step lowers it, shrinking ends. */
    long size();

    /** Returns the results of one edit each, the boldest first. Not all need be smaller. */
    Stream<T> edits();

    /** Returns whether the value is one that its generator promises. */
    default boolean isValid() {
      return true;
    }
  }

  private Shrinking(T tree) {
    this.tree = tree;
  }

  static <T extends Tree<T>> Arbitrary<T> arbitrary(Function<Random, T> generator) {
    return Arbitraries.fromGenerator(random -> new Shrinking<>(valid(random, generator)));
  }

  /** Draws until a value is valid. */
  static <T extends Tree<T>> T valid(Random random, Function<Random, T> generator) {
    T tree;
    do {
      tree = generator.apply(random);
    } while (!tree.isValid());
    return tree;
  }

  @Override
  public T value() {
    return tree;
  }

  @Override
  public Stream<Shrinkable<T>> shrink() {
    long size = tree.size();
    return tree.edits()
        .filter(edit -> edit.size() < size)
        .distinct()
        .filter(Tree::isValid)
        .map(Shrinking::new);
  }

  @Override
  public ShrinkingDistance distance() {
    return ShrinkingDistance.of(tree.size());
  }

  /** Returns each list that lacks one of the elements. */
  static <E> Stream<List<E>> withoutOne(List<E> list) {
    return IntStream.range(0, list.size()).mapToObj(at -> spliced(list, at, List.of()));
  }

  /** Returns each list in which one element is replaced by one of its variants. */
  static <E> Stream<List<E>> withOneChanged(List<E> list, Function<E, Stream<E>> variants) {
    return IntStream.range(0, list.size())
        .boxed()
        .flatMap(at -> variants.apply(list.get(at)).map(e -> spliced(list, at, List.of(e))));
  }

  /** Returns the list with some elements in the place of one. */
  static <E> List<E> spliced(List<E> list, int at, List<E> replacement) {
    List<E> copy = new ArrayList<>(list);
    copy.remove(at);
    copy.addAll(at, replacement);
    return List.copyOf(copy);
  }

  static <E> Stream<E> concat(List<Stream<? extends E>> streams) {
    return streams.stream().flatMap(stream -> stream);
  }

  static long size(List<? extends Tree<?>> trees) {
    return trees.stream().mapToLong(Tree::size).sum();
  }
}
