package dev.polyhedra.codegen.print.ptx;

import dev.polyhedra.frontend.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The instructions of one function, as they are made.
 *
 * <p>Scopes follow the branches and loops, so what an open scope has computed is there on every
 * path to the current place, and is not computed again. The instructions of a scope join those of
 * the one around it only when it closes. So a cheap instruction leaves a short branch just by being
 * added to an outer scope: 64 guarded stores then share their address arithmetic, and need no
 * jumps.
 */
final class Code {
  /** The longest branch that is predicated instead of jumped over. */
  private static final int PREDICATED = 2;

  /** What kind of code a scope holds. */
  enum Nesting {
    /** A short branch, out of which cheap instructions move. */
    SPECULATIVE,
    BRANCH,
    LOOP
  }

  private static final class Scope {
    final List<Instruction> instructions = new ArrayList<>();
    final Map<String, Operand> known = new HashMap<>();
    final Nesting nesting;
    final int depth;

    Scope(Nesting nesting, int depth) {
      this.nesting = nesting;
      this.depth = depth;
    }
  }

  private final List<Scope> scopes = new ArrayList<>(List.of(new Scope(Nesting.BRANCH, 0)));
  private int registers;
  private int labels;

  void open(Nesting nesting) {
    scopes.add(new Scope(nesting, current().depth + (nesting == Nesting.LOOP ? 1 : 0)));
  }

  /** Closes the innermost scope, and returns its instructions for the caller to place. */
  List<Instruction> close() {
    return scopes.remove(scopes.size() - 1).instructions;
  }

  void add(Instruction instruction) {
    current().instructions.add(instruction);
  }

  void addAll(List<Instruction> instructions) {
    current().instructions.addAll(instructions);
  }

  /** Returns a register that keeps its value while the current scope runs. */
  Operand register(Type type) {
    return Operand.register(type, registers++, scopes.size() - 1, current().depth, false);
  }

  /** Returns a register that may be written at any time. */
  Operand variable(Type type) {
    return Operand.register(type, registers++, scopes.size() - 1, current().depth, true);
  }

  String label(String purpose) {
    return "$" + purpose + ++labels;
  }

  /** Returns a value that stays the same, whatever happens to the operand. */
  Operand snapshot(Operand value) {
    return value.mutable ? copy(value) : value;
  }

  /** Returns a value in a register. */
  Operand inRegister(Operand value) {
    return value.isRegister() ? value : copy(value);
  }

  private Operand copy(Operand value) {
    return cheap(value.kind, "mov" + Operand.registerSuffix(value.kind), value);
  }

  /** Returns the result of an instruction that may run where the program would skip it. */
  Operand cheap(Type type, String opcode, Operand... sources) {
    int scope = scopes.size() - 1;
    while (scopes.get(scope).nesting == Nesting.SPECULATIVE) {
      scope--;
    }
    return compute(scope, type, opcode, sources);
  }

  /** Returns a special register or an array's address, which the function reads once. */
  Operand fixed(Type type, String name) {
    return compute(0, type, "mov" + Operand.suffix(type), Operand.text(type, name));
  }

  /** Returns the result of an instruction that stays in its branch, such as a division. */
  Operand costly(Type type, String opcode, Operand... sources) {
    return compute(scopes.size() - 1, type, opcode, sources);
  }

  private Operand compute(int outermost, Type type, String opcode, Operand... sources) {
    StringBuilder key = new StringBuilder(opcode);
    int scope = outermost;
    int depth = 0;
    for (Operand source : sources) {
      if (source.mutable) {
        Operand result = register(type);
        add(Instruction.of(opcode, result, sources));
        return result;
      }
      key.append(' ').append(source.key);
      scope = Math.max(scope, source.scope);
      depth = Math.max(depth, source.depth);
    }
    Operand result = recall(key.toString());
    if (result == null) {
      result = Operand.register(type, registers++, scope, depth, false);
      scopes.get(scope).instructions.add(Instruction.of(opcode, result, sources));
      scopes.get(scope).known.put(key.toString(), result);
    }
    return result;
  }

  /** Returns the register in which an open scope has left what a key describes. */
  @Nullable Operand recall(String key) {
    for (Scope scope : scopes) {
      Operand known = scope.known.get(key);
      if (known != null) {
        return known;
      }
    }
    return null;
  }

  void remember(String key, Operand value) {
    current().known.put(key, value);
  }

  /** Adds the instructions of two closed scopes, of which a predicate chooses one. */
  void branch(Operand predicate, List<Instruction> whenTrue, List<Instruction> whenFalse) {
    if (!predicate.isRegister()) {
      addAll(predicate == Operand.TRUE ? whenTrue : whenFalse);
    } else if (whenFalse.isEmpty()) {
      guarded(predicate, true, whenTrue);
    } else if (whenTrue.isEmpty()) {
      guarded(predicate, false, whenFalse);
    } else {
      String otherwise = label("else");
      String end = label("end");
      add(Instruction.jump(otherwise).when(predicate, false));
      addAll(whenTrue);
      add(Instruction.jump(end));
      add(Instruction.label(otherwise, ""));
      addAll(whenFalse);
      add(Instruction.label(end, ""));
    }
  }

  private void guarded(Operand predicate, boolean holds, List<Instruction> body) {
    boolean isShort = body.size() <= PREDICATED && !predicate.mutable;
    for (Instruction instruction : body) {
      isShort &= instruction.canBeGuarded();
    }
    if (isShort) {
      for (Instruction instruction : body) {
        add(instruction.when(predicate, holds));
      }
      return;
    }
    String end = label("end");
    add(Instruction.jump(end).when(predicate, !holds));
    addAll(body);
    add(Instruction.label(end, ""));
  }

  /** Returns the text of the registers' declarations and of the instructions. */
  String text() {
    return new Listing(current().instructions, registers).text();
  }

  private Scope current() {
    return scopes.get(scopes.size() - 1);
  }
}
