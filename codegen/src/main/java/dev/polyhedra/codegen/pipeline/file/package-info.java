/**
 * Takes a whole input to its output: {@code FileOptimiser} a C file, {@code ModuleOptimiser} an
 * LLVM module, {@code BuiltProgram} a program from the builder, and {@code JitCompile} the order of
 * a running program. A fault in one function of a file leaves that function as it was, and no
 * other.
 */
package dev.polyhedra.codegen.pipeline.file;
