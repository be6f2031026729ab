package dev.polyhedra.frontend.c;

import static java.util.Objects.requireNonNull;

import dev.polyhedra.frontend.c.FunctionReader.Definition;
import dev.polyhedra.frontend.c.token.Pragma;
import dev.polyhedra.frontend.c.typing.StandardFunctions;
import dev.polyhedra.frontend.c.typing.Symbol;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.inline.Callees;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The functions that a file defines, with C's rules for what a call of each may run. */
final class Definitions implements Callees {
  private record Entry(IrFunction function, Definition source) {}

  private final Parser parser;
  private final Map<String, List<Declaration>> declarations;
  private final Map<String, Entry> entries = new LinkedHashMap<>();

  /** Takes the file's declarations by name, each list in order. */
  Definitions(Parser parser, Map<String, List<Declaration>> declarations) {
    this.parser = parser;
    this.declarations = declarations;
  }

  void add(IrFunction function, Definition source) {
    entries.put(function.name(), new Entry(function, source));
  }

  Map<String, IrFunction> all() {
    Map<String, IrFunction> functions = new LinkedHashMap<>();
    for (Entry entry : entries.values()) {
      functions.put(entry.function().name(), entry.function());
    }
    return functions;
  }

  @Nullable Declaration tokens(String function) {
    Entry entry = entries.get(function);
    return entry == null ? null : entry.source().tokens();
  }

  @Override
  public @Nullable IrFunction definition(String function) {
    Entry entry = entries.get(function);
    return entry == null ? null : entry.function();
  }

  @Override
  public String obstacle(String function) {
    Symbol symbol = requireNonNull(parser.globals.scope.find(function));
    for (String attribute : symbol.attributes) {
      if (FunctionReader.CODE_ATTRIBUTES.contains(attribute)
          || attribute.startsWith("no_sanitize")
          || attribute.equals("weak")) {
        return "which has the attribute " + attribute;
      }
    }
    if (symbol.internal) {
      return "";
    } else if (symbol.is(Variable.Trait.ALIASED)) {
      return "which a pragma makes weak or renames";
    } else if (StandardFunctions.declare(function, parser.target) != null) {
      return "which compilers may take for the library's";
    } else if (requireNonNull(tokens(function)).inlineWithLinkage()) {
      // C lets a call use this body or one in another file, and compilers prefer this one.
      return symbol.attributes.contains("noinline") ? "whose body may be in another file" : "";
    }
    return isInterposable(symbol) ? "which is not static, so another library may replace it" : "";
  }

  private boolean isInterposable(Symbol function) {
    boolean hidden =
        function.attributes.contains(DeclaredAttributes.HIDDEN)
            || (parser.target.hidesSymbols && !mayBeExported(function));
    return parser.target.interposes && !hidden;
  }

  private boolean mayBeExported(Symbol function) {
    for (Pragma pragma : parser.in.tokens.pragmas()) {
      if (pragma.words().contains("visibility")) {
        return true;
      }
    }
    return function.attributes.contains("visibility");
  }

  @Override
  public boolean isKeptApart(String function) {
    List<String> attributes = requireNonNull(parser.globals.scope.find(function)).attributes;
    return attributes.contains("noinline") || attributes.contains("noipa");
  }

  @Override
  public boolean isVisible(String name, String function) {
    Definition caller = requireNonNull(entries.get(function)).source();
    List<Declaration> declared = declarations.get(name);
    return declared != null
        && declared.get(0).lastToken() < caller.tokens().firstToken()
        && !caller.declarator().type().signature().scope().declaresAnywhere(name);
  }
}
