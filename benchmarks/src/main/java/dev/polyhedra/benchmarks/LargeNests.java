package dev.polyhedra.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * Writes scheduling tasks of growing size: {@code LargeNests FOLDER [STATEMENTS...]} gives one file
 * {@code SHAPE-STATEMENTS.sc} for each shape and size.
 */
public final class LargeNests {
  private static final List<String> USUAL_SIZES = List.of("20", "50", "100", "200");

  /** How the statements depend on each other. */
  enum Shape {
    /** Each statement is a stencil over what the one before it wrote. */
    PIPELINE,
    /** Those stencils in a time loop, so that all statements lie on one cycle. */
    CYCLE,
    /** A chain of matrix products, each with its initialisation. */
    PRODUCTS,
    /** Pairs of statements in one loop body, which all pass their values through one scalar. */
    TEMPORARY
  }

  private final StringJoiner domain = union();
  private final StringJoiner dependences = union();
  private final StringJoiner liveRanges = union();
  private final StringJoiner reuses = union();

  private LargeNests() {}

  /** Writes the files, and prints their paths. */
  public static void main(String[] arguments) throws IOException {
    List<String> words = Arrays.asList(arguments);
    if (words.isEmpty() || !words.stream().skip(1).allMatch(w -> w.matches("[1-9]\\d{0,3}"))) {
      System.err.println("usage: LargeNests FOLDER [STATEMENTS...]");
      System.exit(2);
    }
    Path folder = Files.createDirectories(Path.of(words.get(0)));
    for (Shape shape : Shape.values()) {
      for (String size : words.size() == 1 ? USUAL_SIZES : words.subList(1, words.size())) {
        Path file = folder.resolve(shape.name().toLowerCase(Locale.ROOT) + "-" + size + ".sc");
        System.out.println(Files.writeString(file, task(shape, Integer.parseInt(size))));
      }
    }
  }

  static String task(Shape shape, int statements) {
    LargeNests nest = new LargeNests();
    for (int s = 0; s < statements; s++) {
      switch (shape) {
        case PIPELINE -> nest.stage(s);
        case CYCLE -> nest.sweep(s, statements);
        case PRODUCTS -> nest.product(s);
        case TEMPORARY -> nest.temporary(s, statements);
      }
    }
    return """
        domain: %1$s
        validity: %2$s
        proximity: %2$s
        coincidence: %2$s
        condition: %3$s
        conditional_validity: %4$s
        """
        .formatted(nest.domain, nest.dependences, nest.liveRanges, nest.reuses);
  }

  private void stage(int s) {
    domain.add("S%d[i, j] : 0 <= i, j < n".formatted(s));
    if (s > 0) {
      stencil(s - 1, "", s, "", "true");
    }
  }

  private void sweep(int s, int statements) {
    domain.add("S%d[t, i, j] : 0 <= t < m and 0 <= i, j < n".formatted(s));
    if (s > 0) {
      stencil(s - 1, "t, ", s, "t, ", "0 <= t < m");
    } else {
      stencil(statements - 1, "t, ", s, "t + 1, ", "0 <= t < m - 1");
    }
  }

  private void stencil(int source, String before, int target, String after, String times) {
    for (String point : List.of("i, j", "i - 1, j", "i + 1, j", "i, j - 1", "i, j + 1")) {
      dependences.add(
          "S%d[%si, j] -> S%d[%s%s] : %s and 0 <= i, j, %s < n"
              .formatted(source, before, target, after, point, times, point));
    }
  }

  private void product(int s) {
    if (s % 2 == 0) {
      domain.add("S%d[i, j] : 0 <= i, j < n".formatted(s));
      return;
    }
    domain.add("S%d[i, j, k] : 0 <= i, j, k < n".formatted(s));
    dependences.add("S%d[i, j] -> S%d[i, j, 0] : 0 <= i, j < n".formatted(s - 1, s));
    dependences.add("S%d[i, j, k] -> S%1$d[i, j, k + 1] : 0 <= i, j, k, k + 1 < n".formatted(s));
    if (s > 1) {
      dependences.add("S%d[i, k, n - 1] -> S%d[i, j, k] : 0 <= i, j, k < n".formatted(s - 2, s));
    }
  }

  /** Even statements write the scalar, and odd ones read it. */
  private void temporary(int s, int statements) {
    domain.add("S%d[i, j] : 0 <= i, j < n".formatted(s));
    if (s > 0) {
      String pairs = "S%d[i, j] -> S%d[i, j] : 0 <= i, j < n".formatted(s - 1, s);
      dependences.add(pairs);
      (s % 2 == 1 ? liveRanges : reuses).add(pairs);
    }
    if (s % 2 == 1 && s >= statements - 2) {
      reuses.add("S%d[i, j] -> S0[k, l] : 0 <= i, j, k, l < n and i, j << k, l".formatted(s));
    }
  }

  private static StringJoiner union() {
    return new StringJoiner("; ", "\"[m, n] -> { ", " }\"");
  }
}
