package dev.polyhedra.stress.programs;

import dev.polyhedra.stress.programs.grammar.Grammar;
import dev.polyhedra.stress.run.Dice;

/** Writes short nests from {@code edges.grammar}. Many of their inputs overflow, or never end. */
final class Edges {
  private Edges() {}

  static String write(Dice dice) {
    return new Grammar("edges", "", dice)
            .derive("$program")
            .replaceAll(" ?\\\\n", "\n")
            .replaceAll("\n\\s*\n", "\n")
        + "\n";
  }
}
