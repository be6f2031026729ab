package dev.polyhedra.stress.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.polyhedra.codegen.OptimisedFile;
import dev.polyhedra.codegen.SourceException;
import dev.polyhedra.frontend.c.PlainSource;
import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.detect.Detector;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.passes.inline.Inliner;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.stress.fuzz.Outcome.Stage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * C. A seed is one function of a preprocessed file, so reading its mutants takes no process. If the
 * compiler accepts a mutant, it must also accept what the optimiser makes of it.
 */
record CFile(Workbench workbench) implements Format {
  private static final Phrasebook BOOK =
      new Phrasebook(
          "c.txt",
          "\\d[\\w.]*(?:(?<=e)[-+]\\w+)?|\\w+|\"(?:[^\"\\\\\n]|\\\\.){0,99}\"|->|\\+\\+|--|&&|\\|\\|"
              + "|<<=?|>>=?|[-+*/%&|^<>=!]=",
          "[a-zA-Z_].*",
          ";");

  @Override
  public String extension() {
    return ".c";
  }

  @Override
  public Phrasebook phrasebook() {
    return BOOK;
  }

  @Override
  public List<String> seeds(Path file) throws IOException {
    Path output = workbench.write("seed.i", new byte[0]);
    if (workbench.error("cc", "-E", "-P", file.toString(), "-o", output.toString()).isPresent()) {
      return List.of();
    }
    List<Slices.Part> parts = new ArrayList<>();
    Set<String> declared = new HashSet<>();
    List<String> tokens = new ArrayList<>();
    int depth = 0;
    boolean isFunction = false;
    String previous = "";
    for (String token : BOOK.split(Files.readString(output, ISO_8859_1))) {
      String word = Phrasebook.word(token);
      tokens.add(token);
      isFunction |= depth == 0 && word.equals("{") && previous.equals(")");
      depth += Phrasebook.bracket(token);
      previous = word.isBlank() ? previous : word;
      if (depth == 0 && word.equals(isFunction ? "}" : ";")) {
        parts.add(part(tokens, isFunction, declared));
        tokens = new ArrayList<>();
        isFunction = false;
      }
    }
    return Slices.of(parts);
  }

  /**
   * Takes a declaration to declare its outer names, but for those that can only be earlier types.
   */
  private static Slices.Part part(List<String> tokens, boolean isFunction, Set<String> declared) {
    List<String> words = tokens.stream().map(Phrasebook::word).filter(w -> !w.isBlank()).toList();
    Set<String> names = new HashSet<>();
    int depth = 0;
    for (int at = 0; at < words.size() - 1; at++) {
      String word = words.get(at);
      depth += Phrasebook.bracket(word);
      boolean isOuter = depth == 0 || (!isFunction && words.contains("enum"));
      if (isOuter
          && BOOK.isName(word)
          && (declared.add(word) || "({".contains(words.get(at + 1)))) {
        names.add(word);
      }
    }
    boolean hasLoop = words.contains("for") || words.contains("while");
    return new Slices.Part(tokens, names, isFunction && hasLoop && !names.contains("main"));
  }

  @Override
  public Outcome read(String text, int lot) throws IOException {
    boolean needsPreprocessor = text.contains("\n#") || text.contains("/*");
    if (needsPreprocessor && Workbench.isDrawn(lot) && !workbench.isAlone) {
      return rewrite(text, lot);
    }
    TranslationUnit unit = PlainSource.unit(text);
    if (!unit.unreadable().isEmpty()) {
      return new Outcome(Stage.REFUSED, unit.unreadable().get(0).problem());
    }
    Inliner inliner = new Inliner(unit.callees());
    List<Scop> scops = new ArrayList<>();
    for (IrFunction function : unit.functions()) {
      IrFunction expanded = inliner.applyWithChains(function);
      scops.addAll(Detector.detect(expanded, function, true).scops());
    }
    if (scops.isEmpty() || !Workbench.isDrawn(lot)) {
      return new Outcome(scops.isEmpty() ? Stage.READ : Stage.MODELLED, "");
    }
    return workbench.isAlone ? Workbench.lower(scops, lot) : rewrite(text, lot);
  }

  private Outcome rewrite(String text, int lot) throws IOException {
    Path original = workbench.write("mutant.c", text.getBytes(ISO_8859_1));
    OptimisedFile result;
    try {
      result = Workbench.optimise(original, lot);
    } catch (SourceException e) {
      return new Outcome(Stage.REFUSED, "by the compiler");
    }
    Outcome outcome = Workbench.judge(result);
    if (outcome.stage() != Stage.REWRITTEN) {
      return outcome;
    }
    String name = Workbench.isForPeople(lot) ? "optimised.c" : "optimised.i";
    Optional<String> error = workbench.errorInC(workbench.write(name, result.bytes()));
    if (error.isEmpty()) {
      return outcome;
    }
    return workbench.errorInC(original).isPresent()
        ? new Outcome(Stage.REFUSED, "by the compiler")
        : Outcome.fault("the new C is not valid: " + error.get());
  }
}
