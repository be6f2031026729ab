package dev.polyhedra.codegen;

import dev.polyhedra.codegen.print.c.LoopTreePrinter;
import dev.polyhedra.core.transform.LoopTree;

/** Prints a loop tree as C, for statements whose code Polyhedra does not have. */
public final class CLoops {
  private CLoops() {}

  /**
   * Returns a C99 function that runs the loops, after the helpers that it needs. It takes the
   * tree's {@linkplain LoopTree#parameters parameters}, and runs an instance as {@code S(i, j);}.
   * Define a macro or a function for each statement before it. Parallel loops have OpenMP
   * directives. All arithmetic is in {@code long}, and nothing guards against overflow. A tile size
   * below 1 counts as 1, and one above 2<sup>48</sup> as that.
   *
   * @param name the function's name
   * @param loops its body
   * @throws IllegalArgumentException if C cannot use this name, or that of a parameter or a
   *     statement; or if a constant does not fit in 64 bits
   */
  public static String function(String name, LoopTree loops) {
    return LoopTreePrinter.print(name, loops);
  }
}
