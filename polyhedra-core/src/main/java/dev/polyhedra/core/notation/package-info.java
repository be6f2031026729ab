/**
 * isl's notation, read and printed. What is printed reads back as an equal value.
 *
 * <p>Reading goes from {@code Tokens} to a {@code Term} or a {@code Formula}, which is then written
 * out as a relation. {@code Parser} reads parameters, braces and tuples, and so sets and maps;
 * {@code FunctionParser} and {@code PolynomialParser} put other values into that frame. {@code
 * Matrices} reads PolyLib's format. {@code Printer} and {@code PolynomialPrinter} are the way back.
 *
 * <p>Every refusal is a {@code NotationException} with an offset, and {@code Limits} has all
 * limits.
 */
package dev.polyhedra.core.notation;
