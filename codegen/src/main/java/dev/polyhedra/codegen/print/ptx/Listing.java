package dev.polyhedra.codegen.print.ptx;

import dev.polyhedra.frontend.ir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Writes a function's instructions, without the useless ones, and numbers its registers. */
final class Listing {
  private static final List<Type> KINDS =
      List.of(Type.BOOL, Type.I32, Type.I64, Type.F32, Type.F64);
  private static final List<String> PREFIXES = List.of("%p", "%r", "%rd", "%f", "%fd");

  private final List<Instruction> instructions;

  /** By a register's number: how often it is read, and its name once it has one. */
  private final int[] uses;

  private final String[] names;
  private final int[] named = new int[KINDS.size()];

  Listing(List<Instruction> all, int registers) {
    uses = new int[registers];
    names = new String[registers];
    for (Instruction instruction : all) {
      count(instruction, 1);
    }
    instructions = withoutCopies(withoutUnused(all));
  }

  private void count(Instruction instruction, int change) {
    for (Operand source : instruction.sources()) {
      if (source.isRegister()) {
        uses[source.number] += change;
      }
    }
  }

  private List<Instruction> withoutUnused(List<Instruction> all) {
    List<Instruction> kept = new ArrayList<>();
    for (int i = all.size() - 1; i >= 0; i--) {
      Instruction instruction = all.get(i);
      boolean needed = instruction.results() == 0;
      for (Operand result : instruction.operands().subList(0, instruction.results())) {
        needed |= uses[result.number] > 0;
      }
      if (needed) {
        kept.add(instruction);
      } else {
        count(instruction, -1);
      }
    }
    Collections.reverse(kept);
    return kept;
  }

  /** Computes a value where it is to be, if all that happens to it is a copy to that place. */
  private List<Instruction> withoutCopies(List<Instruction> all) {
    List<Instruction> kept = new ArrayList<>();
    for (Instruction instruction : all) {
      int last = kept.size() - 1;
      if (last >= 0 && instruction.isCopy() && onlyFeeds(kept.get(last), instruction)) {
        kept.set(last, kept.get(last).into(instruction.operands().get(0)));
      } else {
        kept.add(instruction);
      }
    }
    return kept;
  }

  private boolean onlyFeeds(Instruction producer, Instruction copy) {
    Operand value = copy.operands().get(1);
    return producer.results() == 1
        && producer.operands().get(0) == value
        && uses[value.number] == 1
        && producer.guard() == copy.guard()
        && producer.negated() == copy.negated();
  }

  String text() {
    StringBuilder body = new StringBuilder();
    for (Instruction instruction : instructions) {
      write(instruction, body);
    }
    StringBuilder text = new StringBuilder();
    for (int k = 0; k < KINDS.size(); k++) {
      if (named[k] > 0) {
        text.append("  .reg ").append(Operand.registerSuffix(KINDS.get(k))).append(' ');
        text.append(PREFIXES.get(k)).append('<').append(named[k]).append(">;\n");
      }
    }
    return text.append('\n').append(body).toString();
  }

  private void write(Instruction instruction, StringBuilder text) {
    text.append(instruction.isLabel() ? "" : "  ");
    if (instruction.guard() != Operand.TRUE) {
      text.append(instruction.negated() ? "@!" : "@").append(name(instruction.guard())).append(' ');
    }
    String pattern = instruction.pattern();
    int from = 0;
    for (Operand operand : instruction.operands()) {
      int place = pattern.indexOf('#', from);
      text.append(pattern, from, place).append(name(operand));
      from = place + 1;
    }
    text.append(pattern, from, pattern.length());
    if (!instruction.comment().isEmpty()) {
      text.append("  // ").append(instruction.comment());
    }
    text.append('\n');
  }

  private String name(Operand operand) {
    if (!operand.isRegister()) {
      return operand.key;
    }
    if (names[operand.number] == null) {
      int kind = KINDS.indexOf(operand.kind);
      names[operand.number] = PREFIXES.get(kind) + named[kind]++;
    }
    return names[operand.number];
  }
}
