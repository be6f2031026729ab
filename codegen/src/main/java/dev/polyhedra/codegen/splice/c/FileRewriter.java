package dev.polyhedra.codegen.splice.c;

import dev.polyhedra.frontend.c.TranslationUnit;
import java.util.List;
import java.util.Optional;

/** Splices generated C into a user's file. Texts hold one character for each byte. */
public interface FileRewriter {
  /**
   * Returns a rewriter that only inserts lines into the file as the user wrote it. They lapse if
   * the result is compiled with other macros than those that it was made with.
   */
  static FileRewriter ofSource(TranslationUnit unit) {
    return new SourceRewriter(unit);
  }

  /** Returns a rewriter whose result is preprocessed C, for the compiler that read the unit. */
  static FileRewriter ofPreprocessed(TranslationUnit unit) {
    return new PreprocessedRewriter(unit);
  }

  /** Says why the statements between these tokens, both included, cannot be replaced. */
  Optional<String> obstacle(int firstToken, int lastToken);

  /**
   * Returns the new text. Generated C may use the preprocessor, but may not include anything; it is
   * shielded from the user's macros.
   *
   * @param prefix starts no name of the user's
   * @param prelude what all definitions need; it goes to the top, out of reach of any pragma
   * @param replacements they have no obstacle and do not overlap
   */
  String rewrite(String prefix, String prelude, List<Replacement> replacements);
}
