/**
 * The YAML of isl's task files, as a tree of {@code Yaml} values that know their offsets. No YAML
 * library reads it, since isl leaves sets unquoted and lets them run over several lines.
 */
package dev.polyhedra.core.yaml;
