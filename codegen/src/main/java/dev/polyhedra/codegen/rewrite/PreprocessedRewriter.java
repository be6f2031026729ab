package dev.polyhedra.codegen.rewrite;

import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.c.token.Macro;
import dev.polyhedra.frontend.c.token.Place;
import dev.polyhedra.frontend.c.token.Pragma;
import dev.polyhedra.frontend.c.token.Tokens;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * Inserts generated C into the preprocessed text, where macros and headers are no obstacle. Line
 * markers put each generated line on the first line of its nest, and leave the user's where they
 * were.
 */
final class PreprocessedRewriter implements Rewriter {
  private final TranslationUnit unit;
  private final Tokens tokens;

  PreprocessedRewriter(TranslationUnit unit) {
    this.unit = unit;
    this.tokens = unit.tokens();
  }

  @Override
  public Optional<String> obstacle(int firstToken, int lastToken) {
    return Replacement.obstacleToBraces(unit, firstToken, lastToken);
  }

  @Override
  public String rewrite(String prefix, String prelude, List<Replacement> replacements) {
    List<Replacement> ordered = Replacement.inOrder(replacements);
    List<String> pieces = new ArrayList<>();
    for (Replacement replacement : ordered) {
      pieces.add((pieces.isEmpty() ? prelude + "\n" : "") + replacement.definitions());
      pieces.add("{ if (!(" + replacement.call() + ")) {");
    }
    Iterator<List<String>> generated = preprocess(pieces, prefix + "piece").iterator();
    Edits edits = new Edits(tokens.source());
    for (Replacement replacement : ordered) {
      int first = replacement.firstToken();
      int last = replacement.lastToken();
      String nest = marker(tokens.line(first), tokens.place(first));
      int function = unit.functionAround(first).firstToken();
      insertAtToken(edits, tokens.start(function), function, onLine(nest, generated.next()));
      String opening = onLine(nest, generated.next());
      List<Pragma> hints = tokens.pragmasBefore(first);
      if (hints.isEmpty()) {
        insertAtToken(edits, tokens.start(first), first, opening);
      } else {
        Pragma hint = hints.get(0);
        edits.insert(hint.start(), opening + marker(hint.line(), hint.place()));
      }
      edits.insert(tokens.end(last), "}}");
    }
    removeDefinitions(edits);
    return edits.result();
  }

  private void insertAtToken(Edits edits, int offset, int token, String lines) {
    String resume = marker(tokens.line(token), tokens.place(token)) + edits.paddingTo(offset);
    edits.insert(offset, lines + resume);
  }

  private static String marker(int line, Place place) {
    return "\n# " + line + " " + place.literal() + "\n";
  }

  private static String onLine(String marker, List<String> lines) {
    return lines.isEmpty() ? "" : marker + String.join(marker, lines);
  }

  /** Returns the lines of each piece. They share one run, and so the macros that they define. */
  private List<List<String>> preprocess(List<String> pieces, String separator) {
    String boundary = "\n" + separator + "\n";
    String joined = boundary + String.join(boundary, pieces) + "\n";
    StringBuilder text = new StringBuilder();
    for (String name : MacroNames.clashes(tokens.macros(), joined, MacroNames.TOP)) {
      text.append("#undef ").append(name).append('\n');
    }
    Optional<String> output = unit.compiler().preprocess(text + joined, unit.file());
    if (output.isEmpty()) {
      throw new IllegalStateException("the generated code cannot be preprocessed");
    }
    List<List<String>> result = new ArrayList<>();
    for (String line : output.get().split("\n", -1)) {
      if (line.strip().equals(separator)) {
        result.add(new ArrayList<>());
      } else if (!result.isEmpty() && !line.isBlank() && !line.startsWith("# ")) {
        result.get(result.size() - 1).add(line);
      }
    }
    return result;
  }

  /**
   * Clang expands macros even in preprocessed text, so their definitions must go. But it leaves the
   * macros in most pragmas, as in {@code #pragma pack(N)}, for that second time.
   */
  private void removeDefinitions(Edits edits) {
    for (Macro macro : tokens.macros().all()) {
      if (macro.isDefinition()) {
        edits.delete(macro.start(), macro.start() + macro.directive().length());
      }
    }
    for (Pragma pragma : tokens.pragmas()) {
      StringBuilder before = new StringBuilder();
      StringBuilder after = new StringBuilder();
      int token = pragma.nextToken();
      for (String name : MacroNames.reachable(tokens.macros(), pragma.words(), token)) {
        Macro macro = tokens.macros().at(name, token);
        if (macro != null && !(macro.isSystem() && macro.initial()) && !pragma.startsWith("omp")) {
          before.append('\n').append(macro.directive());
          after.append("\n#undef ").append(name);
        }
      }
      if (!before.isEmpty()) {
        edits.insert(pragma.start(), before + marker(pragma.line(), pragma.place()));
        edits.insert(pragma.end(), after + marker(pragma.line(), pragma.place()));
      }
    }
  }
}
