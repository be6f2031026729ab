package dev.polyhedra.codegen.plan;

import java.util.List;

/**
 * The user's options that bear on a plan.
 *
 * @param force whether to transform even where no gain is expected
 * @param tileSizes sizes from the outermost loop inwards, or none to leave the choice open
 */
public record Preferences(boolean force, List<Integer> tileSizes) {}
