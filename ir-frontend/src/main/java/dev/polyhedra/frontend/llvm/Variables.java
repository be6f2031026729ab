package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.llvm.syntax.Body;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.LlvmType;
import dev.polyhedra.frontend.llvm.syntax.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The variables that stand for the values and the objects of one function. */
final class Variables {
  private static final Set<String> KEYWORDS =
      Set.of(
          ("alignas alignof asm auto bool break case char const constexpr continue default do double else enum extern false float for"
                  + " goto if inline int linux long nullptr register restrict return short signed sizeof static static_assert struct switch"
                  + " thread_local true typedef typeof union unix unsigned void volatile while")
              .split(" ", -1));
  private static final int MAX_NAME = 40;

  /** For each variable that lives in a register, its value. */
  final IdentityHashMap<Variable, Value> values = new IdentityHashMap<>();

  /** For each local variable that lives in memory, its {@code alloca}. */
  final Map<Variable, Instruction> allocas = new LinkedHashMap<>();

  /** What has to be declared at the start of the function. */
  final List<Stmt> declarations = new ArrayList<>();

  private final Body body;
  private final Graph graph;
  private final DebugInfo debug;
  private final Map<Value, Variable> variables = new HashMap<>();

  Variables(Body body, Graph graph, DebugInfo debug) {
    this.body = body;
    this.graph = graph;
    this.debug = debug;
  }

  /** Returns the variable of a value, if it has one yet. */
  @Nullable Variable find(Value value) {
    return variables.get(value);
  }

  /** Returns the variable that holds a value. A new one gets the type. */
  Variable register(Value value, Type type) {
    Variable variable = variables.get(value);
    if (variable == null) {
      String name = sourceName(value);
      variable = new Variable(identifier(name), name, type, Variable.Storage.LOCAL);
      if (value instanceof Instruction) {
        declarations.add(declaration(variable.mark(Variable.Trait.UNNAMED), Origin.NONE));
      }
      variables.put(value, variable);
      values.put(variable, value);
    }
    return variable;
  }

  /** Returns the object that holds a value which is an aggregate. It has no place in the module. */
  Variable aggregate(Value value) {
    Variable object = variables.get(value);
    if (object == null) {
      object = temporaryObject(sourceName(value), value.type().bytes());
      variables.put(value, object);
    }
    return object;
  }

  Variable temporaryObject(String name, long bytes) {
    Variable object = new Variable(identifier(name), Type.OPAQUE, Variable.Storage.TEMPORARY);
    object.setBytes(Math.max(bytes, 0));
    declarations.add(declaration(object, Origin.NONE));
    return object;
  }

  /** Returns the variable of an {@code alloca} that {@link Instructions#isVariable}. */
  Variable object(Instruction alloca) {
    Variable variable = variables.get(alloca);
    if (variable == null) {
      Type type = isScalar(alloca) ? Types.of(alloca.subject()) : Type.OPAQUE;
      type = type.isInteger() && looksUnsigned(alloca) ? Types.unsigned(type) : type;
      variable = Variable.local(identifier(sourceName(alloca)), type);
      variable.setBytes(type == Type.OPAQUE ? alloca.subject().bytes() : 0);
      if (!servesFailure(alloca)) {
        declarations.add(declaration(variable, Origin.NONE));
      }
      variables.put(alloca, variable);
      allocas.put(variable, alloca);
    }
    return variable;
  }

  /**
   * Returns whether an object only serves the way to a throw, as the text of its message does. If
   * it were declared in a callee, the caller's loop would seem to use it.
   */
  private boolean servesFailure(Instruction alloca) {
    for (Instruction user : alloca.users()) {
      Vertex node = graph.vertexOf(user.block());
      if (node != null && !node.isDoomed && !node.exceptional) {
        return false;
      }
    }
    return true;
  }

  static Stmt declaration(Variable variable, Origin origin) {
    return variable.type() == Type.OPAQUE
        ? new Stmt.Declare(variable, List.of(Build.number(variable.bytes())), 1, origin)
        : new Stmt.Declare(variable, origin);
  }

  /** Returns whether an {@code alloca} holds a scalar, and is accessed only as that. */
  static boolean isScalar(Instruction alloca) {
    for (Instruction user : alloca.users()) {
      boolean stores = user.is("store") && user.operand(1).equals(alloca);
      LlvmType accessed =
          stores ? user.operand(0).type() : user.is("load") ? user.type() : alloca.subject();
      if (user.is("getelementptr") || Types.of(accessed) != Types.of(alloca.subject())) {
        return false;
      }
    }
    return Types.of(alloca.subject()) != Type.OPAQUE;
  }

  /** Either sign gives the same meaning, but the source's makes for fewer assumptions. */
  private static boolean looksUnsigned(Instruction alloca) {
    boolean unsigned = false;
    for (Instruction load : alloca.users()) {
      if (!load.is("load") && !load.is("store") && !Shortcuts.isIdle(load)) {
        return false; // a function that gets its address reads it as signed
      }
      for (Instruction user : load.users()) {
        if (user.attachment("!nosanitize") >= 0) {
          continue;
        } else if (user.has("nsw")
            || user.is("sext")
            || user.is("sitofp")
            || Operations.isSignedComparison(user)) {
          return false;
        }
        unsigned |=
            user.is("icmp")
                && (user.has("ult") || user.has("ule") || user.has("ugt") || user.has("uge"));
      }
    }
    return unsigned;
  }

  private String sourceName(Value value) {
    Integer node = body.variables().get(value);
    if (node == null && value instanceof Instruction phi && phi.is("phi")) {
      // Flang copies a loop's counter to the user's variable.
      for (Instruction store : phi.users()) {
        node = node == null && store.is("store") ? body.variables().get(store.operand(1)) : node;
      }
    }
    for (Instruction store :
        node == null && value instanceof Value.Argument
            ? body.blocks().get(0).instructions()
            : List.<Instruction>of()) {
      // Clang describes only the slot that it copies an argument to.
      if (node == null && store.is("store") && store.operand(0).equals(value)) {
        node = body.variables().get(store.operand(1));
      }
    }
    String name = node == null ? "" : debug.name(node);
    if (!name.isEmpty()) {
      return name;
    }
    name = value.toString().replace("\"", "");
    if (name.length() < 2 || Character.isDigit(name.charAt(1))) {
      return name;
    }
    // What follows a dot tells how LLVM came by the value: n.addr, i.us.lcssa.
    int dot = value instanceof Instruction ? name.indexOf('.', 2) : -1;
    return name.substring(1, dot < 0 ? name.length() : dot);
  }

  /** Returns a name that C takes for one of the user's. */
  static String identifier(String name) {
    StringBuilder word = new StringBuilder();
    for (int at = 0; at < name.length() && word.length() < MAX_NAME; at++) {
      char c = name.charAt(at);
      if (c < 128 && Character.isLetterOrDigit(c)) {
        word.append(c);
      } else if (!word.isEmpty() && word.charAt(word.length() - 1) != '_') {
        word.append('_');
      }
    }
    if (word.isEmpty() || Character.isDigit(word.charAt(0))) {
      word.insert(0, 'v');
    }
    return KEYWORDS.contains(word.toString()) ? word + "_" : word.toString();
  }
}
