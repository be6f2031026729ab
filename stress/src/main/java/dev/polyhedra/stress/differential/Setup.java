package dev.polyhedra.stress.differential;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How a file of programs is built and run.
 *
 * @param options Polyhedra's options
 * @param compiler gcc or clang, and then its flags
 * @param environments the optimised programs run once in each
 */
record Setup(
    Route route,
    List<String> options,
    List<String> compiler,
    List<Map<String, String>> environments) {

  /** Returns the flags that say what a program means, which all its builds share. */
  List<String> meaning() {
    Stream<String> dialects =
        compiler.stream()
            .filter(word -> Route.DIALECTS.contains(word) || word.equals(Route.ANY_ALIASING));
    return Stream.concat(Stream.of("-ffp-contract=off", "-w"), dialects).toList();
  }
}
