package dev.polyhedra.core.sets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ThreadsTest {
  private static final int THREADS = 8;
  private static final int MAPS = 6;
  private static final List<String> CALLS =
      List.of(
          "is_empty(a)",
          "is_subset(a, b)",
          "coalesce(subtract(a, b))",
          "intersect(a, b)",
          "apply(a, reverse(b))",
          "gist(a, b)",
          "lexmax(a)",
          "sample(a)",
          "affine_hull(a)",
          "points(a)",
          "card(domain(a))",
          "convex_hull(a)",
          "max(lexmin_function(a), lexmax_function(b))");

  /** Each thread has its own order, so what the values have found out so far differs too. */
  @Test
  void threadsThatShareValuesGetTheSameBytesAsOne() throws Exception {
    Map<Integer, String> expected = answers(maps(), 0);
    List<IntegerMap> shared = maps();
    CyclicBarrier start = new CyclicBarrier(THREADS);
    List<Callable<Map<Integer, String>>> tasks = new ArrayList<>();
    for (int thread = 1; thread <= THREADS; thread++) {
      int order = thread;
      tasks.add(
          () -> {
            start.await();
            return answers(shared, order);
          });
    }
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    try {
      for (Future<Map<Integer, String>> answers : pool.invokeAll(tasks)) {
        assertThat(answers.get()).isEqualTo(expected);
      }
    } finally {
      pool.shutdown();
    }
  }

  private static List<IntegerMap> maps() {
    Random random = new Random(5);
    return IntStream.range(0, MAPS).mapToObj(i -> Condition.random(random).map()).toList();
  }

  private static Map<Integer, String> answers(List<IntegerMap> maps, int order) {
    List<Integer> jobs = new ArrayList<>(IntStream.range(0, MAPS * CALLS.size()).boxed().toList());
    Collections.shuffle(jobs, new Random(order));
    Map<Integer, String> answers = new TreeMap<>();
    for (int job : jobs) {
      Map<String, Object> names =
          Map.of("a", maps.get(job % MAPS), "b", maps.get((job + 1) % MAPS));
      answers.put(job, Calculator.parse(CALLS.get(job / MAPS)).evaluate(names).toString());
    }
    return answers;
  }
}
