package dev.polyhedra.stress.solver;

import java.util.List;
import java.util.stream.Stream;

/**
 * What isl must reply if an answer is right.
 *
 * @param questions ways to ask the same, of which the first that isl can answer counts
 */
record Claim(List<String> questions, String reply) {
  Claim(String question, String reply) {
    this(List.of(question), reply);
  }

  static Claim that(String question) {
    return new Claim(question, "true");
  }

  static Claim not(String question) {
    return new Claim(question, "false");
  }

  Claim orElse(String question) {
    return new Claim(Stream.concat(questions.stream(), Stream.of(question)).toList(), reply);
  }
}
