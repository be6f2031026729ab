package dev.polyhedra.frontend.c;

import dev.polyhedra.frontend.c.typing.CType;
import dev.polyhedra.frontend.c.typing.Components;
import dev.polyhedra.frontend.c.typing.Node;
import dev.polyhedra.frontend.c.typing.Target;
import dev.polyhedra.frontend.c.typing.Typing;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the value that an initialiser gives a small structure, complex number or array. */
final class Composer {
  private final Typing typing;
  private final Target target;
  private final int token;

  /** Set by a designator that is not one member's name, by a string, or by a surplus item. */
  private boolean unusual;

  private Composer(Parser parser, int token) {
    this.typing = parser.typing;
    this.target = parser.target;
    this.token = token;
  }

  /** Returns the value, or null if the type has no {@link Components} or the list is unusual. */
  static @Nullable Node compose(Parser parser, CType type, Initializer initializer, int token) {
    if (Components.of(type).isEmpty()) {
      return null;
    }
    Composer composer = new Composer(parser, token);
    Node value = composer.next(type, new ArrayDeque<>(List.of(initializer)));
    return composer.unusual ? null : value;
  }

  /** Takes the items for one object, which are several if its braces are left out (6.7.9p20). */
  private Node next(CType type, Deque<Initializer> items) {
    Node expression = items.element().expression();
    if (expression == null) {
      Deque<Initializer> inner = new ArrayDeque<>(items.remove().items());
      // In clang two values in braces are the parts of a complex number; gcc drops the second.
      Node value =
          type.isScalar() || type.isComplex()
              ? inner.isEmpty() ? zero(type) : next(type, inner)
              : members(type, inner, true);
      unusual |= !inner.isEmpty();
      return value;
    } else if (type.isScalar() || type.isComplex() || type.isSameStructAs(expression.type)) {
      items.remove();
      return typing.convert(expression, type);
    }
    unusual |= expression.kind == Node.Kind.OPAQUE;
    return members(type, items, false);
  }

  private Node members(CType type, Deque<Initializer> items, boolean braced) {
    List<Components.Step> steps = Components.steps(type);
    Map<Integer, Node> given = new HashMap<>();
    for (int at = 0; !items.isEmpty() && !unusual; at++) {
      String designator = items.element().designator();
      if (!designator.isEmpty() && braced) {
        at = indexOf(designator, steps);
      } else if (at >= steps.size() || (!designator.isEmpty() && at > 0)) {
        break;
      }
      unusual |= at < 0 || given.put(at, next(steps.get(at).type(), items)) != null;
    }
    List<Node> values = new ArrayList<>();
    for (Components.Step step : steps) {
      Node value = given.get(step.index());
      values.add(value != null ? value : zero(step.type()));
    }
    return new Node(Node.Kind.COMPOSE, type.unqualified(), token, values);
  }

  private static int indexOf(String member, List<Components.Step> steps) {
    for (Components.Step step : steps) {
      if (step.member().equals(member)) {
        return step.index();
      }
    }
    return -1;
  }

  private Node zero(CType type) {
    return type.isScalar()
        ? typing.convert(Node.constant(target.intType(), 0, token), type)
        : members(type, new ArrayDeque<>(), true);
  }
}
