package dev.polyhedra.frontend.c;

import dev.polyhedra.frontend.c.typing.CType;
import dev.polyhedra.frontend.c.typing.CType.Kind;
import dev.polyhedra.frontend.c.typing.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An initialiser (C17 6.7.9): an expression, or a list in braces. Designators are only noted, so
 * the length and the contents of an array are known if it has none, and no braces are left out.
 *
 * @param designated whether any of the items has a designator
 * @param designator the member that this one is for, "?" for any other designator, or empty
 */
record Initializer(
    @Nullable Node expression, List<Initializer> items, boolean designated, String designator) {
  static Initializer read(Parser parser) {
    return read(parser, "");
  }

  private static Initializer read(Parser parser, String designator) {
    Cursor in = parser.in;
    if (!in.accept("{")) {
      return new Initializer(parser.expressions.assignment(), List.of(), false, designator);
    }
    in.descend();
    List<Initializer> items = new ArrayList<>();
    boolean designated = false;
    while (!in.accept("}")) {
      String member = designator(in);
      designated |= !member.isEmpty();
      items.add(read(parser, member));
      if (!in.is("}")) {
        in.expect(",");
      }
    }
    in.ascend();
    return new Initializer(null, items, designated, designator);
  }

  private static String designator(Cursor in) {
    int start = in.position();
    if (in.isIdentifier() && in.peek().equals(":")) {
      in.moveTo(start + 2);
      return in.tokens.text(start);
    }
    while (in.is("[") || in.accept(".")) {
      in.skipGroup();
    }
    boolean simple = in.position() == start + 2 && in.tokens.text(start).equals(".");
    in.accept("=");
    return simple ? in.tokens.text(start + 1) : in.position() > start ? "?" : "";
  }

  /** Returns the value of a scalar, which may stand in braces; null if they are empty. */
  @Nullable Node scalar() {
    return expression != null || items.isEmpty() ? expression : items.get(0).scalar();
  }

  /** Returns the type with the length that this gives it, if it is an array without one. */
  CType complete(CType type) {
    if (!type.is(Kind.ARRAY) || type.length() >= 0 || type.variableLength() != null) {
      return type;
    }
    CType element = type.base();
    Node first = scalar();
    if (first != null && element.isInteger() && first.type.is(Kind.ARRAY)) {
      return element.array(first.type.length());
    }
    boolean countable = expression == null && !designated;
    for (Initializer item : items) {
      countable &= element.isScalar() || item.expression == null;
    }
    return countable ? element.array(items.size()) : type;
  }

  /** Returns the expressions in order. */
  List<Node> expressions() {
    List<Node> all = new ArrayList<>();
    if (expression != null) {
      all.add(expression);
    }
    for (Initializer item : items) {
      all.addAll(item.expressions());
    }
    return all;
  }

  /** Returns whether this lists the leading numbers of an array, and of each of its rows. */
  boolean isPlainListFor(CType type) {
    if (!type.is(Kind.ARRAY)) {
      return type.isArithmetic() && expression != null && !expression.type.is(Kind.ARRAY);
    }
    if (expression != null || designated || items.size() > type.length()) {
      return false;
    }
    for (Initializer item : items) {
      // With one item, as in "double a[2][2] = {0}", leaving out braces changes nothing.
      boolean alone = items.size() == 1 && item.isPlainListFor(type.innermost());
      if (!alone && !item.isPlainListFor(type.base())) {
        return false;
      }
    }
    return true;
  }
}
