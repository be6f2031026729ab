/** The tests by which {@code report} compares classes and domains. */
package dev.polyhedra.cli.statistics;
