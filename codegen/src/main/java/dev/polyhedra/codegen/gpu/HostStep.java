package dev.polyhedra.codegen.gpu;

import dev.polyhedra.core.schedule.Member;
import java.util.List;

/** Something that the host does, before it is decided how blocks and threads divide the work. */
sealed interface HostStep {
  /** Returns the statements, and the host's loops around them. */
  Nest nest();

  /** Returns a guess at how many threads can work at once, at the best of times. */
  double parallelism();

  /** Returns the most that any of some steps has. */
  static double parallelism(List<HostStep> steps) {
    double most = 1;
    for (HostStep step : steps) {
      most = Math.max(most, step.parallelism());
    }
    return most;
  }

  /** A serial loop of the host. */
  record Loop(Nest nest, Member member, List<HostStep> body) implements HostStep {
    @Override
    public double parallelism() {
      return HostStep.parallelism(body);
    }
  }

  /** Steps for the parts of a nest, which may each hold some instances of the same statement. */
  record Parts(Nest nest, List<HostStep> parts) implements HostStep {
    @Override
    public double parallelism() {
      return HostStep.parallelism(parts);
    }
  }

  /**
   * One launch.
   *
   * @param axes up to three parallel loops, of which the last is x. With none, one thread works.
   */
  record Launch(Nest nest, List<Member> axes) implements HostStep {
    @Override
    public double parallelism() {
      return nest.iterations(axes);
    }
  }

  /** One launch for each front of tiles of a permutable band, which has two or three members. */
  record Wavefront(Nest nest, List<Member> band) implements HostStep {
    @Override
    public double parallelism() {
      double longest = 1;
      for (int k = 0; k < band.size(); k++) {
        longest = Math.max(longest, nest.length(band, k));
      }
      return nest.iterations(band) / longest;
    }
  }
}
