package dev.polyhedra.codegen;

import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Assumption;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What came of one SCoP.
 *
 * @param region its new code, or null if it stays as written
 * @param reasons why it stays; none if it does not
 * @param notOnGpu why it is not mapped to a GPU, if that was tried and failed
 */
record Attempt(
    Scop scop,
    @Nullable Region region,
    List<Reason> reasons,
    @Nullable Reason notOnGpu,
    RegionReport report) {
  static Attempt succeeded(
      Scop scop, Region region, List<String> notes, String fingerprint, Details details) {
    int line = first(scop).position().line();
    RegionReport report =
        new RegionReport(line, true, notes, region.assumptions(), fingerprint, details);
    return new Attempt(scop, region, List.of(), null, report);
  }

  static Attempt failed(Scop scop, String code, String message, String remedy, Details details) {
    return failed(scop, Reason.at(first(scop).position(), code, message, remedy), details);
  }

  static Attempt failed(Scop scop, Reason reason, Details details) {
    int line = first(scop).position().line();
    RegionReport report = new RegionReport(line, false, List.of(), List.of(), "", details);
    return new Attempt(scop, null, List.of(reason), null, report);
  }

  /** Returns this success with other code. */
  Attempt with(Region other) {
    return new Attempt(scop, other, reasons, notOnGpu, report);
  }

  /** Returns the origin of the first statement that a SCoP replaces. */
  static Origin first(Scop scop) {
    return scop.replaced().get(0).origin();
  }

  /** Returns the origin of the last statement that a SCoP replaces. */
  static Origin last(Scop scop) {
    return scop.replaced().get(scop.replaced().size() - 1).origin();
  }

  /** Returns the loops among and inside the statements that are in no other loop of theirs. */
  static List<Stmt> outermostLoops(List<Stmt> statements) {
    List<Stmt> loops = new ArrayList<>();
    for (Stmt statement : statements) {
      if (statement instanceof Stmt.Loop) {
        loops.add(statement);
        continue;
      }
      for (List<Stmt> body : statement.bodies()) {
        loops.addAll(outermostLoops(body));
      }
    }
    return loops;
  }

  /** Returns whether it stays as written for a cause that its separate nests may not share. */
  boolean isTooLarge() {
    return region == null && loops().size() > 1 && !reasons.get(0).code().equals(Reason.NO_GAIN);
  }

  /** Returns where the outermost loops of the functions that the SCoP calls are, each once. */
  List<Position> calledNests() {
    Map<String, Position> nests = new LinkedHashMap<>();
    for (Stmt statement : Nodes.statements(scop.replaced())) {
      if (statement.origin().inlined()) {
        for (Stmt loop : outermostLoops(List.of(statement))) {
          nests.put(loop.origin().position().toString(), loop.origin().position());
        }
      }
    }
    return List.copyOf(nests.values());
  }

  /** Returns whether a SCoP has calls with loops that are in no loop of its own. */
  static boolean isChain(Scop scop) {
    for (Stmt statement : scop.replaced()) {
      if (statement.origin().inlined()) {
        return true;
      }
    }
    return false;
  }

  /** Returns the local scalars that the SCoP writes, and whose addresses the guard never tests. */
  Set<Variable> unaliasedScalars() {
    Set<Variable> scalars = new HashSet<>();
    for (ScopArray array : scop.arrays()) {
      if (array.kind() == ScopArray.Kind.SCALAR && !array.variable().isGlobal()) {
        scalars.add(array.variable());
      }
    }
    for (Assumption assumption : scop.assumptions()) {
      if (assumption instanceof Assumption.Disjoint pair) {
        scalars.remove(pair.first().variable());
        scalars.remove(pair.second().variable());
      } else if (assumption instanceof Assumption.Untouched untouched) {
        scalars.remove(untouched.scalar());
        scalars.remove(untouched.array().variable());
      } else if (assumption instanceof Assumption.Unwritten unwritten) {
        scalars.remove(unwritten.array().variable());
      }
    }
    return scalars;
  }

  /** Returns the outermost loops of the SCoP. In a chain of calls alone, the first stands in. */
  List<Stmt> loops() {
    List<Stmt> own = new ArrayList<>();
    for (Stmt statement : scop.replaced()) {
      if (!statement.origin().inlined()) {
        own.add(statement);
      }
    }
    return own.isEmpty() ? scop.replaced().subList(0, 1) : outermostLoops(own);
  }
}
