/**
 * What generated code knows and tests: a {@code Conjunction} of inequalities over named counters,
 * parameters and floors.
 *
 * <p>This is no second solver. The solver's rows have numbered columns and no floors, whereas a
 * bound or a guard must keep the names and the floors that it will be written with. Most questions
 * are settled by their syntax, and the {@code Prover} puts the rest to the solver. A yes is
 * certain; a no may be a missed proof, which costs a needless test in the code and nothing else.
 */
package dev.polyhedra.core.loops.facts;
