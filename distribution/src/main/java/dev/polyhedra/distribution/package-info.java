/**
 * Writes those files of the release that follow from the code, so that they cannot go stale. It
 * runs during the build, and is not shipped.
 */
package dev.polyhedra.distribution;
