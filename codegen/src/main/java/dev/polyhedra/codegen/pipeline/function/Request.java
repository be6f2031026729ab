package dev.polyhedra.codegen.pipeline.function;

import dev.polyhedra.codegen.pipeline.region.Settings;
import dev.polyhedra.codegen.specialise.Assumption;
import java.util.List;

/**
 * What is asked for the functions of a file.
 *
 * @param settings for each region
 * @param assumptions those that nests get versions for
 * @param jitCompiler what a running program compiles its versions with; empty if it is not to
 * @param only the functions to search; empty for all
 */
public record Request(
    Settings settings, List<Assumption> assumptions, List<String> jitCompiler, List<String> only) {
  /** Returns whether the running program compiles versions. */
  public boolean jit() {
    return !jitCompiler.isEmpty();
  }

  /** Returns whether a function is to be searched. */
  public boolean wants(String function) {
    return only.isEmpty() || only.contains(function);
  }
}
