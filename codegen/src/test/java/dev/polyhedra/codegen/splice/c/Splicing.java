package dev.polyhedra.codegen.splice.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Replaces the outermost {@code for} loops of the functions named {@code kernel...} by calls that
 * only print {@link #NOTE}, and then leave the work to the original.
 */
final class Splicing {
  static final String NOTE = "[new]";

  private Splicing() {}

  static TranslationUnit read(Path file, String command) {
    return TranslationUnit.read(file, List.of(command.trim().split(" +")));
  }

  static List<Origin> nests(TranslationUnit unit) {
    List<Origin> nests = new ArrayList<>();
    int end = 0;
    for (IrFunction function : unit.functions()) {
      for (Stmt statement : Nodes.statements(function.body())) {
        Origin origin = statement.origin();
        if (function.name().startsWith("kernel")
            && statement instanceof Stmt.Loop loop
            && !loop.bodyFirst()
            && origin.firstToken() > end) {
          nests.add(origin);
          end = origin.lastToken();
        }
      }
    }
    return nests;
  }

  static String rewrite(TranslationUnit unit, FileRewriter rewriter) {
    List<Replacement> replacements = new ArrayList<>();
    for (Origin nest : nests(unit)) {
      assertThat(rewriter.obstacle(nest.firstToken(), nest.lastToken())).isEmpty();
      String name = "ph_nest" + replacements.size();
      String definition =
          "static int %s(int count)\n{\n  __builtin_printf(PH_NOTE);\n  return count;\n}\n"
              .formatted(name);
      replacements.add(
          new Replacement(nest.firstToken(), nest.lastToken(), definition, name + "(0)", "", ""));
    }
    String prelude = "#ifdef __GNUC__\n#define PH_NOTE \"" + NOTE + "\"\n#endif\n";
    return rewriter.rewrite("ph_", prelude, replacements);
  }
}
