/**
 * Generators of C programs, listed by {@code Family}.
 *
 * <p>Each has a frame, a C file among the resources that calls its programs on their inputs. The
 * package {@code mixed} combines all features. The others go deep into one, with inputs that make
 * its guards pass and fail.
 */
package dev.polyhedra.stress.programs;
