package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.ir.ArrayIndex;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.llvm.syntax.Attributes;
import dev.polyhedra.frontend.llvm.syntax.Body;
import dev.polyhedra.frontend.llvm.syntax.Global;
import dev.polyhedra.frontend.llvm.syntax.MalformedModule;
import dev.polyhedra.frontend.llvm.syntax.Value;
import dev.polyhedra.frontend.passes.inline.Callees;
import dev.polyhedra.frontend.passes.simplify.Simplifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The functions of a module, by the names that calls in the IR give them. */
final class ModuleCallees implements Callees {
  /** A function with a longer text would be too large to look through. */
  private static final int MAX_TEXT = 400_000;

  private static final int MAX_ACCESSOR_TEXT = 4000;

  private static final List<String> REPLACEABLE = List.of("weak", "linkonce");
  private static final List<String> LOCAL =
      List.of(
          "dso_local",
          "internal",
          "private",
          "hidden",
          "protected",
          "linkonce_odr",
          "weak_odr",
          "available_externally");

  private final LlvmUnit unit;
  private final Map<Global, String> names = new HashMap<>();
  private final Map<String, Global> functions = new HashMap<>();
  private final Map<String, Integer> namesakes = new HashMap<>();
  private final Map<String, IrFunction> raised = new HashMap<>();
  private final Map<String, String> problems = new HashMap<>();
  private final boolean interposes;

  ModuleCallees(LlvmUnit unit) {
    this.unit = unit;
    this.interposes = unit.module().flag("SemanticInterposition").equals("i32 1");
  }

  /** Returns what the source calls a function, if that is known, and else its symbol. */
  String sourceName(Global function) {
    String name = unit.debug().name(function.debugNode());
    if (name.endsWith(">") && name.indexOf('<') > 0 && !name.startsWith("operator")) {
      name = name.substring(0, name.indexOf('<')); // an instance of a template
    }
    String symbol = function.name();
    int index = symbol.indexOf(ArrayIndex.PREFIX);
    int end = index + ArrayIndex.PREFIX.length() + 1;
    // The functions of polyhedra.h have internal linkage in C++, which shows in their symbols.
    return symbol.startsWith("_ZL") && index >= 0 && end <= symbol.length()
        ? symbol.substring(index, end)
        : name.isEmpty() ? symbol : name;
  }

  /**
   * Returns a name that nothing else in the module has. A symbol keeps its own, so that {@code
   * std::pow} does not take that of the library's function.
   */
  String nameOf(Global function) {
    String name = names.get(function);
    if (name == null) {
      name = function.kind() == Global.Kind.DEFINITION ? sourceName(function) : function.name();
      if (!name.equals(function.name())) {
        int count = namesakes.getOrDefault(name, unit.module().global("@" + name) == null ? 0 : 1);
        namesakes.put(name, count + 1);
        name = count == 0 ? name : name + "'" + (count + 1);
      }
      names.put(function, name);
      functions.put(name, function);
    }
    return name;
  }

  @Override
  public @Nullable IrFunction definition(String function) {
    Global global = functions.get(function);
    if (global == null || global.kind() != Global.Kind.DEFINITION) {
      return null;
    }
    IrFunction known = raised.get(function);
    if (known == null) {
      known = raise(global, function);
      raised.put(function, known);
    }
    return known;
  }

  private IrFunction raise(Global global, String name) {
    String problem = "which is too large to look through";
    if (global.end() - global.start() <= MAX_TEXT) {
      try {
        Body body = unit.module().body(global);
        return Simplifier.apply(Raising.of(unit, body, new Graph(body), name, true).function());
      } catch (CannotRaise | MalformedModule e) {
        problem = "which cannot be read";
      }
    }
    problems.put(name, problem);
    List<Variable> parameters = new ArrayList<>();
    for (Value.Argument argument : global.parameters()) {
      parameters.add(Variable.local("argument", Types.of(argument.type())));
    }
    return new IrFunction(name, parameters, Types.of(global.content()), List.of(), Position.NONE);
  }

  @Override
  public String obstacle(String function) {
    Global global = Objects.requireNonNull(functions.get(function));
    if (global.isVariadic()) {
      return "which is variadic";
    } else if (hasAny(global, REPLACEABLE)) {
      return "which is weak";
    } else if (interposes && !hasAny(global, LOCAL)) {
      return "which another library may replace";
    }
    return problems.getOrDefault(function, "");
  }

  private static boolean hasAny(Global global, List<String> keywords) {
    for (String keyword : keywords) {
      if (global.attributes().has(keyword)) {
        return true;
      }
    }
    return false;
  }

  /** Without optimisation, clang marks all functions {@code noinline}. */
  @Override
  public boolean isKeptApart(String function) {
    Attributes attributes = Objects.requireNonNull(functions.get(function)).attributes();
    return attributes.has("noinline") && !attributes.has("optnone");
  }

  /**
   * New code is in a file of its own, and gets the addresses of variables but calls no function.
   */
  @Override
  public boolean isVisible(String name, String function) {
    return !functions.containsKey(name);
  }

  @Override
  public String whyHidden() {
    return "which is not looked through, and which new code cannot call";
  }

  @Override
  public boolean isAccessor(String function) {
    Global global = functions.get(function);
    return global != null
        && global.kind() == Global.Kind.DEFINITION
        && global.end() - global.start() <= MAX_ACCESSOR_TEXT
        && !isKeptApart(function);
  }

  @Override
  public IrFunction simplified(IrFunction expanded) {
    return Simplifier.apply(expanded);
  }
}
