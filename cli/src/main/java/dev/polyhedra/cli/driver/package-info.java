/**
 * Stands before gcc, clang or flang.
 *
 * <p>{@code CompilerCommand} gives each argument its role. {@code StandIns} optimises the sources,
 * those in other languages than C by way of {@code LlvmCompiler}. {@code CompilerDriver} has the
 * command run as it was given, and replaces its output by that of a second run. Preprocessed text
 * raises other warnings than its source and has no dependencies, which is why the first run is
 * never left out.
 *
 * <p>Nothing here may stop a build: what is not understood is handed on, and a failure ends in a
 * warning and the output of the original.
 */
package dev.polyhedra.cli.driver;
