package dev.polyhedra.codegen.print.ptx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Workbench;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs NVIDIA's {@code ptxas}. */
public final class Assembler {
  /** The machine code, and what ptxas says about its registers and spills. */
  public record Result(byte[] code, String report) {
    /** Returns the executable sections of the ELF file; others hold the flags that made it. */
    byte[] instructions() {
      ByteBuffer file = ByteBuffer.wrap(code).order(ByteOrder.LITTLE_ENDIAN);
      ByteBuffer text = ByteBuffer.allocate(code.length);
      for (int section = 0; section < file.getShort(60); section++) {
        int header = (int) file.getLong(40) + section * file.getShort(58);
        if ((file.getLong(header + 8) & 4) != 0) {
          text.put(code, (int) file.getLong(header + 24), (int) file.getLong(header + 32));
        }
      }
      return Arrays.copyOf(text.array(), text.position());
    }
  }

  private Assembler() {}

  public static Result assemble(String ptx, Architecture architecture, Path folder, String... flags)
      throws IOException, InterruptedException {
    Workbench.require("ptxas");
    Files.writeString(folder.resolve("module.ptx"), ptx, StandardCharsets.US_ASCII);
    List<String> command = new ArrayList<>(List.of("ptxas", "-v", "--warning-as-error"));
    command.addAll(List.of("-arch", architecture.target(), "module.ptx", "-o", "module.cubin"));
    command.addAll(List.of(flags));
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String report = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(report).isZero();
    return new Result(Files.readAllBytes(folder.resolve("module.cubin")), report);
  }
}
