package dev.polyhedra.codegen.lower.storage;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Variable;

/**
 * Memory that a temporary needs. Whoever provides it declares the pointer and sets it.
 *
 * @param bytes a positive 128-bit value
 */
public record Allocation(Variable pointer, Expr bytes) {}
