package dev.polyhedra.stress.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.polyhedra.codegen.OptimisedFile;
import dev.polyhedra.codegen.SourceException;
import dev.polyhedra.frontend.llvm.LlvmUnit;
import dev.polyhedra.frontend.llvm.RaisedFunction;
import dev.polyhedra.frontend.llvm.syntax.Global;
import dev.polyhedra.frontend.llvm.syntax.LlvmModule;
import dev.polyhedra.frontend.llvm.syntax.MalformedModule;
import dev.polyhedra.stress.fuzz.Outcome.Stage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * LLVM IR. A seed is one function of a module. If LLVM's verifier accepts a mutant, it must also
 * accept what the optimiser makes of it, and the C compiler must accept the new C.
 */
record LlvmFile(Workbench workbench) implements Format {
  private static final String VERIFIER = "llvm-as-22";
  private static final Phrasebook BOOK =
      new Phrasebook("llvm.txt", "[%@!]?\"[^\"\n]*\"|[%@!#$]?[-+\\w.$]+", "%.+", "\n");

  @Override
  public String extension() {
    return ".ll";
  }

  @Override
  public Phrasebook phrasebook() {
    return BOOK;
  }

  @Override
  public List<String> seeds(Path file) throws IOException {
    String text = Files.readString(file, ISO_8859_1).replaceAll("(?m)(^| {2,});.*$", "");
    List<Slices.Part> parts = new ArrayList<>();
    for (String entity : text.split("(?m)^(?=define |declare |attributes |target |[%@!$])", 0)) {
      List<String> tokens = BOOK.split(entity);
      boolean isFunction = entity.startsWith("de");
      String name =
          tokens.stream()
              .map(Phrasebook::word)
              .filter(word -> word.matches(isFunction ? "@.+" : "[%@!#$].+"))
              .findFirst()
              .orElse("");
      boolean isShared = name.equals("!llvm.module.flags");
      boolean isRoot = isFunction && !name.equals("@main") && entity.contains(" br i1 ");
      parts.add(new Slices.Part(tokens, Set.of(isShared ? "" : name), isRoot));
    }
    return Slices.of(parts);
  }

  @Override
  public Outcome read(String text, int lot) throws IOException {
    boolean isModelled = false;
    try {
      LlvmModule module = LlvmModule.parse("mutant.ll", text);
      LlvmUnit unit = LlvmUnit.of(module);
      for (Global definition : module.definitions()) {
        RaisedFunction function = unit.raise(definition);
        isModelled |=
            function != null
                && function.unreadable() == null
                && !function.detect().scops().isEmpty();
      }
    } catch (MalformedModule e) {
      return new Outcome(Stage.REFUSED, e.problem());
    }
    return isModelled && Workbench.isDrawn(lot)
        ? rewrite(text, lot)
        : new Outcome(isModelled ? Stage.MODELLED : Stage.READ, "");
  }

  private Outcome rewrite(String text, int lot) throws IOException {
    Path original = workbench.write("mutant.ll", text.getBytes(ISO_8859_1));
    OptimisedFile result;
    try {
      result = Workbench.optimise(original, lot);
    } catch (SourceException e) {
      return new Outcome(Stage.REFUSED, "by the optimiser");
    }
    Outcome outcome = Workbench.judge(result);
    if (outcome.stage() != Stage.REWRITTEN || workbench.isAlone) {
      return outcome;
    }
    Optional<String> error = errorInModule(workbench.write("optimised.ll", result.bytes()));
    if (error.isEmpty()) {
      error = workbench.errorInC(workbench.write("generated.c", result.generatedC()));
    }
    if (error.isEmpty()) {
      return outcome;
    }
    return errorInModule(original).isPresent()
        ? new Outcome(Stage.REFUSED, "by the verifier")
        : Outcome.fault("the new code is not valid: " + error.get());
  }

  private Optional<String> errorInModule(Path module) throws IOException {
    return workbench.error(VERIFIER, "--disable-output", module.toString());
  }
}
