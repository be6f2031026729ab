/**
 * Puts generated C, or a profile's probes, into a C file. Texts hold one character for each byte.
 *
 * <p>There are two kinds of {@code FileRewriter}. {@code PreprocessedRewriter} inserts into the
 * preprocessor's output, and so reaches nests in macros and headers. {@code SourceRewriter} inserts
 * whole lines into the {@code SourceText} as it was written, at the {@code Gaps} outside all macro
 * calls. Generated code has the values of macros built in, so a {@code MacroGuard} turns it off if
 * any of the nest's {@code MacroDependences} changes. An edit of the code itself is not noticed.
 * Under both, every token of the user's keeps its file, line and column.
 *
 * <p>{@code FileProbes} adds probes to preprocessed text. It works from tokens, and finds {@code
 * Jumps} even in functions that cannot be read.
 */
package dev.polyhedra.codegen.splice.c;
