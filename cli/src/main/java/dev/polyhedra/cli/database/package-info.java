/**
 * Opens the SQLite files that programs write, and refuses those that are damaged, newer or foreign.
 */
package dev.polyhedra.cli.database;
