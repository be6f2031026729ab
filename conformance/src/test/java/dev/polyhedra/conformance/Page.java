package dev.polyhedra.conformance;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The Java of one page of the manual. Its blocks of statements are one program, in which the API
 * needs no imports; a block that declares a class is a test of its own. What it must print is the
 * comment after each {@code println}, and any block that directly follows a block of Java.
 */
final class Page {
  private static final Pattern BLOCK =
      Pattern.compile("(?ms)^ *```java\\n(.*?)^ *```\\n(?:\\n```(?:text|c)\\n(.*?)^```)?");
  private static final Pattern CLASS = Pattern.compile("(?m)^(?:public |final )*class (\\w+)");
  private static final Pattern IMPORT = Pattern.compile("(?m)^import .*\\n");
  private static final Pattern PRINTED = Pattern.compile("println\\(.*\\); +// (.*)");

  private static final String PROGRAM =
      """
      import dev.polyhedra.codegen.*;
      import dev.polyhedra.core.*;
      import dev.polyhedra.core.affine.*;
      import dev.polyhedra.core.sets.*;
      import dev.polyhedra.core.transform.*;
      import dev.polyhedra.frontend.*;
      import java.math.*;
      import java.nio.file.*;
      import java.util.*;
      %s
      class Main {
        public static void main(String[] arguments) throws Exception {
      %s
        }
      }
      """;

  /** Runs the tests of a class. Its braces keep the names from the page's own. */
  private static final String TESTS =
      """
      {
        var listener = new org.junit.platform.launcher.listeners.SummaryGeneratingListener();
        org.junit.platform.launcher.core.LauncherFactory.create().execute(
            org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder.request()
                .selectors(org.junit.platform.engine.discovery.DiscoverySelectors.selectClass("%s"))
                .build(),
            listener);
        for (var failure : listener.getSummary().getFailures()) {
          throw new AssertionError(failure.getException());
        }
        if (listener.getSummary().getTestsSucceededCount() == 0) {
          throw new AssertionError("the class has no test");
        }
      }
      """;

  private final Map<String, String> sources = new TreeMap<>();
  private final List<String> printed = new ArrayList<>();

  Page(String markdown) {
    StringBuilder imports = new StringBuilder();
    StringBuilder statements = new StringBuilder();
    for (Matcher block = BLOCK.matcher(markdown); block.find(); ) {
      String code = block.group(1);
      Matcher declared = CLASS.matcher(code);
      if (declared.find()) {
        sources.put(declared.group(1), code);
        statements.append(TESTS.formatted(declared.group(1)));
      } else {
        IMPORT.matcher(code).results().forEach(line -> imports.append(line.group()));
        statements.append(IMPORT.matcher(code).replaceAll(""));
      }
      PRINTED.matcher(code).results().forEach(line -> printed.add(line.group(1) + "\n"));
      if (block.group(2) != null) {
        printed.add(block.group(2));
      }
    }
    if (!statements.isEmpty()) {
      sources.put("Main", PROGRAM.formatted(imports, statements));
    }
  }

  /** Returns the text of each class by its name, or nothing if the page has no Java. */
  Map<String, String> sources() {
    return sources;
  }

  /** Returns the whole lines that the program prints, in order. It may print others too. */
  List<String> printed() {
    return printed;
  }
}
