package dev.polyhedra.frontend.c;

import dev.polyhedra.frontend.c.token.CCompiler;
import dev.polyhedra.frontend.ir.IrFunction;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Reads C that needs no preprocessor, with the types of x86-64. */
public final class PlainSource {
  private static final String PREDEFINED =
      """
      # 0 "<plain>"
      # 0 "<built-in>"
      #define __STDC_VERSION__ 201710L
      #define __SIZEOF_POINTER__ 8
      #define __SIZEOF_INT__ 4
      #define __LDBL_MANT_DIG__ 64
      #define __x86_64__ 1
      # 1 "<plain>"
      """;

  private PlainSource() {}

  /** Reads a text without comments. No compiler is run, so the unit's text cannot be rewritten. */
  public static TranslationUnit unit(String text) {
    return new TranslationUnit(Path.of(""), new CCompiler(List.of()), PREDEFINED + text, true);
  }

  /** Returns all functions by name. The text has block comments only, and none in a literal. */
  public static Map<String, IrFunction> functions(String text) {
    TranslationUnit unit = unit(withoutComments(text));
    if (!unit.isWhole()) {
      throw new IllegalArgumentException("the source cannot be read");
    }
    return unit.allFunctions();
  }

  private static String withoutComments(String text) {
    StringBuilder code = new StringBuilder();
    int from = 0;
    for (int open = text.indexOf("/*"); open >= 0; open = text.indexOf("/*", from)) {
      code.append(text, from, open).append(' ');
      from = text.indexOf("*/", open + 2) + 2;
      if (from < open) {
        throw new IllegalArgumentException("a comment does not end");
      }
    }
    return code.append(text, from, text.length()).toString();
  }
}
