package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Member;
import java.util.List;

/**
 * Statements that are to share their next loops, and those loops.
 *
 * @param band permutable, with its parallel members first; empty if there is none
 * @param nearMembers how many members keep all dependences within a few iterations
 */
record Cluster(Group group, List<Member> band, int nearMembers) {
  int parallelMembers() {
    int count = 0;
    for (Member member : band) {
      count += member.coincident() ? 1 : 0;
    }
    return count;
  }

  Cluster firstMembers(int count) {
    return new Cluster(group, band.subList(0, count), Math.min(count, nearMembers));
  }

  /** Returns whether the band is as deep as its group allows. */
  boolean isComplete() {
    return band.size() == group.depth();
  }

  /** Returns the number of terms in the band, which skewing raises. */
  int terms() {
    int terms = 0;
    for (Member member : band) {
      for (Affine value : member.values().values()) {
        terms += value.atoms().size();
      }
    }
    return terms;
  }
}
