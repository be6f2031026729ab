/**
 * The speed of the library, under JMH: {@code Replay} passes over a file of calls or a task, and
 * {@code LargeNests} writes tasks of growing size for it.
 */
package dev.polyhedra.benchmarks;
