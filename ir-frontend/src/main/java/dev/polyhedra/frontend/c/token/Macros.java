package dev.polyhedra.frontend.c.token;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What happened to each macro in the course of a translation unit. */
public final class Macros {
  private final List<Macro> all = new ArrayList<>();
  private final Map<String, List<Macro>> byName = new HashMap<>();

  Macros() {}

  void add(Macro macro) {
    all.add(macro);
    List<Macro> history = byName.get(macro.name());
    if (history == null) {
      history = new ArrayList<>(1);
      byName.put(macro.name(), history);
    }
    history.add(macro);
  }

  /** Returns every {@code #define} and {@code #undef}, in order. */
  public List<Macro> all() {
    return Collections.unmodifiableList(all);
  }

  /** Returns every {@code #define} and {@code #undef} of one name, in order. */
  public List<Macro> history(String name) {
    return Collections.unmodifiableList(byName.getOrDefault(name, List.of()));
  }

  /** Returns the definition that holds at a token, if any. */
  public @Nullable Macro at(String name, int token) {
    List<Macro> history = history(name);
    int low = 0;
    for (int high = history.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (history.get(middle).nextToken() <= token) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    Macro last = low == 0 ? null : history.get(low - 1);
    return last != null && last.isDefinition() ? last : null;
  }

  /** Returns the definition that holds at the top of the main file, if any. */
  public @Nullable Macro initial(String name) {
    Macro last = null;
    for (Macro macro : history(name)) {
      if (macro.initial()) {
        last = macro;
      }
    }
    return last != null && last.isDefinition() ? last : null;
  }

  /** Returns the value of a predefined decimal macro, or {@code otherwise} if there is none. */
  public long number(String name, long otherwise) {
    Macro macro = initial(name);
    if (macro == null || !macro.isSystem()) {
      return otherwise;
    }
    return Long.parseLong(macro.body().replace("L", "").replace("(", "").replace(")", ""));
  }
}
