package dev.polyhedra.frontend.ir;

import java.util.List;

/**
 * A function with loops that the compiler accepts but the reader does not, and so stays as it is.
 *
 * @param name the function
 * @param loops its outermost loops
 * @param where the place at which the reader gave up
 * @param problem why it did
 */
public record UnreadableFunction(
    String name, List<Position> loops, Position where, String problem) {}
