/**
 * Textual LLVM IR, of versions 14 to 22, as it is written. {@code LlvmModule} is the way in.
 *
 * <ol>
 *   <li>{@code Outline} finds each definition in one pass, and checks that the text is whole.
 *   <li>{@code HeaderParser} and {@code BodyParser} parse a header, a node of metadata or a body
 *       when it is asked for, so memory holds one function at a time.
 *   <li>{@code Verifier} checks what raising relies on in a body.
 * </ol>
 *
 * <p>Unknown keywords and instructions are no error: an instruction ends with its line, and keeps
 * the values that it mentions. Every use keeps its offsets, since the module is rewritten as text.
 */
package dev.polyhedra.frontend.llvm.syntax;
