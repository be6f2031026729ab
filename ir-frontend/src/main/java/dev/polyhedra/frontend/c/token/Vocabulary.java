package dev.polyhedra.frontend.c.token;

import dev.polyhedra.frontend.c.token.Tokens.Kind;
import java.util.HashMap;
import java.util.Map;

/** The words of one translation unit. Which of them are keywords depends on its dialect. */
final class Vocabulary {
  private static final String KEYWORDS =
      """
      auto break case char const continue default do double else enum extern float for goto if int
      long register return short signed sizeof static struct switch typedef union unsigned void
      volatile while _Alignas _Alignof _Atomic _Bool _Complex _Generic _Noreturn _Static_assert
      _Thread_local __attribute__ __auto_type __extension__ __imag__ __int128 __label__ __real__
      _Nonnull _Nullable _Null_unspecified
      """;

  /** Pairs of a spelling and the keyword that it stands for. */
  private static final String SYNONYMS =
      """
      __alignof _Alignof  __alignof__ _Alignof  __asm asm  __asm__ asm  __attribute __attribute__
      __complex _Complex  __complex__ _Complex  __const const  __const__ const  __imag __imag__
      __inline inline  __inline__ inline  __real __real__  __restrict restrict
      __restrict__ restrict  __signed signed  __signed__ signed  __thread _Thread_local
      __typeof typeof  __typeof__ typeof  __typeof_unqual__ typeof_unqual  __volatile volatile
      __volatile__ volatile
      """;

  private static final String C23_SYNONYMS =
      """
      alignas _Alignas  alignof _Alignof  bool _Bool  constexpr constexpr  false false  true true
      nullptr nullptr  static_assert _Static_assert  thread_local _Thread_local  typeof typeof
      typeof_unqual typeof_unqual
      """;

  private final Map<String, Word> words = new HashMap<>();

  Vocabulary(Macros predefined) {
    long version = predefined.number("__STDC_VERSION__", 0);
    for (String keyword : Spelling.split(KEYWORDS)) {
      words.put(keyword, new Word(Kind.KEYWORD, keyword.intern(), keyword.length()));
    }
    add(Kind.KEYWORD, SYNONYMS);
    add(Kind.PUNCTUATOR, "<: [  :> ]  <% {  %> }");
    if (predefined.initial("__STRICT_ANSI__") == null) {
      add(Kind.KEYWORD, "asm asm  inline inline  typeof typeof");
    }
    if (version >= 199901) {
      add(Kind.KEYWORD, "inline inline  restrict restrict");
    }
    if (version >= 202311) {
      add(Kind.KEYWORD, C23_SYNONYMS);
    }
  }

  private void add(Kind kind, String pairs) {
    var spellings = Spelling.split(pairs);
    for (int i = 0; i < spellings.size(); i += 2) {
      String written = spellings.get(i);
      words.put(written, new Word(kind, spellings.get(i + 1).intern(), written.length()));
    }
  }

  Word word(String spelling) {
    Word word = words.get(spelling);
    if (word == null) {
      word = new Word(kindOf(spelling), spelling, spelling.length());
      words.put(spelling, word);
    }
    return word;
  }

  /** Returns whether a string literal is still open at the end of its line, as a raw one can be. */
  boolean hasOpenString() {
    for (Word word : words.values()) {
      if (word.kind() == Kind.PUNCTUATOR && word.text().startsWith("\"")) {
        return true;
      }
    }
    return false;
  }

  boolean hasWordWithPrefix(String prefix) {
    for (String spelling : words.keySet()) {
      if (spelling.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  private static Kind kindOf(String spelling) {
    char first = spelling.charAt(0);
    char last = spelling.charAt(spelling.length() - 1);
    if (spelling.length() > 1 && (last == '"' || last == '\'')) {
      return last == '"' ? Kind.STRING : Kind.CHARACTER;
    }
    if (Spelling.isDigit(first) || (first == '.' && last != '.')) {
      return Kind.NUMBER;
    }
    return Spelling.isWord(spelling) ? Kind.IDENTIFIER : Kind.PUNCTUATOR;
  }
}
