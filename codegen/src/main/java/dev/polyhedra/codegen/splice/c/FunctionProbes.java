package dev.polyhedra.codegen.splice.c;

import dev.polyhedra.codegen.runtime.profile.ProbedLoop;
import dev.polyhedra.codegen.runtime.profile.Tally;
import dev.polyhedra.codegen.splice.Edits;
import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.c.token.Pragma;
import dev.polyhedra.frontend.c.token.Tokens;
import java.util.ArrayList;
import java.util.List;

/**
 * Puts the probes of {@code probes.h} into one C function.
 *
 * <p>An outermost loop goes into a block whose variable holds the base, and whose clean-up leaves
 * the loop on any way out. No jump may lead into such a block. If one would, the function is
 * <em>tangled</em>: its whole body becomes the block, and its loops are all like inner ones.
 */
final class FunctionProbes {
  private static final int NO_LOOP = -1;

  private final TranslationUnit unit;
  private final Tokens tokens;
  private final String prefix;
  private final String base;
  private final int open;
  private final int close;
  private final Jumps jumps;
  private final List<Directive> directives = new ArrayList<>();
  private final List<ProbedLoop> loops = new ArrayList<>();
  private final boolean tangled;
  private int firstNumber;

  /** Takes the braces of the body, and its loops in the order of the source. */
  FunctionProbes(
      TranslationUnit unit, String prefix, int open, int close, List<ProbedLoop> wanted) {
    this.unit = unit;
    this.tokens = unit.tokens();
    this.prefix = prefix;
    this.base = prefix + "found";
    this.open = open;
    this.close = close;
    this.jumps = new Jumps(unit, open, close);
    for (Pragma pragma :
        tokens.pragmas().subList(tokens.pragmasUpTo(open), tokens.pragmasUpTo(close))) {
      if (Directive.isDirective(pragma)) {
        directives.add(new Directive(pragma, unit.endOfStatement(pragma.nextToken())));
      }
    }
    for (ProbedLoop loop : wanted) {
      if (!jumps.hasForcedTailCall && !isUnderRigidDirective(loop.origin().firstToken())) {
        loops.add(loop);
      }
    }
    tangled = !jumps.hasForcedTailCall && isTangled();
    for (int k = loops.size() - 1; tangled && k >= 0; k--) {
      if (isUnderDirective(first(k))) { // other threads have other bases
        loops.remove(k);
      }
    }
  }

  /** Returns the loops that can have probes. */
  List<ProbedLoop> loops() {
    return loops;
  }

  /** Returns whether there is any probe. A function without loops needs one after setjmp. */
  boolean hasProbes() {
    return tangled || !loops.isEmpty();
  }

  private boolean isUnderRigidDirective(int loop) {
    for (Directive directive : directives) {
      if (directive.isRigid() && directive.surrounds(loop)) {
        return true;
      }
    }
    return false;
  }

  private boolean isUnderDirective(int token) {
    for (Directive directive : directives) {
      if (directive.holds(token)) {
        return true;
      }
    }
    return false;
  }

  private boolean isTangled() {
    if (!jumps.setjmps.isEmpty() || (!jumps.indirect.isEmpty() && !loops.isEmpty())) {
      return true;
    }
    for (Jumps.Target target : jumps.targets) {
      int block = loopAround(target.colon());
      while (block != NO_LOOP && !needsOwnBase(block)) {
        block = parent(block);
      }
      for (int source : target.sources()) {
        if (block != NO_LOOP && !loops.get(block).holds(source)) {
          return true;
        }
      }
    }
    return false;
  }

  private int first(int loop) {
    return loops.get(loop).origin().firstToken();
  }

  private int loopAround(int token) {
    return loopAround(token, loops.size());
  }

  private int loopAround(int token, int before) {
    int loop = before - 1;
    while (loop != NO_LOOP && !loops.get(loop).holds(token)) {
      loop--;
    }
    return loop;
  }

  private int parent(int loop) {
    return loopAround(first(loop), loop);
  }

  /** A directive between a loop and its parent may give the loop to another thread. */
  private boolean needsOwnBase(int loop) {
    int parent = parent(loop);
    for (Directive directive : directives) {
      if (directive.surrounds(first(loop))
          && (parent == NO_LOOP || directive.pragma().nextToken() >= first(parent))) {
        return true;
      }
    }
    return parent == NO_LOOP;
  }

  /** Adds the probes, in the order that those at one offset need. */
  void write(int firstNumber, Edits edits) {
    this.firstNumber = firstNumber;
    if (tangled) {
      edits.insert(tokens.start(open), block(prefix + "base()"));
    }
    for (int loop = loops.size() - 1; loop >= 0; loop--) {
      String end = hasOwnBase(loop) ? "}" : move(parent(loop)) + ";}";
      edits.insert(tokens.end(loops.get(loop).origin().lastToken()), end);
    }
    for (Jumps.Target target : jumps.targets) {
      label(target, edits);
    }
    for (int loop = 0; loop < loops.size(); loop++) {
      start(loop, edits);
    }
    if (tangled) {
      for (int call : jumps.setjmps) {
        setjmp(call, edits);
      }
      edits.insert(tokens.end(close), "}");
    }
  }

  private boolean hasOwnBase(int loop) {
    return !tangled && (needsOwnBase(loop) || !halves(loop).isEmpty());
  }

  private List<String> halves(int loop) {
    List<Pragma> pragmas = tokens.pragmasBefore(first(loop));
    return pragmas.isEmpty() || tokens.macros().initial("_OPENMP") == null
        ? List.of()
        : Directive.halves(pragmas.get(pragmas.size() - 1));
  }

  private String block(String value) {
    return "{const unsigned "
        + base
        + " __attribute__((__cleanup__("
        + prefix
        + "close))) = "
        + value
        + ";";
  }

  private String move(int loop) {
    return loop == NO_LOOP
        ? prefix + "leave(" + base + ")"
        : prefix + "move(" + base + ", " + (firstNumber + loop) + ")";
  }

  private void start(int loop, Edits edits) {
    String start =
        hasOwnBase(loop)
            ? block(prefix + "enter(" + (firstNumber + loop) + ")")
            : "{" + move(loop) + ";";
    List<Pragma> pragmas = tokens.pragmasBefore(first(loop));
    List<String> halves = halves(loop);
    if (!halves.isEmpty()) {
      Pragma whole = pragmas.get(pragmas.size() - 1);
      String marker = PreprocessedRewriter.marker(whole);
      edits.replace(
          whole.start(), whole.end(), halves.get(0) + marker + start + marker + halves.get(1));
      return;
    }
    Tally tally = loops.get(loop).tally();
    start += tally == null ? "" : tally.statement(prefix);
    for (Pragma pragma : pragmas) {
      if (Directive.bindsLoop(pragma)) {
        edits.insert(pragma.start(), start + PreprocessedRewriter.marker(pragma));
        return;
      }
    }
    edits.insert(tokens.start(first(loop)), start);
  }

  private void label(Jumps.Target target, Edits edits) {
    int loop = loopAround(target.colon());
    boolean crosses = false;
    for (int source : target.sources()) {
      crosses |= loopAround(source) != loop;
    }
    for (Directive directive : directives) {
      // The loop's base may be another thread's. Any loop that the jump leaves has its own.
      crosses &=
          !directive.holds(target.colon()) || (loop != NO_LOOP && directive.holds(first(loop)));
    }
    if (crosses && (tangled || loop != NO_LOOP)) {
      String probe = target.inBlock() ? move(loop) + ";" : "if (" + move(loop) + ", 0); else ";
      edits.insert(tokens.end(target.colon()), probe);
    }
  }

  private void setjmp(int name, Edits edits) {
    if (!isUnderDirective(name)) {
      String result = prefix + "jumped";
      edits.insert(tokens.start(name), "__extension__ ({int " + result + " = ");
      edits.insert(
          tokens.end(unit.closingBracket(name + 1)),
          "; " + move(loopAround(name)) + "; " + result + ";})");
    }
  }
}
