package dev.polyhedra.cli;

import dev.polyhedra.cli.usage.Invocation;
import dev.polyhedra.cli.usage.Option;
import dev.polyhedra.cli.usage.UsageException;
import dev.polyhedra.codegen.Backend;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.Sizing;
import dev.polyhedra.codegen.machine.Machine;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Turns the command's options into the optimiser's. */
final class OptimiserOptions {
  private OptimiserOptions() {}

  static Options of(Invocation invocation) {
    List<String> only = invocation.list(Option.ONLY);
    if (invocation.has(Option.ONLY) && only.isEmpty()) {
      throw new UsageException("--only needs the name of a function");
    }
    try {
      return onBackend(invocation)
          .withForce(invocation.has(Option.FORCE))
          .withReassociation(invocation.has(Option.REASSOCIATE))
          .withTileSizes(invocation.numbers(Option.TILE_SIZES))
          .withSizing(sizing(invocation))
          .withTileSizeVersions(invocation.numbers(Option.TUNE))
          .withAssumptions(invocation.values(Option.ASSUME))
          .withJit(invocation.has(Option.JIT))
          .withMachine(machine(invocation))
          .withProfiling(invocation.has(Option.PROFILE))
          .withOnly(only)
          .withBudget(invocation.number(Option.BUDGET, Options.defaults().budget()));
    } catch (IllegalArgumentException e) {
      throw new UsageException(Objects.requireNonNull(e.getMessage()));
    }
  }

  private static Options onBackend(Invocation invocation) {
    String backend = invocation.choice(Option.BACKEND, emitsPtx(invocation) ? "ptx" : "cpu");
    if (backend.equals("cpu")) {
      for (Option option : List.of(Option.GPU_ARCHITECTURE, Option.APPROXIMATE_MATH)) {
        if (invocation.has(option)) {
          throw new UsageException(option.spelling() + " needs --backend=ptx");
        }
      }
      if (emitsPtx(invocation)) {
        throw new UsageException("--emit=ptx needs --backend=ptx");
      }
      return Options.defaults();
    }
    Options options =
        Options.defaults()
            .withBackend(Backend.PTX)
            .withApproximateMath(invocation.has(Option.APPROXIMATE_MATH));
    return invocation.has(Option.GPU_ARCHITECTURE)
        ? options.withGpuArchitecture(invocation.value(Option.GPU_ARCHITECTURE, ""))
        : options;
  }

  static boolean emitsPtx(Invocation invocation) {
    return invocation.choice(Option.EMIT, "c").equals("ptx");
  }

  /** Tuned code reads POLYHEDRA_TILE_SIZES too, so the two options go together. */
  private static Sizing sizing(Invocation invocation) {
    if (invocation.has(Option.TUNE)) {
      return Sizing.TUNED;
    }
    return invocation.has(Option.PARAMETRIC) ? Sizing.PARAMETRIC : Sizing.FIXED;
  }

  private static Machine machine(Invocation invocation) {
    long cores = invocation.number(Option.CORES, Machine.host().cores());
    Machine machine = Machine.host().withCores((int) Math.min(cores, Integer.MAX_VALUE));
    if (!invocation.has(Option.CACHES)) {
      return machine;
    }
    String[] caches = invocation.value(Option.CACHES, "").split(",", -1);
    if (caches.length != 2) {
      throw new UsageException("--caches needs two sizes, as in 32K,1M");
    }
    return machine.withCaches(bytes(caches[0]), bytes(caches[1]));
  }

  private static long bytes(String size) {
    String text = size.strip().toUpperCase(Locale.ROOT);
    int shift = text.endsWith("M") ? 20 : text.endsWith("K") ? 10 : 0;
    try {
      return (long) Integer.parseInt(text, 0, text.length() - Integer.signum(shift), 10) << shift;
    } catch (NumberFormatException e) {
      throw new UsageException("--caches needs sizes such as 32K or 1M, not '" + size + "'");
    }
  }
}
