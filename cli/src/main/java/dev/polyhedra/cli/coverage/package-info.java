/**
 * How much of the time of programs is within reach. An {@code Input} is a profile or a table, which
 * gives programs; a {@code Study} sets them side by side.
 */
package dev.polyhedra.cli.coverage;
