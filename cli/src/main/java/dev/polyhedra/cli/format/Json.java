package dev.polyhedra.cli.format;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import java.util.List;
import java.util.function.Function;

/** JSON as all subcommands write it: indented, and with null for what is unknown. */
public final class Json {
  private Json() {}

  /** Returns the lines of a file. */
  public static String text(JsonElement json) {
    GsonBuilder gson = new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().serializeNulls();
    return gson.create().toJson(json) + "\n";
  }

  /** Returns an array with an element for each item. */
  public static <T> JsonArray array(List<T> items, Function<T, JsonElement> conversion) {
    JsonArray json = new JsonArray();
    items.forEach(item -> json.add(conversion.apply(item)));
    return json;
  }
}
