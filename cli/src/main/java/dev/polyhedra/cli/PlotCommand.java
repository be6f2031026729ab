package dev.polyhedra.cli;

import dev.polyhedra.cli.plot.Interval;
import dev.polyhedra.cli.plot.PlotException;
import dev.polyhedra.cli.plot.Slice;
import dev.polyhedra.cli.plot.Subject;
import dev.polyhedra.cli.plot.Svg;
import dev.polyhedra.cli.system.Messages;
import dev.polyhedra.cli.usage.Invocation;
import dev.polyhedra.cli.usage.Option;
import dev.polyhedra.cli.usage.UsageException;
import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.Reason;
import dev.polyhedra.codegen.RegionReport;
import dev.polyhedra.core.Budget;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.UnboundedException;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code polyhedra plot}: draws a set, or a nest's iterations, dependences and tiles, as SVG. */
final class PlotCommand {
  /** Real tiles are larger than a whole picture. */
  private static final List<Integer> SMALL_TILES = List.of(4);

  private static final Pattern SETTING = Pattern.compile("([^=]+)=(-?[0-9]+)(?::(-?[0-9]+))?");

  private PlotCommand() {}

  static int run(Invocation invocation, Streams streams) throws IOException {
    String operand = invocation.operands("FILE or SET", 1, 1).get(0);
    boolean isSet = operand.contains("{") && !operand.endsWith(".c");
    Output output = new Output(invocation, streams);
    if (!isSet) {
      output.mustNotBe(Path.of(operand));
    }
    Options options = OptimiserOptions.of(invocation);
    Map<String, Interval> settings = settings(invocation);
    List<String> axes = invocation.list(Option.AXES);
    if (invocation.has(Option.AXES) && (axes.size() != 2 || axes.get(0).equals(axes.get(1)))) {
      throw new UsageException("--axes needs two different names, as in j,i");
    }
    try {
      Subject subject =
          isSet
              ? Budget.within(options.budget(), () -> Subject.ofText(operand))
              : nest(invocation, options, streams);
      String svg =
          Budget.within(
              options.budget(), () -> Svg.of(new Slice(subject, axes, settings).picture()));
      output.write(svg.getBytes(StandardCharsets.UTF_8));
      return Main.DONE;
    } catch (NotationException e) {
      streams.err().println("<argument>:1:" + (e.offset() + 1) + ": " + e.getMessage());
    } catch (PlotException | SpaceMismatchException | UnboundedException e) {
      streams.err().println("polyhedra: " + e.getMessage());
    } catch (BudgetExceededException e) {
      streams
          .err()
          .println(
              "polyhedra: no picture within " + options.budget() + " steps; --budget allows more");
    }
    return Main.FAILED;
  }

  private static Map<String, Interval> settings(Invocation invocation) {
    Map<String, Interval> settings = new LinkedHashMap<>();
    for (String word : invocation.list(Option.SET)) {
      Matcher parts = SETTING.matcher(word);
      if (!parts.matches()) {
        throw new UsageException("--set needs NAME=N or NAME=LOW:HIGH, not '" + word + "'");
      }
      BigInteger low = new BigInteger(parts.group(2));
      BigInteger high = parts.group(3) == null ? low : new BigInteger(parts.group(3));
      if (low.compareTo(high) > 0) {
        throw new UsageException("--set: the range in '" + word + "' is empty");
      }
      settings.put(parts.group(1), new Interval(low, high));
    }
    return settings;
  }

  private static Subject nest(Invocation invocation, Options options, Streams streams)
      throws IOException {
    long line = invocation.has(Option.LINE) ? invocation.number(Option.LINE, 1) : 0;
    Options tiling = options.tileSizes().isEmpty() ? options.withTileSizes(SMALL_TILES) : options;
    List<NestReport> nests = ScopsCommand.explain(invocation, tiling.withForce(true));
    List<Reason> reasons = new ArrayList<>();
    for (NestReport nest : nests) {
      for (RegionReport region : nest.regions()) {
        if (line == 0 || line == region.line() || line == nest.line()) {
          if (!region.transformed()) {
            nest.reasons().forEach(reason -> Messages.warn(reason.toString(), streams.err()));
          }
          String file = nest.file().substring(nest.file().lastIndexOf('/') + 1);
          return Subject.ofRegion(nest.function() + ", " + file + ":" + region.line(), region);
        }
      }
      reasons.addAll(line == 0 || line == nest.line() ? nest.reasons() : List.of());
    }
    reasons.forEach(streams.err()::println);
    throw new PlotException(
        invocation.operands("FILE", 1, 1).get(0)
            + ": there is no modelled loop nest"
            + (line == 0 ? "" : " at line " + line));
  }
}
