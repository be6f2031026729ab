package dev.polyhedra.stress.differential;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class EditsTest {
  @Test
  void aStatementOrItsBracesOrANameGoes() {
    assertThat(Edits.ofStatements("int n = 1;\nif (a) {\nf(n);\n}\n"))
        .containsExactlyInAnyOrder(
            "if (a) {\nf(n);\n}\n",
            "int n = 1;\n",
            "int n = 1;\nf(n);\n",
            "int n = 1;\nif (a) {\n}\n",
            "if (a) {\n}\n");
  }

  @Test
  void anExpressionIsCutToAnOperandButTheHeadOfALoopIsNot() {
    assertThat(Edits.ofExpressions("for (i = 0; i < n; i++) x = (a[i + 1] * y);"))
        .containsExactly(
            "for (i = 0; i < n; i++) x = (y);",
            "for (i = 0; i < n; i++) x = (a[i + 1]);",
            "for (i = 0; i < n; i++) x = (a[i] * y);",
            "for (i = 0; i < n; i++) x = (a[1] * y);");
  }
}
