package dev.polyhedra.codegen.machine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The processor that code is optimised for. It bears on speed alone. Immutable. */
public final class Machine {
  private static final Machine TYPICAL = new Machine(32 << 10, 512 << 10, 4);
  private static final long LEAST_CACHE = 1 << 10;

  private final long level1;
  private final long level2;
  private final int cores;

  private Machine(long level1, long level2, int cores) {
    this.level1 = level1;
    this.level2 = level2;
    this.cores = cores;
  }

  /** Returns a machine with caches of 32 KiB and 512 KiB, and 4 cores. */
  public static Machine typical() {
    return TYPICAL;
  }

  /** Returns this machine. Where the system does not describe its caches, they are typical. */
  public static Machine host() {
    return Host.MACHINE;
  }

  /** Holds the host's description, so that it is read once and only if it is wanted. */
  private static final class Host {
    static final Machine MACHINE =
        describedAt(Path.of("/sys/devices/system/cpu/cpu0/cache"))
            .withCores(Runtime.getRuntime().availableProcessors());
  }

  /** Reads a folder in which Linux describes the caches of one core. */
  static Machine describedAt(Path folder) {
    long[] bytes = {TYPICAL.level1, TYPICAL.level2};
    try {
      for (int n = 0; Files.isDirectory(folder.resolve("index" + n)); n++) {
        Path cache = folder.resolve("index" + n);
        int level = Integer.parseInt(word(cache, "level"));
        if (level <= bytes.length && !word(cache, "type").equals("Instruction")) {
          bytes[level - 1] = Long.parseLong(word(cache, "size").replace("K", "")) << 10;
        }
      }
      return TYPICAL.withCaches(bytes[0], bytes[1]);
    } catch (IOException | IllegalArgumentException e) {
      return TYPICAL; // virtual machines may leave sizes out, or give 0
    }
  }

  private static String word(Path folder, String file) throws IOException {
    return Files.readString(folder.resolve(file)).strip();
  }

  /**
   * Sets the bytes in one core's first-level data cache, and in its second-level cache.
   *
   * @throws IllegalArgumentException if the first is below 1 KiB, or larger than the second
   */
  public Machine withCaches(long level1, long level2) {
    if (level1 < LEAST_CACHE || level2 < level1) {
      throw new IllegalArgumentException(
          "the first cache must hold at least 1 KiB, and the second at least as much");
    }
    return new Machine(level1, level2, cores);
  }

  /**
   * Sets the number of cores that share the work.
   *
   * @throws IllegalArgumentException if it is not positive
   */
  public Machine withCores(int cores) {
    if (cores < 1) {
      throw new IllegalArgumentException("a machine needs a core, and cannot have " + cores);
    }
    return new Machine(level1, level2, cores);
  }

  /** Returns the bytes in one core's first-level data cache. */
  public long level1Bytes() {
    return level1;
  }

  /** Returns the bytes in one core's second-level cache. */
  public long level2Bytes() {
    return level2;
  }

  /** Returns the number of cores. */
  public int cores() {
    return cores;
  }
}
