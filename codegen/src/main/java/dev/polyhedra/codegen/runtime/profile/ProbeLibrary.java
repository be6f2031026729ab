package dev.polyhedra.codegen.runtime.profile;

import dev.polyhedra.codegen.plan.Cause;
import dev.polyhedra.codegen.print.c.CPrinter;
import dev.polyhedra.codegen.runtime.library.Library;
import dev.polyhedra.frontend.ir.Position;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Prints the C that the probes of one file call: the run-time code, and a table of the loops. */
public final class ProbeLibrary {

  /**
   * Each file has a copy of the library, which mostly waits for Linux, and compiles far faster
   * without optimisation. Before gcc 12 the pragma would drop flags from the user's functions, and
   * even since then they would get the frame pointers of {@code -O0}.
   */
  private static final String STOP_OPTIMISING =
      """

      #if defined __clang__
      #pragma clang optimize off
      #elif __GNUC__ >= 12
      #pragma GCC push_options
      #pragma GCC optimize("O0", "omit-frame-pointer")
      #endif
      """;

  private static final String OPTIMISE_AGAIN =
      """

      #if defined __clang__
      #pragma clang optimize on
      #elif __GNUC__ >= 12
      #pragma GCC pop_options
      #endif
      """;

  private ProbeLibrary() {}

  /**
   * Returns the C for some loops, which probes name by their places in the list.
   *
   * @param fingerprint a hash of the file's code
   */
  public static String print(String prefix, List<ProbedLoop> loops, long fingerprint) {
    return print(new Library(prefix), prefix, loops, fingerprint);
  }

  private static String print(
      Library library, String prefix, List<ProbedLoop> loops, long fingerprint) {
    StringJoiner traits = new StringJoiner(", ").setEmptyValue("{0, 0}");
    StringBuilder fields = new StringBuilder();
    StringBuilder tallies = new StringBuilder();
    Listings listings = new Listings();
    for (ProbedLoop loop : loops) {
      traits.add("{" + loop.best().traits() + ", 0}");
      tallies.append(loop.tally() == null ? "" : loop.tally().definitions(prefix, loop));
      StringBuilder row = new StringBuilder();
      for (String field : fields(loop, listings)) {
        row.append(field.replace('\0', ' ')).append('\0');
      }
      fields.append("\n    ").append(CPrinter.literal(row.toString()));
    }

    String upper = prefix.toUpperCase(Locale.ROOT);
    String hash = HexFormat.of().toHexDigits(31 * fingerprint + fields.toString().hashCode());
    return ("#define " + upper + "LOOP_COUNT " + loops.size() + "\n")
        + ("#define " + upper + "LOOPS {" + traits + "}\n")
        + ("#define " + upper + "FINGERPRINT 0x" + hash + "UL\n")
        + ("static const char " + prefix + "fields[] = \"\"" + fields + ";\n")
        + library.text(Library.Part.COMMON, Library.Part.PROBES)
        + STOP_OPTIMISING
        + library.text(Library.Part.PROFILER)
        + OPTIMISE_AGAIN
        + tallies;
  }

  /** Returns C for a module of LLVM IR, whose names for the probes end in {@code suffix}. */
  public static String printForModule(List<ProbedLoop> loops, long fingerprint, String suffix) {
    Library library = new Library(Library.USUAL_PREFIX);
    StringBuilder tallies = new StringBuilder();
    for (ProbedLoop loop : loops) {
      tallies.append(loop.tally() == null ? "" : loop.tally().export(suffix));
    }
    return print(library, Library.USUAL_PREFIX, loops, fingerprint)
        + ("#define POLYHEDRA_OWN(name) name##" + suffix + "\n")
        + library.text(Library.Part.PROBES_FOR_LLVM)
        + tallies;
  }

  /** Returns the texts that {@code profile.c} expects of a loop. */
  private static List<String> fields(ProbedLoop loop, Listings listings) {
    List<String> fields = new ArrayList<>(fields(loop.origin().position()));
    fields.add(loop.function());
    fields.add(loop.own().nestClass().name().toLowerCase(Locale.ROOT));
    fields.add(loop.own().modelled() ? "1" : "0");
    fields.add(loop.own().transformed() ? "1" : "0");
    fields.add(listings.of(loop));
    for (Cause cause : loop.causes()) {
      fields.add(cause.code());
      fields.addAll(fields(cause.position()));
      fields.add(cause.message());
      fields.add(cause.remedy());
    }
    fields.add("");
    return fields;
  }

  private static List<String> fields(Position where) {
    return List.of(
        Listings.absolute(where.file()),
        Integer.toString(where.line()),
        Integer.toString(where.column()));
  }
}
