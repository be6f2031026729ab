package dev.polyhedra.codegen.runtime.library;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;

/** The support code, and the C programs that test it. */
public final class CFiles {
  private CFiles() {}

  /** Returns these resources, one after the other. */
  public static String text(String... names) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String name : names) {
      try (InputStream in = CFiles.class.getResourceAsStream(name)) {
        text.append(new String(in.readAllBytes(), ISO_8859_1));
      }
    }
    return text.toString();
  }

  /** Returns some sources of the library, with all that they need. */
  static String library(String... files) {
    Library library = new Library(Library.USUAL_PREFIX);
    StringBuilder text = new StringBuilder();
    library.include("base/common.c", text);
    for (String file : files) {
      library.include(file, text);
    }
    return text.toString();
  }
}
