/**
 * Puts generated code back into what the user gave: {@code splice.c} into C, and {@code
 * splice.llvm} into LLVM IR. Both make {@code Edits} to the original text, which keeps all its
 * other bytes, and both first ask whether the file can be a {@code Host}. The original loops always
 * stay, and run whenever a region's call declines.
 */
package dev.polyhedra.codegen.splice;
