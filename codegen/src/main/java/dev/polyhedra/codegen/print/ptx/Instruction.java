package dev.polyhedra.codegen.print.ptx;

import java.util.ArrayList;
import java.util.List;

/**
 * An instruction or a label.
 *
 * @param pattern the text, with {@code #} for each operand
 * @param results how many of the first operands are written; it has no other effect if there are
 *     any
 * @param guard the predicate under which it runs
 * @param negated whether it runs when that predicate fails
 */
record Instruction(
    String pattern,
    List<Operand> operands,
    int results,
    Operand guard,
    boolean negated,
    String comment) {
  Instruction(String pattern, List<Operand> operands, int results, String comment) {
    this(pattern, operands, results, Operand.TRUE, false, comment);
  }

  /** Returns an instruction of the usual form, which writes its first operand. */
  static Instruction of(String opcode, Operand result, Operand... sources) {
    List<Operand> operands = new ArrayList<>(List.of(result));
    operands.addAll(List.of(sources));
    return new Instruction(opcode + " #" + ", #".repeat(sources.length) + ";", operands, 1, "");
  }

  static Instruction move(Operand target, Operand source) {
    return of("mov" + Operand.registerSuffix(target.kind), target, source);
  }

  static Instruction label(String name, String comment) {
    return new Instruction(name + ":", List.of(), 0, comment);
  }

  static Instruction jump(String label) {
    return plain("bra " + label + ";");
  }

  static Instruction plain(String text) {
    return new Instruction(text, List.of(), 0, "");
  }

  Instruction when(Operand predicate, boolean holds) {
    return new Instruction(pattern, operands, results, predicate, !holds, comment);
  }

  /** Returns this instruction with another register for its one result. */
  Instruction into(Operand result) {
    List<Operand> changed = new ArrayList<>(operands);
    changed.set(0, result);
    return new Instruction(pattern, changed, results, guard, negated, comment);
  }

  /** Returns what it reads. */
  List<Operand> sources() {
    List<Operand> sources = new ArrayList<>(operands.subList(results, operands.size()));
    sources.add(guard);
    return sources;
  }

  boolean isLabel() {
    return pattern.endsWith(":");
  }

  /** Returns whether it copies one register to another of its kind. */
  boolean isCopy() {
    return pattern.startsWith("mov.") && operands.get(0).kind == operands.get(1).kind;
  }

  /** Returns whether a predicate can be put before it. */
  boolean canBeGuarded() {
    return guard == Operand.TRUE && pattern.endsWith(";") && !pattern.startsWith("bar");
  }
}
