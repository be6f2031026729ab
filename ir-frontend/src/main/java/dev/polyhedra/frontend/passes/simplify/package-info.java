/**
 * Brings flat code, as raised from LLVM IR, into the form in which people write, so that detection
 * needs no second set of rules.
 *
 * <p>The {@code Simplifier} repeats {@code Splitting}, {@code Propagation}, {@code DeadValues} and
 * {@code Branches} until little changes. It runs before and after calls are looked through. {@code
 * LoopForms} comes last, and finds the tests and the steps of loops.
 */
package dev.polyhedra.frontend.passes.simplify;
