/**
 * Turns references into accesses of arrays.
 *
 * <p>The {@code ArrayTable} groups references by base, member and type. A group keeps the rows that
 * all of it declares. Otherwise {@code ShapeRecovery} divides its addresses by the strides that are
 * known only at run time, and {@code ConstantRows} by large constants. A scalar or a local array
 * that carries nothing from one iteration to the next gets a copy for each. {@code Fields} keeps
 * the members of structures apart, {@code Tables} checks the tables of rows, and {@code
 * WholeArrays} takes the subscripts that nothing limits.
 *
 * <p>Each step keeps the addresses as they are. That different subscripts are different elements is
 * proved or assumed, so a poor guess at a shape makes a guard fail, and never a result wrong.
 */
package dev.polyhedra.frontend.detect.shape;
