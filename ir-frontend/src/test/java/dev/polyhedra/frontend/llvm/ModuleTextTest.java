package dev.polyhedra.frontend.llvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.polyhedra.frontend.Sources;
import dev.polyhedra.frontend.ir.IrPrinter;
import dev.polyhedra.frontend.llvm.syntax.LlvmModule;
import dev.polyhedra.frontend.llvm.syntax.LlvmType;
import dev.polyhedra.frontend.llvm.syntax.MalformedModule;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The text of a module is read in any spelling, and what is not a module gets a message. */
class ModuleTextTest {
  private static final String MODULE =
      """
      target triple = "x86_64-pc-linux-gnu"
      %pair = type { i8, double }
      @table = internal global [8 x %pair] zeroinitializer, align 16
      declare { i64, i1 } @llvm.uadd.with.overflow.i64(i64, i64)
      declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
      declare void @stop() #0
      define double @f(ptr noalias %a, i64 %n) {
      entry:
        %copy = alloca %pair, align 8
        br label %head
      head:
        %i = phi i64 [ 0, %entry ], [ %next, %latch ]
        %sum = phi double [ 0x3FB999999999999A, %entry ], [ %more, %latch ]
        %both = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %i, i64 1)
        %over = extractvalue { i64, i1 } %both, 1
        switch i1 %over, label %latch [
          i1 true, label %fail
        ]
      latch:
        %entry.i = getelementptr inbounds [8 x %pair], ptr @table, i64 0, i64 %i
        call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %entry.i, i64 16, i1 false)
        %member = getelementptr inbounds %pair, ptr %copy, i32 0, i32 1
        %x = load double, ptr %member, align 8
        %more = fadd double %sum, %x
        %place = getelementptr inbounds double, ptr %a, i64 %i
        store double %more, ptr %place, align 8
        %next = extractvalue { i64, i1 } %both, 0
        %again = icmp ult i64 %next, %n
        br i1 %again, label %head, label %done, !llvm.loop !0
      fail:
        call void @stop()
        unreachable
      done:
        ret double %more
      }
      attributes #0 = { noreturn "note"="}" }
      !0 = distinct !{!0}
      """;

  private static String raised(String text) {
    return IrPrinter.print(Sources.raise(text).get("f").function());
  }

  @Test
  void theSampleIsModelled() {
    RaisedFunction function = Sources.raise(MODULE).get("f");
    assertThat(function.detect().scops())
        .singleElement()
        .extracting(function::obstacle)
        .isEqualTo("");
  }

  @Test
  void spellingsMakeNoDifference() {
    List<String> spellings =
        List.of(
            MODULE.replace("\n", "\r\n"),
            MODULE.replace("\n", " ; a comment\r"),
            MODULE.replaceAll("\n  (store|br|ret) ", " $1 "),
            "\u00ef\u00bb\u00bf" + MODULE,
            MODULE.replace("\n", " ; a comment with \" and {\n\n").replace("  ", "\t"),
            MODULE.replace("%next", "%\"next\"").replace("latch:\n", "\"latch\": "),
            MODULE.replace("], [", "],\n [").replace("%more\n}", "%more }").strip());
    assertThat(spellings).extracting(ModuleTextTest::raised).containsOnly(raised(MODULE));
  }

  @Test
  void typesHaveTheLayoutsOfC() {
    LlvmModule module =
        LlvmModule.parse(
            "a.ll",
            """
            %node = type { i8, %node*, [3 x i16], x86_fp80, <{ i8, i32 }> }
            @g = external global %node
            @v = external global { i8, <4 x float> }
            """);
    LlvmType node = module.global("@g").content();
    assertThat(
            List.of(node.offset(1), node.offset(2), node.offset(3), node.offset(4), node.bytes()))
        .containsExactly(8L, 16L, 32L, 48L, 64L);
    assertThat(module.global("@v").content().bytes()).isNegative();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          target triple       | BC\u00c0\u00de       | 1:1: this is LLVM bitcode
          x86_64-pc-linux-gnu | wasm32-unknown-wasi  | 1:1: the module is for wasm32-unknown-wasi
          triple = "x86_64-pc-linux-gnu" | datalayout = "E-p:32:32" | its layout has p:32:32
          target triple       | int main             | 1:1: expected a definition or a declaration
          !0 = distinct !{!0} | ''                   | the text is truncated: it lacks the metadata !0
          ret double %more    | ret double %less     | 34:14: %less is not defined
          ret double %more    | ret i64 %more        | 34:11: %more is not of type i64
          label %done         | label %gone          | 29:36: the block %gone is not defined
          [ 0, %entry ],      | ''                   | 12:3: %i lacks a value for a block
          ptr %member, align  | i64 0, align         | 23:3: 'load' does not take these types
          fadd double         | add double           | 24:3: 'add' does not take these types
          br label %head      | br label %head label %done | 10:3: 'br' has a label too many
          label %done         | label %entry         | 8:1: the first block can have no predecessor
          """)
  void badTextGetsItsCauseAndPosition(String from, String to, String message) {
    assertThatThrownBy(() -> Sources.raise(MODULE.replace(from, to)))
        .isInstanceOf(MalformedModule.class)
        .hasMessageStartingWith("test.ll:")
        .hasMessageContaining(message);
  }

  @Test
  void hugeNumbersAndTypesAreRefused() {
    assertThatThrownBy(() -> Sources.raise(MODULE.replace("i64 16", "i64 " + "1".repeat(20_001))))
        .hasMessageContaining("more than 20000 digits");
    assertThatThrownBy(() -> Sources.raise(MODULE.replace("ptr %copy", "i8" + "*".repeat(300))))
        .hasMessageContaining("more than 200 deep");
  }

  @Test
  void theSearchForABracketEndsWithTheText() {
    LlvmModule module = LlvmModule.parse("a.ll", "@v = external global <4 x float)");
    assertThatThrownBy(() -> module.global("@v")).isInstanceOf(MalformedModule.class);
  }

  @Test
  void textThatEndsWithinAFunctionIsCalledTruncated() {
    for (int end = MODULE.indexOf("@f"); end < MODULE.lastIndexOf("!0 ="); end++) {
      String start = MODULE.substring(0, end);
      if (end <= MODULE.indexOf("\n}") + 2 || start.endsWith("\n")) {
        assertThatThrownBy(() -> Sources.raise(start)).hasMessageContaining("truncated");
      }
    }
  }
}
