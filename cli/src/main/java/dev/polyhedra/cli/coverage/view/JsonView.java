package dev.polyhedra.cli.coverage.view;

import static dev.polyhedra.cli.coverage.view.Numbers.decimal;
import static dev.polyhedra.cli.format.Json.array;

import com.google.gson.JsonObject;
import dev.polyhedra.cli.coverage.Group;
import dev.polyhedra.cli.coverage.Loop;
import dev.polyhedra.cli.coverage.Obstacle;
import dev.polyhedra.cli.coverage.Profile;
import dev.polyhedra.cli.coverage.Program;
import dev.polyhedra.cli.coverage.Reach;
import dev.polyhedra.cli.coverage.Step;
import dev.polyhedra.cli.coverage.Study;
import dev.polyhedra.cli.coverage.Suggestion;
import dev.polyhedra.cli.format.Json;
import dev.polyhedra.cli.scops.JsonReport;
import dev.polyhedra.cli.statistics.Outcome;
import dev.polyhedra.cli.statistics.Sample;
import java.util.List;

/** A study for scripts. A number that is infinite, unknown or not defined is null. */
public final class JsonView {
  private JsonView() {}

  /** Returns {@code {"programs": [...], "reasons": [...], "statistics": {...}}}. */
  public static String of(Study study) {
    JsonObject json = new JsonObject();
    json.add("programs", array(study.programs(), JsonView::program));
    json.add("reasons", array(study.obstacles(), JsonView::obstacle));
    json.add("statistics", statistics(study));
    return Json.text(json);
  }

  private static JsonObject program(Program program) {
    JsonObject json = new JsonObject();
    json.addProperty("name", program.name());
    json.addProperty("domain", program.domain().isEmpty() ? null : program.domain());
    json.addProperty("file", program.file());
    JsonObject bounds = new JsonObject();
    for (Reach reach : Reach.values()) {
      json.addProperty(reach.word(), decimal(program.share(reach)));
      bounds.addProperty(reach.word(), decimal(program.bound(reach)));
    }
    json.add("bounds", bounds);
    program.profile().ifPresent(profile -> addProfile(profile, json));
    return json;
  }

  private static void addProfile(Profile profile, JsonObject json) {
    json.addProperty("path", profile.path());
    json.addProperty("runs", profile.runs());
    json.addProperty("seconds", decimal(profile.seconds()));
    JsonObject counts = new JsonObject();
    Loop.CLASSES.forEach(name -> counts.add(name, count(profile.count(name))));
    for (Reach reach : List.of(Reach.MODELLED, Reach.TRANSFORMED)) {
      counts.add(reach.word(), count(profile.count(reach)));
    }
    json.add("loops", counts);
    json.add("hottest", array(profile.hottest(), loop -> loop(loop, profile)));
    json.add("reasons", array(profile.obstacles(), JsonView::obstacle));
    json.add("suggestions", array(profile.worthAssuming(), one -> suggestion(one, profile)));
  }

  private static JsonObject suggestion(Suggestion suggestion, Profile profile) {
    JsonObject json = new JsonObject();
    json.addProperty("file", suggestion.file());
    json.addProperty("line", suggestion.line());
    json.addProperty("assumption", suggestion.constraint());
    json.addProperty("share", decimal(profile.percent(suggestion.seconds())));
    return json;
  }

  private static JsonObject count(Profile.Count count) {
    JsonObject json = new JsonObject();
    json.addProperty("all", count.all());
    json.addProperty("ran", count.ran());
    return json;
  }

  private static JsonObject loop(Loop loop, Profile profile) {
    Loop.Site site = loop.site();
    JsonObject json = new JsonObject();
    json.addProperty("function", site.function());
    json.addProperty("file", site.file());
    json.addProperty("line", site.line());
    json.addProperty("column", site.column());
    json.addProperty("class", site.loopClass());
    json.addProperty("modelled", site.modelled());
    json.addProperty("transformed", site.transformed());
    json.addProperty("seconds", decimal(loop.seconds()));
    json.addProperty("share", decimal(profile.percent(loop.seconds())));
    json.add("reasons", array(loop.reasons(), JsonReport::reason));
    return json;
  }

  private static JsonObject obstacle(Obstacle obstacle) {
    JsonObject json = new JsonObject();
    json.addProperty("code", obstacle.code());
    json.addProperty("share", decimal(obstacle.share()));
    json.addProperty("alone", decimal(obstacle.alone()));
    json.addProperty("loops", obstacle.loops());
    json.add("example", JsonReport.reason(obstacle.example()));
    return json;
  }

  private static JsonObject statistics(Study study) {
    JsonObject json = new JsonObject();
    json.add("all", group(study.all()));
    JsonObject domains = new JsonObject();
    study.domains().forEach(domain -> domains.add(domain.name(), group(domain)));
    json.add("domains", domains);
    JsonObject differences = new JsonObject();
    study.differences().forEach((name, outcome) -> differences.add(name, outcome("H", outcome)));
    json.add("kruskalWallis", differences);
    return json;
  }

  private static JsonObject group(Group group) {
    JsonObject json = new JsonObject();
    json.addProperty("programs", group.programs().size());
    for (Reach reach : Reach.CLASSES) {
      Sample sample = group.sample(reach);
      JsonObject figures = new JsonObject();
      figures.addProperty("mean", decimal(sample.mean()));
      figures.addProperty("deviation", decimal(sample.deviation()));
      figures.addProperty("median", decimal(sample.quartile(2)));
      figures.add("shapiroWilk", outcome("W", group.normality(reach)));
      json.add(reach.word(), figures);
    }
    JsonObject rises = new JsonObject();
    Step.ALL.forEach(step -> rises.add(step.joinedBy(">"), outcome("U", group.rise(step))));
    json.add("mannWhitney", rises);
    return json;
  }

  private static JsonObject outcome(String letter, Outcome outcome) {
    JsonObject json = new JsonObject();
    json.addProperty(letter, decimal(outcome.statistic()));
    json.addProperty("p", decimal(outcome.p()));
    return json;
  }
}
