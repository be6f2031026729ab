package dev.polyhedra.codegen.gpu.transfer;

import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.scop.ScopArray;
import org.jspecify.annotations.Nullable;

/**
 * What moves between the host and a GPU of one of the program's arrays. The loops visit elements in
 * ascending order, with the subscripts as the arguments of their instances.
 *
 * @param accessed the parameters for which the region accesses any element
 * @param needed visits the elements that are read before they are written, if there can be any
 * @param written visits the elements that may be written and read later, if there can be any
 * @param flags says which of those really are written, unless all of them always are
 */
public record Transfer(
    ScopArray array,
    IntegerSet accessed,
    @Nullable LoopNode needed,
    @Nullable LoopNode written,
    @Nullable ScopArray flags) {}
