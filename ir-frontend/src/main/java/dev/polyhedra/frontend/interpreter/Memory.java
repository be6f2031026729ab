package dev.polyhedra.frontend.interpreter;

import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** Separate blocks of bytes, little-endian. An access that is not inside one block is a fault. */
public final class Memory {
  private static final long MAX_BLOCK = 1L << 30;

  /** Blocks lie so far apart that a stray subscript does not reach the next one. */
  private static final long SPACING = 1L << 36;

  private final TreeMap<Long, byte[]> blocks = new TreeMap<>();
  private final Map<Variable, Long> globals = new HashMap<>();
  private long next = SPACING;

  /** Makes a memory without blocks. */
  public Memory() {}

  /** Returns the address of a new block of zeros. */
  public long allocate(long bytes) {
    if (bytes < 0 || bytes > MAX_BLOCK) {
      throw new Fault("there cannot be an object of " + bytes + " bytes");
    }
    next += SPACING;
    blocks.put(next, new byte[(int) bytes]);
    return next;
  }

  /** Returns the address of a global variable, and gives it a block if it has none yet. */
  public long define(Variable global, long bytes) {
    Long address = globals.get(global);
    if (address == null) {
      address = allocate(bytes);
      globals.put(global, address);
    }
    return address;
  }

  /** Returns the block that starts at an address: itself, not a copy. */
  public byte[] bytes(long address) {
    byte[] block = blocks.get(address);
    if (block == null) {
      throw new Fault("no object starts at 0x" + Long.toHexString(address));
    }
    return block;
  }

  /** Returns the value at an address. */
  public Number load(Type type, long address) {
    Map.Entry<Long, byte[]> block = blockAround(address, type);
    int end = (int) (address - block.getKey()) + type.bytes() - 1;
    byte[] digits = new byte[type.bytes()];
    for (int i = 0; i < digits.length; i++) {
      digits[i] = block.getValue()[end - i];
    }
    BigInteger bits = new BigInteger(type.isSigned() ? digits : prependZero(digits));
    return switch (type) {
      case F32 -> (Number) Float.intBitsToFloat(bits.intValue());
      case F64 -> (Number) Double.longBitsToDouble(bits.longValue());
      case F80 -> Extended.fromBits(bits);
      default -> bits;
    };
  }

  /** Converts a value to a type, and writes it at an address. */
  public void store(Type type, long address, Number value) {
    Map.Entry<Long, byte[]> block = blockAround(address, type);
    Number typed = Conversions.to(type, value);
    BigInteger bits =
        switch (type) {
          case F32 -> BigInteger.valueOf(Float.floatToRawIntBits(typed.floatValue()));
          case F64 -> BigInteger.valueOf(Double.doubleToRawLongBits(typed.doubleValue()));
          case F80 -> ((Extended) typed).toBits();
          default -> (BigInteger) typed;
        };
    int start = (int) (address - block.getKey());
    for (int i = 0; i < type.bytes(); i++) {
      block.getValue()[start + i] = bits.shiftRight(8 * i).byteValue();
    }
  }

  /** Returns the address of a new buffer, or 0 if it is over the limit. */
  long allocateOnHeap(BigInteger bytes) {
    boolean fits = bytes.signum() >= 0 && bytes.compareTo(BigInteger.valueOf(MAX_BLOCK)) <= 0;
    return fits ? allocate(bytes.longValue()) : 0;
  }

  void release(long address) {
    if (blocks.remove(address) == null) {
      throw new Fault("no object starts at 0x" + Long.toHexString(address));
    }
  }

  private Map.Entry<Long, byte[]> blockAround(long address, Type type) {
    Map.Entry<Long, byte[]> block = blocks.floorEntry(address);
    if (block == null
        || type.bytes() == 0
        || address - block.getKey() > block.getValue().length - type.bytes()) {
      throw new Fault("an access to a value of type " + type + " is outside of every object");
    }
    return block;
  }

  private static byte[] prependZero(byte[] digits) {
    byte[] longer = new byte[digits.length + 1];
    System.arraycopy(digits, 0, longer, 1, digits.length);
    return longer;
  }
}
