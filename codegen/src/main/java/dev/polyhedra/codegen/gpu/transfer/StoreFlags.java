package dev.polyhedra.codegen.gpu.transfer;

import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Makes a region record which elements of an array it stores to: {@code if (x[i] > 0) a[i] = 0;}
 * becomes {@code if (x[i] > 0) { a[i] = 0; stored[i] = 1; }}. The host then leaves the other
 * elements alone, which may be read-only, another thread's, or not there at all.
 */
final class StoreFlags extends Rewriter {
  /** For the address of each store to the array, that of its flag. */
  private final Map<Variable, Variable> addresses = new HashMap<>();

  private StoreFlags() {}

  /** Returns an array of bytes in the shape of another, under a name that C cannot have. */
  static ScopArray flagsFor(ScopArray array) {
    return new ScopArray(
        array.tuple().withName(array.name() + "'stored"),
        ScopArray.Kind.POINTER,
        Variable.local(array.variable().name() + "_stored", Type.POINTER),
        Type.U8,
        Objects.requireNonNull(array.layout().inElements(array.element().bytes())),
        true,
        true,
        true);
  }

  /** Returns the region with each store to the array followed by one to its flags. */
  static Scop add(Scop scop, ScopArray array, ScopArray flags) {
    List<Statement> statements = new ArrayList<>();
    for (Statement statement : scop.statements()) {
      statements.add(new StoreFlags().flagged(statement, array, flags));
    }
    return scop.withArray(flags, statements, scop.schedule());
  }

  private Statement flagged(Statement statement, ScopArray array, ScopArray flags) {
    List<Access> accesses = new ArrayList<>(statement.accesses());
    for (Access store : statement.accesses()) {
      if (store.isWrite() && store.isTo(array)) {
        Variable address = Variable.local(flags.variable().name() + "_address", Type.POINTER);
        IntegerMap relation =
            store.relation().withTuples(store.relation().domainTuple(), flags.tuple());
        accesses.add(
            new Access(
                flags, store.kind(), store.subscripts(), relation, address, store.certain()));
        addresses.put(store.address(), address);
      }
    }
    return new Statement(
        statement.domain(),
        statement.dimensionNames(),
        statements(statement.body()),
        statement.counters(),
        accesses,
        statement.position());
  }

  @Override
  public List<Stmt> statements(List<Stmt> statements) {
    List<Stmt> result = new ArrayList<>();
    for (Stmt statement : statements) {
      result.add(statement(statement));
      if (statement instanceof Stmt.Store store && store.address() instanceof Expr.Read address) {
        Variable flag = addresses.get(address.variable());
        if (flag != null) {
          result.add(new Stmt.Store(new Expr.Read(flag), Expr.integer(Type.U8, 1), store.origin()));
        }
      }
    }
    return result;
  }
}
