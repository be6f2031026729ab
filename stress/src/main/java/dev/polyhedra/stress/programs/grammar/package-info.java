/** Random text from the grammars among this package's resources. */
package dev.polyhedra.stress.programs.grammar;
