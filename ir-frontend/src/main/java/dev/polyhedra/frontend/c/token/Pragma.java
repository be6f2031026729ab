package dev.polyhedra.frontend.c.token;

import java.util.List;

/**
 * A pragma, whether it was written with {@code #pragma} or with {@code _Pragma}.
 *
 * @param words its tokens after the word {@code pragma}
 * @param nextToken the token that follows it
 * @param start the offset of its {@code #} in the preprocessed text
 * @param end the offset of the end of its line
 * @param place its file
 * @param line its line there
 */
public record Pragma(
    List<String> words, int nextToken, int start, int end, Inclusion place, int line) {
  /** Returns whether the pragma's first words are these. */
  public boolean startsWith(String... prefix) {
    return words.size() >= prefix.length && words.subList(0, prefix.length).equals(List.of(prefix));
  }
}
