package dev.polyhedra.frontend.c;

import static java.util.Objects.requireNonNull;

import dev.polyhedra.frontend.c.token.CCompiler;
import dev.polyhedra.frontend.c.token.CSourceException;
import dev.polyhedra.frontend.c.token.Tokens;
import dev.polyhedra.frontend.c.typing.Symbol;
import dev.polyhedra.frontend.c.typing.Target;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.UnreadableFunction;
import dev.polyhedra.frontend.passes.inline.Callees;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A C file as the user's own preprocessor shows it, with its functions in the IR. The tokens that
 * the IR's origins name are those of {@link #tokens}.
 */
public final class TranslationUnit {
  private final Path file;
  private final CCompiler compiler;
  private final Tokens tokens;
  private final FileReader contents;

  TranslationUnit(Path file, CCompiler compiler, String preprocessed, boolean builtLater) {
    this.file = file;
    this.compiler = compiler;
    this.tokens = Tokens.of(preprocessed);
    this.contents = new FileReader(tokens, new Target(tokens.macros(), compiler, builtLater));
    contents.read();
  }

  /**
   * Reads a file. If the reader stumbles, the compiler is asked whose fault that is.
   *
   * @param command the compiler, with the flags that bear on preprocessing and on types
   * @throws CSourceException with the compiler's own messages, if it rejects the file too
   */
  public static TranslationUnit read(Path file, List<String> command) {
    return read(file, command, false);
  }

  /**
   * Reads a file. If it is {@code builtLater}, that may be with OpenMP although the command does
   * not ask for it.
   */
  public static TranslationUnit read(Path file, List<String> command, boolean builtLater) {
    CCompiler compiler = new CCompiler(command);
    TranslationUnit unit =
        new TranslationUnit(file, compiler, compiler.preprocess(file), builtLater);
    if (!unit.isWhole()) {
      compiler.requireValid(file);
    }
    return unit;
  }

  /** Returns whether all of the user's code could be read. */
  boolean isWhole() {
    return !contents.stumbled;
  }

  /** Returns all functions that could be read, by name. */
  Map<String, IrFunction> allFunctions() {
    return contents.callees.all();
  }

  /** Returns the main file. */
  public Path file() {
    return file;
  }

  /** Returns the compiler that preprocessed it. */
  public CCompiler compiler() {
    return compiler;
  }

  /** Returns the preprocessed text. */
  public Tokens tokens() {
    return tokens;
  }

  /**
   * Returns the functions that have loops, or that call such functions in turn. They are in order,
   * and none is from a system header.
   */
  public List<IrFunction> functions() {
    return Collections.unmodifiableList(contents.functions);
  }

  /** Returns what is known of the functions that {@link #functions} may call. */
  public Callees callees() {
    return contents.callees;
  }

  /** Returns the definitions of the functions that some tokens name, and of those that they do. */
  public List<Declaration> calleesOf(int firstToken, int lastToken) {
    List<Declaration> found =
        new ArrayList<>(List.of(new Declaration(firstToken, lastToken, false)));
    Set<String> seen = new HashSet<>();
    for (int next = 0; next < found.size(); next++) {
      for (int token = found.get(next).firstToken();
          token <= found.get(next).lastToken();
          token++) {
        Declaration callee = contents.callees.tokens(tokens.text(token));
        if (callee != null && seen.add(tokens.text(token))) {
          found.add(callee);
        }
      }
    }
    return found.subList(1, found.size());
  }

  /** Returns the functions that have loops but could not be read. */
  public List<UnreadableFunction> unreadable() {
    return Collections.unmodifiableList(contents.unreadable);
  }

  /** Returns the last token of the statement that starts at a token, read or not. */
  public int endOfStatement(int first) {
    return Skimmer.endOfStatement(tokens, first, tokens.size() - 2);
  }

  /** Returns the bracket that closes one, or the last token. */
  public int closingBracket(int open) {
    int close = open;
    for (int depth = 1; depth > 0 && close < tokens.size() - 2; ) {
      depth += Skimmer.bracket(tokens.text(++close));
    }
    return close;
  }

  /** Returns whether any identifier or macro starts with that prefix. */
  public boolean hasIdentifierWithPrefix(String prefix) {
    return tokens.hasNameWithPrefix(prefix);
  }

  /** Returns whether a name at file scope is something of the user's, and not a library's. */
  public boolean hasItsOwn(String name) {
    return contents.globals().isUsers(name);
  }

  /** Returns the definition of the one of {@link #functions} that holds a token. */
  public Declaration functionAround(int token) {
    return requireNonNull(contents.definitions.floorEntry(token)).getValue();
  }

  /**
   * Returns what declares an identifier or a tag at file scope. A function definition counts only
   * with its head, and the prototypes of system headers do not count.
   */
  public List<Declaration> declarationsOf(String name) {
    return Collections.unmodifiableList(contents.declarations.getOrDefault(name, List.of()));
  }

  /** Returns a variable that is declared between two tokens and named after them, if any. */
  public Optional<String> variableOutliving(int firstToken, int lastToken) {
    for (Symbol local : contents.locals.subMap(firstToken, lastToken).values()) {
      if (local.lastUse > lastToken) {
        return Optional.of(local.name);
      }
    }
    return Optional.empty();
  }
}
