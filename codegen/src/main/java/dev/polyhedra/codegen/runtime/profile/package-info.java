/**
 * What a profiled file carries: a table of its {@code ProbedLoop}s, their {@code Tally}s, and the
 * folder {@code profile} of the run-time library, as {@code ProbeLibrary} prints them.
 *
 * <p>A loop gets probes if it is in no region, or if its {@code Standing} is better than that of
 * all loops around it. Each moment of CPU time goes to the innermost such loop that its thread is
 * in, with the best standing of all the loops around it, also those in callers. {@code probes.h}
 * has the method.
 */
package dev.polyhedra.codegen.runtime.profile;
