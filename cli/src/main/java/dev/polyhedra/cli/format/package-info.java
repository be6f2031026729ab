/** Aligned text, CSV, JSON and SVG. In each, the text of users stays text. */
package dev.polyhedra.cli.format;
