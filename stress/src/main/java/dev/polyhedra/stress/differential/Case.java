package dev.polyhedra.stress.differential;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import dev.polyhedra.stress.programs.Family;
import java.util.List;

/** One program, with all that is needed to check it again. */
record Case(Context context, String program) {
  private static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();
  private static final String MARK = "// ";

  /** Where a program runs, and on what. */
  record Context(Family family, Setup setup, List<Integer> inputs) {}

  /** Reads what {@link #text} writes. */
  static Case parse(String text) {
    String[] parts = text.split("\n", 2);
    return new Case(JSON.fromJson(parts[0].substring(MARK.length()), Context.class), parts[1]);
  }

  /** Returns the program, after a comment that holds its context. */
  String text() {
    return MARK + JSON.toJson(context) + "\n" + program;
  }
}
