package dev.polyhedra.frontend.detect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.frontend.Sources;
import dev.polyhedra.frontend.scop.Nest;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Messages show nothing that detection has made up. */
class UserTermsTest {
  private static final String HEAD =
      """
      struct span { double *data; int length; };
      long width(int) __attribute__((const));
      #define EACH(v, n) for (long v = 0; v < n; v++)
      long f(int n, long m, long step, double *a, struct span v, struct span *p) {
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          for (long i = 0; i < m; i += step) a[i] = 0;       # the number of steps in i < m
          for (; n < m; n += step) a[n] = 0; return n;       # step * (the number of steps in n < m)
          EACH(i, m) a[i / step] += 1;                       # the greatest i / step
          EACH(i, m) EACH(j, width(n)) a[j] += 1;            # width(n)
          EACH(i, m) v.data[i] = a[i];                       # a and v.data do not overlap
          EACH(i, m) *p->data++ = 0;                         # &p->data[1]
          """)
  void valuesAreCalledAsInTheSource(String code, String expected) {
    List<String> messages = new ArrayList<>();
    Nest nest = Detector.detect(Sources.read(HEAD + code + "}\n").get(0)).nests().get(0);
    nest.refusals().forEach(refusal -> messages.add(refusal.culprit()));
    for (Scop scop : nest.scops()) {
      scop.parameters().forEach(parameter -> messages.add(parameter.text()));
      scop.assumptions().forEach(assumption -> messages.add(assumption.description()));
    }
    assertThat(messages).anyMatch(message -> message.contains(expected));
  }
}
