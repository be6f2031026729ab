/** A study as text, CSV, JSON and one HTML page. The text and the page show the same tables. */
package dev.polyhedra.cli.coverage.view;
