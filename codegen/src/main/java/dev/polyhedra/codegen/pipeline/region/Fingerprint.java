package dev.polyhedra.codegen.pipeline.region;

import dev.polyhedra.codegen.plan.Plan;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.IrPrinter;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Scop;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Names a region by its IR and its schedule, which gives tile sizes their meaning. Its place, its
 * layout, and the names of its variables do not count.
 */
final class Fingerprint {
  private static final int BYTES = 8;

  private Fingerprint() {}

  /** Returns 16 hexadecimal digits. */
  static String of(Plan plan) {
    Scop scop = plan.scop();
    IrFunction region = new IrFunction("", List.of(), Type.VOID, scop.replaced(), Position.NONE);
    String text = anonymous(IrPrinter.print(region) + plan.schedule(), names(scop));
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      return HexFormat.of()
          .formatHex(digest.digest(text.getBytes(StandardCharsets.UTF_8)), 0, BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform has SHA-256", e);
    }
  }

  private static Set<String> names(Scop scop) {
    Set<String> names = new HashSet<>();
    for (Variable variable : Nodes.usedIn(scop.replaced())) {
      names.add(variable.name());
    }
    return names;
  }

  /** Replaces each of some names by the order of its first appearance. */
  private static String anonymous(String text, Set<String> names) {
    Map<String, String> numbers = new HashMap<>();
    StringBuilder result = new StringBuilder();
    for (int start = 0, end; start < text.length(); start = end) {
      end = start + 1;
      while (end < text.length() && isInWord(text, start) && isInWord(text, end)) {
        end++;
      }
      String word = text.substring(start, end);
      if (names.contains(word)) {
        numbers.putIfAbsent(word, "#" + numbers.size());
      }
      result.append(numbers.getOrDefault(word, word));
    }
    return result.toString();
  }

  private static boolean isInWord(String text, int position) {
    return Character.isJavaIdentifierPart(text.charAt(position));
  }
}
