/**
 * Statements as reductions see them.
 *
 * <p>An {@code Update} is what a statement does to an element that it only accumulates into,
 * however that is spelt: {@code Terms} finds the {@code Operation} and what it is given. A {@code
 * ReducingLoop} marks an innermost loop that may keep such results in variables or in lanes. Signed
 * partial results wrap, so nothing overflows that did not before.
 */
package dev.polyhedra.codegen.plan.reduce;
