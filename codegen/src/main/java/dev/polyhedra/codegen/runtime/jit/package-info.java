/**
 * The Java side of specialising at run time; the other is the folder {@code jit} of the run-time
 * library.
 *
 * <p>A program holds a {@code Launch}, by which it starts this {@code Distribution} without a shell
 * and hands it an {@code Order}. The version then appears in the {@code Cache} by a rename, sealed
 * with a hash of its name and bytes. A key covers the nest, its values, the compiler and its flags,
 * the processor and Polyhedra's code, but no path of the program or its source.
 */
package dev.polyhedra.codegen.runtime.jit;
