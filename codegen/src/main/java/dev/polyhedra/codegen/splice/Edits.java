package dev.polyhedra.codegen.splice;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** Insertions into a text and deletions from it, by their offsets in the original. */
public final class Edits {
  private static final int MAX_PADDING = 200;

  private final String original;
  private final Map<Integer, String> insertions = new TreeMap<>();
  private final Map<Integer, Integer> deletionEnds = new HashMap<>();

  /** Starts without any. */
  public Edits(String original) {
    this.original = original;
  }

  /** Inserts text, after whatever has been inserted at that offset. */
  public void insert(int offset, String text) {
    insertions.put(offset, insertions.getOrDefault(offset, "") + text);
  }

  public void delete(int start, int end) {
    insert(start, "");
    deletionEnds.put(start, end);
  }

  /** Puts text in the place of another, after whatever has been inserted at its start. */
  public void replace(int start, int end, String text) {
    insert(start, text);
    delete(start, end);
  }

  /** Makes the edits that were made to another copy of the same text. */
  public void addAll(Edits others) {
    for (Map.Entry<Integer, String> insertion : others.insertions.entrySet()) {
      insert(insertion.getKey(), insertion.getValue());
    }
    deletionEnds.putAll(others.deletionEnds);
  }

  /** Returns the text with all edits made. */
  public String result() {
    StringBuilder text = new StringBuilder(original.length());
    int copied = 0;
    for (Map.Entry<Integer, String> insertion : insertions.entrySet()) {
      int offset = insertion.getKey();
      text.append(original, copied, offset).append(insertion.getValue());
      copied = deletionEnds.getOrDefault(offset, offset);
    }
    return text.append(original, copied, original.length()).toString();
  }

  /** Returns blanks that reach to the column of an offset; none if that is far to the right. */
  public String paddingTo(int offset) {
    int start = offset;
    while (start > 0 && original.charAt(start - 1) != '\n' && original.charAt(start - 1) != '\r') {
      start--;
      if (offset - start > MAX_PADDING) {
        return "";
      }
    }
    StringBuilder padding = new StringBuilder();
    for (int at = start; at < offset; at++) {
      padding.append(original.charAt(at) == '\t' ? '\t' : ' ');
    }
    return padding.toString();
  }
}
