/**
 * Measures the real command on inputs that are large in one way each. A {@code Shape} writes such
 * an input at any size.
 */
package dev.polyhedra.stress.limits;
