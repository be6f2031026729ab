/**
 * Runs the IR with the meaning that C has on x86-64. It serves {@code Program.run}, and is what
 * tests compare transformations with.
 *
 * <p>An {@code Interpreter} makes a {@code Frame} for each call, over one {@code Memory}. Whatever
 * C leaves undefined is a {@code Fault}, and so is what it cannot run: opaque nodes, code for a
 * GPU, library calls on {@code long double}, and those that Java lacks, such as {@code erf}.
 */
package dev.polyhedra.frontend.interpreter;
