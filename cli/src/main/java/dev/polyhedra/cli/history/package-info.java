/**
 * What tuned programs have learnt. {@code History} reads the file as problems, which {@code Nest}
 * groups; a list, a table and a chart show them, and {@code Settling} follows them from run to run.
 * Only the programs themselves add to the file.
 */
package dev.polyhedra.cli.history;
