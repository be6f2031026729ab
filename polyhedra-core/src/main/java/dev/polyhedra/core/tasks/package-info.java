/**
 * isl's task files: dataflow, scheduling with validity, proximity and coincidence, and loop
 * generation, from text to text. See {@link dev.polyhedra.core.tasks.Task}.
 */
package dev.polyhedra.core.tasks;
