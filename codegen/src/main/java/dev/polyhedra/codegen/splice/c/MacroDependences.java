package dev.polyhedra.codegen.splice.c;

import dev.polyhedra.codegen.splice.c.SourceText.Conditional;
import dev.polyhedra.codegen.splice.c.SourceText.Item;
import dev.polyhedra.frontend.c.Declaration;
import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.c.token.Inclusion;
import dev.polyhedra.frontend.c.token.Macro;
import dev.polyhedra.frontend.c.token.Spelling;
import dev.polyhedra.frontend.c.token.Tokens;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The names whose meaning to the preprocessor went into some optimised nests.
 *
 * <p>A nest depends on its whole function, which decides what is live after it, and on the
 * functions that it calls. Code depends on each name that is written in it, and on the conditionals
 * around and inside it. A name depends on the declarations and macro definitions that it has, and
 * on every conditional that could define or undefine it. A conditional depends on the names that it
 * tests. One that holds an {@code #include} or a {@code #pragma} could change anything, and so
 * always counts.
 */
final class MacroDependences {
  /** Those that people redefine, as with {@code -Ddouble=float}. */
  private static final List<String> TYPE_KEYWORDS =
      List.of(
          "char",
          "short",
          "int",
          "long",
          "float",
          "double",
          "signed",
          "unsigned",
          "const",
          "restrict");

  /** Words of the pragmas that change no code, or only the statement that follows them. */
  private static final List<String> LOCAL_PRAGMAS =
      List.of("omp", "unroll", "ivdep", "loop", "once", "diagnostic", "warning", "message");

  /** A conditional, and the file that it is in. */
  private record Branching(Conditional conditional, Inclusion place) {}

  /** All names and numbers that count. */
  final Set<String> names = new TreeSet<>();

  /** The names that a conditional tests, or that must not become macros. */
  final Set<String> tested = new TreeSet<>();

  /** Of those, the ones whose value a conditional uses. */
  final Set<String> evaluated = new TreeSet<>();

  private final TranslationUnit unit;
  private final Tokens tokens;
  private final SourceFiles files;
  private final OpenMpConditionals openMp;
  private final Deque<String> pending = new ArrayDeque<>();
  private final Set<Integer> seenDeclarations = new HashSet<>();
  private final Set<Conditional> seenConditionals = new HashSet<>();
  private final Set<String> seenFiles = new HashSet<>();
  private final Map<String, BitSet> seenItems = new HashMap<>();
  private final Set<String> called = new HashSet<>();
  private final Map<String, List<Branching>> definers = new HashMap<>();
  private boolean pastes;

  /** Takes the first and last tokens of the replacements; their texts do not matter. */
  MacroDependences(TranslationUnit unit, SourceFiles files, List<Replacement> replacements) {
    this.unit = unit;
    this.tokens = unit.tokens();
    this.files = files;
    this.openMp = new OpenMpConditionals(unit, replacements);
    List<Declaration> code = new ArrayList<>();
    for (Replacement replacement : replacements) {
      noteCalls(replacement.firstToken(), replacement.lastToken());
      for (Declaration callee : unit.calleesOf(replacement.firstToken(), replacement.lastToken())) {
        noteCalls(callee.firstToken(), callee.lastToken());
        code.add(callee);
      }
      code.add(unit.functionAround(replacement.firstToken()));
    }
    for (Inclusion place : tokens.inclusions()) {
      if (!place.system()) {
        index(place);
      }
    }
    Set<Integer> functions = new HashSet<>();
    for (Declaration function : code) {
      if (functions.add(function.firstToken())) {
        addCode(function);
      }
    }
    followAll();
    for (String keyword : TYPE_KEYWORDS) {
      if (names.contains(keyword)) {
        tested.add(keyword);
      }
    }
    tested.addAll(called);
  }

  /** Returns the names that one function depends on. */
  static Set<String> of(TranslationUnit unit, SourceFiles files, Declaration function) {
    MacroDependences dependences = new MacroDependences(unit, files, List.of());
    dependences.addCode(function);
    dependences.followAll();
    return dependences.names;
  }

  private void followAll() {
    do {
      while (!pending.isEmpty()) {
        follow(pending.remove());
      }
      addPastedNames();
    } while (!pending.isEmpty());
  }

  private void noteCalls(int firstToken, int lastToken) {
    for (int token = firstToken; token < lastToken; token++) {
      if (tokens.kind(token) == Tokens.Kind.IDENTIFIER
          && tokens.text(token + 1).equals("(")
          && !MacroNames.isReserved(tokens.text(token))) {
        called.add(tokens.text(token));
      }
    }
  }

  private void add(String token) {
    if (token.equals("##")) {
      pastes = true;
    } else if ((Spelling.isWord(token) || Spelling.isDigit(token.charAt(0))) && names.add(token)) {
      pending.add(token);
    }
  }

  private void follow(String name) {
    for (Macro macro : tokens.macros().history(name)) {
      if (macro.isDefinition()) {
        index(macro.place());
        for (String token : MacroNames.bodyOf(macro)) {
          add(token);
        }
      }
    }
    for (Declaration declaration : unit.declarationsOf(name)) {
      if (seenDeclarations.add(declaration.firstToken())) {
        addCode(declaration);
      }
    }
    for (Branching definer : List.copyOf(definers.getOrDefault(name, List.of()))) {
      addConditional(definer.conditional(), definer.place());
    }
  }

  /** Notes what the conditionals of a file could define, or else change. */
  private void index(Inclusion place) {
    if (!seenFiles.add(place.path())) {
      return;
    }
    SourceText source = files.of(place);
    for (Item item : source.items) {
      if (item.text().startsWith("#include") && !item.words().contains("<")) {
        addCondition(item.words(), place);
      }
      Conditional within = item.within();
      if (within == null) {
        continue;
      }
      boolean defines = item.text().equals("#define") || item.text().equals("#undef");
      if (defines && !item.words().isEmpty()) {
        String name = item.words().get(0);
        definers
            .computeIfAbsent(name, unused -> new ArrayList<>())
            .add(new Branching(within, place));
        if (names.contains(name)) {
          addConditional(within, place);
        }
      } else if (!place.system() && couldChangeAnything(source, within, item)) {
        addConditional(within, place);
      }
    }
  }

  private boolean couldChangeAnything(SourceText source, Conditional within, Item item) {
    if (item.text().startsWith("#include")) {
      return !item.words().contains("<") || !OpenMpConditionals.asksForOpenMp(source, within);
    }
    if (item.text().equals("#pragma")) {
      return item.words().contains("declare") || Collections.disjoint(item.words(), LOCAL_PRAGMAS);
    }
    return item.braces() == 0 && called.contains(item.text());
  }

  /** Adds the lines of a declaration, and those between it and its neighbours. */
  private void addCode(Declaration declaration) {
    int first = declaration.firstToken();
    for (int token = first; token <= declaration.lastToken(); token++) {
      if (tokens.kind(token) == Tokens.Kind.IDENTIFIER) {
        add(tokens.text(token));
      }
      if (token == declaration.lastToken() || !inSameFile(token, token + 1)) {
        addLines(first, token);
        first = token + 1;
      }
    }
  }

  private boolean inSameFile(int token, int other) {
    return other >= 0
        && tokens.kind(other) != Tokens.Kind.END
        && tokens.place(token).path().equals(tokens.place(other).path());
  }

  /** A macro that expands to nothing leaves no token, but may be part of the declaration. */
  private void addLines(int first, int last) {
    Inclusion place = tokens.place(first);
    SourceText source = files.of(place);
    int from = 0;
    int to = source.items.size() - 1;
    if (!source.renumbersLines()) {
      from = source.firstItemFrom(tokens.line(first));
      to = source.firstItemFrom(tokens.line(last) + 1);
      int floor =
          inSameFile(first, first - 1) ? source.firstItemFrom(tokens.line(first - 1) + 1) : 0;
      for (int item = from - 1; item >= floor && !endsDeclaration(source.items.get(item)); item--) {
        from = source.items.get(item).isToken() ? item : from;
      }
      while (to < source.items.size() - 1 && source.items.get(to).parentheses() > 0) {
        to++;
      }
    }
    BitSet seen = seenItems.computeIfAbsent(place.path(), unused -> new BitSet());
    for (int index = seen.nextClearBit(from); index < to; index = seen.nextClearBit(index)) {
      seen.set(index);
      Item item = source.items.get(index);
      Conditional within = item.within();
      if (within != null && !seenConditionals.contains(within)) {
        addConditional(openMp.isHarmless(source, within) ? within.outer : within, place);
      }
      if (item.isToken() && !(place.system() && TYPE_KEYWORDS.contains(item.text()))) {
        add(item.text());
      }
    }
  }

  private static boolean endsDeclaration(Item item) {
    return item.text().equals(";") || item.text().equals("}");
  }

  private void addConditional(@Nullable Conditional innermost, Inclusion place) {
    SourceText source = files.of(place);
    Conditional conditional = innermost;
    while (conditional != null && seenConditionals.add(conditional)) {
      for (int index : conditional.directives) {
        Item directive = source.items.get(index);
        if (directive.text().equals("#if") || directive.text().equals("#elif")) {
          addCondition(directive.words(), place);
        } else if (directive.text().endsWith("def") && !directive.words().isEmpty()) {
          addTest(directive.words().get(0), place);
        }
      }
      conditional = conditional.outer;
    }
  }

  private void addCondition(List<String> condition, Inclusion place) {
    Deque<List<String>> texts = new ArrayDeque<>(List.of(condition));
    while (!texts.isEmpty()) {
      List<String> words = texts.remove();
      for (int i = 0; i < words.size(); i++) {
        String word = words.get(i);
        boolean asksIfDefined = words.subList(Math.max(0, i - 2), i).contains("defined");
        if (addTest(word, place) && !asksIfDefined && evaluated.add(word)) {
          for (Macro macro : tokens.macros().history(word)) {
            if (macro.isDefinition() && !macro.isSystem()) {
              texts.add(MacroNames.bodyOf(macro));
            }
          }
        }
      }
    }
  }

  /**
   * Returns whether the name counts. A system header's tests of reserved names adapt it to the
   * compiler, and do not; nor does it matter if assertions that were on are turned off.
   */
  private boolean addTest(String name, Inclusion place) {
    boolean dropsAssertions = name.equals("NDEBUG") && tokens.macros().initial(name) == null;
    if (!Spelling.isWord(name)
        || MacroNames.isBuiltIn(name)
        || (place.system() && (MacroNames.isReserved(name) || dropsAssertions))) {
      return false;
    }
    tested.add(name);
    add(name);
    return true;
  }

  /** With {@code ##}, code can use a macro whose name is written nowhere in it. */
  private void addPastedNames() {
    if (!pastes) {
      return;
    }
    Set<String> candidates = new TreeSet<>(definers.keySet());
    for (Macro macro : tokens.macros().all()) {
      if (!macro.isSystem()) {
        candidates.add(macro.name());
      }
    }
    for (String candidate : candidates) {
      if (!names.contains(candidate) && isConcatenation(candidate)) {
        add(candidate);
      }
    }
  }

  private boolean isConcatenation(String name) {
    boolean[] reached = new boolean[name.length() + 1];
    reached[0] = true;
    for (int start = 0; start < name.length(); start++) {
      for (int end = start + 1; reached[start] && end <= name.length(); end++) {
        reached[end] |= names.contains(name.substring(start, end));
      }
    }
    return reached[name.length()];
  }
}
