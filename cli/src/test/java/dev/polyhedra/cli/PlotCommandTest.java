package dev.polyhedra.cli;

import static dev.polyhedra.cli.Workbench.polyhedra;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.cli.Workbench.Result;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class PlotCommandTest {
  private static final String DOTS = "//circle/title";
  private static final String ARROWS = "//path[@marker-end and contains(@d, 'Q')]";
  private static final String NESTS =
      """
      int f(int);
      void kernel(int n, double a[n][n], double b[n][n][n]) {
        for (int i = 1; i < n; i++)
          for (int j = 1; j < n; j++)
            a[i][j] = a[i - 1][j] + a[i][j - 1];
        while (f(n)) n--;
        for (int i = 0; i < 1000; i++)
          for (int j = 0; j < 3; j++)
            for (int k = 0; k < 2; k++)
              b[0][i][j] = b[0][i][j + 1];
      }
      """;

  @TempDir Path folder;

  /** Returns the text of the nodes that a path selects in the picture, which must be XML. */
  private static List<String> select(Result result, String path) throws Exception {
    InputSource text = new InputSource(new StringReader(result.succeeded().out()));
    Document svg = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(text);
    NodeList nodes =
        (NodeList)
            XPathFactory.newInstance().newXPath().evaluate(path, svg, XPathConstants.NODESET);
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < nodes.getLength(); i++) {
      texts.add(nodes.item(i).getTextContent());
    }
    return texts;
  }

  @Test
  void drawsEachPointOfASetWithTheFirstDimensionAcross() throws Exception {
    Result result = polyhedra("plot", "[n] -> { S[x, y] : 0 <= y <= x < n }", "--set", "n=2");

    assertThat(select(result, DOTS)).containsExactly("S[0, 0]", "S[1, 0]", "S[1, 1]");
    List<Integer> x = select(result, "//circle[title]/@cx").stream().map(Integer::valueOf).toList();
    List<Integer> y = select(result, "//circle[title]/@cy").stream().map(Integer::valueOf).toList();
    assertThat(x.get(1)).isGreaterThan(x.get(0)).isEqualTo(x.get(2));
    assertThat(y.get(1)).isGreaterThan(y.get(2)).isEqualTo(y.get(0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [n] -> { [x, y] : 0 <= x, y < n }           | 144 | n = 12
          [n] -> { [x] : 50 <= x <= n }               | 1   | n = 50
          [n] -> { [x] : 0 <= x < n < 5 }             | 4   | n = 4
          { [x, y] : y = 0 }                          | 20  | showing x = -10:9
          { [x, y] : x <= 5 and 0 <= y <= 1 }         | 40  | showing x = -14:5
          { [x, y, z] : 0 <= x, y <= z and z >= 2 }   | 9   | slice z = 2
          { [x] : x >= 100000000000000000000 }        | 20  | showing x = 100000000000000000000:100000000000000000019
          """)
  void choosesAFinitePartAndSaysWhich(String set, int dots, String note) throws Exception {
    Result result = polyhedra("plot", set);

    assertThat(select(result, DOTS)).hasSize(dots);
    assertThat(select(result, "//text")).contains(note);
  }

  @Test
  void drawsTheMapThatACallGives() throws Exception {
    Result result = polyhedra("plot", "transitive_closure({ [i] -> [i + 1] : 0 <= i < 3 })");

    assertThat(select(result, DOTS)).hasSize(4);
    assertThat(select(result, ARROWS)).hasSize(6);
  }

  @Test
  void drawsANestWithItsDependencesAndTiles() throws Exception {
    Workbench.require("cc");
    String file = new Workbench(folder).write("<a> & b.c", NESTS);

    Result result = polyhedra("plot", file, "--set=n=6", "--tile-sizes=3");

    assertThat(select(result, "/svg/title")).containsExactly("kernel, <a> & b.c:3");
    assertThat(select(result, DOTS)).hasSize(5 * 5);
    assertThat(select(result, ARROWS)).hasSize(2 * 4 * 5);
    assertThat(
            select(result, "//g/rect/@fill").stream()
                .collect(groupingBy(fill -> fill, counting()))
                .values())
        .containsExactlyInAnyOrder(2 * 2L, 2 * 3L, 3 * 2L, 3 * 3L);
  }

  @Test
  void drawsASliceOfAnotherNest() throws Exception {
    Workbench.require("cc");
    String file = new Workbench(folder).write("a.c", NESTS);

    Result result = polyhedra("plot", file, "--line=7", "--axes=k,j", "--set=i=5");

    assertThat(select(result, DOTS)).hasSize(6).allMatch(dot -> dot.contains("[5, "));
    assertThat(select(result, ARROWS + "[@stroke-dasharray]")).isNotEmpty();
    assertThat(polyhedra("plot", file, "--line=6").err())
        .contains("a.c:6:", "no modelled loop nest at line 6");
    assertThat(polyhedra("plot", file, "-o", file).err()).contains("would overwrite the input");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          { [x] : x ? 0 }                    | x=0               | 1 | <argument>:1:11:
          { [x] : 0 < x < 0 }                | x=0               | 1 | there is no point to draw
          { [x, y] }                         | z=1               | 1 | 'z' is not one of [x, y]
          { [x, y] }                         | x=0:99999999999   | 1 | more than 10000 points
          { [x, y] -> [a, b] }               | x=0:19            | 1 | more than 20000 arrows
          is_empty({ [x] })                  | x=0               | 1 | only a set or a map
          { [x] }                            | x                 | 2 | --set needs NAME=N
          { [x] }                            | x=3:1             | 2 | is empty
          """)
  void refusesWithTheCauseAndWritesNothing(String set, String values, int status, String message) {
    Path out = folder.resolve("out.svg");

    Result result = polyhedra("plot", set, "--set", values, "-o", out.toString());

    assertThat(result.status()).isEqualTo(status);
    assertThat(result.err()).contains(message).hasLineCount(1);
    assertThat(out).doesNotExist();
  }
}
