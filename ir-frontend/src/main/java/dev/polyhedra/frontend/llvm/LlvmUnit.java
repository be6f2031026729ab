package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.UnreadableFunction;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.llvm.syntax.Attributes;
import dev.polyhedra.frontend.llvm.syntax.Block;
import dev.polyhedra.frontend.llvm.syntax.Body;
import dev.polyhedra.frontend.llvm.syntax.Global;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.LlvmModule;
import dev.polyhedra.frontend.passes.inline.Inliner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The functions of an LLVM module, raised to the IR one at a time. */
public final class LlvmUnit {
  static final String TOO_LARGE = "it is too large";

  /** Bounds the memory that one function takes. */
  private static final int MAX_TEXT = 12_000_000;

  private final LlvmModule module;
  private final boolean hasParallelLoops;
  private final DebugInfo debug;
  private final ModuleCallees definitions;
  private final Inliner inliner;
  private final Map<Global, Variable> variables = new HashMap<>();
  private final IdentityHashMap<Variable, Global> globals = new IdentityHashMap<>();

  /** The names that an alias stands for. */
  private final Set<String> aliased = new HashSet<>();

  private LlvmUnit(LlvmModule module) {
    this.module = module;
    this.hasParallelLoops = module.text().contains(LoopHints.PARALLEL);
    this.debug = new DebugInfo(module);
    this.definitions = new ModuleCallees(this);
    this.inliner = new Inliner(definitions);
    for (Global alias : module.aliases()) {
      aliased.add(alias.aliasee());
    }
  }

  /** Starts on a module. */
  public static LlvmUnit of(LlvmModule module) {
    return new LlvmUnit(module);
  }

  /** Returns what the source calls a function, if the module says so, and else its symbol. */
  public String sourceName(Global function) {
    return definitions.sourceName(function);
  }

  /**
   * Raises a function. Returns null if it has no loop, or if it is not the module's to change: it
   * comes from a system header, or is a copy of one that is compiled elsewhere.
   *
   * @throws dev.polyhedra.frontend.llvm.syntax.MalformedModule if its text is not LLVM IR
   */
  public @Nullable RaisedFunction raise(Global definition) {
    if (definition.attributes().has("available_externally")
        || debug.isFromSystemHeader(definition)) {
      return null;
    }
    debug.forget();
    String name = sourceName(definition);
    if (definition.end() - definition.start() > MAX_TEXT) {
      Position start = debug.position(definition);
      Body unread = new Body(definition, List.of(), List.of(), Map.of());
      return new RaisedFunction(
          this, unread, new UnreadableFunction(name, List.of(start), start, TOO_LARGE));
    }
    Body body = module.body(definition);
    try {
      Graph graph = new Graph(body);
      return graph.loops.isEmpty()
          ? null
          : new RaisedFunction(this, Raising.of(this, body, graph, name, false));
    } catch (CannotRaise e) {
      List<Position> loops = backwardBranches(body);
      return loops.isEmpty()
          ? null
          : new RaisedFunction(
              this,
              body,
              new UnreadableFunction(name, loops.subList(0, 1), position(e.culprit), e.problem));
    }
  }

  private List<Position> backwardBranches(Body body) {
    List<Position> positions = new ArrayList<>();
    for (Block block : body.blocks()) {
      for (Block successor : block.successors()) {
        if (successor.index() <= block.index()) {
          positions.add(position(successor.terminator()));
        }
      }
    }
    return positions;
  }

  private Position position(Instruction instruction) {
    Position known = debug.position(instruction);
    return known != null ? known : module.position(instruction.start());
  }

  boolean hasParallelLoops() {
    return hasParallelLoops;
  }

  LlvmModule module() {
    return module;
  }

  DebugInfo debug() {
    return debug;
  }

  Inliner inliner() {
    return inliner;
  }

  String nameOf(Global function) {
    return definitions.nameOf(function);
  }

  /** Returns the variable of a global that is no function. */
  Variable variable(Global global) {
    Variable variable = variables.get(global);
    if (variable == null) {
      Attributes attributes = global.attributes();
      Type type = Types.of(global.content()).bytes() > 0 ? Types.of(global.content()) : Type.OPAQUE;
      Variable.Storage storage =
          attributes.has("thread_local") ? Variable.Storage.THREAD : Variable.Storage.STATIC;
      variable = new Variable(Variables.identifier(global.name()), type, storage);
      boolean isOpenEnded = attributes.has("external") && Types.holdsEmptyArray(global.content());
      variable.setBytes(
          type == Type.OPAQUE && !isOpenEnded ? Math.max(global.content().bytes(), 0) : 0);
      if (attributes.has("constant")) {
        variable.mark(Variable.Trait.CONSTANT);
      }
      if (global.kind() == Global.Kind.ALIAS
          || attributes.has("extern_weak")
          || aliased.contains(global.toString())) {
        variable.mark(Variable.Trait.ALIASED);
      }
      variables.put(global, variable);
      globals.put(variable, global);
    }
    return variable;
  }

  @Nullable Global global(Variable variable) {
    return globals.get(variable);
  }
}
