package dev.polyhedra.frontend.c;

import dev.polyhedra.frontend.c.typing.CType;

/**
 * One thing that a declaration declares.
 *
 * @param name empty if the declarator is abstract
 * @param token that of the name
 * @param attributes its own and those of the specifiers
 */
record Declarator(String name, int token, CType type, DeclaredAttributes attributes) {}
