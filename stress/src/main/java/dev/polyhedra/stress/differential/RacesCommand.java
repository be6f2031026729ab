package dev.polyhedra.stress.differential;

import dev.polyhedra.stress.programs.Family;
import dev.polyhedra.stress.run.Dice;
import picocli.CommandLine.Command;

/** {@code bin/stress races}. */
@Command(
    name = "races",
    description = "Runs the parallel code of cc and opt under ThreadSanitizer.")
public final class RacesCommand extends Campaign {
  /** Creates the command. */
  public RacesCommand() {
    super(Product.REAL);
  }

  @Override
  Route route(Dice dice) {
    return dice.pick(Route.RACES_CC, Route.RACES_PARAMETRIC, Route.RACES_OPT);
  }

  @Override
  Family family(Route route, Dice dice) {
    return Family.MIXED;
  }
}
