package dev.polyhedra.cli.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResponseFilesTest {
  @TempDir Path folder;

  @Test
  void quotesAndBackslashesProtect() throws IOException {
    Path file = Files.writeString(folder.resolve("a"), " a\\ b\r\n'c \"d'\t-DS=\\\"e\"f g\"\\\" ");

    assertThat(ResponseFiles.expand(List.of("x", "@" + file, "@missing")))
        .containsExactly("x", "a b", "c \"d", "-DS=\"ef g\"", "@missing");
  }

  @Test
  void whatIsWrittenIsReadBack() throws IOException {
    List<String> words = List.of("a b", "", "it's", "-DS=\"\\n\"", "line\nbreak");
    ResponseFiles.write(folder.resolve("a"), words);

    assertThat(ResponseFiles.expand(List.of("@" + folder.resolve("a")))).isEqualTo(words);
  }

  @Test
  void aFileThatNamesItselfIsLeftToTheCompiler() throws IOException {
    Path file = folder.resolve("a");
    ResponseFiles.write(file, List.of("@" + file));

    assertThat(ResponseFiles.expand(List.of("@" + file))).containsExactly("@" + file);
  }
}
