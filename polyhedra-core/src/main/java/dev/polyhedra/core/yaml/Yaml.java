package dev.polyhedra.core.yaml;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.sets.UnionMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A value in a task file. Asking for what it does not have raises a {@link NotationException},
 * whose offset counts from the start of the file.
 */
public sealed interface Yaml {
  /** Returns the number of characters in the file before this value. */
  int offset();

  /** A word, a number or a text in isl's notation, without its quotes. */
  record Scalar(String text, int offset) implements Yaml {}

  /** A list. */
  record Items(List<Yaml> values, int offset) implements Yaml {}

  /** A key, where it stands, and its value. */
  record Entry(String key, int offset, Yaml value) {}

  /** Values by key, in the order of the file. */
  record Mapping(Map<String, Entry> entries, int offset) implements Yaml {
    /** Returns whether the key is there. */
    public boolean has(String key) {
      return entries.containsKey(key);
    }

    /** Returns the value of a key that must be there. */
    public Yaml get(String key) {
      Entry entry = entries.get(key);
      if (entry == null) {
        throw error("the key '" + key + "' is missing");
      }
      return entry.value();
    }

    /** Reads a union of maps, which is empty if the key is missing. */
    public UnionMap maps(String key) {
      return has(key) ? get(key).parse(UnionMap::parse) : UnionMap.empty();
    }

    /** Refuses all other keys. */
    public Mapping allowing(String... keys) {
      for (Entry entry : entries.values()) {
        if (!List.of(keys).contains(entry.key())) {
          throw new NotationException(
              "expected one of " + String.join(", ", keys) + " but found '" + entry.key() + "'",
              entry.offset());
        }
      }
      return this;
    }
  }

  /** Returns an exception that points at this value. */
  default NotationException error(String problem) {
    return new NotationException(problem, offset());
  }

  /** Returns the text of a scalar. */
  default String text() {
    throw error("expected a single value");
  }

  /** Returns the items of a list. */
  default List<Yaml> values() {
    throw error("expected a list");
  }

  /** Returns this value, which must be a mapping. */
  default Mapping mapping() {
    if (this instanceof Mapping mapping) {
      return mapping;
    }
    throw error("expected keys with values");
  }

  /** Reads 0 or 1. */
  default boolean flag() {
    if (!text().equals("0") && !text().equals("1")) {
      throw error("expected 0 or 1");
    }
    return text().equals("1");
  }

  /** Parses the text, and makes the offset of a fault count from the start of the file. */
  default <T> T parse(Function<String, T> parser) {
    String text = text();
    try {
      return parser.apply(text);
    } catch (NotationException e) {
      throw new NotationException(String.valueOf(e.getMessage()), offset() + e.offset());
    }
  }
}
