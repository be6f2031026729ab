package dev.polyhedra.stress.limits;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code stress limits}: times the command on large inputs. It needs GNU time and prlimit. */
@Command(
    name = "limits",
    description =
        "Prints processor time and peak memory at 1 and 10 times the usual size, and far beyond.")
public final class LimitsCommand implements Callable<Integer> {
  private static final Pattern FAILURE =
      Pattern.compile(
          "internal error|Polyhedra failed|out of memory|Exception|terminated by signal");

  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  @Parameters(
      paramLabel = "REGEX",
      description = "Chooses shapes by name, such as 'sum.c'.",
      arity = "0..1")
  private Pattern wanted = Pattern.compile("");

  @Option(
      names = "--extreme",
      description = "Runs only the largest size, which gets a heap of 512 MB.")
  private boolean onlyExtreme;

  @Option(names = "--patience", description = "The seconds of processor time that make a hang.")
  private int patience = 60;

  @Option(names = "--folder", description = "Where the inputs are written.")
  private Path folder = Path.of("target", "stress");

  private int faults;

  @Override
  public Integer call() throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    for (Shape shape : Shape.all()) {
      if (wanted.matcher(shape.fileName()).find()) {
        List<Integer> sizes = List.of(shape.usual(), 10 * shape.usual(), shape.extreme());
        for (int size : sizes.subList(onlyExtreme ? 2 : 0, 3)) {
          out.printf("%-20s %9d  %s%n", shape.fileName(), size, measure(shape, size)).flush();
        }
      }
    }
    return faults == 0 ? 0 : 1;
  }

  private String measure(Shape shape, int size) throws IOException {
    Path file = Files.createDirectories(folder).resolve(shape.fileName());
    Files.writeString(file, shape.text(size));
    List<String> command = new ArrayList<>(List.of("time", "-f", "%U %S %M"));
    command.addAll(
        List.of("prlimit", "--cpu=" + patience, System.getProperty("polyhedra.command")));
    command.addAll(shape.arguments(file));
    ProcessBuilder builder = new ProcessBuilder(command).redirectOutput(Redirect.DISCARD);
    if (size == shape.extreme()) {
      builder.environment().put("POLYHEDRA_JAVA_OPTIONS", "-Xmx512m");
    }
    String messages = new String(builder.start().getErrorStream().readAllBytes(), UTF_8);
    List<String> lines = messages.lines().toList();
    String[] usage = lines.get(lines.size() - 1).split(" ", -1);
    boolean failed = FAILURE.matcher(messages).find();
    faults += failed ? 1 : 0;
    return String.format(
        Locale.ROOT,
        "%6.2f s %5d MB  %s%.150s",
        Double.parseDouble(usage[0]) + Double.parseDouble(usage[1]),
        Long.parseLong(usage[2]) / 1024,
        failed ? "FAULT: " : "",
        lines.size() > 1 ? lines.get(0).replace(file.toString(), "") : "");
  }
}
