package dev.polyhedra.cli;

import java.io.InputStream;
import java.io.PrintStream;

/** Where a command reads its input, and writes its results and its messages. */
public record Streams(InputStream in, PrintStream out, PrintStream err) {
  static Streams standard() {
    return new Streams(System.in, System.out, System.err);
  }
}
