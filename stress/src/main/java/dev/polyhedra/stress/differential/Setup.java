package dev.polyhedra.stress.differential;

import java.util.List;
import java.util.Map;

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
    List<Map<String, String>> environments) {}
