/**
 * The {@code polyhedra} command: its entry points, and a class for each subcommand.
 *
 * <p>{@link dev.polyhedra.cli.Main} picks the subcommand, {@code Handover} is {@code cc} as the
 * launcher starts it, and {@code WarmUp} shows the launcher which classes to archive. The rooms,
 * lowest first: {@code system}, {@code usage}, {@code format}, {@code database} and {@code
 * statistics}; then {@code driver}, {@code scops}, {@code plot}, {@code history} and {@code
 * coverage}, which each serve their own subcommands.
 *
 * <p>{@code cc} runs once for each file of a build, in a cold JVM. So nothing on its path loads a
 * library, or links a stream or a regular expression.
 */
package dev.polyhedra.cli;
