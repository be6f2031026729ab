package dev.polyhedra.codegen.pipeline.function;

import dev.polyhedra.codegen.pipeline.region.Attempt;
import dev.polyhedra.codegen.plan.Cause;
import dev.polyhedra.codegen.plan.Cause.Code;
import dev.polyhedra.codegen.runtime.profile.ProbedLoop;
import dev.polyhedra.codegen.runtime.profile.Standing;
import dev.polyhedra.codegen.runtime.profile.Tally;
import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.c.token.Tokens;
import dev.polyhedra.frontend.detect.Detector;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.scop.Nest;
import dev.polyhedra.frontend.scop.NestClass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the loops of a function that a profile times: each that is in no region, and each that
 * stands better in some respect than all around it. So a region of any class has probes where it is
 * maximal, and none inside unless they change what its time counts as.
 */
public final class ProbedLoops {
  private static final Set<String> LOOP_KEYWORDS = Set.of("for", "while", "do");

  private final Detector detector;
  private final IdentityHashMap<Stmt, Tally> tallies;
  private final IdentityHashMap<Stmt, Nest> outermost = new IdentityHashMap<>();

  /** The attempt that had the last word on each loop. */
  private final IdentityHashMap<Stmt, Attempt> attempts = new IdentityHashMap<>();

  /** Passes may copy a loop, as those after a case that others fall into. */
  private final Set<Integer> seen = new HashSet<>();

  private final List<ProbedLoop> chosen = new ArrayList<>();

  private ProbedLoops(Survey survey, Outlet outlet) {
    tallies = Tallies.of(survey, outlet);
    detector = survey.detector();
    for (Nest nest : detector.nests()) {
      outermost.put(nest.loop(), nest);
    }
    for (Attempt attempt : survey.attempts()) {
      for (Stmt statement : Nodes.statements(attempt.scop().replaced())) {
        attempts.put(statement, attempt);
      }
    }
  }

  /** Returns the loops, each before those inside it. */
  public static List<ProbedLoop> of(Survey survey, Outlet outlet) {
    ProbedLoops loops = new ProbedLoops(survey, outlet);
    loops.search(survey.function().body(), Standing.NONE, List.of());
    return loops.chosen;
  }

  /** Returns the outermost loops of C functions that were left unread, or with a fault. */
  public static List<ProbedLoop> ofUnread(TranslationUnit unit, List<Outcome> nests) {
    Map<Position, Outcome> wanted = new HashMap<>();
    for (Outcome nest : nests) {
      wanted.put(nest.position(), nest);
    }
    List<ProbedLoop> loops = new ArrayList<>();
    Tokens tokens = unit.tokens();
    for (int first = 0; !wanted.isEmpty() && first < tokens.size(); first++) {
      Outcome nest =
          LOOP_KEYWORDS.contains(tokens.text(first)) ? wanted.remove(tokens.position(first)) : null;
      int last = nest == null ? first : unit.endOfStatement(first);
      if (nest != null && !(tokens.text(first).equals("do") && tokens.text(last - 2).equals("0"))) {
        Origin origin = new Origin(tokens.position(first), first, last);

        loops.add(
            new ProbedLoop(
                nest.function(),
                origin,
                tokens.line(last),
                Standing.NONE,
                Standing.NONE,
                nest.causes(),
                null));
      }
    }
    return loops;
  }

  /** A loop that has no reason of its own, as under a directive, has those of the one around it. */
  private void search(List<Stmt> list, Standing around, List<Cause> outerCauses) {
    for (Stmt statement : list) {
      if (statement.origin().inlined()) {
        continue;
      }
      Standing best = around;
      List<Cause> causes = outerCauses;
      if (statement instanceof Stmt.Loop loop && repeats(loop) && mayImprove(loop, around)) {
        Nest nest = outermost.containsKey(loop) ? outermost.get(loop) : detector.alone(loop);
        Attempt attempt = attempts.get(loop);
        Standing own = new Standing(nest.nestClass(), isModelled(attempt), isTransformed(attempt));
        best = around.or(own);
        causes =
            attempt != null
                ? attempt.causes()
                : nest.refusals().isEmpty() ? outerCauses : Cause.of(nest.refusals());
        boolean tells = around.traits() == 0 || best.traits() != around.traits();
        if (tells && seen.add(loop.origin().firstToken())) {
          String function = detector.function().name();
          chosen.add(
              new ProbedLoop(
                  function, loop.origin(), lastLine(loop), own, best, causes, tallies.get(loop)));
        }
      }
      for (List<Stmt> body : statement.bodies()) {
        search(body, best, causes);
      }
    }
  }

  /** Spares modelling the loops inside a static one. */
  private boolean mayImprove(Stmt loop, Standing around) {
    Attempt attempt = attempts.get(loop);
    Standing utmost = new Standing(NestClass.STATIC, isModelled(attempt), isTransformed(attempt));
    return around.or(utmost).traits() != around.traits();
  }

  /** Macros write {@code do ... while (0)}, which is still a loop if a jump leaves it. */
  private static boolean repeats(Stmt.Loop loop) {
    return !(loop.condition() instanceof Expr.Int constant && constant.value().signum() == 0);
  }

  private static boolean isTransformed(@Nullable Attempt attempt) {
    return attempt != null && attempt.region() != null;
  }

  private static boolean isModelled(@Nullable Attempt attempt) {
    return attempt != null
        && (attempt.region() != null
            || attempt.isRefused(Code.NO_GAIN)
            || attempt.isRefused(Code.REPEATS_CALLS));
  }

  static int lastLine(Stmt statement) {
    Position start = statement.origin().position();
    int last = start.line();
    for (List<Stmt> body :
        statement.origin().inlined() ? List.<List<Stmt>>of() : statement.bodies()) {
      for (Stmt inner : body) {
        if (inner.origin().position().file().equals(start.file())) {
          last = Math.max(last, lastLine(inner));
        }
      }
    }
    return last;
  }
}
