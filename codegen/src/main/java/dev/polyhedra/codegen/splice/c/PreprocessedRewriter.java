package dev.polyhedra.codegen.splice.c;

import dev.polyhedra.codegen.splice.Edits;
import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.c.token.Inclusion;
import dev.polyhedra.frontend.c.token.Macro;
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
final class PreprocessedRewriter implements FileRewriter {
  private final TranslationUnit unit;
  private final Tokens tokens;

  PreprocessedRewriter(TranslationUnit unit) {
    this.unit = unit;
    this.tokens = unit.tokens();
  }

  @Override
  public Optional<String> obstacle(int firstToken, int lastToken) {
    return Replacement.obstacle(unit, firstToken, lastToken);
  }

  @Override
  public String rewrite(String prefix, String prelude, List<Replacement> replacements) {
    Edits edits = new Edits(tokens.source());
    if (!replacements.isEmpty()) {
      insertAll(edits, prefix, prelude, Replacement.inOrder(replacements));
    }
    removeDefinitions(edits);
    return edits.result();
  }

  /** Returns the text with some edits, and with generated C at its top. */
  String rewrite(String prefix, String prelude, Edits edits) {
    List<String> lines = preprocess(List.of(prelude), prefix + "piece").get(0);
    insertAbovePragmas(edits, 0, onLine(marker(tokens.size() - 2), lines));
    removeDefinitions(edits);
    return edits.result();
  }

  private void insertAll(Edits edits, String prefix, String prelude, List<Replacement> ordered) {
    List<String> pieces = new ArrayList<>(List.of(prelude));
    for (Replacement replacement : ordered) {
      pieces.add(replacement.definitions());
      pieces.add("{ " + replacement.before() + "if (!(" + replacement.call() + ")) {");
    }
    Iterator<List<String>> generated = preprocess(pieces, prefix + "piece").iterator();
    insertAbovePragmas(edits, 0, onLine(marker(ordered.get(0).firstToken()), generated.next()));
    // One may lie inside another, and end at the same place.
    for (int k = ordered.size() - 1; k >= 0; k--) {
      edits.insert(tokens.end(ordered.get(k).lastToken()), "}" + ordered.get(k).after() + "}");
    }
    for (Replacement replacement : ordered) {
      int first = replacement.firstToken();
      int function = unit.functionAround(first).firstToken();
      insert(edits, function, onLine(marker(first), generated.next()));
      insertAbovePragmas(edits, first, onLine(marker(first), generated.next()));
    }
  }

  private void insert(Edits edits, int token, String lines) {
    int offset = tokens.start(token);
    edits.insert(offset, lines + marker(token) + edits.paddingTo(offset));
  }

  private void insertAbovePragmas(Edits edits, int token, String lines) {
    List<Pragma> pragmas = tokens.pragmasBefore(token);
    if (pragmas.isEmpty()) {
      insert(edits, token, lines);
    } else {
      edits.insert(pragmas.get(0).start(), lines + marker(pragmas.get(0)));
    }
  }

  private String marker(int token) {
    return marker(tokens.line(token), tokens.place(token));
  }

  static String marker(Pragma pragma) {
    return marker(pragma.line(), pragma.place());
  }

  private static String marker(int line, Inclusion place) {
    return "\n# " + line + " " + place.literal() + (place.system() ? " 3\n" : "\n");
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
        edits.insert(pragma.start(), before + marker(pragma));
        edits.insert(pragma.end(), after + marker(pragma));
      }
    }
  }
}
