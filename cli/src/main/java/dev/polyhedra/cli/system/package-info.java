/** Files, scratch folders and child processes, and the words for their failures. */
package dev.polyhedra.cli.system;
