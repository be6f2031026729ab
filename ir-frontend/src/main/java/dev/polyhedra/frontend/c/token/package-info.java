/**
 * The user's preprocessor and its output.
 *
 * <p>{@code CCompiler} runs {@code cc -E -dD}. {@code Tokeniser} splits the result into {@code
 * Tokens}, and follows its line markers. Pragmas and {@code Macros} are kept beside the tokens, for
 * the rewriters. Texts hold one character for each byte, so any encoding that extends ASCII passes
 * through. The limits on a file's size are in {@code CCompiler} and {@code Tokens}.
 */
package dev.polyhedra.frontend.c.token;
