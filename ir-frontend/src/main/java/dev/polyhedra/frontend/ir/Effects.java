package dev.polyhedra.frontend.ir;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What some code may read and write.
 *
 * @param loads whether it reads through a pointer that may lead anywhere
 * @param stores whether it writes through one
 */
public record Effects(Set<Variable> read, Set<Variable> written, boolean loads, boolean stores) {
  /** Those of code that touches nothing. */
  public static final Effects NONE = new Effects(Set.of(), Set.of(), false, false);

  /** Returns the effects of the loads, stores and variables in statements, but not of calls. */
  public static Effects of(List<Stmt> code) {
    Set<Variable> read = new HashSet<>();
    Set<Variable> written = Nodes.defined(code);
    boolean loads = false;
    boolean stores = false;
    for (Stmt statement : Nodes.statements(code)) {
      if (statement instanceof Stmt.Store store) {
        stores |= !addObject(store.address(), written);
      }
    }
    for (Expr node : Nodes.expressions(code)) {
      if (node instanceof Expr.Read value) {
        read.add(value.variable());
      } else if (node instanceof Expr.Load load) {
        loads |= !addObject(load.address(), read);
      }
    }
    return new Effects(read, written, loads, stores);
  }

  private static boolean addObject(Expr address, Set<Variable> objects) {
    if (Nodes.root(address) instanceof Expr.AddressOf object) {
      objects.add(object.variable());
      return true;
    }
    // That is an out-parameter which is not wanted.
    return Build.isConstant(Nodes.root(address), 0);
  }

  /** Returns the effects of all that code together. */
  public static Effects union(List<Effects> parts) {
    Set<Variable> read = new HashSet<>();
    Set<Variable> written = new HashSet<>();
    boolean loads = false;
    boolean stores = false;
    for (Effects part : parts) {
      read.addAll(part.read);
      written.addAll(part.written);
      loads |= part.loads;
      stores |= part.stores;
    }
    return new Effects(read, written, loads, stores);
  }

  /** Returns whether the two have the same result in either order. */
  public boolean commutesWith(Effects other, Predicate<Variable> isExposed) {
    return !disturbs(other, isExposed) && !other.disturbs(this, isExposed);
  }

  private boolean disturbs(Effects other, Predicate<Variable> isExposed) {
    boolean usesPointers = other.loads || other.stores;
    Set<Variable> used = new HashSet<>(other.read);
    used.addAll(other.written);
    for (Variable variable : written) {
      if (used.contains(variable) || (usesPointers && isExposed.test(variable))) {
        return true;
      }
    }
    for (Variable variable : used) {
      if (stores && isExposed.test(variable)) {
        return true;
      }
    }
    return stores && usesPointers;
  }
}
