package dev.polyhedra.codegen.runtime.jit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class DistributionTest {
  @Test
  void aProgramStartsJavaWithTheLaunchersOptions() throws IOException {
    String script = Files.readString(Path.of("../bin/polyhedra"));
    int start = script.indexOf("exec \"$java\"");
    String[] words = script.substring(start, script.indexOf(" -cp ", start)).split("\\s+");
    assertThat(options(Distribution.command(Order.class)))
        .isNotEmpty()
        .isEqualTo(options(List.of(words)));
  }

  private static List<String> options(List<String> words) {
    return words.stream().filter(word -> word.startsWith("-X")).toList();
  }
}
