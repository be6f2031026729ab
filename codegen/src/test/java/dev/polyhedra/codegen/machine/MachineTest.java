package dev.polyhedra.codegen.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MachineTest {
  @TempDir Path folder;

  private void describe(int index, int level, String type, String size) throws IOException {
    Path cache = Files.createDirectory(folder.resolve("index" + index));
    Files.writeString(cache.resolve("level"), level + "\n");
    Files.writeString(cache.resolve("type"), type + "\n");
    Files.writeString(cache.resolve("size"), size + "\n");
  }

  @Test
  void readsTheDataCachesOfTwoLevels() throws IOException {
    describe(0, 1, "Data", "48K");
    describe(1, 1, "Instruction", "32K");
    describe(2, 2, "Unified", "2048K");
    describe(3, 3, "Unified", "107520K");

    Machine machine = Machine.describedAt(folder);

    assertThat(machine.level1Bytes()).isEqualTo(49_152);
    assertThat(machine.level2Bytes()).isEqualTo(2_097_152);
  }

  @Test
  void whatIsNotDescribedIsTypical() throws IOException {
    assertThat(Machine.describedAt(folder.resolve("none")).level2Bytes()).isEqualTo(524_288);
    describe(0, 1, "Data", "0K");
    assertThat(Machine.describedAt(folder).level1Bytes()).isEqualTo(32_768);
  }

  @Test
  void refusesWhatNoMachineIs() {
    assertThatThrownBy(() -> Machine.typical().withCaches(65_536, 32_768))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> Machine.typical().withCores(0)).hasMessageContaining("0");
  }
}
