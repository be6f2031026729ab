package dev.polyhedra.cli;

import static dev.polyhedra.cli.Workbench.OUTPUT;
import static dev.polyhedra.cli.Workbench.PROGRAM;
import static dev.polyhedra.cli.Workbench.polyhedra;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.cli.Workbench.Result;
import dev.polyhedra.cli.system.AtomicFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OptCommandTest {
  @TempDir Path folder;
  private Workbench bench;
  private String source;

  @BeforeEach
  void writeProgram() throws IOException {
    Workbench.require("cc");
    bench = new Workbench(folder);
    source = bench.write("main.c", PROGRAM);
  }

  @Test
  void writesTheSameProgramToAFileAndToStandardOutput() throws Exception {
    Result written = polyhedra("opt", "--force", "-DSCALE=3", source, "-o", folder + "/out.c");
    Result printed = polyhedra("opt", "--force", "-DSCALE=3", source);

    assertThat(written).isEqualTo(new Result(0, "", ""));
    assertThat(printed.out()).isEqualTo(bench.read("out.c")).contains("#pragma omp");
    assertThat(bench.shell("cc -DSCALE=3 out.c && ./a.out").out()).isEqualTo(OUTPUT);
  }

  @Test
  void aMisspeltFunctionIsNamedAndNothingChanges() {
    assertThat(polyhedra("opt", "--force", "--only=kernal", "-DSCALE=3", source))
        .isEqualTo(
            new Result(
                0,
                PROGRAM,
                "polyhedra: warning: --only: there is no function 'kernal' with a loop\n"));
  }

  @Test
  void badInputLeavesTheOutputAsItWas() throws IOException {
    String output = bench.write("out.c", "precious");

    Result result = polyhedra("opt", bench.write("bad.c", "\n#include \"lost.h\"\n"), "-o", output);

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("bad.c:2:10:", "lost.h");
    assertThat(bench.read("out.c")).isEqualTo("precious");
  }

  @Test
  void neverOverwritesItsInput() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link.c"), Path.of(source));

    assertThat(polyhedra("opt", "-DSCALE=3", source, "-o", link.toString()).status()).isEqualTo(2);
    assertThat(bench.read("main.c")).isEqualTo(PROGRAM);
  }

  @Test
  void namesAFileThatCannotBeReadOrWritten() {
    Result unread = polyhedra("opt", folder + "/lost.c");
    Result unwritten = polyhedra("opt", "-DSCALE=3", source, "-o", folder + "/lost/out.c");

    assertThat(unread.status()).isEqualTo(1);
    assertThat(unread.err()).contains("lost.c").hasLineCount(1);
    String message = "cannot write " + folder + "/lost/out.c: No such file or directory";
    assertThat(unwritten).isEqualTo(new Result(1, "", "polyhedra: " + message + "\n"));
  }

  @Test
  void replacingAFileKeepsItsLinkAndModeAndLeavesNoDraft() throws IOException {
    Path file = Path.of(bench.write("out/file", "old"));
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), file);

    AtomicFile.write(link, new ByteArrayInputStream(new byte[] {'n', 'e', 'w'}));

    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-r-----");
    assertThat(file.getParent().toFile().list()).containsExactly("file");
  }
}
