package dev.polyhedra.frontend.detect.shape;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.scop.Layout;
import java.util.List;

/**
 * The layout of one array, and the subscripts of the references to it.
 *
 * @param sure whether distinct subscripts are distinct elements without any further test
 */
record Shape(Layout layout, List<List<Affine>> subscripts, boolean sure) {}
