package dev.polyhedra.frontend.c.token;

/**
 * The file that a stretch of preprocessed text came from, as it was included that time.
 *
 * @param path the file that the preprocessor opened
 * @param name what messages call it, which {@code #line} can change
 * @param literal that name as a C string literal
 * @param system whether it was included as a system header
 */
public record Inclusion(String path, String name, String literal, boolean system) {}
