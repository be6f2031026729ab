/**
 * The one intermediate representation. The readers and the builder make it, detection reads it, and
 * optimised nests are lowered to it again before they are printed or interpreted.
 *
 * <ul>
 *   <li>The nodes are {@code Expr} and {@code Stmt}, over a {@code Type} and a {@code Variable}.
 *   <li>{@code Nodes} lists them, a {@code Rewriter} copies them with changes, and {@code Build}
 *       makes them. {@code Identities} and {@code Folding} simplify one at a time.
 *   <li>{@code MathLibrary}, {@code BitFunctions}, {@code ArrayIndex} and {@code ComplexOperation}
 *       name the functions that only compute a value.
 *   <li>{@code IrPrinter} and {@code ExprPrinter} show them.
 * </ul>
 *
 * <p>Nodes are immutable. Variables are told apart by identity, and so are statements wherever
 * their place matters. Every conversion is explicit, every operation says whether it wraps, and an
 * opaque node keeps the operands and the body of whatever else a source has.
 */
package dev.polyhedra.frontend.ir;
