package dev.polyhedra.codegen.runtime.profile;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code calls.c} is told before some calls of the C library. */
public enum Notice {
  /** The program ends without its destructors. */
  END(
      "before_end",
      "_exit _Exit quick_exit execl execle execlp execv execve execveat execvp execvpe fexecve"),
  /** The call would fail for the sampler's thread, or leave it with privileges. */
  CHANGE(
      "before_change",
      "unshare setns setuid seteuid setreuid setresuid setgid setegid setregid setresgid"
          + " setgroups initgroups capset cap_set_proc");

  private static final Map<String, Notice> BY_CALLEE = new HashMap<>();

  static {
    for (Notice notice : values()) {
      for (String callee : notice.callees.split(" ", -1)) {
        BY_CALLEE.put(callee, notice);
      }
    }
  }

  private final String function;
  private final String callees;

  Notice(String function, String callees) {
    this.function = function;
    this.callees = callees;
  }

  /** Returns the notice that a call of this function needs, if any. */
  public static @Nullable Notice before(String callee) {
    return BY_CALLEE.get(callee);
  }

  /** Returns whether some LLVM IR names a function that needs a notice. */
  public static boolean isNeededIn(String ir) {
    for (String callee : BY_CALLEE.keySet()) {
      if (ir.contains("@" + callee + "(")) {
        return true;
      }
    }
    return false;
  }

  /** Returns the function of {@code probes.h} that gives it, without the prefix. */
  public String function() {
    return function;
  }
}
