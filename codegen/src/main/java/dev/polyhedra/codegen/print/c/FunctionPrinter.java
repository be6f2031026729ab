package dev.polyhedra.codegen.print.c;

import dev.polyhedra.codegen.plan.unroll.Unrolled;
import dev.polyhedra.codegen.print.c.Views.View;
import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prints one function of lowered IR as C89, where declarations come first in their block. */
final class FunctionPrinter {
  /** Who calls a function. */
  enum Role {
    EXPORTED(""),
    PRIVATE(" static"),
    /** Code that would make its caller too large to be inlined, or slow to enter. */
    APART(" static __attribute__((__noinline__))"),
    /** Code whose callees gain from the constants that it passes. */
    FLATTENED(" static __attribute__((__noinline__, __flatten__))"),
    /** A fork. Inlined, its arithmetic could move to before a worker takes the caller's modes. */
    TEAM(" static __attribute__((__noinline__))");

    private final String specifiers;

    Role(String specifiers) {
      this.specifiers = specifiers;
    }
  }

  private final IrFunction function;
  private final String prefix;
  private final Threading threading;
  private final Lines out;
  private final Identifiers names = new Identifiers();
  private final Views views;
  private final ExpressionPrinter expressions;

  /** For a loop's counter, the variable that holds its last value. */
  private final Map<Variable, String> lastValues = new HashMap<>();

  /** The loop over lanes that is being printed. */
  private @Nullable VectorLoop lanes;

  /** Its printer, but not within a statement that runs lane by lane. */
  private @Nullable VectorPrinter vectors;

  private boolean isInSharedLoop;

  FunctionPrinter(IrFunction function, String prefix, Threading threading, Lines out) {
    this.function = function;
    this.prefix = prefix;
    this.threading = threading;
    this.out = out;
    this.views = new Views(function.body());
    this.expressions = new ExpressionPrinter(prefix, views, this::scalarName);
    // No variable may hide a function of the user's.
    Set<String> called = new HashSet<>();
    for (Expr node : Nodes.expressions(function.body())) {
      if (node instanceof Expr.Call call && !call.external() && called.add(call.function())) {
        names.fresh(call.function());
      }
    }
  }

  /** Returns the text of a variable or, if it is a vector, that of its current lane. */
  private String scalarName(Variable variable) {
    String name = names.of(variable);
    return lanes != null && lanes.isVector(variable)
        ? name + "[" + names.of(lanes.counter()) + "]"
        : name;
  }

  private String macro(String name) {
    return prefix.toUpperCase(Locale.ROOT) + name;
  }

  void print(Role role) {
    boolean isTeam = role == Role.TEAM;
    List<String> parameters = new ArrayList<>(isTeam ? threading.teamParameters() : List.of());
    for (Variable parameter : function.parameters()) {
      parameters.add(declaration(parameter));
    }
    out.add("__extension__" + role.specifiers + attribute());
    String list = parameters.isEmpty() ? "void" : String.join(", ", parameters);
    out.open(Spelling.declaration(function.result(), function.name()) + "(" + list + ")");
    declareCounters();
    statements(function.body());
    out.close();
    if (isTeam) {
      threading.afterTeam(function, out);
    }
  }

  /** Returns whether a statement is printed with the types of {@code vectors.c}. */
  static boolean isInVectors(Stmt statement) {
    return statement instanceof Stmt.Unrolled
        || (statement instanceof Stmt.For loop && loop.mode() == Stmt.For.Mode.LANES);
  }

  /** Returns the macro for what a compiler must be told about the function, after a space. */
  private String attribute() {
    if (holdsLanes(function)) {
      return " " + macro("WIDE");
    }
    boolean mixes = converts(Type.F64, Type.F32) && converts(Type.F32, Type.F64);
    return mixes ? " " + macro("MIXED_PRECISION") : "";
  }

  private boolean converts(Type from, Type to) {
    for (Expr node : Nodes.expressions(function.body())) {
      if (node instanceof Expr.Convert cast && cast.operand().type() == from && cast.type() == to) {
        return true;
      }
    }
    return false;
  }

  private static boolean holdsLanes(IrFunction function) {
    for (Stmt statement : Nodes.statements(function.body())) {
      if (isInVectors(statement)) {
        return true;
      }
    }
    return false;
  }

  private void declareCounters() {
    Set<String> counters = new LinkedHashSet<>();
    Set<String> narrow = new LinkedHashSet<>();
    for (Stmt statement : Nodes.statements(function.body())) {
      if (statement instanceof Stmt.For loop) {
        String counter = names.of(loop.counter());
        (loop.counter().type() == Type.I32 ? narrow : counters).add(counter);
        if (keepsLastValue(loop) && !lastValues.containsKey(loop.counter())) {
          String last = names.fresh(counter + "_last");
          lastValues.put(loop.counter(), last);
          counters.add(last);
        }
      } else if (statement instanceof Stmt.StridedFor loop) {
        counters.add(names.of(loop.counter()));
      }
    }
    if (!counters.isEmpty()) {
      out.add("long " + String.join(", ", counters) + ";");
    }
    if (!narrow.isEmpty()) {
      out.add("int " + String.join(", ", narrow) + ";");
    }
  }

  private boolean keepsLastValue(Stmt.For loop) {
    if (isShared(loop)) {
      return threading.needsSpare();
    }
    for (Expr part : Nodes.expressions(loop.upper())) {
      if (part instanceof Expr.Binary binary
          && !(binary.left() instanceof Expr.Target)
          && !binary.operator().isRing()) {
        return true; // it takes more than sums and products
      }
    }
    return false;
  }

  private static boolean isShared(Stmt.For loop) {
    return switch (loop.mode()) {
      case SERIAL, VECTOR, LANES -> false;
      case THREADS_STATIC, THREADS_CYCLIC, THREADS_DYNAMIC -> true;
    };
  }

  private String declaration(Variable variable) {
    String name = names.of(variable);
    if (vectors != null && vectors.lanes().isVector(variable)) {
      return vectors.type(variable.type()) + " " + name;
    }
    String qualified = variable.is(Variable.Trait.RESTRICT) ? "__restrict " + name : name;
    View view = views.of(variable);
    if (view == null) {
      return Spelling.declaration(variable.type(), qualified);
    }
    String element = Spelling.element(view.element(), prefix);
    return view.rows().isEmpty()
        ? element + " *" + qualified
        : element + " (*" + qualified + ")" + rows(view);
  }

  private String arrayDeclaration(Stmt.Declare array) {
    String name = names.of(array.variable());
    View view = views.of(array.variable());
    if (array.extents().size() == 1 && !(array.extents().get(0) instanceof Expr.Int)) {
      Expr length = array.extents().get(0);
      String element = Spelling.element(Objects.requireNonNull(view).element(), prefix);
      return element + " " + name + "[" + expressions.value(length) + "]";
    }
    long bytes = array.elementBytes();
    for (Expr extent : array.extents()) {
      bytes *= ((Expr.Int) extent).value().longValueExact();
    }
    if (view == null) {
      return "char " + name + "[" + bytes + "] __attribute__((__aligned__))";
    }
    long rowBytes = view.element().bytes();
    for (long extent : view.rows()) {
      rowBytes *= extent;
    }
    String element = Spelling.element(view.element(), prefix);
    return element + " " + name + "[" + bytes / rowBytes + "]" + rows(view);
  }

  private static String rows(View view) {
    StringBuilder rows = new StringBuilder();
    for (long extent : view.rows()) {
      rows.append('[').append(extent).append(']');
    }
    return rows.toString();
  }

  /** Prints the declarations of a list, with their first values while it can, and then the rest. */
  private void statements(List<Stmt> statements) {
    List<Stmt> rest = new ArrayList<>();
    List<Variable> unset = new ArrayList<>();
    int next = 0;
    while (next < statements.size()) {
      Stmt statement = statements.get(next++);
      if (!(statement instanceof Stmt.Declare declare)) {
        rest.add(statement);
      } else if (declare.variable().type() == Type.OPAQUE) {
        out.add(arrayDeclaration(declare) + ";");
      } else if (rest.isEmpty()
          && unset.isEmpty()
          && next < statements.size()
          && statements.get(next) instanceof Stmt.Assign first
          && first.variable().equals(declare.variable())) {
        out.add(declaration(first.variable()) + " = " + assigned(first) + ";");
        next++;
      } else {
        unset.add(declare.variable());
      }
    }
    declareTogether(unset);
    for (Stmt statement : rest) {
      statement(statement);
    }
  }

  /** Declares variables, with neighbouring numbers of one type on one line. */
  private void declareTogether(List<Variable> variables) {
    int next = 0;
    while (next < variables.size()) {
      Variable first = variables.get(next++);
      StringBuilder line = new StringBuilder(declaration(first));
      while (first.type() != Type.POINTER
          && vectors == null
          && next < variables.size()
          && variables.get(next).type() == first.type()) {
        line.append(", ").append(names.of(variables.get(next++)));
      }
      out.add(line + ";");
    }
  }

  private String asValue(Expr value) {
    String text = expressions.value(value);
    return value.type() == Type.POINTER ? "(void *) (" + text + ")" : text;
  }

  private String assigned(Stmt.Assign assignment) {
    return vectors != null && vectors.lanes().isVector(assignment.variable())
        ? vectors.assigned(assignment)
        : asValue(assignment.value());
  }

  private void statement(Stmt statement) {
    if (vectors != null && vectorStatement(statement, vectors)) {
      return;
    }
    if (statement instanceof Stmt.Assign assignment) {
      assign(scalarName(assignment.variable()), assignment.value());
    } else if (statement instanceof Stmt.Store store) {
      assign(expressions.object(store.value().type(), store.address()), store.value());
    } else if (statement instanceof Stmt.Evaluate evaluation) {
      String value = expressions.value(evaluation.value());
      out.add(evaluation.value().type() == Type.VOID ? value + ";" : "(void) (" + value + ");");
    } else if (statement instanceof Stmt.Block block) {
      braced("", block.body());
    } else if (statement instanceof Stmt.Unrolled block) {
      unrolled(block.body());
    } else if (statement instanceof Stmt.If branch) {
      branch(branch);
    } else if (statement instanceof Stmt.For loop) {
      loop(loop);
    } else if (statement instanceof Stmt.StridedFor loop) {
      stridedLoop(loop);
    } else if (statement instanceof Stmt.Loop loop) {
      whileLoop(loop);
    } else if (statement instanceof Stmt.Break) {
      out.add("break;");
    } else if (statement instanceof Stmt.Fork fork) {
      String estimates =
          expressions.value(fork.threads()) + ", " + expressions.value(fork.cycles());
      threading.fork(fork.call().function(), expressions.arguments(fork.call()), estimates, out);
    } else if (statement instanceof Stmt.Single single) {
      governed(threading.singleHeader(out), single.body());
      threading.barrier(out);
    } else if (statement instanceof Stmt.Return exit) {
      Expr value = exit.value();
      out.add(value == null ? "return;" : "return " + expressions.value(value) + ";");
    } else if (statement instanceof Stmt.Allocate allocation) {
      String bytes = expressions.value(allocation.bytes());
      out.add(names.of(allocation.pointer()) + " = __builtin_malloc(" + bytes + ");");
    } else if (statement instanceof Stmt.Free release) {
      out.add("__builtin_free(" + expressions.value(release.pointer()) + ");");
    } else {
      throw new IllegalArgumentException(
          statement.getClass().getSimpleName() + " is not lowered IR, and cannot be printed");
    }
  }

  /** Prints a statement of a loop over lanes, unless it is the same for all of them. */
  private boolean vectorStatement(Stmt statement, VectorPrinter printer) {
    VectorLoop all = printer.lanes();
    if (statement instanceof Stmt.Assign assignment && all.isVector(assignment.variable())) {
      out.add(names.of(assignment.variable()) + " = " + assigned(assignment) + ";");
      if (printer.needsFenceAfter(assignment)) {
        out.add(macro("FENCE") + ";");
      }
    } else if (statement instanceof Stmt.Store store && all.varies(store.address())) {
      String target = printer.object(store.value().type(), store.address());
      out.add(target + " = " + printer.value(store.value()) + ";");
    } else if (statement instanceof Stmt.For loop && loop.counter().equals(all.counter())) {
      out.add(macro("UNROLL"));
      vectors = null;
      loop(loop);
      vectors = printer;
    } else {
      return false;
    }
    return true;
  }

  private void assign(String target, Expr value) {
    String text = asValue(value);
    if (value instanceof Expr.Binary update
        && (update.operator().isRing() || update.operator() == Operator.DIVIDE)) {
      String symbol = update.operator().symbol();
      if (expressions.value(update.left()).equals(target)
          && text.startsWith(target + " " + symbol)) {
        out.add(target + " " + symbol + "= " + expressions.value(update.right()) + ";");
        return;
      }
    }
    out.add(target + " = " + text + ";");
  }

  private void branch(Stmt.If branch) {
    Expr condition = branch.condition();
    String test =
        vectors != null && vectors.lanes().varies(condition)
            ? vectors.inAnyLane(condition)
            : expressions.value(condition);
    String header = "if (" + test + ")";
    if (branch.whenFalse().isEmpty() && isPlain(branch.whenTrue())) {
      governed(header, branch.whenTrue());
      return;
    }
    out.open(header);
    statements(branch.whenTrue());
    if (!branch.whenFalse().isEmpty()) {
      out.outdent();
      out.open("} else");
      statements(branch.whenFalse());
    }
    out.close();
  }

  /** The preprocessor picks the first form that suits the target, or else the loops. */
  private void unrolled(List<Stmt> code) {
    String directive = "#if ";
    for (Unrolled form : Unrolled.of(code)) {
      out.addVerbatim(directive + macro("PACK_BYTES") + " >= " + form.registerBytes());
      new UnrolledPrinter(form, prefix, names, expressions, out).print();
      directive = "#elif ";
    }
    out.addVerbatim("#else");
    braced("", code);
    out.addVerbatim("#endif");
  }

  private void stridedLoop(Stmt.StridedFor loop) {
    String counter = names.of(loop.counter());
    String start = counter + " = " + expressions.value(loop.lower());
    String limit = "<= " + expressions.value(loop.upper());
    governed(Threading.header(start, counter, limit, expressions.value(loop.step())), loop.body());
  }

  private void loop(Stmt.For loop) {
    Transposition square = Transposition.of(loop);
    if (square != null) {
      out.add(square.print(prefix, names, expressions));
      return;
    }
    VectorLoop all = loop.mode() == Stmt.For.Mode.LANES ? VectorLoop.of(loop) : null;
    if (all != null) {
      lanes = all;
      vectors = new VectorPrinter(all, prefix, names, expressions);
      braced("", all.body());
      lanes = null;
      vectors = null;
      return;
    }
    String counter = names.of(loop.counter());
    String lower = expressions.value(loop.lower());
    String upper = expressions.value(loop.upper());
    String last = lastValues.getOrDefault(loop.counter(), "");
    if (isShared(loop)) {
      sharedLoop(loop, counter, lower, upper, last);
      return;
    }
    if (loop.mode() == Stmt.For.Mode.VECTOR && !declaresArray(loop)) {
      out.add(macro("VECTOR"));
    }
    String start = counter + " = " + lower;
    String step = Long.toString(loop.step());
    governed(
        keepsLastValue(loop)
            ? Threading.header(start + ", " + last + " = " + upper, counter, "<= " + last, step)
            : Threading.header(start, counter, limit(loop), step),
        loop.body());
  }

  /** Of nested shared loops, all threads run the outer ones, and wait only after the outermost. */
  private void sharedLoop(Stmt.For loop, String counter, String lower, String upper, String last) {
    boolean waits = !isInSharedLoop;
    boolean holdsOthers = false;
    for (Stmt statement : Nodes.statements(loop.body())) {
      holdsOthers |= statement instanceof Stmt.For inner && isShared(inner);
    }
    if (holdsOthers) {
      isInSharedLoop = true;
      String step = Long.toString(loop.step());
      braced(Threading.header(counter + " = " + lower, counter, limit(loop), step), loop.body());
      isInSharedLoop = !waits;
    } else {
      Threading.SharedLoop shared =
          new Threading.SharedLoop(
              loop.mode(),
              counter,
              lower,
              upper,
              limit(loop),
              loop.step(),
              last,
              loop.isInnermost() && !declaresArray(loop),
              waits);
      governed(threading.loopHeader(shared, out), loop.body());
    }
    if (waits && holdsOthers) {
      threading.lateBarrier(out);
    } else if (waits) {
      threading.barrier(out);
    }
  }

  private String limit(Stmt.For loop) {
    if (loop.upper() instanceof Expr.Binary end
        && end.operator() == Operator.SUBTRACT
        && Build.isConstant(end.right(), 1)) {
      return "< " + expressions.value(end.left());
    }
    return "<= " + expressions.value(loop.upper());
  }

  /** Prints a loop that is not counted, as {@code while}. */
  private void whileLoop(Stmt.Loop loop) {
    List<Stmt> iteration = new ArrayList<>(loop.body());
    iteration.addAll(loop.step());
    Expr condition = loop.condition();
    if (loop.bodyFirst() || !loop.test().isEmpty()) {
      List<Stmt> test = new ArrayList<>(loop.test());
      test.add(Build.when(new Expr.Not(condition), List.of(new Stmt.Break(loop.origin()))));
      iteration.addAll(loop.bodyFirst() ? iteration.size() : 0, test);
      condition = Expr.Int.TRUE;
    }
    out.open("");
    statements(loop.setup());
    braced("while (" + expressions.value(condition) + ")", iteration);
    out.close();
  }

  /** The iterations of such a loop share the array's memory, which a vector hint would deny. */
  private static boolean declaresArray(Stmt.For loop) {
    for (Stmt statement : Nodes.statements(loop.body())) {
      if (statement instanceof Stmt.Declare local && local.variable().type() == Type.OPAQUE) {
        return true;
      }
    }
    return false;
  }

  /** Prints a header, which may be empty, and its body: in braces unless it is one statement. */
  private void governed(String header, List<Stmt> body) {
    boolean isSerialLoop =
        body.size() == 1 && body.get(0) instanceof Stmt.For loop && !isShared(loop);
    if (header.isEmpty() && isPlain(body)) {
      statement(body.get(0));
    } else if (!header.isEmpty() && (isPlain(body) || isSerialLoop)) {
      out.add(header);
      out.indent();
      statement(body.get(0));
      out.outdent();
    } else {
      braced(header, body);
    }
  }

  private static boolean isPlain(List<Stmt> body) {
    return body.size() == 1
        && body.get(0).bodies().isEmpty()
        && !(body.get(0) instanceof Stmt.Declare);
  }

  private void braced(String header, List<Stmt> body) {
    out.open(header);
    statements(body);
    out.close();
  }
}
