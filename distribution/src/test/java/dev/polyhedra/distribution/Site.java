package dev.polyhedra.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A folder with a copy of the sample project, in which a user runs commands. All sites share one
 * home, and one release: it has a space and an accent in its path ({@code $RELEASE}), and is on the
 * path as a link.
 */
record Site(Path folder) {
  static final String NAME = System.getProperty("release");

  private static final Path SHARED = Path.of("target/installed").toAbsolutePath();
  private static Result firstUse;

  record Result(int status, String out, String err) {
    Result succeeded() {
      assertThat(status).as("the status; the output was:%n%s%s", out, err).isZero();
      return this;
    }
  }

  static Site in(Path folder) throws Exception {
    require("gcc");
    firstUse();
    Site site = new Site(folder);
    site.shell("cp \"$MODULE\"/src/test/resources/project/* .").succeeded();
    return site;
  }

  /** Installs the release, and returns what came of the first commands, which start together. */
  static synchronized Result firstUse() throws Exception {
    if (firstUse == null) {
      Site site = new Site(Files.createDirectories(SHARED));
      site.shell(
              """
              rm -rf ./* && mkdir home tools "${RELEASE%/*}" &&
              tar xzf ../$NAME.tar.gz -C "${RELEASE%/*}" && ln -s "$RELEASE/bin/polyhedra" tools/""")
          .succeeded();
      firstUse = site.shell("for k in 1 2 3; do polyhedra --version & done; wait");
    }
    return firstUse;
  }

  /** Skips the test if a tool is missing; under CI, fails it. */
  static void require(String... tools) {
    for (String tool : tools) {
      boolean found =
          Stream.of(System.getenv("PATH").split(File.pathSeparator))
              .anyMatch(folder -> Files.isExecutable(Path.of(folder, tool)));
      assertThat(found || System.getenv("CI") == null).as(tool + " is installed").isTrue();
      assumeTrue(found, tool + " is not installed");
    }
  }

  /** Runs some lines of bash, with none of the variables of whoever runs the tests but the path. */
  Result shell(String lines) throws IOException, InterruptedException {
    String prelude =
        """
        exec > .out 2> .err < /dev/null
        RELEASE=$SHARED/$'caf\\303\\251 tools'/$NAME
        """;
    ProcessBuilder builder = new ProcessBuilder("bash", "-c", prelude + lines);
    builder.environment().clear();
    builder
        .environment()
        .putAll(
            Map.of(
                "PATH",
                SHARED + "/tools:" + System.getenv("PATH"),
                "HOME",
                SHARED + "/home",
                "JAVA_HOME",
                System.getProperty("java.home"),
                "OMP_NUM_THREADS",
                "2",
                "OMP_WAIT_POLICY",
                "passive",
                "MODULE",
                Path.of("").toAbsolutePath().toString(),
                "SHARED",
                SHARED.toString(),
                "NAME",
                NAME));
    Process process = builder.directory(folder.toFile()).start();
    assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("%s ends", lines).isTrue();
    return new Result(process.exitValue(), read(".out"), read(".err"));
  }

  String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  /** Asserts that a program prints a number, and that it runs the optimised kernel. */
  void assertPrints(int number, String program) throws Exception {
    Result run = shell("POLYHEDRA_TRACE=1 " + program).succeeded();
    assertThat(run.out()).isEqualTo(number + "\n");
    assertThat(run.err()).contains("kernel.c:4: optimised");
  }
}
