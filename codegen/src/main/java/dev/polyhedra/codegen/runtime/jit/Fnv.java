package dev.polyhedra.codegen.runtime.jit;

/** The hash FNV-1a, of 64 bits. */
public final class Fnv {
  /** The hash of no text. */
  public static final long BASIS = 0xcbf29ce484222325L;

  private static final long PRIME = 0x100000001b3L;

  private Fnv() {}

  /** Goes on from a hash with more text. */
  public static long hash(long start, String text) {
    long hash = start;
    for (int at = 0; at < text.length(); at++) {
      hash = (hash ^ text.charAt(at)) * PRIME;
    }
    return hash;
  }
}
