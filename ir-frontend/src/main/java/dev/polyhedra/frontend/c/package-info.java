/**
 * The reader of C: C89 to C17 with K&amp;R definitions, parts of C23, and GNU's extensions. {@link
 * dev.polyhedra.frontend.c.TranslationUnit} is the way in.
 *
 * <ol>
 *   <li>{@code token}: the user's own preprocessor runs with their flags, so the reader sees the
 *       headers, macros and type sizes that their build sees.
 *   <li>{@code FileReader} reads all that is at file scope, and puts off what system headers
 *       declare until it is used. Then {@code FunctionReader} reads each body.
 *   <li>The parsers, one for each part of the grammar, descend recursively. They make expressions
 *       with {@code typing}.
 *   <li>{@code lowering} turns each full expression into IR as soon as it is read.
 * </ol>
 *
 * <p>The reader is lenient, and no judge of C. What the IR cannot describe, such as a bit-field or
 * a vector, becomes an opaque node, which keeps only the nests around it as they are. What it
 * cannot parse costs one declaration or function; the compiler is then asked whether the file is
 * valid. {@code Cursor} and {@code Node} limit the depth of all that later passes recurse over.
 */
package dev.polyhedra.frontend.c;
