package dev.polyhedra.codegen.print.ptx;

import dev.polyhedra.frontend.ir.Type;
import java.math.BigInteger;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Values of a type, as bits: those where implementations differ, and random ones. */
final class Samples {
  private static final double[] REALS = {
    0,
    1,
    2,
    3,
    0.5,
    1.5,
    2.5,
    0.1,
    0.49999999999999994,
    0.49999997,
    127.9,
    255.5,
    65535.5,
    0x1p23 + 1,
    0x1p31 - 0.5,
    0x1p31,
    0x1p32 - 0.5,
    0x1p52 + 1,
    0x1p63,
    0x1.fffffffffffffp63,
    0x1.000001p0,
    0x1.000003p0,
    Float.MIN_VALUE,
    Float.MIN_NORMAL,
    Float.MAX_VALUE,
    Double.MIN_VALUE,
    Double.MIN_NORMAL,
    Double.MAX_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NaN
  };

  private Samples() {}

  static List<Long> edges(Type type) {
    Set<Long> edges = new LinkedHashSet<>();
    if (type.isFloating()) {
      for (double value : REALS) {
        edges.add(bits(type, value));
        edges.add(bits(type, -value));
      }
      return List.copyOf(edges);
    }
    for (int power : new int[] {0, 1, 3, 7, 8, 15, 16, 24, 31, 32, 53, 63}) {
      for (long offset = -1; offset <= 1; offset++) {
        edges.add(wrap(type, (1L << power) + offset));
        edges.add(wrap(type, -(1L << power) + offset));
      }
    }
    // Rounded to a double first, this would be a tie between two floats.
    edges.add(wrap(type, (1L << 60) + (1L << 36) + 1));
    return List.copyOf(edges);
  }

  static long random(Type type, Random random) {
    if (!type.isFloating()) {
      return wrap(type, random.nextLong() >> random.nextInt(64));
    }
    int spread = random.nextInt(4) > 0 ? 8 : type == Type.F32 ? 150 : 1075;
    return bits(type, Math.scalb(random.nextGaussian(), random.nextInt(-spread, spread)));
  }

  private static long wrap(Type type, long value) {
    return type.wrap(BigInteger.valueOf(value)).longValue();
  }

  private static long bits(Type type, double value) {
    return type == Type.F32 ? Float.floatToIntBits((float) value) : Double.doubleToLongBits(value);
  }

  /** Returns the values as an array of that type in memory. */
  static byte[] bytes(Type type, List<Long> values) {
    byte[] bytes = new byte[values.size() * type.bytes()];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (values.get(i / type.bytes()) >> 8 * (i % type.bytes()));
    }
    return bytes;
  }

  /** Returns an element of such an array as text, which is the same for all NaNs. */
  static String text(Type type, byte[] array, int index) {
    long bits = 0;
    for (int k = type.bytes() - 1; k >= 0; k--) {
      bits = bits << 8 | (array[index * type.bytes() + k] & 255);
    }
    return switch (type) {
      case F32 -> Float.toHexString(Float.intBitsToFloat((int) bits));
      case F64 -> Double.toHexString(Double.longBitsToDouble(bits));
      default -> Long.toHexString(bits);
    };
  }
}
