package dev.polyhedra.codegen.splice.c;

import static java.util.Objects.requireNonNull;

import dev.polyhedra.codegen.splice.c.Gaps.Gap;
import dev.polyhedra.frontend.c.Declaration;
import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.c.token.Macro;
import dev.polyhedra.frontend.c.token.Macros;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Inserts generated C into the main file as it was written. */
final class SourceRewriter implements FileRewriter {
  private final TranslationUnit unit;
  private final Macros macros;
  private final SourceFiles files;
  private final FutureTask<Gaps> gaps;
  private @Nullable List<String> unstableOptions;

  SourceRewriter(TranslationUnit unit) {
    this.unit = unit;
    this.macros = unit.tokens().macros();
    this.files = new SourceFiles(unit);
    // The preprocessor runs a second time for this, while the caller analyses the nests.
    SourceText source = files.main();
    this.gaps = new FutureTask<>(() -> new Gaps(unit, source));
    if (!unit.functions().isEmpty()) {
      Thread thread = new Thread(gaps, "polyhedra-alignment");
      thread.setDaemon(true);
      thread.start();
    }
  }

  private Gaps gaps() {
    try {
      return gaps.get();
    } catch (ExecutionException e) {
      throw new IllegalStateException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  @Override
  public Optional<String> obstacle(int firstToken, int lastToken) {
    Declaration function = unit.functionAround(firstToken);
    if (function.inlineWithLinkage()) {
      return Optional.of("an inline function that is not static cannot call the optimised code");
    }
    if (gaps().failed()) {
      return Optional.of(
          "the file's text cannot be matched with what the preprocessor makes of it");
    }
    if (gaps().beforeStatement(firstToken) == null || gaps().after(lastToken) == null) {
      return Optional.of(
          isInMainFile(firstToken) && isInMainFile(lastToken)
              ? "the nest starts or ends inside a macro call, or inside parentheses"
              : "the nest is in an included file");
    }
    if (gaps().beforeFunction(function.firstToken()) == null) {
      return Optional.of("the nest's function starts inside a macro call or an included file");
    }
    Optional<String> macro = unstableOption(firstToken, lastToken);
    macro = macro.isPresent() ? macro : calleesMacro(firstToken, lastToken);
    return macro.isPresent()
        ? Optional.of("a later change of the macro " + macro.get() + " could not be noticed")
        : Replacement.obstacle(unit, firstToken, lastToken);
  }

  /** Finds a macro that has another definition in a called function than the guard can see. */
  private Optional<String> calleesMacro(int firstToken, int lastToken) {
    int function = unit.functionAround(firstToken).firstToken();
    for (Declaration callee : unit.calleesOf(firstToken, lastToken)) {
      for (String name : MacroDependences.of(unit, files, callee)) {
        for (Macro macro : macros.history(name)) {
          if (!macro.isSystem()
              && !macro.initial()
              && reaches(macro, callee)
              && !MacroGuard.holdsAt(macros, macro, function)
              && !MacroGuard.holdsAt(macros, macro, firstToken)) {
            return Optional.of(name);
          }
        }
      }
    }
    return Optional.empty();
  }

  private boolean reaches(Macro macro, Declaration callee) {
    boolean inside =
        macro.nextToken() > callee.firstToken() && macro.nextToken() <= callee.lastToken();
    return macro.isDefinition()
        && (inside || MacroGuard.holdsAt(macros, macro, callee.firstToken()));
  }

  private boolean isInMainFile(int token) {
    return unit.tokens().place(token).path().equals(files.mainPlace().path());
  }

  private Optional<String> unstableOption(int firstToken, int lastToken) {
    if (unstableOptions == null) {
      unstableOptions = MacroGuard.unstableOptions(unit);
    }
    if (unstableOptions.isEmpty()) {
      return Optional.empty();
    }
    List<Replacement> nest = List.of(new Replacement(firstToken, lastToken, "", "", "", ""));
    Set<String> names = new MacroDependences(unit, files, nest).names;
    for (String name : unstableOptions) {
      if (names.contains(name)) {
        return Optional.of(name);
      }
    }
    return Optional.empty();
  }

  @Override
  public String rewrite(String prefix, String prelude, List<Replacement> replacements) {
    if (replacements.isEmpty()) {
      return files.main().text;
    }
    List<Replacement> ordered = Replacement.inOrder(replacements);
    MacroGuard guard =
        new MacroGuard(unit, new MacroDependences(unit, files, ordered), prefix, ordered);
    LineInsertions out = new LineInsertions(files.main(), files.mainPlace().literal());
    Set<String> options = MacroNames.clashes(macros, prelude, MacroNames.TOP);
    out.atTop(guard.head() + generated(guard, MacroNames.without(options, prelude.strip() + "\n")));
    int next = 0;
    while (next < ordered.size()) {
      Declaration function = unit.functionAround(ordered.get(next).firstToken());
      StringBuilder definitions = new StringBuilder();
      int end = next;
      for (; end < ordered.size() && ordered.get(end).firstToken() < function.lastToken(); end++) {
        definitions.append(paragraph(ordered.get(end).definitions()));
      }
      String text = definitions.toString().stripTrailing() + "\n";
      Set<String> clashes = MacroNames.clashes(macros, text, function.firstToken());
      out.aboveComments(
          requireNonNull(gaps().beforeFunction(function.firstToken())),
          generated(
              guard,
              paragraph(guard.declaration(function.firstToken()))
                  + MacroNames.without(clashes, text)));
      for (; next < end; next++) {
        wrap(ordered.get(next), guard, out);
      }
    }
    return out.result();
  }

  private static String paragraph(String text) {
    return text.isBlank() ? "" : text.strip() + "\n\n";
  }

  private static String generated(MacroGuard guard, String lines) {
    return guarded(guard, "#line 1 \"<polyhedra>\"\n" + lines);
  }

  private static String guarded(MacroGuard guard, String lines) {
    return "#ifdef " + guard.applies() + "\n" + lines + "#endif\n";
  }

  /** The outer braces make one statement, which cannot catch the {@code else} of a user's. */
  private void wrap(Replacement replacement, MacroGuard guard, LineInsertions out) {
    int token = replacement.firstToken();
    Gap start = requireNonNull(gaps().beforeStatement(token));
    String indent = out.indentation(start);
    String call = replacement.call().strip().replace("\n", "\n" + indent + "    ");
    String link = guard.declaration(token);
    String test =
        (link.isEmpty() ? "{ " : "") + "if (!(" + guard.holds(token) + " && " + call + ")) {\n";
    String opening =
        (link.isEmpty() ? "" : indent + "{\n" + link)
            + MacroNames.without(
                MacroNames.clashes(macros, call, token), out.lineDirective(start) + indent + test);
    out.before(start, guarded(guard, opening));
    Gap end = requireNonNull(gaps().after(replacement.lastToken()));
    out.after(end, guarded(guard, indent + "} }\n"));
  }
}
