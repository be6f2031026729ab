package dev.polyhedra.stress.differential;

import dev.polyhedra.stress.programs.Family;
import dev.polyhedra.stress.run.Dice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code bin/stress loops}. */
@Command(
    name = "loops",
    description = "Compares generated loop programs, through each path, with the plain compiler.")
public final class LoopsCommand extends Campaign {
  /** The families that keep to one feature each. */
  private static final List<Family> NARROW =
      List.copyOf(EnumSet.range(Family.AFFINE, Family.STRIPS));

  @Option(names = "--path", split = ",", description = "Any of ${COMPLETION-CANDIDATES}.")
  private List<Route> routes = new ArrayList<>();

  @Option(names = "--family", split = ",", description = "Any of ${COMPLETION-CANDIDATES}.")
  private List<Family> families = new ArrayList<>();

  /** Creates the command. */
  public LoopsCommand() {
    this(Product.REAL);
  }

  LoopsCommand(Product product) {
    super(product);
  }

  @Override
  Route route(Dice dice) {
    List<Route> choices = new ArrayList<>(routes);
    for (Route route : routes.isEmpty() ? Route.values() : new Route[0]) {
      choices.addAll(Collections.nCopies(route.share, route));
    }
    return dice.pick(choices);
  }

  @Override
  Family family(Route route, Dice dice) {
    if (!families.isEmpty()) {
      return dice.pick(families);
    }
    if (route == Route.C_DEFAULTS) {
      return Family.MIXED; // few others have sizes that repay new code
    }
    return dice.oneIn(4) ? dice.pick(NARROW) : dice.pick(Family.MIXED, Family.SMALL, Family.EDGES);
  }
}
