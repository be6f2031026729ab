/**
 * C's types and typed expressions, apart from how they are written.
 *
 * <p>{@code Target} says what the implementation chooses. {@code CType} and {@code Struct} are
 * types, and {@code Symbol} and {@code NameScope} what names stand for. {@code Typing} makes a
 * {@code Node} for each operation, with {@code Literals}, {@code Complexes} and {@code
 * StandardFunctions}.
 *
 * <p>In a node every conversion and every read of an object is explicit, and integer constants are
 * folded. Whatever is computed from a foreign type, one that is not modelled, is opaque.
 */
package dev.polyhedra.frontend.c.typing;
