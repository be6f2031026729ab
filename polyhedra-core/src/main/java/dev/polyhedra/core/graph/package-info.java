/** Strongly connected components in topological order, for the scheduler and the loop generator. */
package dev.polyhedra.core.graph;
