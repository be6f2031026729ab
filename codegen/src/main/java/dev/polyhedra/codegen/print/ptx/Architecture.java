package dev.polyhedra.codegen.print.ptx;

import java.util.Locale;
import java.util.StringJoiner;

/** A generation of NVIDIA's GPUs. A driver compiles PTX for its target and for all later ones. */
public enum Architecture {
  SM_75("6.3"),
  SM_80("7.0"),
  SM_86("7.1"),
  SM_87("7.4"),
  SM_88("9.0"),
  SM_89("7.8"),
  SM_90("7.8"),
  SM_100("8.6"),
  SM_103("8.8"),
  SM_110("9.0"),
  SM_120("8.7"),
  SM_121("8.8");

  /** The oldest, whose code runs on all the others. */
  public static final Architecture DEFAULT = SM_75;

  private final String version;

  Architecture(String version) {
    this.version = version;
  }

  /**
   * Returns the architecture of a name such as {@code sm_90}.
   *
   * @throws IllegalArgumentException if there is none; the message lists the names
   */
  public static Architecture named(String name) {
    StringJoiner known = new StringJoiner(", ");
    for (Architecture architecture : values()) {
      if (architecture.target().equals(name)) {
        return architecture;
      }
      known.add(architecture.target());
    }
    throw new IllegalArgumentException(
        "unknown GPU architecture '" + name + "'; choose from " + known);
  }

  /** Returns the name that PTX has for it. */
  public String target() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns the first version of PTX that has this target, which the most drivers can read. */
  String version() {
    return version;
  }
}
