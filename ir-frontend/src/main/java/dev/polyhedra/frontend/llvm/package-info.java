/**
 * Raises the functions of an LLVM module to the IR, and finds where their SCoPs lie in the module.
 * A {@code LlvmUnit} takes one function at a time through these steps:
 *
 * <ol>
 *   <li>The {@code Graph} drops the branches that {@code Shortcuts} decides, and finds dominators
 *       and each {@code NaturalLoop}.
 *   <li>{@code Uses} chooses the values that get variables. {@code Values} and {@code Statements}
 *       raise the instructions, and the {@code Structurer} arranges them into loops and conditions.
 *   <li>The {@code RaisedFunction} is simplified, has its calls looked through, and goes to the
 *       same detection as C.
 *   <li>{@code Boundaries} maps each SCoP to its edges, its inputs, and the values that later code
 *       uses.
 * </ol>
 *
 * <p>The raised function serves only to find SCoPs: around them, the module's own code runs. So a
 * boundary takes what that code needs from the module itself, and a SCoP that would leave out such
 * a value stays as it is. An instruction that the IR lacks becomes opaque, and rules out only its
 * own nest.
 *
 * <p>Flags and attributes are taken as follows.
 *
 * <ul>
 *   <li>{@code nsw} rules out overflow only if the value is surely used, as LLVM may compute a
 *       value early and drop it if it is poison.
 *   <li>{@code nneg}, {@code samesign}, {@code disjoint} and {@code exact} give a signed
 *       conversion, a signed comparison, a sum, and a division that rounds down.
 *   <li>{@code nuw}, {@code inbounds}, fast-math flags and alias metadata give nothing: the guard
 *       tests what the model needs. {@code undef} and {@code poison} are 0.
 *   <li>{@code noalias} and {@code byval} are {@code restrict}. What {@code dereferenceable} and
 *       {@code byval} cover may be loaded before the nest, whatever the data.
 *   <li>The checks of the sanitizer for undefined behaviour are left out, since new code that is
 *       compiled with the same flags gets its own.
 * </ul>
 */
package dev.polyhedra.frontend.llvm;
