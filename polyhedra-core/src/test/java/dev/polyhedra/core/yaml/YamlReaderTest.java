package dev.polyhedra.core.yaml;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.polyhedra.core.NotationException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the tables, {@code ~} ends a line. */
class YamlReaderTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a: 1~b: "x # y" # z~                       | (a=<1> b=<x # y>)
          { a: 1, "b": [ 0, 1 ], c: [] }             | (a=<1> b=[<0> <1>] c=[])
          a:~- b: 1~  c: 2~- b: 3~d: 4               | (a=[(b=<1> c=<2>) (b=<3>)] d=<4>)
          a:~  - b: 1~  - { b: 2 }                   | (a=[(b=<1>) (b=<2>)])
          a:~  b:~  c: 1~d:                          | (a=(b=<> c=<1>) d=<>)
          a: [n] -> { A[i] :~i < n }~b: 1            | (a=<[n] -> { A[i] :~i < n }> b=<1>)
          a:~  [n] ->~  { : n > 0 }                  | (a=<[n] ->~  { : n > 0 }>)
          { a: { A[0, 1] }, b: [{ A[] -> [0] }] }    | (a=<{ A[0, 1] }> b=<[{ A[] -> [0] }]>)
          a: { rat: [x] }~b: [] -> { A[] }           | (a=<{ rat: [x] }> b=<[] -> { A[] }>)
          a: "x \\~y"                                | (a=<x \\~y>)
          """)
  void readsMappingsListsAndSetsWithOrWithoutQuotes(String text, String outline) {
    assertThat(outline(YamlReader.read(text.replace("~", "\n")))).isEqualTo(outline);
    assertThat(outline(YamlReader.read("\uFEFF" + text.replace("~", "\r\n")))).isEqualTo(outline);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                | 0  | expected a key but found the end
          a: 1~a: 2         | 5  | the key 'a' is given twice
          a: "x~b: "y"      | 3  | the string is not closed on its line
          a: 1~  b: 2       | 7  | expected another indentation but found 'b'
          { a: 1~b: 2 }     | 7  | expected ',' or '}' but found 'b'
          a: [ 1, 2         | 9  | expected ',' or ']' but found the end
          { a: , b: 1 }     | 5  | expected a value but found ','
          a: { A[] } }      | 11 | expected a key but found '}'
          """)
  void pointsAtAFault(String text, int offset, String message) {
    assertThatExceptionOfType(NotationException.class)
        .isThrownBy(() -> YamlReader.read(text.replace("~", "\n")))
        .withMessage(message)
        .returns(offset, NotationException::offset);
  }

  @ParameterizedTest
  @ValueSource(strings = {"{ a: ", "- ", "a: ", "[ { a: "})
  void refusesDeepNesting(String level) {
    assertThatExceptionOfType(NotationException.class)
        .isThrownBy(() -> YamlReader.read("a: " + level.repeat(100_000)))
        .withMessageContaining("nested more than");
  }

  private static String outline(Yaml yaml) {
    if (yaml instanceof Yaml.Mapping mapping) {
      return mapping.entries().values().stream()
          .map(entry -> entry.key() + "=" + outline(entry.value()))
          .collect(joining(" ", "(", ")"));
    }
    return yaml instanceof Yaml.Items
        ? yaml.values().stream().map(YamlReaderTest::outline).collect(joining(" ", "[", "]"))
        : "<" + yaml.text().replaceAll("\r?\n", "~") + ">";
  }
}
