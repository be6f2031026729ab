package dev.polyhedra.stress.programs.mixed;

import java.util.ArrayList;
import java.util.List;

/** The ways to write a loop, with {@code @} for its counter. The first is the usual one. */
final class LoopForms {
  private LoopForms() {}

  /** With {@code needsFor}, the step is in the head of a {@code for}. */
  static List<String> of(Node loop, Type counter, boolean needsFor) {
    boolean isUnit = loop.part(2).text.equals("1");
    return loop.kind == Node.Kind.UP
        ? up(loop, counter, isUnit, needsFor)
        : down(loop, counter, isUnit, needsFor);
  }

  private static List<String> up(Node loop, Type counter, boolean isUnit, boolean needsFor) {
    List<String> forms = new ArrayList<>();
    forms.add("for (TYPE @ = LOW; @ < END; NEXT) { BODY }");
    forms.add("for (TYPE @ = LOW; END > @; NEXT) { BODY }");
    forms.add("for (TYPE @ = LOW; ; NEXT) { if (@ >= END) break; BODY }");
    if (!counter.wraps() || loop.part(1).least > 0) {
      forms.add("for (TYPE @ = LOW; @ <= END - 1; NEXT) { BODY }");
    }
    if (isUnit && loop.part(0).most <= loop.part(1).least) {
      forms.add("for (TYPE @ = LOW; @ != END; NEXT) { BODY }");
    }
    if (needsFor) {
      forms.removeIf(form -> form.contains("break"));
    } else {
      forms.add("{ TYPE @ = LOW; while (@ < END) { BODY NEXT; } }");
      forms.add("{ TYPE @ = LOW; if (@ < END) do { BODY NEXT; } while (@ < END); }");
    }
    forms.replaceAll(form -> form.replace("NEXT", isUnit ? "@++" : "@ += STEP"));
    return forms;
  }

  private static List<String> down(Node loop, Type counter, boolean isUnit, boolean needsFor) {
    List<String> forms = new ArrayList<>();
    if (!counter.isUnsigned()) {
      forms.add(
          "for (TYPE @ = END - 1; @ >= LOW; " + (isUnit ? "@--" : "@ -= STEP") + ") { BODY }");
    }
    if (isUnit) {
      forms.add("for (TYPE @ = END; @-- > LOW; ) { BODY }");
    }
    if (isUnit && !needsFor) {
      forms.add("{ TYPE @ = END; while (@ > LOW) { --@; BODY } }");
    }
    if (counter.wraps() && loop.part(0).text.equals("0")) {
      forms.add("for (TYPE @ = END - 1L; @ < END; @--) { BODY }");
    }
    return forms;
  }
}
