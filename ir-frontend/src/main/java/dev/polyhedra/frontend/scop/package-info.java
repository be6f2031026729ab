/**
 * What detection finds, and the code generator takes: immutable data only.
 *
 * <p>A {@code Scop} (static control part) is a run of loop nests that sets and maps describe. Each
 * {@code Statement} has a domain and its {@code Access}es to {@code ScopArray}s, whose {@code
 * Layout}s turn subscripts into addresses. The description is right if each {@code Assumption}
 * holds, which a guard tests after it has taken each {@code Preparation} and computed the {@code
 * Parameter}s. Assumptions and the limits of types stay out of the domains, where they would
 * multiply pieces.
 *
 * <p>A {@code Nest} reports on one outermost loop: its {@code NestClass}, and its SCoPs or each
 * {@code Refusal}.
 */
package dev.polyhedra.frontend.scop;
