/**
 * What all layers share: the {@link dev.polyhedra.core.Budget} that limits work, the exceptions,
 * and the enums that users and algorithms both speak of.
 *
 * <p>Start with {@code sets} for integer sets and maps, and with {@code transform} for dependences,
 * schedules and loops.
 */
package dev.polyhedra.core;
