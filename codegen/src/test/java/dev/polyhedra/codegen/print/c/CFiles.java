package dev.polyhedra.codegen.print.c;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;

/** The support code, and the C programs that test it. */
final class CFiles {
  private CFiles() {}

  /** Returns these resources, one after the other. */
  static String text(String... names) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String name : names) {
      try (InputStream in = CFiles.class.getResourceAsStream(name)) {
        text.append(new String(in.readAllBytes(), ISO_8859_1));
      }
    }
    return text.toString();
  }
}
