/**
 * The optimiser's API: loop nests in, faster code with the same results out.
 *
 * <p>An {@link dev.polyhedra.codegen.Optimiser} takes {@link dev.polyhedra.codegen.Options}, and a
 * {@link dev.polyhedra.codegen.SourceFile} or a built program. It gives an {@link
 * dev.polyhedra.codegen.OptimisedFile}, with a {@link dev.polyhedra.codegen.NestReport} for each
 * outermost loop. To choose a schedule by hand, start from a {@link dev.polyhedra.codegen.Kernel}.
 *
 * <p>All values are immutable and safe to share between threads. Reports may gain methods. The
 * wording of notes and messages is for people, and may change.
 */
package dev.polyhedra.codegen;
