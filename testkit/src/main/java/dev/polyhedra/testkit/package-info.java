/**
 * Property tests of loop transformations, on jqwik. {@link dev.polyhedra.testkit.Generators} draws
 * sets, maps, programs and schedules, and {@link dev.polyhedra.testkit.TransformationAssert} judges
 * what a transformation makes of a program.
 *
 * <p>Each sample has a meaning in plain Java that owes nothing to Polyhedra's analyses: a program
 * is run, and its dependences are read off the trace. Samples shrink by edits to their structure.
 */
package dev.polyhedra.testkit;
