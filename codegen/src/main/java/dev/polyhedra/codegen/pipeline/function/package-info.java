/**
 * Decides what becomes of one function.
 *
 * <p>A {@code Survey} sends each SCoP through the region's pipeline, and retries the parts of those
 * that fail. {@code Specialiser} then gives each {@code CallSite} its versions, innermost first: a
 * {@code Specialisation} for each case of the user's assumptions, and a {@code Watchlist} with a
 * {@code Recipe} if the running program is to compile more. A version stands before the general
 * code and behind a guard, so a wrong assumption changes no result. The results are {@code
 * Installation}s, and an {@code Outcome} for each nest. For a profile, {@code ProbedLoops} and
 * {@code Tallies} choose what to time and to sample instead.
 *
 * <p>An {@code Outlet} says what the function's language allows. Nothing here depends on it
 * otherwise.
 */
package dev.polyhedra.codegen.pipeline.function;
