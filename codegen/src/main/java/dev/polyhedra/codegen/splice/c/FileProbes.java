package dev.polyhedra.codegen.splice.c;

import dev.polyhedra.codegen.runtime.profile.ProbeLibrary;
import dev.polyhedra.codegen.runtime.profile.ProbedLoop;
import dev.polyhedra.codegen.splice.Edits;
import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.c.token.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** Puts a profile's probes into a C file. */
public final class FileProbes {
  private FileProbes() {}

  /**
   * Returns the preprocessed file with probes, or nothing if it needs none. The file that has
   * {@code main} always gets the run-time code, so that the whole run is timed.
   */
  public static Optional<String> add(
      TranslationUnit unit, String prefix, List<ProbedLoop> wanted, long fingerprint) {
    TreeMap<Integer, ProbedLoop> byToken = new TreeMap<>();
    for (ProbedLoop loop : wanted) {
      byToken.put(loop.origin().firstToken(), loop);
    }
    Tokens tokens = unit.tokens();
    Edits edits = new Edits(tokens.source());
    List<ProbedLoop> loops = new ArrayList<>();
    boolean isNeeded = unit.hasItsOwn("main");
    for (int open = 0; open < tokens.size(); open++) {
      if (tokens.text(open).equals("{")) {
        int close = unit.closingBracket(open);
        List<ProbedLoop> own = List.copyOf(byToken.subMap(open, close).values());
        FunctionProbes function = new FunctionProbes(unit, prefix, open, close, own);
        function.write(loops.size(), edits);
        loops.addAll(function.loops());
        isNeeded |= function.hasProbes();
        isNeeded |= CallNotices.write(unit, prefix, open, close, edits);
        open = close;
      }
    }
    if (!isNeeded) {
      return Optional.empty();
    }
    String library = ProbeLibrary.print(prefix, loops, fingerprint);
    return Optional.of(new PreprocessedRewriter(unit).rewrite(prefix, library, edits));
  }
}
