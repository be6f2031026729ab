package dev.polyhedra.frontend.detect.walk;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.detect.candidate.Candidate;
import dev.polyhedra.frontend.detect.candidate.Draft;
import dev.polyhedra.frontend.detect.candidate.Incident;
import dev.polyhedra.frontend.detect.candidate.Reference;
import dev.polyhedra.frontend.detect.evaluate.Checks;
import dev.polyhedra.frontend.detect.evaluate.Evaluator;
import dev.polyhedra.frontend.detect.evaluate.Unknowns;
import dev.polyhedra.frontend.detect.value.Binding;
import dev.polyhedra.frontend.detect.value.Condition;
import dev.polyhedra.frontend.detect.value.Formula;
import dev.polyhedra.frontend.detect.value.NotACounter;
import dev.polyhedra.frontend.detect.value.NotAffine;
import dev.polyhedra.frontend.detect.value.Piece;
import dev.polyhedra.frontend.detect.value.Polynomial;
import dev.polyhedra.frontend.detect.value.Products;
import dev.polyhedra.frontend.detect.value.Refused;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.detect.value.Sum;
import dev.polyhedra.frontend.ir.ArrayIndex;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Makes one statement of the model from code without affine loops, in which no counter changes. */
final class StatementModeller {
  private final Candidate candidate;
  private final Map<Variable, Binding> bindings;
  private final Scope scope;
  private final Tuple tuple;

  /** The body's stand-ins for counters and for scalars whose values stay within it. */
  private final Map<Variable, Variable> own = new HashMap<>();

  private final Map<Variable, Affine> counters = new LinkedHashMap<>();
  private final List<Reference> references = new ArrayList<>();
  private final List<Incident> incidents = new ArrayList<>();

  /** A subscript or counter has several pieces, so the two sides of a guard must be told apart. */
  static final class NeedsSplit extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Formula guard;

    NeedsSplit(Formula guard) {
      super(null, null, false, false);
      this.guard = guard;
    }

    Formula guard() {
      return guard;
    }
  }

  /** The instances that may reach a part of the code; {@code certain} if they all do. */
  private record Path(Scope reached, boolean certain) {
    Path {
      reached = certain ? reached : reached.doubtful();
    }

    Path where(Formula condition, boolean affine) {
      Formula domain = reached.domain().and(condition).trimmed(reached.depth());
      return new Path(reached.withDomain(domain), certain && affine);
    }

    Formula domain() {
      return reached.domain();
    }
  }

  /** What is known of a condition; {@code certain} if it is affine. */
  private record Branch(Condition condition, boolean certain) {
    Path whenTrue(Path path) {
      return path.where(condition.holds(), certain);
    }

    Path whenFalse(Path path) {
      return path.where(condition.fails(), certain);
    }
  }

  StatementModeller(
      Candidate candidate, Map<Variable, Binding> bindings, Scope scope, String name) {
    this.candidate = candidate;
    this.bindings = bindings;
    this.scope = scope;
    this.tuple = Tuple.of(name, scope.names());
  }

  /**
   * Returns the statement, and assumes what it needs.
   *
   * @throws NeedsSplit if it takes more than one
   */
  Draft model(List<Stmt> code) {
    Stmt first = code.get(0);
    List<Stmt> body = new ArrayList<>();
    for (Variable variable : Nodes.defined(code)) {
      if (variable.type().isArithmetic()
          && !candidate.liveness().isLiveBefore(variable, first)
          && !candidate.liveness().isLiveAfter(variable, code.get(code.size() - 1))) {
        body.add(new Stmt.Declare(standIn(variable), first.origin()));
      }
    }
    try {
      body.addAll(statements(code, new Path(scope, true)));
    } catch (NeedsSplit split) {
      Splits.noteLeadUp(incidents, split.guard(), scope.depth(), candidate);
      throw split;
    }
    candidate.assumptions().note(incidents);
    IntegerSet domain = scope.domain().toSet(tuple);
    return new Draft(domain, scope.names(), body, counters, references, first.origin().position());
  }

  private List<Stmt> statements(List<Stmt> code, Path path) {
    List<Stmt> result = new ArrayList<>();
    for (Stmt statement : Nodes.flatten(code)) {
      Origin origin = statement.origin();
      if (statement instanceof Stmt.Assign assign) {
        result.add(assignment(assign, path));
      } else if (statement instanceof Stmt.Store store) {
        Expr value = expression(store.value(), path);
        result.add(
            new Stmt.Store(element(store.address(), value.type(), true, path), value, origin));
      } else if (statement instanceof Stmt.If choice) {
        Expr condition = expression(choice.condition(), path);
        Branch branch = branch(choice.condition(), path);
        int sides = incidents.size();
        if (path.certain() && !branch.certain()) {
          candidate.tables().noteSure(BothSides.pointerLoads(choice));
        }
        List<Stmt> whenTrue = statements(choice.whenTrue(), branch.whenTrue(path));
        List<Stmt> whenFalse = statements(choice.whenFalse(), branch.whenFalse(path));
        if (!branch.certain()) {
          BothSides.noteInvariants(choice, path.reached(), incidents, sides);
        }
        result.add(new Stmt.If(condition, whenTrue, whenFalse, origin));
      } else if (statement instanceof Stmt.Check check) {
        incidents.addAll(Checks.incidents(check, candidate, bindings, path.reached()));
      } else if (statement instanceof Stmt.Break) {
        result.add(statement);
      } else if (statement instanceof Stmt.Loop loop) {
        result.add(loop(loop, path));
      }
      // What is left only evaluates, and has no effect.
    }
    return result;
  }

  /** Nothing is known of how often its parts run, but that its setup and first test do. */
  private Stmt loop(Stmt.Loop loop, Path path) {
    Path repeated = new Path(path.reached(), false);
    Path tested = loop.bodyFirst() ? repeated : path;
    List<Stmt> setup = statements(loop.setup(), path);
    List<Stmt> test = statements(loop.test(), repeated);
    Expr condition = expression(loop.condition(), tested);
    Variable counter = candidate.definitions().enter(loop, bindings, path.reached());
    List<Stmt> body = statements(loop.body(), repeated);
    candidate.definitions().forget(counter);
    List<Stmt> step = statements(loop.step(), repeated);
    return loop.with(List.of(condition), List.of(setup, test, body, step));
  }

  private Stmt assignment(Stmt.Assign assign, Path path) {
    Variable variable = assign.variable();
    if (candidate.counters().contains(variable)) {
      throw new NotACounter(variable);
    }
    if (variable.type() == Type.POINTER) {
      // A temporary holds the old value in *p++, and the user knows it as p.
      boolean named = variable.storage() != Variable.Storage.TEMPORARY;
      throw new Refused(
          Refusal.Code.VARYING_POINTER,
          named ? variable.toString() : ExprPrinter.brief(assign.value()));
    }
    Expr value = expression(assign.value(), path);
    candidate.definitions().note(assign, bindings, path.reached());
    return own.containsKey(variable)
        ? new Stmt.Assign(standIn(variable), value, assign.origin())
        : new Stmt.Store(scalar(variable, true, path), value, assign.origin());
  }

  private Expr expression(Expr expression, Path path) {
    if (expression instanceof Expr.Read read) {
      return read(read, path);
    } else if (expression instanceof Expr.Load load) {
      return load(load, path);
    } else if (expression instanceof Expr.Index || expression instanceof Expr.AddressOf) {
      String sign = expression instanceof Expr.Index ? "&" : "";
      throw new Refused(
          Refusal.Code.UNSUPPORTED, "the address " + sign + ExprPrinter.brief(expression));
    } else if (expression instanceof Expr.Call call && ArrayIndex.matches(call)) {
      return expression(ArrayIndex.expand(call), path);
    }
    List<Expr> operands = expression.operands();
    List<Path> paths = operandPaths(expression, path);
    List<Expr> rewritten = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      rewritten.add(expression(operands.get(i), i < paths.size() ? paths.get(i) : path));
    }
    return expression.withOperands(rewritten);
  }

  /** A pointer has no array to be in, so it can be a value only if it is invariant. */
  private Expr load(Expr.Load load, Path path) {
    Evaluator evaluator = new Evaluator(candidate, bindings);
    Variable input = load.type() == Type.POINTER ? evaluator.invariant(load, path.reached()) : null;
    incidents.addAll(evaluator.incidents());
    if (input != null) {
      return new Expr.Read(input);
    }
    Expr address = element(load.address(), load.type(), false, path);
    candidate.scans().note(load, address);
    return new Expr.Load(load.type(), address);
  }

  /** Returns the paths to the operands, if a condition decides whether one of them loads. */
  private List<Path> operandPaths(Expr expression, Path path) {
    if (expression instanceof Expr.Select select
        && (loads(select.whenTrue()) || loads(select.whenFalse()))) {
      Branch branch = branch(select.condition(), path);
      return List.of(path, branch.whenTrue(path), branch.whenFalse(path));
    }
    if (expression instanceof Expr.Binary binary && binary.isLogical() && loads(binary.right())) {
      Branch branch = branch(binary.left(), path);
      boolean conjunction = binary.operator() == Operator.AND;
      return List.of(path, conjunction ? branch.whenTrue(path) : branch.whenFalse(path));
    }
    return List.of();
  }

  /** Finds the affine parts of a condition, so that {@code i > 0 && a[i - 1]} stays in its row. */
  private Branch branch(Expr test, Path path) {
    if (test instanceof Expr.Not not) {
      Branch inner = branch(not.operand(), path);
      return new Branch(inner.condition().not(), inner.certain());
    }
    if (test instanceof Expr.Binary binary && binary.isLogical()) {
      boolean conjunction = binary.operator() == Operator.AND;
      Branch first = branch(binary.left(), path);
      Branch second =
          branch(binary.right(), conjunction ? first.whenTrue(path) : first.whenFalse(path));
      Condition both =
          conjunction
              ? first.condition().and(second.condition(), scope.depth())
              : first.condition().or(second.condition(), scope.depth());
      return new Branch(both, first.certain() && second.certain());
    }
    Evaluator evaluator = new Evaluator(candidate, bindings);
    try {
      Condition condition = evaluator.condition(test, path.reached());
      if (!evaluator.mayWrapAround()) {
        incidents.addAll(evaluator.incidents());
        return new Branch(condition, true);
      }
      return new Branch(Condition.UNKNOWN, false);
    } catch (NotAffine e) {
      return new Branch(Condition.UNKNOWN, false);
    }
  }

  private Expr read(Expr.Read read, Path path) {
    Variable variable = read.variable();
    if (variable.type() == Type.POINTER && candidate.changing().contains(variable)) {
      throw new Refused(Refusal.Code.UNSUPPORTED, "the address " + variable);
    } else if (candidate.counters().contains(variable)) {
      Polynomial value = sole(new Evaluator(candidate, bindings).sums(read, scope)).value();
      if (!value.isAffine()) {
        return Expr.convert(variable.type(), computed(value, variable.name()));
      }
      counters.put(standIn(variable), value.linear());
    } else if (candidate.changing().contains(variable) && !own.containsKey(variable)) {
      return new Expr.Load(variable.type(), scalar(variable, false, path));
    }
    return own.containsKey(variable) ? new Expr.Read(standIn(variable)) : read;
  }

  /** Returns the low 64 bits of a polynomial, from new counters for its affine parts. */
  private Expr computed(Polynomial value, String name) {
    Expr sum = Products.product(List.of(part(value.linear(), name)));
    for (Polynomial.Term term : value.terms()) {
      if (term.atoms().size() > 1) {
        List<Expr> factors = new ArrayList<>();
        for (Atom atom : term.atoms()) {
          factors.add(part(Affine.of(atom), name));
        }
        factors.add(new Expr.Int(Type.U64, Type.U64.wrap(term.coefficient())));
        sum = new Expr.Binary(Operator.ADD, sum, Products.product(factors));
      }
    }
    return sum;
  }

  private Expr part(Affine value, String name) {
    Variable part = Variable.local(name, Type.I64);
    counters.put(part, value);
    return new Expr.Read(part);
  }

  private Variable standIn(Variable variable) {
    Variable standIn = own.getOrDefault(variable, Variable.local(variable.name(), variable.type()));
    own.put(variable, standIn);
    return standIn;
  }

  private Expr scalar(Variable variable, boolean write, Path path) {
    return access(Sum.start(variable), variable.type(), write, path, Position.NONE);
  }

  private Expr element(Expr address, Type type, boolean write, Path path) {
    Position position = address instanceof Expr.Index index ? index.position() : Position.NONE;
    Evaluator evaluator = new Evaluator(candidate, bindings);
    List<Piece> pieces;
    try {
      pieces = evaluator.sums(address, path.reached());
    } catch (NotAffine e) {
      Refused refused = e.inSubscript().within(position);
      if (type == Type.POINTER) {
        throw refused;
      }
      return irregular(address, type, write, path, refused);
    }
    if (type == Type.POINTER) {
      String culprit = ExprPrinter.brief(new Expr.Load(type, address));
      throw new Refused(Refusal.Code.VARYING_POINTER, culprit).within(position);
    }
    incidents.addAll(evaluator.incidents());
    // No instance reaches an address that has no piece.
    return pieces.isEmpty()
        ? Expr.integer(Type.POINTER, 0)
        : access(sole(pieces), type, write, path, position);
  }

  /**
   * Records what an address that is not affine may be, and returns code that computes it.
   *
   * @param refused what to throw if even its array is not known
   */
  private Expr irregular(Expr address, Type type, boolean write, Path path, Refused refused) {
    Evaluator evaluator = new Evaluator(candidate, bindings);
    List<Piece> roots;
    try {
      roots = evaluator.sums(Nodes.root(address), path.reached());
    } catch (NotAffine e) {
      throw e.inSubscript();
    }
    incidents.addAll(evaluator.incidents());
    if (roots.isEmpty()) {
      return Expr.integer(Type.POINTER, 0);
    }
    Sum root = sole(roots);
    Variable standIn =
        Variable.local(Objects.requireNonNull(root.base()).variable().name(), Type.POINTER);
    Expr start = new Expr.Read(standIn);
    if (!root.value().equals(Polynomial.ZERO)) {
      Expr offset = Expr.convert(Type.I64, computed(root.value(), "offset"));
      start = new Expr.Index(start, offset, List.of(), 1, Position.NONE);
    }
    Expr computed = steps(address, start, path);
    Access.Kind kind = write ? Access.Kind.MAY_WRITE : Access.Kind.READ;
    Position position = ((Expr.Index) address).position();
    Reference anywhere =
        new Reference(
            root, type, kind, path.reached(), false, standIn, position, Access.Reach.ANYWHERE);
    List<Reference> found = Unknowns.references(anywhere, address, candidate, bindings, incidents);
    if (found.isEmpty()) {
      throw refused;
    }
    for (Reference reference : found) {
      references.add(reference);
      standIn(reference, path);
    }
    return computed;
  }

  private Expr steps(Expr address, Expr start, Path path) {
    if (!(address instanceof Expr.Index step)) {
      return start;
    }
    List<Expr> operands = new ArrayList<>(List.of(steps(step.base(), start, path)));
    for (Expr operand : step.operands().subList(1, step.operands().size())) {
      operands.add(expression(operand, path));
    }
    return step.withOperands(operands);
  }

  /** Returns the value of the only piece. There is none in code that no instance reaches. */
  private static Sum sole(List<Piece> pieces) {
    for (Piece piece : pieces) {
      if (!piece.sum().isSame(pieces.get(0).sum())) {
        throw new NeedsSplit(piece.guard());
      }
    }
    return pieces.isEmpty() ? Sum.of(Affine.ZERO) : pieces.get(0).sum();
  }

  /** Records a reference, unless the same is known, and returns what stands for its address. */
  private Expr access(Sum address, Type type, boolean write, Path path, Position position) {
    Access.Kind writing = path.certain() ? Access.Kind.MUST_WRITE : Access.Kind.MAY_WRITE;
    Access.Kind kind = write ? writing : Access.Kind.READ;
    for (int i = 0; i < references.size(); i++) {
      Reference known = references.get(i);
      if (known.kind() == kind
          && known.reach() == Access.Reach.EXACT
          && known.element() == type
          && known.address().isSame(address)
          && known.scope().domain().equals(path.domain())) {
        if (path.certain()) {
          references.set(i, known.surely());
        }
        return standIn(known, path);
      }
    }
    Variable base = Objects.requireNonNull(address.base()).variable();
    Variable standIn = Variable.local(base.name() + "_address", Type.POINTER);
    references.add(
        new Reference(address, type, kind, path.reached(), path.certain(), standIn, position));
    return standIn(references.get(references.size() - 1), path);
  }

  private Expr standIn(Reference reference, Path path) {
    if (reference.kind() != Access.Kind.READ) {
      incidents.add(new Incident.Write(reference.standIn(), path.domain(), path.reached().depth()));
    }
    return new Expr.Read(reference.standIn());
  }

  private static boolean loads(Expr expression) {
    for (Expr node : Nodes.expressions(expression)) {
      if (node instanceof Expr.Load) {
        return true;
      }
    }
    return false;
  }
}
