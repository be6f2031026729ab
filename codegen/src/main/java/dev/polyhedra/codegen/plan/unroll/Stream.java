package dev.polyhedra.codegen.plan.unroll;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Type;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** The elements that unrolled code accesses at constant distances from one address. */
public final class Stream {
  private final Expr address;
  private final Type type;

  /** How many bytes the constant part of that address has. */
  final long start;

  /** Whether it is an array that the code itself declares. */
  final boolean isPrivate;

  /** The elements that are read or written, which are all known to exist. */
  final NavigableSet<Long> touched = new TreeSet<>();

  /** The elements that are read before they are written, and the last values of those written. */
  final Map<Long, Value> loaded = new HashMap<>();

  final NavigableMap<Long, Value> stored = new TreeMap<>();

  Stream(Expr address, Type type, long start, boolean isPrivate) {
    this.address = address;
    this.type = type;
    this.start = start;
    this.isPrivate = isPrivate;
  }

  /** Returns the address of element 0. */
  public Expr address() {
    return address;
  }

  /** Returns the type of the elements. */
  public Type type() {
    return type;
  }

  Expr root() {
    return Nodes.root(address);
  }

  /** Returns whether so many elements from an index on are all accessed. */
  boolean covers(long index, int count) {
    return touched.subSet(index, index + count).size() == count;
  }
}
