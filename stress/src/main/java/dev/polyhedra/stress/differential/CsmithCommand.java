package dev.polyhedra.stress.differential;

import dev.polyhedra.stress.programs.Family;
import dev.polyhedra.stress.run.Dice;
import picocli.CommandLine.Command;

/** {@code bin/stress csmith}. */
@Command(
    name = "csmith",
    description = "Compares Csmith's programs, under --force, with plain gcc.")
public final class CsmithCommand extends Campaign {
  /** Creates the command. */
  public CsmithCommand() {
    super(Product.REAL);
  }

  @Override
  Route route(Dice dice) {
    return Route.CSMITH;
  }

  @Override
  Family family(Route route, Dice dice) {
    return Family.CSMITH;
  }
}
