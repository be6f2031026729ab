package dev.polyhedra.codegen.runtime.jit;

/** The hash FNV-1a, of 64 bits. */
public final class Fnv {
  private static final long BASIS = 0xcbf29ce484222325L;

  private static final long PRIME = 0x100000001b3L;

  private Fnv() {}

  /** Returns the hash of a text. */
  public static long hash(String text) {
    return hash(BASIS, text);
  }

  /** Goes on from a hash with more text. */
  public static long hash(long start, String text) {
    long hash = start;
    for (int at = 0; at < text.length(); at++) {
      hash = (hash ^ text.charAt(at)) * PRIME;
    }
    return hash;
  }
}
