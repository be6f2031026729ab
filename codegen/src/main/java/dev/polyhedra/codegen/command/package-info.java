/**
 * What the {@code polyhedra} command needs beyond the API. It is exported to the command alone, and
 * may change with it.
 */
package dev.polyhedra.codegen.command;
