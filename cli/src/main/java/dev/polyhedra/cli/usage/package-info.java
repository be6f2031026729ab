/** The tables of subcommands and options, and the parser and the help that follow from them. */
package dev.polyhedra.cli.usage;
