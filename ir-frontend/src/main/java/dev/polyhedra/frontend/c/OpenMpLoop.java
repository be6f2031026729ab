package dev.polyhedra.frontend.c;

import dev.polyhedra.frontend.c.token.Pragma;
import dev.polyhedra.frontend.c.token.Spelling;
import dev.polyhedra.frontend.c.typing.Symbol;
import dev.polyhedra.frontend.c.typing.Target;
import dev.polyhedra.frontend.ir.Forall;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code #pragma omp parallel for}, {@code parallel for simd} and {@code simd}, where their
 * clauses leave the loop with the meaning that it has on one thread.
 *
 * <p>Any two iterations may run on different threads, so in a program without races they are
 * independent. That does not follow with an {@code if} clause, which may leave one thread, nor with
 * a chunk size, as the iterations of a chunk run in order.
 */
final class OpenMpLoop {
  /** The operators of a clause's expression that need not be evaluated. */
  private static final Set<String> HARMLESS =
      Set.of("( ) + - * / % < > <= >= == != && || ! << >> ? : ,".split(" "));

  private final Parser parser;
  private final List<String> words;
  private final boolean threads;
  private final String construct;
  private final List<Variable> privates = new ArrayList<>();

  /** The variables that the directive itself reads. */
  private final List<Symbol> operands = new ArrayList<>();

  private boolean independent;
  private int collapse = 1;

  /** What keeps the loop as it is written, or empty. */
  private String obstacle = "";

  private OpenMpLoop(Pragma pragma, Parser parser, int firstClause) {
    this.parser = parser;
    this.words = pragma.words();
    this.threads = pragma.startsWith("omp", "parallel");
    this.construct = "#pragma " + String.join(" ", words.subList(0, firstClause));
    this.independent = threads && parser.target.openMp == Target.OpenMp.OBEYED;
    for (int at = firstClause; at < words.size() && obstacle.isEmpty(); ) {
      at = words.get(at).equals(",") ? at + 1 : clause(at);
    }
    if (obstacle.isEmpty() && threads && parser.pragmas.declareThreadPrivates()) {
      obstacle = "threadprivate variables in the file";
    }
  }

  /** Reads the directive before the first token of a loop. Returns null if it is none of these. */
  static @Nullable OpenMpLoop before(int token, Parser parser) {
    List<Pragma> directives = new ArrayList<>();
    for (Pragma pragma : parser.in.tokens.pragmasBefore(token)) {
      if (parser.pragmas.governsNext(pragma)) {
        directives.add(pragma);
      }
    }
    if (directives.size() != 1) {
      return null;
    }
    Pragma pragma = directives.get(0);
    if (pragma.startsWith("omp", "parallel", "for")) {
      return new OpenMpLoop(
          pragma, parser, pragma.startsWith("omp", "parallel", "for", "simd") ? 4 : 3);
    }
    return pragma.startsWith("omp", "simd") ? new OpenMpLoop(pragma, parser, 2) : null;
  }

  /** Returns a phrase for the user, which names what is in the way. */
  String description() {
    return obstacle.isEmpty() ? construct : construct + " with " + obstacle;
  }

  List<Symbol> operands() {
    return operands;
  }

  /** Returns the loop that is the governed code as a forall, or null if it must stay as it is. */
  @Nullable Stmt apply(List<Stmt> governed) {
    return obstacle.isEmpty() ? marked(governed, 1) : null;
  }

  private @Nullable Stmt marked(List<Stmt> code, int level) {
    if (code.size() != 1 || !(code.get(0) instanceof Stmt.Loop loop) || loop.forall() != null) {
      return null;
    }
    privates.addAll(Nodes.defined(loop.setup()));
    if (level < collapse) {
      Stmt inner = marked(loop.body(), level + 1);
      if (inner == null) {
        return null;
      }
      List<List<Stmt>> bodies = List.of(loop.setup(), loop.test(), List.of(inner), loop.step());
      loop = loop.with(loop.expressions(), bodies);
    }
    List<Variable> own = level == 1 ? List.copyOf(privates) : List.of();

    return loop.with(new Forall(construct, threads, independent, own));
  }

  /** Reads the clause that starts at a word, and returns its end. */
  private int clause(int start) {
    int end = start + 1;
    int depth = 0;
    while (end < words.size() && (depth > 0 || (end == start + 1 && words.get(end).equals("(")))) {
      depth += Skimmer.bracket(words.get(end++));
    }
    String name = words.get(start);
    if (depth != 0 || end - start < 4 || !takes(name, words.subList(start + 2, end - 1))) {
      obstacle = "its " + name + " clause";
    }
    return end;
  }

  private boolean takes(String clause, List<String> arguments) {
    String first = arguments.get(0);
    return switch (clause) {
      case "private" -> privatise(arguments, true);
      case "firstprivate" -> privatise(arguments, false);
      case "shared", "simdlen", "aligned", "order" -> true;
      case "default" -> first.equals("shared") || first.equals("none");
      case "collapse" -> {
        collapse =
            arguments.size() == 1 && first.length() == 1 ? "123456789".indexOf(first) + 1 : 0;
        yield collapse > 0;
      }
      case "schedule" -> schedule(arguments.subList(arguments.indexOf(":") + 1, arguments.size()));
      case "if" -> {
        independent = false;
        yield isHarmless(arguments);
      }
      default -> false;
    };
  }

  private boolean schedule(List<String> arguments) {
    boolean chunked =
        arguments.size() > 1 && !arguments.subList(1, arguments.size()).equals(List.of(",", "1"));
    independent &= !chunked && !arguments.contains("runtime");
    return !arguments.isEmpty() && isHarmless(arguments.subList(1, arguments.size()));
  }

  private boolean privatise(List<String> names, boolean alsoArrays) {
    for (String name : names) {
      Symbol symbol = parser.scope.find(name);
      if (symbol != null
          && symbol.kind == Symbol.Kind.OBJECT
          && (symbol.type.isScalar() || (alsoArrays && symbol.variable().parts().isEmpty()))) {
        privates.add(symbol.variable());
      } else if (!name.equals(",")) {
        return false;
      }
    }
    return true;
  }

  private boolean isHarmless(List<String> expression) {
    for (int at = 0; at < expression.size(); at++) {
      String word = expression.get(at);
      if (Spelling.isWord(word)) {
        Symbol symbol = parser.scope.find(word);
        if (at + 1 < expression.size() && expression.get(at + 1).equals("(")) {
          return false;
        } else if (symbol != null) {
          operands.add(symbol);
        }
      } else if (!HARMLESS.contains(word) && !Spelling.isDigit(word.charAt(0))) {
        return false;
      }
    }
    return true;
  }
}
