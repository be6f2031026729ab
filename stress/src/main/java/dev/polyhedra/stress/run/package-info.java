/** What the subcommands share: their common options, and the shrinking of a failure. */
package dev.polyhedra.stress.run;
