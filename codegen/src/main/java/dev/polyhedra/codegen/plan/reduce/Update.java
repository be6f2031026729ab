package dev.polyhedra.codegen.plan.reduce;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Replacer;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a statement does to an element that it only accumulates into. However the user has spelt
 * that, each store gives the element one more term, by one operation. Nothing else depends on the
 * running value: no term, and no condition.
 */
public final class Update {
  /** Counts declarations too. Each assignment that is written out may double an expression. */
  private static final int MOST_INLINED = 12;

  private final Statement statement;
  private final Access write;
  private final Expr cell;
  private final Expr running;
  private final Terms terms;

  /** The statement's body, in which a store to the cell has only the term as its value. */
  private final List<Stmt> body = new ArrayList<>();

  private Update(Statement statement, Access write) {
    this.statement = statement;
    this.write = write;
    this.cell = new Expr.Read(write.address());
    this.running = new Expr.Load(type(), cell);
    this.terms = new Terms(running);
  }

  /** Returns the updates of a statement, one for each element; perhaps only those of integers. */
  public static List<Update> all(Statement statement, boolean floating) {
    List<Update> updates = new ArrayList<>();
    for (Access access : statement.accesses()) {
      boolean isNew = access.isWrite() && (floating || access.array().element().isInteger());
      for (Update known : updates) {
        isNew = isNew && !known.covers(access);
      }
      Update update = isNew ? of(statement, access) : null;
      if (update != null) {
        updates.add(update);
      }
    }
    return updates;
  }

  private static @Nullable Update of(Statement statement, Access write) {
    boolean isRead = false;
    for (Access access : statement.accesses()) {
      isRead |= access.isRead() && isSameElement(access, write);
    }
    Type type = write.array().element();
    if (!isRead || !type.isArithmetic() || type == Type.BOOL) {
      return null;
    }
    Update update = new Update(statement, write);
    List<Stmt> plain = update.withoutCopies(update.withOneAddressEach());
    return update.addAll(plain, update.body) && update.terms.operation() != null ? update : null;
  }

  /** Returns whether two accesses of one instance surely go to one element. */
  public static boolean isSameElement(Access first, Access second) {
    return first.reach() == Access.Reach.EXACT
        && second.reach() == Access.Reach.EXACT
        && first.isAlike(second);
  }

  /** Returns this update in a statement that has been changed in other ways. */
  public Update in(Statement changed) {
    return Objects.requireNonNull(of(changed, write));
  }

  /** Returns the statement. */
  public Statement statement() {
    return statement;
  }

  /** Returns a write of the element. */
  public Access write() {
    return write;
  }

  /** Returns the type of the element. */
  public Type type() {
    return write.array().element();
  }

  /** Returns the operation. */
  public Operation operation() {
    return Objects.requireNonNull(terms.operation());
  }

  /** Returns whether an access of the statement is a part of this update. */
  public boolean covers(Access access) {
    return isSameElement(access, write);
  }

  /** Returns the statement, accumulating into a variable that is declared around it. */
  public Statement into(Variable local) {
    return with(redirected(new Expr.Read(local), null), List.of());
  }

  /** Returns the statement, accumulating into another element, which each instance writes. */
  public Statement into(Access newRead, Access newWrite) {
    Type type = newWrite.array().element();
    Expr old = new Expr.Load(type, new Expr.Read(newRead.address()));
    Expr address = new Expr.Read(newWrite.address());
    if (!isConditional()) {
      return with(redirected(old, address), List.of(newRead, newWrite));
    }
    Variable term = Variable.local("term", type);
    List<Stmt> code = new ArrayList<>();
    code.add(new Stmt.Declare(term, Origin.NONE));
    code.add(new Stmt.Assign(term, operation().identity(type), Origin.NONE));
    code.addAll(redirected(new Expr.Read(term), null));
    code.add(new Stmt.Store(address, operation().apply(old, new Expr.Read(term)), Origin.NONE));
    return with(code, List.of(newRead, newWrite));
  }

  private boolean isConditional() {
    for (Stmt part : body) {
      if (!(part instanceof Stmt.Store) && storesToCell(part)) {
        return true;
      }
    }
    return false;
  }

  private boolean storesToCell(Stmt root) {
    for (Stmt part : Nodes.statements(List.of(root))) {
      if (part instanceof Stmt.Store store && store.address().equals(cell)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the body with another running value: the one at an address, or else a variable. */
  private List<Stmt> redirected(Expr value, @Nullable Expr address) {
    return new Rewriter() {
      @Override
      public Stmt statement(Stmt part) {
        if (!(part instanceof Stmt.Store store && store.address().equals(cell))) {
          return super.statement(part);
        }
        Expr next = operation().apply(value, Expr.convert(value.type(), store.value()));
        return address == null
            ? new Stmt.Assign(((Expr.Read) value).variable(), next, store.origin())
            : new Stmt.Store(address, next, store.origin());
      }
    }.statements(body);
  }

  private Statement with(List<Stmt> code, List<Access> added) {
    List<Access> accesses = new ArrayList<>();
    for (Access access : statement.accesses()) {
      if (!covers(access)) {
        accesses.add(access);
      }
    }
    accesses.addAll(added);
    return new Statement(
        statement.domain(),
        statement.dimensionNames(),
        code,
        statement.counters(),
        accesses,
        statement.position());
  }

  /**
   * Returns the body with the same address in all reads of an element, and all uses of this one.
   */
  private List<Stmt> withOneAddressEach() {
    Map<Expr, Expr> addresses = new HashMap<>();
    for (Access access : statement.accesses()) {
      Expr own = new Expr.Read(access.address());
      if (covers(access)) {
        addresses.put(own, cell);
      } else if (access.isRead()) {
        addresses.put(own, new Expr.Read(firstRead(access).address()));
      }
    }
    return new Replacer(addresses).statements(statement.body());
  }

  /** Returns the first read that is made of the same element whenever this one is. */
  private Access firstRead(Access read) {
    for (Access other : statement.accesses()) {
      if (other.isRead()
          && isSameElement(other, read)
          && (other.certain() || !read.certain())
          && read.relation().isSubset(other.relation())) {
        return other;
      }
    }
    return read;
  }

  /** Turns {@code t = s; t += x; s = t;}, and the like from macros, into one store. */
  private List<Stmt> withoutCopies(List<Stmt> code) {
    List<Stmt> rest = new ArrayList<>(code);
    for (int end = rest.size() - 1; end > 0; end--) {
      int start = isOneStore(rest.get(end)) ? firstFeeding(rest, end) : end;
      List<Stmt> feeding = rest.subList(start, end);
      if (Nodes.expressions(feeding).contains(running)) {
        Map<Expr, Expr> values = new HashMap<>();
        Rewriter inliner = new Replacer(values);
        for (int k = start; k < end; k++) {
          if (rest.get(k) instanceof Stmt.Assign copy) {
            values.put(new Expr.Read(copy.variable()), inliner.expression(copy.value()));
            rest.set(k, new Stmt.Block(List.of(), copy.origin()));
          }
        }
        rest.set(end, inliner.statement(rest.get(end)));
      }
    }
    return rest;
  }

  private boolean isOneStore(Stmt part) {
    boolean isGuard =
        part instanceof Stmt.If branch && branch.whenTrue().size() + branch.whenFalse().size() == 1;
    return storesToCell(part) && Nodes.statements(List.of(part)).size() == (isGuard ? 2 : 1);
  }

  /** Returns where the assignments start that come just before a statement, and serve only it. */
  private static int firstFeeding(List<Stmt> code, int end) {
    List<Expr> later = Nodes.expressions(code.subList(end + 1, code.size()));
    int start = end;
    while (start > Math.max(0, end - MOST_INLINED)
        && (code.get(start - 1) instanceof Stmt.Declare
            || (code.get(start - 1) instanceof Stmt.Assign copy
                && !later.contains(new Expr.Read(copy.variable()))))) {
      start--;
    }
    return start;
  }

  /** Adds statements in the normal form, and returns whether they have one. */
  private boolean addAll(List<Stmt> code, List<Stmt> normal) {
    for (Stmt part : code) {
      if (!add(part, normal)) {
        return false;
      }
    }
    return true;
  }

  private boolean add(Stmt part, List<Stmt> normal) {
    if (part instanceof Stmt.Store store && store.address().equals(cell)) {
      return addStore(store.value(), store.origin(), normal);
    }
    if (part instanceof Stmt.Block block && block.body().isEmpty()) {
      return true;
    }
    if (part instanceof Stmt.If branch && terms.involvesRunning(branch.condition())) {
      return addComparison(branch, normal);
    }
    for (Expr expression : part.expressions()) {
      if (terms.involvesRunning(expression)) {
        return false;
      }
    }
    List<List<Stmt>> bodies = new ArrayList<>();
    for (List<Stmt> inner : part.bodies()) {
      bodies.add(new ArrayList<>());
      if (!addAll(inner, bodies.get(bodies.size() - 1))) {
        return false;
      }
    }
    return normal.add(part.with(part.expressions(), bodies));
  }

  private boolean addStore(Expr value, Origin origin, List<Stmt> normal) {
    if (terms.isRunning(value)) {
      return true;
    }
    if (value instanceof Expr.Select choice && !terms.involvesRunning(choice.condition())) {
      List<Stmt> whenTrue = List.of(new Stmt.Store(cell, choice.whenTrue(), origin));
      List<Stmt> whenFalse = List.of(new Stmt.Store(cell, choice.whenFalse(), origin));
      return add(new Stmt.If(choice.condition(), whenTrue, whenFalse, origin), normal);
    }
    List<Expr> found = terms.of(value);
    for (Expr term : found) {
      normal.add(new Stmt.Store(cell, term, origin));
    }
    return !found.isEmpty();
  }

  /**
   * Takes {@code if (x > m) m = x}, also after other conditions, as a choice between two values.
   */
  private boolean addComparison(Stmt.If branch, List<Stmt> normal) {
    Origin origin = branch.origin();
    if (!branch.whenFalse().isEmpty()) {
      return false;
    }
    if (branch.condition() instanceof Expr.Binary both && both.operator() == Operator.AND) {
      Stmt inner = new Stmt.If(both.right(), branch.whenTrue(), List.of(), origin);
      return add(new Stmt.If(both.left(), List.of(inner), List.of(), origin), normal);
    }
    return branch.whenTrue().size() == 1
        && branch.whenTrue().get(0) instanceof Stmt.Store store
        && store.address().equals(cell)
        && addStore(new Expr.Select(branch.condition(), store.value(), running), origin, normal);
  }
}
