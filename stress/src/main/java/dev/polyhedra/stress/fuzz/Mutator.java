package dev.polyhedra.stress.fuzz;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Changes the tokens of a text. Most changes keep to the grammar, so that the mutant gets past the
 * parser: a token gives way to one of its role, and a run to one that had such neighbours
 * elsewhere.
 */
final class Mutator {
  private static final int ATTEMPTS = 200;
  private static final int NEARBY = 80; // tokens
  private static final Pattern HOLE = Pattern.compile("\\$");
  private static final List<String> BRACKETS = List.of("(", ")", "[", "]", "{", "}", "<", ">");
  private static final String NOISE = "\0\t\r\n\"#$%'()*,./:;<>?@[\\]`{}0x\u0080\u00ff";

  private final Phrasebook book;
  private final Random random;
  private final List<String> tokens;
  private final List<String> donor;

  private Mutator(Phrasebook book, Random random, List<String> tokens, List<String> donor) {
    this.book = book;
    this.random = random;
    this.tokens = new ArrayList<>(tokens);
    this.donor = donor;
  }

  /** Returns a text with a few changes, which may bring in parts of the donor. */
  static String mutate(Phrasebook book, Random random, List<String> text, List<String> donor) {
    Mutator mutator = new Mutator(book, random, text, donor);
    do {
      mutator.change();
    } while (!mutator.tokens.isEmpty() && random.nextInt(5) < 2);
    return String.join("", mutator.tokens);
  }

  private void change() {
    switch (random.nextInt(20)) {
      case 0, 1, 2, 3, 4 -> {
        int at = find(token -> !book.family(token).isEmpty());
        List<String> family = book.family(tokens.get(at));
        replace(at, family.isEmpty() ? "" : any(family));
      }
      case 5 -> replace(find(Phrasebook::isNumber), String.valueOf(random.nextInt(70) - 3));
      case 6, 7, 8 -> rename(find(book::isName));
      case 9, 10, 11 -> wrap(find(token -> book.isName(token) || Phrasebook.isNumber(token)));
      case 12, 13 -> {
        int at = find(book::endsStatement) + 1;
        tokens.addAll(at, book.split(" " + filled(any(book.statements), at)));
      }
      case 14, 15 -> splice(random.nextBoolean() ? donor : List.copyOf(tokens));
      case 16, 17, 18 -> moveStatement();
      default -> damage(random.nextInt(tokens.size()));
    }
  }

  private <T> T any(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }

  /** Returns the place of a token that is wanted, or of any if those are rare. */
  private int find(Predicate<String> wanted) {
    int at = random.nextInt(tokens.size());
    for (int attempt = 0; attempt < ATTEMPTS && !wanted.test(tokens.get(at)); attempt++) {
      at = random.nextInt(tokens.size());
    }
    return at;
  }

  private void replace(int at, String word) {
    String old = tokens.get(at);
    tokens.set(at, old.substring(0, old.length() - old.stripLeading().length()) + word);
  }

  private int near(int at) {
    return Math.max(0, Math.min(at, tokens.size()) - 1 - random.nextInt(NEARBY));
  }

  /** Takes a name from before, if possible one after the same word, which in LLVM is its type. */
  private void rename(int at) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      int other = near(at);
      boolean fits = attempt > NEARBY || wordAt(tokens, other - 1).equals(wordAt(tokens, at - 1));
      if (fits && book.isName(tokens.get(other))) {
        replace(at, wordAt(tokens, other));
        return;
      }
    }
  }

  private String nameBefore(int at) {
    int other = near(at);
    for (int attempt = 0; attempt < ATTEMPTS && !book.isName(tokens.get(other)); attempt++) {
      other = near(at);
    }
    return wordAt(tokens, other);
  }

  private static String wordAt(List<String> text, int at) {
    return at < 0 || at >= text.size() ? "" : Phrasebook.word(text.get(at));
  }

  private String filled(String phrase, int at) {
    return HOLE.matcher(phrase).replaceAll(hole -> Matcher.quoteReplacement(nameBefore(at)));
  }

  /** Puts a phrase around a name or a number, with the subscripts or arguments that follow it. */
  private void wrap(int at) {
    int end = at + 1;
    while (List.of("(", "[").contains(wordAt(tokens, end))) {
      end = after(tokens, end);
    }
    List<String> operand = tokens.subList(at, end);
    String phrase = filled(any(book.wrappers), at).replace("`", String.join("", operand));
    operand.clear();
    operand.addAll(book.split(" " + phrase));
  }

  /** Returns what follows a token or, if that opens a bracket, its partner. */
  private static int after(List<String> text, int start) {
    int end = start;
    int depth = 0;
    do {
      depth += Phrasebook.bracket(text.get(end++));
    } while (depth > 0 && end < text.size());
    return end;
  }

  /** Returns the end of a few tokens and whole groups, within the brackets around them. */
  private int endOfRun(List<String> text, int start) {
    int end = start;
    for (int left = 1 + random.nextInt(8); left > 0 && end < text.size(); left--) {
      end = Phrasebook.bracket(text.get(end)) < 0 ? end : after(text, end);
    }
    return end;
  }

  private void splice(List<String> source) {
    int start = random.nextInt(tokens.size());
    int end = endOfRun(tokens, start);
    for (int attempt = 0; attempt < 5 * ATTEMPTS; attempt++) {
      int from = random.nextInt(source.size());
      if (hasRole(source, from - 1, start - 1) && hasRole(source, from, start)) {
        int to = endOfRun(source, from);
        if (hasRole(source, to - 1, end - 1) && hasRole(source, to, end)) {
          List<String> run = naturalised(source.subList(from, to), start);
          tokens.subList(start, end).clear();
          tokens.addAll(start, run);
          return;
        }
      }
    }
  }

  private boolean hasRole(List<String> source, int at, int ofOwn) {
    return book.role(wordAt(source, at)).equals(book.role(wordAt(tokens, ofOwn)));
  }

  /** Gives the names that this text lacks to ones that it has. */
  private List<String> naturalised(List<String> run, int at) {
    Map<String, String> names = new HashMap<>();
    tokens.forEach(token -> names.put(Phrasebook.word(token), Phrasebook.word(token)));
    List<String> result = new ArrayList<>();
    for (String token : run) {
      result.add(
          book.isName(token)
              ? " " + names.computeIfAbsent(Phrasebook.word(token), name -> nameBefore(at))
              : token);
    }
    return result;
  }

  /** Drops a statement, or moves or copies it to a place nearby. */
  private void moveStatement() {
    int start = find(book::endsStatement) + 1;
    int end = start;
    while (end < tokens.size()
        && Phrasebook.bracket(tokens.get(end)) >= 0
        && (end == start || !book.endsStatement(tokens.get(end - 1)))) {
      end = after(tokens, end);
    }
    List<String> statement = List.copyOf(tokens.subList(start, end));
    int choice = random.nextInt(3);
    if (choice > 0) {
      tokens.subList(start, end).clear();
    }
    int at = near(start + NEARBY / 2);
    while (at > 0 && !book.endsStatement(tokens.get(at - 1))) {
      at--;
    }
    tokens.addAll(at, choice == 2 ? List.of() : statement);
  }

  /** Changes a text with no regard for its grammar. */
  private void damage(int at) {
    switch (random.nextInt(7)) {
      case 0 -> tokens.remove(at);
      case 1 -> tokens.subList(at, tokens.size()).clear();
      case 2 -> tokens.add(at, any(donor));
      case 3 -> tokens.set(at, any(tokens));
      case 4 -> {
        List<String> run = tokens.subList(at, Math.min(tokens.size(), at + 1 + random.nextInt(4)));
        tokens.add(at, String.join("", run).repeat(1 << random.nextInt(12)));
      }
      case 5 -> replace(find(token -> "()[]{}<>".contains(token.strip())), any(BRACKETS));
      default -> {
        StringBuilder token = new StringBuilder(tokens.get(at));
        char noise = NOISE.charAt(random.nextInt(NOISE.length()));
        tokens.set(at, token.insert(random.nextInt(token.length() + 1), noise).toString());
      }
    }
  }
}
