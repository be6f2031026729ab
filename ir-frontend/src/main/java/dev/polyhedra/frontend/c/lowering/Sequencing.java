package dev.polyhedra.frontend.c.lowering;

import static java.util.Objects.requireNonNull;

import dev.polyhedra.frontend.c.typing.Node;
import dev.polyhedra.frontend.c.typing.Symbol;
import dev.polyhedra.frontend.ir.Effects;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Finds what C leaves unordered with a call (C17 6.5): the other operands of each operation around
 * it, but for {@code &&}, {@code ||}, {@code ?:} and the comma. Compilers differ in their choice.
 */
final class Sequencing {
  /** Past this many operands, each is taken to be unordered with itself too, to save time. */
  private static final int MAX_OPERANDS = 64;

  private static final Effects LOADS = new Effects(Set.of(), Set.of(), true, false);
  private static final Effects STORES = new Effects(Set.of(), Set.of(), false, true);

  private final IdentityHashMap<Node, Effects> within = new IdentityHashMap<>();
  private final IdentityHashMap<Node, Effects> beside = new IdentityHashMap<>();

  /** Returns the effects that may come before or after a node of a complete expression. */
  @SuppressWarnings("ReferenceEquality") // nodes are told apart by identity
  Effects unorderedWith(Node node) {
    Node parent = node.parent();
    Effects known = parent == null ? Effects.NONE : beside.get(node);
    if (known != null) {
      return known;
    }
    List<Effects> parts = new ArrayList<>(List.of(unorderedWith(requireNonNull(parent))));
    if (parent.operands.size() > MAX_OPERANDS) {
      parts.add(effects(parent));
    } else if (!isOrdered(parent)) {
      for (Node operand : parent.operands) {
        if (operand != node) {
          parts.add(effects(operand));
        }
      }
      if (isUpdate(parent) && parent.operand(0) != node) {
        parts.add(access(parent.operand(0), false));
      }
    }
    beside.put(node, parts.size() == 1 ? parts.get(0) : Effects.union(parts));
    return requireNonNull(beside.get(node));
  }

  private static boolean isOrdered(Node node) {
    return switch (node.kind) {
      case CONDITIONAL, COMMA, STATEMENTS -> true;
      case BINARY -> node.operator() == Operator.AND || node.operator() == Operator.OR;
      default -> false;
    };
  }

  private static boolean isUpdate(Node node) {
    return node.kind == Node.Kind.UPDATE || node.kind == Node.Kind.POST_UPDATE;
  }

  /** Another call counts as reading only: if it writes, that is found from its own side. */
  private Effects effects(Node node) {
    Effects known = within.get(node);
    if (known != null) {
      return known;
    }
    List<Effects> parts = new ArrayList<>();
    switch (node.kind) {
      case LOAD -> parts.add(access(node.operand(0), false));
      case ASSIGN, UPDATE, POST_UPDATE -> parts.add(access(node.operand(0), true));
      case CALL, OPAQUE -> parts.add(LOADS);
      case STATEMENTS -> parts.addAll(List.of(LOADS, Effects.of(node.statements())));
      default -> {}
    }
    for (Node operand : node.operands) {
      parts.add(effects(operand));
    }
    known = parts.size() == 1 ? parts.get(0) : Effects.union(parts);
    within.put(node, known);
    return known;
  }

  private static Effects access(Node lvalue, boolean writes) {
    Symbol object = lvalue.enclosingObject();
    if (object == null) {
      return writes ? STORES : LOADS;
    }
    Set<Variable> variable = Set.of(object.variable());
    return new Effects(variable, writes ? variable : Set.of(), false, false);
  }
}
