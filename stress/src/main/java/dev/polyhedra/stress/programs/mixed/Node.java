package dev.polyhedra.stress.programs.mixed;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A statement or an expression of a sketch, with the values that the rehearsal saw it take. */
final class Node {
  /** What a node is, and what its parts are. */
  enum Kind {
    NUMBER,
    /** A scalar, or an array with its subscripts. */
    VARIABLE,
    CALL,
    /** An operator or a cast. */
    PREFIX,
    POSTFIX,
    BINARY,
    ASSIGNMENT,
    CHOICE,
    BLOCK,
    /** The least value, the first that is too large, the step and the body. */
    UP,
    /** The same parts, from the largest value on. */
    DOWN,
    /** The condition and one or two sides. */
    IF,
    /** The selector and three cases. */
    SWITCH,
    /** The first value of a scalar; none for an array. */
    DECLARATION,
    SWAP,
    JUMP
  }

  final Kind kind;

  /** The name, the operator or the digits. */
  final String text;

  final List<Node> parts;
  long least = Long.MAX_VALUE;
  long most = Long.MIN_VALUE;

  Node(Kind kind, String text, List<Node> parts) {
    this.kind = kind;
    this.text = text;
    this.parts = new ArrayList<>(parts);
  }

  Node(Kind kind, String text, Node... parts) {
    this(kind, text, List.of(parts));
  }

  Node part(int index) {
    return parts.get(index);
  }

  /** Returns the name of a variable or of a loop's counter. */
  char letter() {
    return text.charAt(0);
  }

  boolean isLoop() {
    return kind == Kind.UP || kind == Kind.DOWN;
  }

  boolean is(Kind other, String spelling) {
    return kind == other && text.equals(spelling);
  }

  /** Whether this is an integer that does not depend on data. */
  boolean isIndex() {
    return least <= most;
  }

  /** Returns this node and all below it. */
  Stream<Node> all() {
    return Stream.concat(Stream.of(this), parts.stream().flatMap(Node::all));
  }

  Stream<Node> all(Kind wanted) {
    return all().filter(node -> node.kind == wanted);
  }

  /** Whether an assignment, an increment or a swap in here changes a variable. */
  boolean writes(char name) {
    return all()
        .filter(node -> List.of(Kind.ASSIGNMENT, Kind.POSTFIX, Kind.SWAP).contains(node.kind))
        .flatMap(node -> node.parts.stream().limit(node.kind == Kind.SWAP ? 2 : 1))
        .anyMatch(target -> target.letter() == name);
  }
}
