package dev.polyhedra.codegen.runtime.profile;

import dev.polyhedra.frontend.scop.NestClass;

/** How far a loop is within Polyhedra's reach. */
public record Standing(NestClass nestClass, boolean modelled, boolean transformed) {
  /** That of code which is out of reach. */
  public static final Standing NONE = new Standing(NestClass.NONE, false, false);

  /** Returns the better of two standings in each respect. */
  public Standing or(Standing other) {
    return new Standing(
        nestClass.compareTo(other.nestClass) < 0 ? nestClass : other.nestClass,
        modelled || other.modelled,
        transformed || other.transformed);
  }

  /** Returns the bits that {@code probes.h} calls traits. A class has those of the wider ones. */
  public int traits() {
    int classes =
        switch (nestClass) {
          case STATIC -> 0b111;
          case DYNAMIC -> 0b110;
          case EXTENDED -> 0b100;
          case NONE -> 0;
        };
    return classes | (modelled ? 0b1000 : 0) | (transformed ? 0b10000 : 0);
  }
}
