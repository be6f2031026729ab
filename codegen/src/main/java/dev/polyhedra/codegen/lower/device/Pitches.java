package dev.polyhedra.codegen.lower.device;

import static dev.polyhedra.frontend.ir.Build.less;

import dev.polyhedra.codegen.lower.entry.Entry;
import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/**
 * Chooses how far apart the rows of arrays are on a GPU. Its memory moves in sectors of 32 bytes,
 * and a warp that reads along a row takes one sector less if the row starts on one. So rows of 90
 * doubles are 92 apart. Short rows, as in {@code p[n][3]}, would waste more than they gain.
 */
final class Pitches {
  static final int SECTOR_BYTES = 32;
  private static final int SHORT_ROW_BYTES = 64;

  private final Entry entry;
  private final Map<String, Expr> computed = new HashMap<>();

  Pitches(Entry entry) {
    this.entry = entry;
  }

  /** Returns the pitch, in elements, for rows of that length. Equal rows share a variable. */
  Expr of(Affine length, Type element) {
    Arithmetic arithmetic = entry.arithmetic;
    int sector = SECTOR_BYTES / element.bytes();
    Expr row = arithmetic.of(length);
    Expr padded = arithmetic.of(length.ceilDivide(sector).times(sector));
    BigInteger least = BigInteger.valueOf(SHORT_ROW_BYTES / element.bytes());
    if (length.isConstant()) {
      return length.constantTerm().compareTo(least) < 0 ? row : padded;
    }
    String name = "pitch of " + length + " by " + sector;
    Expr known = computed.get(name);
    if (known == null) {
      Expr isShort = less(row, Arithmetic.constant(least));
      Variable pitch = entry.guard.let("pitch", new Expr.Select(isShort, row, padded)).variable();
      arithmetic.define(name, pitch, arithmetic.magnitude(padded));
      known = new Expr.Read(pitch);
      computed.put(name, known);
    }
    return known;
  }
}
