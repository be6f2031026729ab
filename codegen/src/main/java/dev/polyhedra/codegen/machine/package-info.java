/** The processor that code is optimised for. */
package dev.polyhedra.codegen.machine;
