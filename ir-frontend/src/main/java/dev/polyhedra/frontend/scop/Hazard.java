package dev.polyhedra.frontend.scop;

/**
 * Iterations at which the model would be wrong.
 *
 * @param assumption says that there are none, in the user's terms
 * @param where in {@code depth} dimensions
 * @param varies whether the value at fault changes from one iteration to another
 */
record Hazard(String assumption, Formula where, int depth, boolean varies) {}
