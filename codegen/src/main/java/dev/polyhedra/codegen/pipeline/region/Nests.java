package dev.polyhedra.codegen.pipeline.region;

import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Answers questions about the statements that a SCoP replaces. */
public final class Nests {
  private Nests() {}

  /** Returns the origin of the first of them. */
  public static Origin start(Scop scop) {
    return scop.replaced().get(0).origin();
  }

  /** Returns whether a SCoP has calls with loops that are in no loop of its own. */
  public static boolean isChain(Scop scop) {
    for (Stmt statement : scop.replaced()) {
      if (statement.origin().inlined()) {
        return true;
      }
    }
    return false;
  }

  /** Returns the loops among and inside the statements that are in no other loop of theirs. */
  public static List<Stmt> outermostLoops(List<Stmt> statements) {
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

  /** Returns where the outermost loops of the functions that a SCoP calls are, each once. */
  public static List<Position> called(Scop scop) {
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
}
