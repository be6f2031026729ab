/**
 * Loop programs that mix all the features that Polyhedra takes.
 *
 * <p>A program starts as a <em>sketch</em>, which says what is computed and nothing of how it is
 * spelt. The steps are:
 *
 * <ol>
 *   <li>{@code Grammar} derives a sketch's text, and {@code SketchParser} makes a tree of it. Most
 *       are textbook nests, since only those reach the special plans.
 *   <li>{@code Mutation} turns it into a near miss, where a plan's conditions are put to the test.
 *   <li>{@code Sizes} picks the inputs, and {@code Rehearsal} runs the loops on them. So each array
 *       gets just the extents that it needs, and each integer a type that holds its values.
 *   <li>{@code Variables} picks types and a {@code Layout} for each array. {@code StatementWriter}
 *       and {@code ExpressionWriter} pick among the spellings of C.
 * </ol>
 *
 * <p>Arithmetic on data may still overflow for some input. The reference runs under sanitizers, so
 * that such an input is left out.
 */
package dev.polyhedra.stress.programs.mixed;
