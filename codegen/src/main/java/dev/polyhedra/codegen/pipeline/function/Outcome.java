package dev.polyhedra.codegen.pipeline.function;

import dev.polyhedra.codegen.pipeline.region.Attempt;
import dev.polyhedra.codegen.plan.Cause;
import dev.polyhedra.codegen.specialise.Assumption;
import dev.polyhedra.codegen.specialise.Role;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.scop.NestClass;
import java.util.List;

/**
 * What became of one outermost loop.
 *
 * @param transformed whether the whole loop is replaced
 * @param attempts those that had the last word on it, or on the loops inside it
 */
public record Outcome(
    String function,
    Position position,
    NestClass nestClass,
    boolean transformed,
    List<Cause> causes,
    List<Attempt> attempts,
    List<Version> versions,
    List<Watched> watched) {
  /** What came of one case of an assumption, for the loops from some line on. */
  public record Version(int line, Assumption.Case assumed, boolean made, List<String> notes) {}

  /** A value that the loops from some line on wait for. */
  public record Watched(int line, String name, Role role) {}

  /** Returns that of a loop which has not even been looked at. */
  public static Outcome left(String function, Position position, Cause cause) {
    return new Outcome(
        function, position, NestClass.NONE, false, List.of(cause), List.of(), List.of(), List.of());
  }
}
