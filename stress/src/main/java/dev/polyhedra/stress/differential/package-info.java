/**
 * Differential testing of the compiler: the subcommands {@code loops}, {@code csmith}, {@code
 * races} and {@code replay}.
 *
 * <p>A {@code Campaign} draws a {@code Route} through Polyhedra, a {@code Setup} of options within
 * it, and a {@code Batch} of programs. {@code Builds} makes two executables of the batch, and
 * {@code Bench} runs each program in a process of its own and gives its {@code Verdict}. A failure
 * is shrunk by the {@code Reducer}, and saved as a {@code Case}.
 *
 * <p>The reference is the plain compiler, under sanitizers. An input on which it stops has no
 * meaning in C, and is left out. So neither a generator nor the reducer has to prove its programs
 * free of undefined behaviour.
 */
package dev.polyhedra.stress.differential;
