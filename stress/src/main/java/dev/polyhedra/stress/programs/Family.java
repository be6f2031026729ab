package dev.polyhedra.stress.programs;

import dev.polyhedra.stress.programs.mixed.MixedProgram;
import dev.polyhedra.stress.run.Dice;
import dev.polyhedra.stress.run.Resources;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** A generator of programs, with the frame that calls them on their inputs. */
public enum Family {
  MIXED(
      MixedProgram::write,
      8,
      "n = 7 and m = 6 and p = 5 and q = 3 and d = 2 and b = 1; n = 7; m = 6 and d = 2;"
          + " p = 5 and m >= 3; 2 <= d <= 3 and n >= 2; m >= 4 and n mod 2 = 1"),
  SMALL(
      MixedProgram::writeSmall,
      7,
      "n = 7 and m = 6 and p = 5 and d = 2; n >= 4 and m >= 4 and p >= 4"),
  EDGES(Edges::write, 16, "n = 9 and m = 6; m = 6; p = 0 and q = 9 and n = 9; n >= 4 and m >= 2"),
  AFFINE(Affine::write, 8, "n = 9 and m = 7; m >= 7"),
  CALLS(Calls::write, 5, "n = 7 and m = 6"),
  CONTROL(Control::write, 13, "n = 7 and m = 5; n >= 8"),
  DESCRIPTORS(
      Descriptors::write,
      400,
      "n = 2 and m = 2 and p = 3 and global_size = 2; a->impl->flag = 1 and a->impl->hi[0] = 2"),
  IRREGULAR(Irregular::write, 80, "n = 7 and v->count = 7"),
  PRODUCTS(Products::write, 6, "n = 7 and m = 3 and p = 2; p = 8"),
  REDUCTIONS(Reductions::write, 7, "m = 7; n = 3 or m = 3"),
  ROWS(Rows::write, 63, "n = 7 and m = 6"),
  SCRATCH(Scratch::write, 6, "m = 7"),
  SHAPES(Shapes::write, 16, "n = 7 and m = 6 and inc = 1; step = 2 and m >= 7"),
  STAGES(Stages::write, 8, "m = 9"),
  STRIPS(Strips::write, 8, "m = 9; n = 17"),
  CSMITH(Csmith::write, 1, "i = 0");

  @SuppressWarnings("ImmutableEnumChecker") // each is a static method
  private final Function<Dice, String> generator;

  private final int inputs;
  private final String assumptions;

  Family(Function<Dice, String> generator, int inputs, String assumptions) {
    this.generator = generator;
    this.inputs = inputs;
    this.assumptions = assumptions;
  }

  /** Returns a program, whose names at file scope all have the word {@code kernel}. */
  public String write(Dice dice) {
    return generator.apply(dice);
  }

  /** Returns C with the line {@code PROGRAMS}, and then {@code drive} of {@code harness.h}. */
  public String frame() {
    String name = (this == STAGES ? STRIPS : this == SMALL ? MIXED : this).name();
    return Resources.text(Family.class, name.toLowerCase(Locale.ROOT) + ".c");
  }

  /** Returns how many inputs a program has. The last is the largest. */
  public int inputs() {
    return inputs;
  }

  /** Returns after how much processor time a call of the plain program counts as endless. */
  public int patienceInMilliseconds() {
    return this == EDGES || this == DESCRIPTORS ? 4 : 250;
  }

  /** Returns values of {@code --assume} that hold for some inputs, and not for others. */
  public List<String> assumptions() {
    return List.of(assumptions.split("; ", -1));
  }

  /** Whether sums come out the same in any order, so that {@code --reassociate} keeps the bits. */
  public boolean hasExactSums() {
    return this == REDUCTIONS;
  }

  /** Whether arrays of different types overlap, so that no compiler may trust the types. */
  public boolean mixesTypes() {
    return this == IRREGULAR || this == DESCRIPTORS;
  }

  /** Whether it takes pointers for data, and catches its own faults. Sanitizers would interfere. */
  public boolean isWild() {
    return this == DESCRIPTORS;
  }
}
