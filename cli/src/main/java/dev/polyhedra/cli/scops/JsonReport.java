package dev.polyhedra.cli.scops;

import static dev.polyhedra.cli.format.Json.array;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.polyhedra.cli.format.Json;
import dev.polyhedra.codegen.Candidate;
import dev.polyhedra.codegen.GpuLaunch;
import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.RegionReport;
import dev.polyhedra.codegen.Tier;
import dev.polyhedra.codegen.Version;
import dev.polyhedra.codegen.WatchedValue;
import java.util.List;

/** What became of each loop nest, for scripts. They rely on the names, so each is spelled here. */
public final class JsonReport {
  private JsonReport() {}

  /** Returns {@code {"nests": [...]}}; under {@code verbose}, each region has its model. */
  public static String of(List<NestReport> nests, boolean verbose) {
    JsonObject report = new JsonObject();
    report.add("nests", array(nests, nest -> nest(nest, verbose)));
    return Json.text(report);
  }

  private static JsonObject nest(NestReport nest, boolean verbose) {
    JsonObject json = new JsonObject();
    json.addProperty("function", nest.function());
    json.addProperty("file", nest.file());
    json.addProperty("line", nest.line());
    json.addProperty("column", nest.column());
    json.addProperty("class", nest.nestClass());
    json.addProperty("transformed", nest.transformed());
    json.addProperty("gpu", TextReport.isOnGpu(nest));
    json.add("reasons", array(nest.reasons(), reason -> reason(StoredReason.of(reason))));
    json.add("regions", array(nest.regions(), region -> region(region, verbose)));
    json.add("versions", array(nest.versions(), JsonReport::version));
    json.add("watched", array(nest.watched(), JsonReport::watched));
    return json;
  }

  private static JsonObject version(Version version) {
    JsonObject json = new JsonObject();
    json.addProperty("line", version.line());
    json.addProperty("assumption", version.assumption());
    json.addProperty("made", version.made());
    json.add("notes", array(version.notes(), JsonPrimitive::new));
    return json;
  }

  private static JsonObject watched(WatchedValue value) {
    JsonObject json = new JsonObject();
    json.addProperty("line", value.line());
    json.addProperty("name", value.name());
    json.addProperty("role", value.role());
    return json;
  }

  /** Returns a reason, in the form that every report gives it. */
  public static JsonObject reason(StoredReason reason) {
    JsonObject json = new JsonObject();
    json.addProperty("code", reason.code());
    json.addProperty("file", reason.file());
    json.addProperty("line", reason.line());
    json.addProperty("column", reason.column());
    json.addProperty("message", reason.message());
    json.addProperty("remedy", reason.remedy());
    return json;
  }

  private static JsonObject region(RegionReport region, boolean verbose) {
    JsonObject json = new JsonObject();
    json.addProperty("line", region.line());
    json.addProperty("transformed", region.transformed());
    json.add("notes", array(region.notes(), JsonPrimitive::new));
    json.add("assumptions", array(region.assumptions(), JsonPrimitive::new));
    json.add("candidates", array(region.candidates(), JsonReport::candidate));
    json.add("tiers", array(region.tiers(), JsonReport::tier));
    json.add("launches", array(region.launches(), JsonReport::launch));
    if (verbose) {
      json.addProperty("details", region.details());
    }
    return json;
  }

  private static JsonObject candidate(Candidate candidate) {
    JsonObject json = new JsonObject();
    json.addProperty("description", candidate.description());
    json.addProperty(
        "gain", candidate.gain() > 0 ? Math.round(100 * candidate.gain()) / 100.0 : null);
    json.addProperty("chosen", candidate.chosen());
    json.addProperty("problem", candidate.problem().isEmpty() ? null : candidate.problem());
    return json;
  }

  private static JsonObject tier(Tier tier) {
    JsonObject json = new JsonObject();
    json.addProperty("path", tier.path());
    json.addProperty("from", tier.from());
    return json;
  }

  private static JsonObject launch(GpuLaunch launch) {
    JsonObject json = new JsonObject();
    json.addProperty("kernel", launch.kernel());
    json.add("parameters", array(launch.parameters(), JsonReport::parameter));
    json.add("grid", array(launch.grid(), JsonPrimitive::new));
    json.add("block", array(launch.block(), JsonPrimitive::new));
    json.addProperty("sharedBytes", launch.sharedBytes());
    return json;
  }

  private static JsonObject parameter(GpuLaunch.Parameter parameter) {
    JsonObject json = new JsonObject();
    json.addProperty("type", parameter.type());
    json.addProperty("argument", parameter.argument());
    return json;
  }
}
