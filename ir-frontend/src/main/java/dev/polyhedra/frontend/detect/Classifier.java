package dev.polyhedra.frontend.detect;

import dev.polyhedra.frontend.ir.ArrayIndex;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.passes.Liveness;
import dev.polyhedra.frontend.passes.Usage;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Layout;
import dev.polyhedra.frontend.scop.Nest;
import dev.polyhedra.frontend.scop.NestClass;
import dev.polyhedra.frontend.scop.Refusal;
import dev.polyhedra.frontend.scop.Refusal.Code;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives a nest the lowest class that fits it. That is a matter of its own loops and accesses, not
 * of its neighbours, nor of a directive or whatever else only forbids changing it.
 */
final class Classifier {
  private static final int MAX_REFUSALS = 8;

  private final Attempts attempts;
  private final IrFunction written;
  private final Usage usage;
  private @Nullable List<Origin> calls;
  private @Nullable Undirected undirected;

  /** {@code written} is the function before its calls were looked through. */
  Classifier(Attempts attempts, IrFunction written) {
    this.attempts = attempts;
    this.written = written;
    this.usage = attempts.usage();
  }

  /** Returns the report on a loop, given what came of modelling it by itself. */
  Nest nest(Stmt loop, Outcome alone, List<Scop> scops) {
    return new Nest(loop, of(loop, alone), distinct(alone.refusals()), scops);
  }

  private static List<Refusal> distinct(List<Refusal> refusals) {
    Map<String, Refusal> distinct = new LinkedHashMap<>();
    for (Refusal refusal : refusals) {
      if (distinct.size() < MAX_REFUSALS) {
        distinct.putIfAbsent(refusal.problem(), refusal);
      }
    }
    return List.copyOf(distinct.values());
  }

  private NestClass of(Stmt loop, Outcome alone) {
    Outcome outcome = isOnlyForbidden(alone) ? regardless(loop) : alone;
    NestClass least = outcome.optimistic() ? NestClass.DYNAMIC : NestClass.STATIC;
    for (Refusal refusal : outcome.refusals()) {
      least = least.or(refusal.code().nestClass());
    }
    Scop scop = outcome.scop();
    for (Statement statement : scop == null ? List.<Statement>of() : scop.statements()) {
      least = least.or(of(statement));
    }
    if (least == NestClass.STATIC) {
      return holdsCall(loop.origin()) ? NestClass.DYNAMIC : least;
    }
    boolean unsure = least == NestClass.EXTENDED || (scop == null && least != NestClass.NONE);
    return unsure && !ControlFlow.isKnown(loop, attempts.liveness()) ? NestClass.NONE : least;
  }

  private static NestClass of(Statement statement) {
    NestClass least = NestClass.STATIC;
    for (Access access : statement.accesses()) {
      if (access.kind() == Access.Kind.MAY_WRITE || statement.isIrregular()) {
        return NestClass.EXTENDED;
      }
      Layout layout = access.array().layout();
      for (Layout.Dimension dimension : layout.dimensions()) {
        least = layout.rows() || dimension.factors().isEmpty() ? least : NestClass.DYNAMIC;
      }
    }
    return least;
  }

  private static boolean isOnlyForbidden(Outcome outcome) {
    for (Refusal refusal : outcome.refusals()) {
      if (!forbids(refusal)) {
        return false;
      }
    }
    return outcome.scop() == null;
  }

  private static boolean forbids(Refusal refusal) {
    Code code = refusal.code();
    return code == Code.DIRECTIVE || code == Code.ERROR_STATE || code == Code.STATIC_IN_NEST;
  }

  /** Models a loop as if nothing forbade it. */
  private Outcome regardless(Stmt loop) {
    if (undirected == null) {
      undirected = new Undirected();
    }
    Stmt plain = undirected.copies.getOrDefault(loop, loop);
    List<Refusal> obstacles = new ArrayList<>();
    for (Refusal refusal : Screen.obstacles(plain, usage)) {
      if (!forbids(refusal)) {
        obstacles.add(refusal);
      }
    }
    return obstacles.isEmpty()
        ? Modeller.model(List.of(plain), usage, undirected.analysis)
        : Outcome.refused(obstacles);
  }

  private boolean holdsCall(Origin loop) {
    if (calls == null) {
      calls = new ArrayList<>();
      for (Stmt statement : Nodes.statements(written.body())) {
        for (Expr expression : statement.expressions()) {
          for (Expr node : Nodes.expressions(expression)) {
            if (node instanceof Expr.Call call && isUsers(call)) {
              calls.add(statement.origin());
            }
          }
        }
      }
    }
    for (Origin call : calls) {
      if (loop.firstToken() <= call.firstToken() && call.lastToken() <= loop.lastToken()) {
        return true;
      }
    }
    return false;
  }

  private static boolean isUsers(Expr.Call call) {
    return !call.external() && !ArrayIndex.matches(call);
  }

  /** A copy of the function without its directives. */
  private final class Undirected extends Rewriter {
    final IdentityHashMap<Stmt, Stmt> copies = new IdentityHashMap<>();
    final Liveness analysis =
        new Liveness(attempts.function().withBody(statements(attempts.function().body())), usage);

    @Override
    public Stmt statement(Stmt statement) {
      Stmt copy = super.statement(statement);
      if (copy instanceof Stmt.Opaque opaque && opaque.kind() == Stmt.Opaque.Kind.DIRECTIVE) {
        return new Stmt.Block(opaque.body(), opaque.origin());
      } else if (copy instanceof Stmt.Loop loop) {
        copy = loop.with(null);
        copies.put(statement, copy);
      }
      return copy;
    }
  }
}
