/** The service through which jqwik finds the generators. It is public only for that. */
package dev.polyhedra.testkit.provider;
