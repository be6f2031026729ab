package dev.polyhedra.cli;

import static dev.polyhedra.cli.Workbench.OUTPUT;
import static dev.polyhedra.cli.Workbench.PROGRAM;
import static dev.polyhedra.cli.Workbench.polyhedra;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.cli.Workbench.Result;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The subcommands on C++, Fortran and LLVM IR, with real compilers. */
class LlvmCommandTest {
  /** Its nest starts at line 5, after a line that includes a header. */
  private static final String CPP = "#include \"scale.h\"\n" + PROGRAM;

  private static final String FORTRAN_MODULE =
      """
      module shifts
      contains
        subroutine kernel(b, n)
          real(8) :: b(n, n)
          do i = 1, n
            do j = 1, n
              b(i, j) = b(i, j) + 3 * i + j
            end do
          end do
        end subroutine
      end module
      """;

  private static final String FORTRAN_PROGRAM =
      """
      use shifts
      real(8) :: b(50, 50) = 0
      call kernel(b, 50)
      print '(i0)', int(b(1, 3)), int(b(1, 4)), int(b(1, 5))
      end
      """;

  private Workbench bench;

  @BeforeEach
  void checkOut(@TempDir Path folder) throws IOException {
    Workbench.require("clang-22", "clang++-22");
    bench = new Workbench(folder);
    Checkout.createIn(bench);
    bench.write("scale.h", "#define SCALE 3\n");
    bench.write("the main.cpp", CPP);
  }

  private Result shell(String line) throws Exception {
    return Checkout.shell(bench, line);
  }

  private void assertRunsOptimised(String program, String file) throws Exception {
    Result run = shell("OMP_WAIT_POLICY=passive POLYHEDRA_TRACE=1 " + program).succeeded();
    assertThat(run.out()).isEqualTo(OUTPUT);
    assertThat(run.err()).contains(file + ":5: optimised");
  }

  @Test
  void cppYieldsOneObjectWithTheMessagesAndDependenciesOfThePlainBuild() throws Exception {
    String command = "clang++-22 -std=c++17 -O2 -g -fPIC -Wall -MD -c 'the main.cpp'";
    Result plain = shell(command).succeeded();
    String dependencies = bench.read("the main.d");

    // The link, under the name that CMake would use, hides which compiler it is.
    String viaLink = command.replace("clang++-22", "c++");
    shell("ln -s $(type -P clang++-22) tools/c++; rm the*.[od]").succeeded();
    assertThat(shell("polyhedra cc --force " + viaLink)).isEqualTo(plain);
    assertThat(plain.err()).contains("the main.cpp:10:7: warning: unused variable");
    assertThat(bench.read("the main.d")).isEqualTo(dependencies);
    shell("clang++-22 the*.o && ! grep -q polyhedra- the*.o").succeeded();
    assertRunsOptimised("./a.out", "the main.cpp");
  }

  @Test
  void cAndCppShareACommandWithSanitizersAndAResponseFile() throws Exception {
    bench.write("other.c", PROGRAM.replace("main", "other"));
    bench.write("flags", "-O1 -fsanitize=address,undefined 'the main.cpp' other.c -DSCALE=3");

    assertThat(shell("polyhedra cc --force --via-llvm clang-22 @flags -lstdc++"))
        .isEqualTo(new Result(0, "", ""));
    assertRunsOptimised("ASAN_OPTIONS=detect_leaks=0 ./a.out", "the main.cpp");
    shell("grep -q other.c:4 a.out").succeeded();
  }

  @Test
  void newCodeIsCheckedAsTheSourceIs() throws Exception {
    bench.write(
        "sums.cpp",
        """
        typedef int __attribute__((aligned(1))) Loose;
        alignas(4) char bytes[5];
        int a[100];
        int main(int count, char **) {
          for (int i = 0; i < 100; i++) a[i] = *(Loose *) (bytes + 1) + 2147483500 + count * i;
        }
        """);

    shell("polyhedra cc --force clang++-22 -ftrapv -fsanitize=alignment sums.cpp").succeeded();

    assertThat(shell("OMP_WAIT_POLICY=passive POLYHEDRA_TRACE=1 ./a.out"))
        .isEqualTo(new Result(0, "", "polyhedra: sums.cpp:5: optimised\n"));
    assertThat(shell("OMP_WAIT_POLICY=passive ./a.out overflows").status()).isNotZero();
  }

  @Test
  void aModuleWhoseRootsAreInstructionsNeedsNoMathsLibrary() throws Exception {
    bench.write(
        "roots.c",
        "double a[99]; int main() { for (int i = 0; i < 99; i++) a[i] = __builtin_sqrt(a[i]); }");
    shell("clang-22 -fno-math-errno -S -emit-llvm roots.c").succeeded();

    shell("polyhedra cc --force clang-22 -c roots.ll && clang-22 roots.o").succeeded();

    assertThat(shell("POLYHEDRA_TRACE=1 ./a.out").succeeded().err()).contains(": optimised");
  }

  @Test
  void theOldestClangJoinsTunedCodeToo() throws Exception {
    Workbench.require("clang-14");

    assertThat(shell("polyhedra cc --force --tune clang-14 -S the*.cpp -o - > main.s"))
        .isEqualTo(new Result(0, "", ""));
    shell("clang-14 main.s").succeeded();
    assertRunsOptimised("POLYHEDRA_HISTORY=off ./a.out", "the main.cpp");
  }

  @Test
  void aFortranSourceFindsTheModuleOfAnEarlierOne() throws Exception {
    Workbench.require("flang-22");
    bench.write("shifts.f90", FORTRAN_MODULE);
    bench.write("main.f90", FORTRAN_PROGRAM);

    Result backwards = shell("polyhedra cc --force flang-22 -fsyntax-only main.f90");
    assertThat(shell("polyhedra cc --force flang-22 -J . main.f90 shifts.f90").status())
        .isEqualTo(backwards.status())
        .isNotZero();
    assertThat(
            shell("rm *.mod; mkdir m; polyhedra cc --force flang-22 -O2 -Jm shifts.f90 main.f90"))
        .isEqualTo(new Result(0, "", ""));
    assertThat(bench.folder().resolve("m/shifts.mod")).exists();
    assertRunsOptimised("./a.out", "shifts.f90");
  }

  @Test
  void fortranYieldsOneObjectWhoseCallStandsForBothOfFlangsVersions() throws Exception {
    Workbench.require("flang-22");
    // Each of the three loops subscripts b, and so has a copy. The outermost is not modelled.
    String assumedShape =
        FORTRAN_MODULE
            .replace("b(n, n)", "b(:, :); do k = 50, n; if (b(k, 1) < 0) print *, k")
            .replace("do i = 1, n", "do i = 1, n; b(i, 1) = 0")
            .replace("end subroutine", "end do; end subroutine");
    bench.write("shifts.f90", assumedShape);
    bench.write("main.f90", FORTRAN_PROGRAM);

    assertThat(shell("polyhedra cc --force flang-22 -O2 -g -c shifts.f90 && flang-22 main.f90 *.o"))
        .isEqualTo(new Result(0, "", ""));
    assertRunsOptimised("./a.out", "shifts.f90");
  }

  @Test
  void scopsQuotesFortranAndLeavesNoModuleFile() throws Exception {
    Workbench.require("flang-22");
    String file = bench.write("a.f90", FORTRAN_MODULE.replace("b(i, j) = ", "print *, "));

    assertThat(polyhedra("scops", file).succeeded().out())
        .contains("a.f90:5:5: in kernel: kept", "|         print *, b(i, j) + 3 * i + j");
    assertThat(Path.of("shifts.mod")).doesNotExist();
  }

  @Test
  void optWritesAModuleAndItsC() throws Exception {
    String source = bench.folder().resolve("the main.cpp").toString();

    polyhedra("opt", "--force", source, "-o", bench.folder() + "/fast.ll").succeeded();

    shell("clang-22 -fopenmp fast.ll fast.polyhedra.c").succeeded();
    assertRunsOptimised("./a.out", "the main.cpp");
    assertThat(polyhedra("opt", source).err()).contains("a module needs -o");
  }

  @Test
  void badInputIsNamedAndNothingIsWritten() throws Exception {
    shell("clang-22 -c -emit-llvm the*.cpp -o a.bc; echo 'int x = ;' > bad.cpp").succeeded();
    String out = bench.folder() + "/out.ll";

    Result bitcode = polyhedra("opt", bench.folder() + "/a.bc", "-o", out);
    Result broken = polyhedra("opt", bench.folder() + "/bad.cpp", "-o", out);

    assertThat(bitcode.status()).isEqualTo(broken.status()).isEqualTo(1);
    assertThat(bitcode.err()).contains("a.bc:1:1: this is LLVM bitcode");
    assertThat(broken.err()).contains("bad.cpp:1:9: error");
    assertThat(bench.folder()).isDirectoryNotContaining("glob:**/out.*");
    assertThat(shell("polyhedra cc clang++-22 -c bad.cpp"))
        .isEqualTo(shell("clang++-22 -c bad.cpp"));
  }

  @Test
  void anotherCompilerGetsTheFileUnchanged() throws Exception {
    bench.script("tools/gfortran", "echo \"$*\"");

    assertThat(shell("touch a.f90; polyhedra cc --force gfortran -x f95 -c a.f90"))
        .isEqualTo(new Result(0, "-x f95 -c a.f90\n", ""));
  }
}
