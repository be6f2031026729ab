/**
 * Prints lowered IR as C89 with GNU extensions. It decides nothing, and C adds no conversion of its
 * own.
 *
 * <p>{@code CPrinter} prints a file's regions: the parts of the run-time library that their {@code
 * Needs} name, their {@code RegionTables}, their functions, and the calls of them. {@code
 * FunctionPrinter} and {@code ExpressionPrinter} print scalar code. A {@code Threading} writes
 * forks as {@code Directives}, for people, or as {@code RuntimeCalls}, which need no flag. {@code
 * ModulePrinter} adds a region's PTX, and {@code SitePrinter} the way to its versions.
 *
 * <p>A loop over lanes becomes a {@code VectorLoop}, for {@code VectorPrinter}. Consecutive
 * elements take one unaligned access. A choice computes both sides and takes a mask, unless a side
 * could trap. Calls without a vector form, branches that store and loops whose bounds differ run
 * lane by lane. So each lane computes the bits that scalar code would.
 *
 * <p>{@code LoopTreePrinter} stands apart: it prints bare loops for the API.
 */
package dev.polyhedra.codegen.print.c;
