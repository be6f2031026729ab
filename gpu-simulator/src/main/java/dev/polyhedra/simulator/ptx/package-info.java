/**
 * Reads PTX into a {@code Source}: its declarations, and the form of its instructions. Their
 * meaning is left to the decoders, which take the modifiers of a {@code Mnemonic} one by one, so
 * that an unknown one is an error.
 */
package dev.polyhedra.simulator.ptx;
