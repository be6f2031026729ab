/**
 * Schedule trees in isl's YAML: {@code TreeReader}, with {@code BandReader}, and {@code
 * TreeWriter}.
 *
 * <p>A tree knows a statement by its name, which isl's tuples need not have: {@code StatementNames}
 * translates. {@code Arrivals} follows the statements down the tree, so that a band which gives one
 * of them no time is refused where it stands.
 */
package dev.polyhedra.core.yaml.tree;
