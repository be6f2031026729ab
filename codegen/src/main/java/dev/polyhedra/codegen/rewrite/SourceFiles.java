package dev.polyhedra.codegen.rewrite;

import dev.polyhedra.frontend.c.CSourceException;
import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.c.token.Place;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The main file and the headers of a translation unit, each read when it is first needed. */
final class SourceFiles {
  private final Path mainFile;
  private final Place mainPlace;
  private final Map<String, SourceText> byPath = new HashMap<>();

  SourceFiles(TranslationUnit unit) {
    mainFile = unit.file();
    mainPlace = unit.tokens().inclusions().get(0);
  }

  Place mainPlace() {
    return mainPlace;
  }

  SourceText main() {
    return of(mainPlace);
  }

  /** Returns an empty text for what is no file, such as {@code <built-in>}. */
  SourceText of(Place place) {
    SourceText source = byPath.get(place.path());
    if (source == null) {
      Path file = place.path().equals(mainPlace.path()) ? mainFile : Path.of(place.path());
      source = new SourceText(Files.isRegularFile(file) ? read(file) : "");
      byPath.put(place.path(), source);
    }
    return source;
  }

  private static String read(Path file) {
    try (InputStream in = new FileInputStream(file.toFile())) {
      return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw new CSourceException("cannot read " + e.getMessage());
    }
  }
}
