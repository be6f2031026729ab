package dev.polyhedra.codegen.gpu;

import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.edit.Members;
import dev.polyhedra.core.schedule.Member;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides which loops the host runs, and which are parallel in the kernels.
 *
 * <p>Statements part as far as the dependences allow, so that each gets the most parallel loops and
 * its own best order. {@link Fuser} then joins the launches that turn out to agree.
 */
final class HostSteps {
  /** Threads enough to fill a device, so that more would not repay a launch in each iteration. */
  private static final double PLENTY = 1 << 14;

  private HostSteps() {}

  /** Returns what the host does to run a nest. */
  static List<HostStep> of(Nest nest) {
    Fuser steps = new Fuser(nest);
    for (Nest component : nest.components()) {
      steps.add(ofComponent(component));
    }
    return steps.steps();
  }

  private static HostStep ofComponent(Nest nest) {
    List<Member> band = nest.nextBand();
    List<Member> parallel = Members.coincident(band);
    HostStep launch = new HostStep.Launch(nest, Axes.choose(nest, parallel));
    if (launch.parallelism() >= PLENTY) {
      return launch;
    }
    // Parallel loops tie all dependences, so what may come inside them may also come outside.
    List<Member> serial = parallel.isEmpty() ? band : nest.inside(parallel).nextBand();
    if (serial.isEmpty() || serial.get(0).coincident()) {
      return launch;
    }
    HostStep launches = around(nest, parallel.size(), serial);
    return launches.parallelism() > Nest.SHORT_LOOP * launch.parallelism() ? launches : launch;
  }

  /** Finds more than the given number of parallel loops, by running a serial band on the host. */
  private static HostStep around(Nest nest, int parallel, List<Member> band) {
    List<HostStep> parts = new ArrayList<>();
    for (Nest part : Pivots.split(nest, band)) {
      parts.addAll(of(part.occupied()));
    }
    if (!parts.isEmpty()) {
      return new HostStep.Parts(nest, parts);
    }
    HostStep.Loop first = loop(nest, band.get(0));
    if (band.size() == 1 || band.size() > Shapes.DEEPEST_WAVEFRONT) {
      return first;
    }
    boolean canTile = parallel == 0 && nest.loopsInside(nest.heaviest(), band).isEmpty();
    HostStep inner = stepOf(nest.heaviest(), first);
    boolean isEnough =
        inner instanceof HostStep.Launch launch
            ? launch.axes().size() > parallel
                && (!canTile || launch.axes().size() > 1 || Axes.coalesce(launch))
            : inner instanceof HostStep.Parts;
    if (isEnough) {
      return first;
    }
    return canTile ? new HostStep.Wavefront(nest, band) : loop(nest, nest.sum(band));
  }

  private static HostStep.Loop loop(Nest nest, Member member) {
    Member serial = nest.alike(member);
    return new HostStep.Loop(nest, serial, of(nest.inside(List.of(serial))));
  }

  private static HostStep stepOf(Workload statement, HostStep.Loop loop) {
    int position = 0;
    while (!loop.body().get(position).nest().names().contains(statement.name())) {
      position++;
    }
    return loop.body().get(position);
  }
}
