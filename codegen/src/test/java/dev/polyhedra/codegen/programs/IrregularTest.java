package dev.polyhedra.codegen.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Differential;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Subscripts and inner loops that are not affine give gcc's bits, with and without overlap. */
class IrregularTest {

  @Test
  void eachFormPassesItsGuardAndFailsItWhereItMust() throws IOException {
    List<String> lines;
    try (Workbench bench = new Workbench()) {
      lines = Files.readAllLines(bench.resource("irregular.c"));
    }
    List<String> expected = new ArrayList<>();
    for (int line = 1; line <= lines.size(); line++) {
      String[] parts = lines.get(line - 1).split("/\\* optimised|; | \\*/", -1);
      if (lines.get(line - 1).contains("/* optimised")) {
        expected.add(line + ": optimised");
        String last = parts[parts.length - 2];
        expected.addAll(
            last.isEmpty() ? List.of() : List.of(line + ": original: cannot assume that " + last));
      }
    }
    Options forced = Options.defaults().withForce(true);

    assertThat(Differential.compare(String.join("\n", lines), forced, "-O1", List.of()))
        .filteredOn(
            line ->
                Integer.parseInt(line.split(":")[0]) < lines.indexOf("static void show(void) {"))
        .containsExactlyElementsOf(expected);
  }
}
