/**
 * Takes a whole input to its output. A {@code FileOptimiser} has a {@code Survey} made of each
 * function of a file; {@code CFileOptimiser} and {@code ModuleOptimiser} add what is special to C
 * and to LLVM IR. A fault in one function leaves that function as it was, and no other.
 *
 * <p>{@code BuiltProgram} does the same for a program from the builder, and {@code JitCompile} for
 * the order of a running program.
 */
package dev.polyhedra.codegen.pipeline.file;
