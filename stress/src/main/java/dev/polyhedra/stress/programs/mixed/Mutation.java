package dev.polyhedra.stress.programs.mixed;

import dev.polyhedra.stress.programs.grammar.Grammar;
import dev.polyhedra.stress.programs.mixed.Node.Kind;
import dev.polyhedra.stress.run.Dice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Makes one small change to a sketch. It need not keep the meaning. */
final class Mutation {
  private final Dice dice;
  private final Grammar grammar;
  private final List<Runnable> toAccesses = new ArrayList<>();
  private final List<Runnable> toLoops = new ArrayList<>();
  private final List<Runnable> toStatements = new ArrayList<>();

  private Mutation(Dice dice, Grammar grammar) {
    this.dice = dice;
    this.grammar = grammar;
  }

  static void apply(Node sketch, Dice dice, Grammar grammar) {
    Mutation mutation = new Mutation(dice, grammar);
    mutation.collect(sketch, "");
    List<Runnable> changes =
        dice.pick(mutation.toAccesses, mutation.toLoops, mutation.toStatements);
    if (!changes.isEmpty()) {
      dice.pick(changes).run();
    }
  }

  private void collect(Node parent, String counters) {
    for (int k = 0; k < parent.parts.size(); k++) {
      int at = k;
      Node node = parent.part(at);
      String scope = parent.isLoop() && at == 3 ? parent.text + counters : counters;
      if (node.kind == Kind.VARIABLE && !node.parts.isEmpty() && node.letter() != 'I') {
        toAccesses.add(() -> parent.parts.set(at, changeAccess(node, scope)));
      } else if (node.isLoop()) {
        toLoops.add(() -> parent.parts.set(at, changeLoop(node, scope)));
      }
      if (parent.kind == Kind.BLOCK && !scope.isEmpty()) {
        toStatements.add(() -> changeStatement(parent, at, scope));
      }
      collect(node, scope);
    }
  }

  private Node changeAccess(Node access, String scope) {
    int at = dice.below(access.parts.size());
    switch (dice.below(6)) {
      case 0 -> Collections.reverse(access.parts);
      case 1 -> access.parts.set(at, parser("$subscript(@0)", scope).expression());
      case 2, 3 -> {
        List<String> others = List.of("X", "Y", "A", "C", "U", "V");
        String other = others.get(2 * access.parts.size() - 1 - dice.below(2));
        return new Node(Kind.VARIABLE, other, access.parts);
      }
      default -> access.parts.set(at, offByOne(access.part(at)));
    }
    return access;
  }

  private Node changeLoop(Node loop, String scope) {
    switch (dice.below(7)) {
      case 0, 1 -> {
        return new Node(loop.kind == Kind.UP ? Kind.DOWN : Kind.UP, loop.text, loop.parts);
      }
      case 2 -> loop.parts.set(0, parser("$low", scope).expression());
      case 3 -> loop.parts.set(1, parser("$high", scope).expression());
      case 4 -> loop.parts.set(2, parser("$(2 ~ 3 ~ d)", scope).expression());
      default -> {
        int at = dice.below(2);
        loop.parts.set(at, offByOne(loop.part(at)));
      }
    }
    return loop;
  }

  private void changeStatement(Node block, int at, String scope) {
    Node statement = block.part(at);
    if (statement.kind == Kind.DECLARATION || dice.oneIn(2)) {
      block.parts.add(at + dice.below(2), parser("$statement", scope).statement());
    } else {
      Node test = parser("$($place ~ $test)", scope).expression();
      block.parts.set(at, new Node(Kind.IF, "", test, new Node(Kind.BLOCK, "", statement)));
    }
  }

  private Node offByOne(Node index) {
    return new Node(Kind.BINARY, dice.pick("+", "-"), index, new Node(Kind.NUMBER, "1"));
  }

  private SketchParser parser(String text, String scope) {
    return new SketchParser(grammar.derive(text), scope, dice);
  }
}
