/** What became of each loop nest, as text and as JSON. */
package dev.polyhedra.cli.scops;
