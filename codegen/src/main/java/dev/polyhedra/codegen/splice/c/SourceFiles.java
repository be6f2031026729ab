package dev.polyhedra.codegen.splice.c;

import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.c.token.CSourceException;
import dev.polyhedra.frontend.c.token.Inclusion;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The main file and the headers of a translation unit, each read when it is first needed. */
final class SourceFiles {
  private final Path mainFile;
  private final Inclusion mainPlace;
  private final Map<String, SourceText> byPath = new HashMap<>();

  SourceFiles(TranslationUnit unit) {
    mainFile = unit.file();
    mainPlace = unit.tokens().inclusions().get(0);
  }

  Inclusion mainPlace() {
    return mainPlace;
  }

  SourceText main() {
    return of(mainPlace);
  }

  /** The text of {@code <built-in>}, or of a file that only a line marker names, is empty. */
  SourceText of(Inclusion place) {
    SourceText source = byPath.get(place.path());
    if (source == null) {
      boolean isMain = place.path().equals(mainPlace.path());
      File file = isMain ? mainFile.toFile() : new File(place.path());
      boolean imaginary =
          !isMain && !file.exists() && (place.path().startsWith("<") || main().renumbersLines());
      source = new SourceText(imaginary ? "" : read(file));
      byPath.put(place.path(), source);
    }
    return source;
  }

  private static String read(File file) {
    try (InputStream in = new FileInputStream(file)) {
      return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw new CSourceException("cannot read " + e.getMessage());
    }
  }
}
