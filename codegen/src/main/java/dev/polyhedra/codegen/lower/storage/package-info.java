/**
 * Where the arrays of a region are. {@code Temporaries} decides, before loops are generated; {@code
 * Placement} writes the code that provides the memory; and {@code Values} answers the lowerings.
 *
 * <p>A temporary gets the least storage that its {@code Lifetime} under the new order allows: a
 * variable; a local array of at most 8 KiB; a buffer with a part for each thread; or a buffer with
 * all its copies. A buffer takes at most 1 GiB, and is freed before the call returns. If it cannot
 * be had, the original runs.
 */
package dev.polyhedra.codegen.lower.storage;
