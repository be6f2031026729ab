package dev.polyhedra.stress.fuzz;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A kind of input, with its reader. Texts hold one character for each byte. */
interface Format {
  /** Returns the ending of its files' names. */
  String extension();

  Phrasebook phrasebook();

  /** Returns small texts to start from, which are cut from a real file. */
  List<String> seeds(Path file) throws IOException;

  /**
   * Reads a text. Whatever it throws is a fault.
   *
   * @param lot a random number, which decides whether and how a program is optimised
   */
  Outcome read(String text, int lot) throws IOException;
}
