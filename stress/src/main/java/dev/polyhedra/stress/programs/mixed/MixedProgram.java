package dev.polyhedra.stress.programs.mixed;

import dev.polyhedra.stress.programs.grammar.Grammar;
import dev.polyhedra.stress.programs.mixed.Node.Kind;
import dev.polyhedra.stress.run.Dice;

/** Writes a program for the frame {@code mixed.c}. */
public final class MixedProgram {
  private MixedProgram() {}

  /** Returns the function {@code kernel}, after all that it needs. */
  public static String write(Dice dice) {
    return write("$program", dice.pick(0, 0, 1, 1, 1, 2, 3), dice);
  }

  /** Returns a program of one or two loops, which takes a fraction of the time to check. */
  public static String writeSmall(Dice dice) {
    return write("$small", 0, dice);
  }

  private static String write(String rule, int mutations, Dice dice) {
    Type data = dice.below(5) < 3 ? Type.real(dice) : Type.whole(dice);
    Grammar grammar = new Grammar("sketches", data.isReal() ? "real" : "whole", dice);
    String text = grammar.derive(rule);
    Node sketch = new SketchParser(text, "", dice).block();
    boolean startsUnset = text.contains("local L"); // a change might read it too early
    for (int changes = startsUnset ? 0 : mutations; changes > 0; changes--) {
      Mutation.apply(sketch, dice, grammar);
    }

    Variables variables = new Variables(sketch, new Sizes(sketch, dice), data, dice);
    Signature signature = variables.signature;
    signature.setUp.add(0, "use_seed(" + dice.below(1_000_000) + " + input);");
    if (sketch.all(Kind.CALL).anyMatch(call -> call.text.matches("fm(in|ax)f?"))) {
      signature.setUp.add(0, "ignore_sign_of_zero();"); // C leaves open which zero they return
    }
    return signature.program(StatementWriter.write(sketch, variables, dice));
  }
}
