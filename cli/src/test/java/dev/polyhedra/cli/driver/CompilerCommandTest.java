package dev.polyhedra.cli.driver;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompilerCommandTest {
  private static final String SILENT = " -w -Wno-unused-command-line-argument";

  private static CompilerCommand parse(String line) throws IOException {
    return new CompilerCommand(List.of(line.split(" ")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gcc a.c b.o c.cpp d.C e.i f.h sub/g.c     | a.c:C c.cpp:CPP d.C:CPP sub/g.c:C
          gcc -o out.c -include x.c -MT y.c a.c     | a.c:C
          gcc -x c a.txt -xc++ b.c -x none c.c d.s  | a.txt:C b.c:CPP c.c:C
          gcc -x c-header a.h.c --language=c b      | b:C
          ccache gcc-12.2 a.c                       | a.c:C
          /c++/bin/gcc a.c                          | a.c:C
          ccache clang++-22 a.c -x c b.c            | a.c:CPP b.c:C
          g++ libz.so.1 a.c                         | a.c:CPP
          gcc a.c -o                                | a.c:C
          flang -J m.f a.f90 b.F c.ll -o x f        | a.f90:FORTRAN b.F:FORTRAN c.ll:LLVM
          """)
  void findsTheSources(String line, String sources) throws IOException {
    assertThat(parse(line).sources())
        .extracting(source -> source.path() + ":" + source.language())
        .containsExactly(sources.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          clang++ -std=c++20 -O2 -DN=1 -include h -fno-PIC -g -flto a.cc | -O2 -fno-PIC
          clang++ -fsanitize=address -ffp-contract=off -fpack-struct a.cc | -fsanitize=address -ffp-contract=off
          flang -march=native -mllvm -x -module-dir m -ffree-form a.f     | -march=native
          """)
  void generatedCodeTakesOnlyTheFlagsThatShapeMachineCode(String line, String expected)
      throws IOException {
    assertThat(parse(line).machineFlags()).containsExactly(expected.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gcc -c -O2 -I inc -DN=1 a.c -oa.o -march=native | gcc -O2 -I inc -DN=1 -march=native
          ccache gcc -MD -MP -MF a.d -MTa.o -S a.c        | ccache gcc
          gcc -Wp,-DA,-MD,a.d,-D,B,-P a.c                 | gcc -Wp,-DA -Wp,-D,B
          gcc -Xpreprocessor -MF -Xpreprocessor a.d a.c   | gcc
          clang -ftime-trace -save-stats a.c              | clang
          gcc -fdiagnostics-format=sarif-file a.c         | gcc
          gcc -P -C -dM -v -save-temps=obj a.c -fopenmp   | gcc -fopenmp
          gcc a.c b.o -l m -Wl,-E -Xlinker -E -pthread    | gcc -pthread
          clang -Xclang -include-pch -Xclang p -Xclang -include -Xclang h a.c | clang -Xclang -include -Xclang h
          """)
  void preprocessesWithEveryFlagThatCanDefineAMacro(String line, String expected)
      throws IOException {
    assertThat(String.join(" ", parse(line).frontEnd())).isEqualTo(expected + SILENT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gcc -c a.c -MMD -MF a.d -o a.o      | -c -x cpp-output a.i -x none -o out
          gcc -DX b.c a.c -lm -Wp,-MD,d       | -DX b.c -x cpp-output a.i -x none -lm
          gcc -xc a.c b                       | -xc -x cpp-output a.i -x c b
          cc -Xclang -include -Xclang h a.c   | -x cpp-output a.i -x none
          cc -Xclang -include -Xclang h a.c b | -Xclang -include -Xclang h -x cpp-output a.i -x none b
          """)
  void theSecondRunSwapsTheSourceAndWritesNoReport(String line, String expected)
      throws IOException {
    assertThat(String.join(" ", parse(line).argumentsWith(Map.of("a.c", "a.i"), "out")))
        .isEqualTo(expected + SILENT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"-E", "-MM", "-fsyntax-only", "-###", "-xc -", "-include /dev/fd/63", "@missing"})
  void handsOnWhatMakesNoCodeOrCannotBeReadTwice(String arguments) throws IOException {
    assertThat(parse("gcc a.c -Xlinker -E").isRepeatableBuild()).isTrue();
    assertThat(parse("gcc a.c " + arguments).isRepeatableBuild()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"-nostdlib", "-nodefaultlibs", "--coverage", "-fprofile-use=folder"})
  void handsOnWhatHasNoLibraryOrIsProfiled(String argument) throws IOException {
    assertThat(parse("gcc a.c -fprofile-update=atomic").admitsGeneratedCode()).isTrue();
    assertThat(parse("gcc a.c " + argument).admitsGeneratedCode()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -Wp,-DX -Xpreprocessor -I. | true
          -Xpreprocessor -fopenmp    | false
          -Wp,-DX,-fshort-enums      | false
          -finput-charset=utf-8      | true
          -finput-charset=latin1     | false
          -std=gnu11                 | true
          -std=c11                   | false
          """)
  void knowsWhenPreprocessedTextMeansSomethingElse(String flags, boolean same) throws IOException {
    byte[] text = "char *s = \"(??)\";".getBytes(US_ASCII);

    assertThat(SecondReading.keepsMeaning(parse("cc a.c " + flags), text)).isEqualTo(same);
  }

  @ParameterizedTest
  @CsvSource({"-static, true", "-static-pie, true", "-static -c, false", "-static-libgcc, false"})
  void knowsAStaticLink(String arguments, boolean expected) throws IOException {
    assertThat(parse("gcc a.c " + arguments).linksStatically()).isEqualTo(expected);
  }
}
