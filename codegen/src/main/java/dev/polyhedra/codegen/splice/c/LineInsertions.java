package dev.polyhedra.codegen.splice.c;

import dev.polyhedra.codegen.splice.Edits;
import dev.polyhedra.codegen.splice.c.Gaps.Gap;
import dev.polyhedra.codegen.splice.c.SourceText.Conditional;
import dev.polyhedra.codegen.splice.c.SourceText.Item;
import java.util.HashSet;
import java.util.Set;

/**
 * Inserts whole lines into a source file, with the file's own line ends, such that every token of
 * the user's keeps its file name, its line and its column.
 */
final class LineInsertions {
  private final SourceText source;
  private final String file;
  private final Edits edits;
  private final Set<Integer> renumbered = new HashSet<>();

  /** Takes the file's name as a string literal. */
  LineInsertions(SourceText source, String file) {
    this.source = source;
    this.file = file;
    this.edits = new Edits(source.text);
  }

  void atTop(String lines) {
    put(source.top(), lines + directive(1, file));
  }

  /** Inserts lines just above the item that follows a gap. */
  void before(Gap gap, String lines) {
    Item item = source.items.get(gap.item());
    int lineStart = item.start() - edits.paddingTo(item.start()).length();
    boolean startsLine =
        item.lineStart() >= 0
            && (lineStart == item.lineStart() || !isSpliced(lineStart))
            && source.text.substring(lineStart, item.start()).isBlank();
    if (startsLine) {
      insert(gap, lineStart, lines);
    } else {
      split(gap, item.start(), lines);
    }
  }

  private boolean isSpliced(int lineStart) {
    int last = lineStart - 1;
    while (last >= 0 && source.text.charAt(last) <= ' ') {
      last--;
    }
    return last >= 0 && source.text.charAt(last) == '\\';
  }

  /** Inserts lines above the comments that precede an item, and sets them off by a blank line. */
  void aboveComments(Gap gap, String lines) {
    after(gap, "\n" + lines);
  }

  /** Inserts lines just below the item that precedes a gap. */
  void after(Gap gap, String lines) {
    Item item = source.items.get(gap.item());
    if (item.lineStart() >= 0) {
      insert(gap, item.lineStart(), lines);
    } else {
      split(gap, item.start(), lines);
    }
  }

  private void split(Gap gap, int offset, String lines) {
    put(offset, "\n");
    insert(gap, offset, lines);
    put(offset, edits.paddingTo(offset));
  }

  private void insert(Gap gap, int offset, String lines) {
    put(offset, lines + directive(source.line(offset) + gap.lineShift(), gap.file()));
    if (!source.renumbersLines()) {
      renumberLaterBranches(gap);
    }
  }

  /** In a branch that is skipped, the inserted lines count, but their {@code #line} does not. */
  private void renumberLaterBranches(Gap gap) {
    Item next = source.items.get(gap.item());
    Item inside = gap.item() > 0 && !next.isToken() ? source.items.get(gap.item() - 1) : next;
    for (Conditional around = inside.within(); around != null; around = around.outer) {
      for (int directive : around.directives) {
        int offset = source.items.get(directive + 1).lineStart();
        if (directive >= gap.item() && offset >= 0 && renumbered.add(directive)) {
          put(offset, directive(source.line(offset), file));
        }
      }
    }
  }

  private void put(int offset, String text) {
    edits.insert(offset, text.replace("\n", source.lineEnd()));
  }

  /** Takes a file's name as the preprocessor quotes it, which leaves trigraphs in. */
  static String directive(int line, String file) {
    return "#line " + line + " " + file.replace("?", "\\?") + "\n";
  }

  /** Returns the directive that gives a line the number of the item after a gap. */
  String lineDirective(Gap gap) {
    return "#line " + (source.line(source.items.get(gap.item()).start()) + gap.lineShift()) + "\n";
  }

  /** Returns blanks that reach to the column of the item after a gap. */
  String indentation(Gap gap) {
    return edits.paddingTo(source.items.get(gap.item()).start());
  }

  String result() {
    return edits.result();
  }
}
