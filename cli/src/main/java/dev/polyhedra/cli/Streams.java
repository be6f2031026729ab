package dev.polyhedra.cli;

import java.io.InputStream;
import java.io.PrintStream;

/** Where a command reads its input, and writes its results and its messages. */
public record Streams(InputStream in, PrintStream out, PrintStream err) {
  /**
   * Reading stops here, which is past what the parser of the notation takes: that refuses the text.
   */
  static final int LONGEST_TEXT = 16 << 20;

  static Streams standard() {
    return new Streams(System.in, System.out, System.err);
  }
}
