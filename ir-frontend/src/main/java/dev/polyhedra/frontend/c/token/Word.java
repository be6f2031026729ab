package dev.polyhedra.frontend.c.token;

/**
 * What all tokens of one spelling share.
 *
 * @param text the standard spelling: {@code inline} for {@code __inline__}, and a brace for its
 *     digraph
 * @param length the length of the spelling that was written
 */
record Word(Tokens.Kind kind, String text, int length) {}
