/**
 * Dependences, schedules and loops, for compilers that embed Polyhedra.
 *
 * <p>A {@link dev.polyhedra.core.transform.Scop} says what a program does. A {@link
 * dev.polyhedra.core.transform.Schedule} is an order in which it may run, found automatically or
 * step by step. Its {@link dev.polyhedra.core.transform.LoopTree} is the code for that order.
 *
 * <p>All types are immutable, and safe to share between threads. Every operation spends from the
 * thread's {@link dev.polyhedra.core.Budget}.
 */
package dev.polyhedra.core.transform;
