package dev.polyhedra.codegen.runtime.jit;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * What a running program asks to have compiled.
 *
 * @param entry the name of the version in the cache
 */
public record Order(String entry, List<Long> values, String recipe) {
  /** Reads a line with the entry and the values in hexadecimal, and then the recipe. */
  public static Order parse(String text) {
    int end = text.indexOf('\n');
    String[] words = text.substring(0, Math.max(end, 0)).split(" ", -1);
    if (!Cache.isEntry(words[0])) {
      throw new IllegalArgumentException("the order names no entry");
    }
    List<Long> values = new ArrayList<>();
    for (int k = 1; k < words.length; k++) {
      values.add(HexFormat.fromHexDigitsToLong(words[k]));
    }
    return new Order(words[0], values, text.substring(end + 1));
  }
}
