package dev.polyhedra.codegen.splice.llvm;

import dev.polyhedra.frontend.llvm.syntax.Global;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a function does with the memory of its local variables. */
final class Allocas {
  private Allocas() {}

  /** Returns the {@code alloca} that an address points into, or null. */
  static @Nullable Instruction under(Value address) {
    Value value = address;
    while (value instanceof Instruction made && isDerived(made)) {
      value = made.operand(0);
    }
    return value instanceof Instruction made && made.is("alloca") ? made : null;
  }

  private static boolean isDerived(Instruction address) {
    return address.is("bitcast") || address.is("getelementptr");
  }

  /** Returns the instructions that use an address, or one that is computed from it. */
  static List<Instruction> users(Instruction address) {
    List<Instruction> all = new ArrayList<>(address.users());
    List<Instruction> users = new ArrayList<>();
    for (int next = 0; next < all.size(); next++) {
      Instruction user = all.get(next);
      if (isDerived(user)) {
        all.addAll(user.users());
      } else {
        users.add(user);
      }
    }
    return users;
  }

  /**
   * Returns whether no pointer can reach a scalar variable that lies in some object. The reader
   * takes a structure apart only if that is so of its parts.
   */
  static boolean isPrivate(Value object) {
    if (!(object instanceof Instruction alloca && alloca.is("alloca"))) {
      return false;
    } else if (!alloca.subject().elements().isEmpty()) {
      return true;
    }
    for (Instruction user : users(alloca)) {
      boolean isAccess =
          user.is("load")
              ? user.operand(0).equals(alloca)
              : user.is("store")
                  && user.operand(1).equals(alloca)
                  && !user.operand(0).equals(alloca);
      if (!isAccess && !marks(user, "")) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether an instruction marks a lifetime's {@code start} or {@code end}, or either. */
  static boolean marks(Instruction instruction, String which) {
    Global callee = instruction.callee();
    return callee != null && callee.name().startsWith("llvm.lifetime." + which);
  }
}
