package dev.polyhedra.frontend.c;

/**
 * The tokens of a declaration or a function definition at file scope; both ends are included.
 *
 * @param inlineWithLinkage whether it defines a function that is {@code inline} but not {@code
 *     static}, and so may not refer to anything static (C17 6.7.4)
 */
public record Declaration(int firstToken, int lastToken, boolean inlineWithLinkage) {}
