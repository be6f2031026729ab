package dev.polyhedra.stress.differential;

import dev.polyhedra.stress.programs.Family;
import dev.polyhedra.stress.run.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** A path through Polyhedra. Within it, options, compiler and threads are random. */
enum Route {
  C_FIXED("cc --force", 23),
  C_DEFAULTS("cc", 4),
  C_PARAMETRIC("cc --force --parametric", 12),
  C_TUNE("cc --force --tune", 2),
  C_ASSUME("cc --force --assume", 8),
  C_JIT("cc --force --jit", 0),
  C_OPT("opt --force", 10),
  LLVM_FIXED("cc --force --via-llvm", 10),
  LLVM_PARAMETRIC("cc --force --via-llvm --parametric", 5),
  LLVM_ASSUME("cc --force --via-llvm --assume", 4),
  /** IR as clang's front end writes it for an optimised build. */
  LLVM_OPT("opt --force", 8),
  /** IR that has been through LLVM's passes. */
  LLVM_LATE("opt --force", 6),
  PTX("cc --force --backend=ptx", 8),
  CSMITH("cc --force", 0),
  RACES_CC("cc --force", 0),
  RACES_PARAMETRIC("cc --force --parametric", 0),
  RACES_OPT("opt --force", 0);

  static final List<String> SANITIZERS =
      List.of("-fsanitize=address,undefined", "-fno-sanitize-recover=all");

  /** Flags that change what a program means, and so are the reference's too. */
  static final List<String> DIALECTS = List.of("-fwrapv", "-funsigned-char");

  static final String ANY_ALIASING = "-fno-strict-aliasing";

  private final String command;

  /** Its percentage of a run of {@code loops}. */
  final int share;

  Route(String command, int share) {
    this.command = command;
    this.share = share;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  boolean looksForRaces() {
    return name().startsWith("RACES");
  }

  /** Returns what a program prints if it has really run the code that this route is to test. */
  String evidence() {
    if (looksForRaces()) {
      return "threads shared the work";
    }
    boolean specialises = command.contains("--assume") || this == C_JIT;
    return specialises ? ": specialised: " : this == PTX ? ": on the GPU" : ": optimised";
  }

  /** One build in {@code optimising} has {@code -O2} or {@code -O3}, and then no sanitizers. */
  Setup choose(Family family, int optimising, Dice dice) {
    List<String> options = new ArrayList<>(List.of(command.split(" ")));
    if (options.remove("--assume")) {
      options.add("--assume=" + dice.pick(family.assumptions()));
    }
    if (family.hasExactSums()) {
      options.add("--reassociate");
    }
    if (!dice.oneIn(5)) { // spares the few slow nests, and tests what is left when steps run out
      options.add("--budget=" + dice.pick(200_000, 500_000, 1_000_000));
    }
    boolean isParametric = options.contains("--parametric");
    if (this != C_DEFAULTS && this != C_TUNE && !isParametric && dice.below(5) < 2) {
      options.add("--tile-sizes=" + tileSizes(dice));
    } else if (dice.oneIn(2)) {
      options.add("--caches=" + dice.pick("1K,4K", "4K,32K", "32K,1M"));
    }
    List<Map<String, String>> environments = new ArrayList<>();
    for (int run = 0; run < (isParametric ? 2 : 1); run++) {
      Map<String, String> environment = new TreeMap<>();
      environment.put(
          "OMP_NUM_THREADS", looksForRaces() ? "3" : dice.pick("1", "2", "2", "3", "3", "5"));
      if (isParametric) {
        environment.put("POLYHEDRA_TILE_SIZES", tileSizes(dice));
      }
      if (this == PTX) {
        environment.put("POLYHEDRA_DEVICE", "gpu");
        environment.put("SIMULATED_GPU_GRID", dice.pick("65535,65535,65535", "1,2,1"));
      }
      environments.add(environment);
    }
    return new Setup(this, options, compiler(family, optimising, dice), environments);
  }

  private static String tileSizes(Dice dice) {
    List<String> sizes =
        List.of("1", "2", "2", "3", "3", "4", "5", "7", "8", "13", "20", "33", "100000");
    return String.join(",", dice.pick(sizes), dice.pick(sizes), dice.pick(sizes));
  }

  /** The checks that are left out take the compiler long. */
  private List<String> compiler(Family family, int optimising, Dice dice) {
    if (looksForRaces()) {
      // Generated code uses no threads if it sees this macro.
      return List.of("gcc", "-O0", "-fsanitize=thread", "-U__SANITIZE_THREAD__");
    }
    boolean isClang =
        name().startsWith("LLVM") || (this != C_OPT && this != CSMITH && dice.oneIn(2));
    List<String> words = new ArrayList<>(List.of(isClang ? "clang-22" : "gcc"));
    words.add("-march=" + dice.pick("x86-64", "x86-64", "x86-64-v3", "native"));
    String level = dice.oneIn(optimising) ? dice.pick("-O2", "-O3") : "-O0";
    words.add(level);
    if (family != Family.CSMITH && dice.oneIn(6)) {
      words.addAll(DIALECTS);
    }
    if (family.mixesTypes()) {
      words.add(ANY_ALIASING);
    }
    if (level.equals("-O0") && !family.isWild()) {
      words.addAll(SANITIZERS);
      words.add("-fno-sanitize-address-use-after-scope");
      words.add(
          isClang
              ? "-fsanitize-address-outline-instrumentation"
              : "-fno-sanitize=null,pointer-overflow");
    } else if (name().startsWith("LLVM") && dice.oneIn(2)) {
      words.set(0, "clang-14");
    }
    return words;
  }
}
