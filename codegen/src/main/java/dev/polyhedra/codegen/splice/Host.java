package dev.polyhedra.codegen.splice;

import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.c.token.Macros;
import dev.polyhedra.frontend.c.token.Tokens;
import dev.polyhedra.frontend.llvm.syntax.Global;
import dev.polyhedra.frontend.llvm.syntax.LlvmModule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What generated code needs of the program that it goes into. */
public final class Host {
  /** What the support code takes from the C library. */
  private static final List<String> FOR_ALL =
      List.of("malloc", "free", "getenv", "fprintf", "fputs", "stderr", "getpid", "dlsym");

  private static final List<String> FOR_TIMING = List.of("getcwd", "clock_gettime", "nanosleep");
  private static final List<String> FOR_GPU =
      List.of("exit", "pthread_mutex_lock", "pthread_mutex_unlock");

  private static final List<String> FOR_PROFILE =
      List.of(
          "getenv", "fprintf", "fputs", "stderr", "dlsym", "getcwd", "getauxval", "pthread_atfork");
  private static final String TOO_EARLY = "the resolver of its ifunc runs before a probe can";

  private Host() {}

  /** Says why a file cannot hold generated code, if it cannot. */
  public static Optional<String> obstacle(TranslationUnit unit, boolean times, boolean offloads) {
    return obstacle(unit, needed(times, offloads));
  }

  private static Optional<String> obstacle(TranslationUnit unit, List<String> needed) {
    Macros macros = unit.tokens().macros();
    boolean unix = defines(macros, "__unix__") || defines(macros, "__APPLE__");
    if (!unix || !defines(macros, "__LP64__") || macros.number("__STDC_HOSTED__", 1) == 0) {
      return Optional.of("the optimised code needs the C library of a 64-bit Unix system");
    }
    if ((defines(macros, "__x86_64__") && !defines(macros, "__SSE2__"))
        || (defines(macros, "__aarch64__") && !defines(macros, "__ARM_FP"))) {
      return Optional.of("the optimised code needs the floating-point registers");
    }
    for (String name : needed) {
      if (unit.hasItsOwn(name)) {
        return hidden(name);
      }
    }
    return Optional.empty();
  }

  /** Says why a module cannot call generated code, if it cannot. */
  public static Optional<String> obstacle(LlvmModule module, boolean times, boolean offloads) {
    return obstacle(module, needed(times, offloads));
  }

  private static Optional<String> obstacle(LlvmModule module, List<String> needed) {
    for (String name : needed) {
      Global own = module.global("@" + name);
      if (own != null && isExported(own)) {
        return hidden(name);
      }
    }
    return Optional.empty();
  }

  /** Says why a file cannot have the probes of a profile, if it cannot. */
  public static Optional<String> obstacleToProbes(TranslationUnit unit) {
    Tokens tokens = unit.tokens();
    Macros macros = tokens.macros();
    if (!defines(macros, "__linux__")
        || !(defines(macros, "__x86_64__") || defines(macros, "__aarch64__"))) {
      return Optional.of("a profile needs Linux on x86-64 or AArch64");
    }
    for (int token = 0; token < tokens.size() - 2; token++) {
      boolean names = tokens.text(token).equals("ifunc") || tokens.text(token).equals("__ifunc__");
      if (names && tokens.kind(token + 2) == Tokens.Kind.STRING) {
        return Optional.of(TOO_EARLY);
      }
    }
    return obstacle(unit, FOR_PROFILE);
  }

  /** Says why a module cannot have the probes of a profile, if it cannot. */
  public static Optional<String> obstacleToProbes(LlvmModule module) {
    for (Global alias : module.aliases()) {
      String text = module.text().substring(alias.start(), alias.end());
      if (text.contains(" ifunc ") && !text.contains(".resolver")) { // else the compiler wrote it
        return Optional.of(TOO_EARLY);
      }
    }
    return obstacle(module, FOR_PROFILE);
  }

  /** Whether the linker takes this for the name. A copy for inlining is not, nor a private one. */
  private static boolean isExported(Global global) {
    for (String linkage : List.of("external", "available_externally", "internal", "private")) {
      if (global.attributes().has(linkage)) {
        return false;
      }
    }
    return global.kind() != Global.Kind.DECLARATION;
  }

  private static List<String> needed(boolean times, boolean offloads) {
    List<String> needed = new ArrayList<>(FOR_ALL);
    needed.addAll(times ? FOR_TIMING : List.of());
    needed.addAll(offloads ? FOR_GPU : List.of());
    return needed;
  }

  private static Optional<String> hidden(String name) {
    return Optional.of("the file has its own " + name + ", which hides the C library's");
  }

  private static boolean defines(Macros macros, String name) {
    return macros.initial(name) != null;
  }
}
