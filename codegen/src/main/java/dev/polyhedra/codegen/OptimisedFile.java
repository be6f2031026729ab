package dev.polyhedra.codegen;

import dev.polyhedra.codegen.pipeline.file.Output;
import dev.polyhedra.codegen.pipeline.file.Quotations;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The new text of a file, and what became of each of its loop nests. */
public final class OptimisedFile {
  private final String text;
  private final String generatedC;
  private final boolean changed;
  private final List<NestReport> nests;

  OptimisedFile(Output output) {
    this.text = output.text();
    this.generatedC = output.generatedC();
    this.changed = output.changed();
    this.nests = NestReport.of(output.nests(), Quotations.none());
  }

  /** Returns the new file. Whatever its encoding, the user's own bytes are as they were. */
  public byte[] bytes() {
    return text.getBytes(StandardCharsets.ISO_8859_1);
  }

  /**
   * Returns the C file that a new LLVM module calls, and must be linked with. Any other file holds
   * all of its new code, and this is empty.
   */
  public byte[] generatedC() {
    return generatedC.getBytes(StandardCharsets.ISO_8859_1);
  }

  /** Returns whether any region is replaced. If none is, compile the original file. */
  public boolean changed() {
    return changed;
  }

  /** Returns a report for each outermost loop, in the order of the source. */
  public List<NestReport> nests() {
    return nests;
  }
}
