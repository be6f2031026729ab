package dev.polyhedra.cli.coverage;

import dev.polyhedra.cli.database.Database;
import dev.polyhedra.cli.scops.StoredReason;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** The file in which profiled programs add up their runs. {@code profile.c} defines its tables. */
final class ProfileFile {
  private static final int APPLICATION = 0x50687950;
  private static final int VERSION = 1;

  private ProfileFile() {}

  /** Returns the programs in the order of their names, and with no domain. */
  static List<Program> read(Path file) throws IOException {
    return new Database(file, "profile", APPLICATION, VERSION)
        .read(connection -> programs(connection, file.toString()))
        .orElse(List.of());
  }

  private static List<Program> programs(Connection connection, String file) throws SQLException {
    Map<Long, List<Loop>> loops = loops(connection);
    Map<Long, List<Suggestion.Sample>> samples = samples(connection);
    List<Program> programs = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("SELECT * FROM programs ORDER BY name, path")) {
      while (row.next()) {
        List<Loop> own = loops.getOrDefault(row.getLong("id"), List.of());
        Profile profile =
            new Profile(
                text(row, "path"),
                row.getLong("runs"),
                seconds(row, "seconds"),
                own,
                Suggestion.from(samples.getOrDefault(row.getLong("id"), List.of()), own));
        programs.add(Program.measured(text(row, "name"), "", file, profile));
      }
    }
    return programs;
  }

  /** Returns the loops by the number of their program. */
  private static Map<Long, List<Loop>> loops(Connection connection) throws SQLException {
    Map<Long, List<StoredReason>> reasons = reasons(connection);
    Map<Long, List<Loop>> loops = new HashMap<>();
    try (Statement statement = connection.createStatement();
        ResultSet row =
            statement.executeQuery("SELECT * FROM loops ORDER BY file, line, col, id")) {
      while (row.next()) {
        Map<Reach, Double> within = new EnumMap<>(Reach.class);
        for (Reach reach : Reach.values()) {
          within.put(reach, seconds(row, reach.word() + "_seconds"));
        }
        boolean ran = row.getBoolean("ran");
        Loop loop =
            new Loop(
                site(row),
                ran ? text(row, "source") : "", // most loops of a large program never run
                reasons.getOrDefault(row.getLong("id"), List.of()),
                ran,
                seconds(row, "seconds"),
                within);
        loops.computeIfAbsent(row.getLong("program"), id -> new ArrayList<>()).add(loop);
      }
    }
    return loops;
  }

  /** Returns the samples of values by the number of their program. */
  private static Map<Long, List<Suggestion.Sample>> samples(Connection connection)
      throws SQLException {
    Map<Long, List<Suggestion.Sample>> samples = new HashMap<>();
    try (Statement statement = connection.createStatement();
        ResultSet row =
            statement.executeQuery("SELECT * FROM samples ORDER BY file, line, assumption")) {
      while (row.next()) {
        Suggestion.Sample sample =
            new Suggestion.Sample(
                text(row, "file"),
                row.getInt("line"),
                row.getInt("last_line"),
                text(row, "assumption"),
                row.getLong("count"));
        samples.computeIfAbsent(row.getLong("program"), id -> new ArrayList<>()).add(sample);
      }
    }
    return samples;
  }

  private static Loop.Site site(ResultSet row) throws SQLException {
    if (!Loop.CLASSES.contains(text(row, "class"))) {
      throw damage();
    }
    return new Loop.Site(
        text(row, "file"),
        row.getInt("line"),
        row.getInt("col"),
        text(row, "function"),
        text(row, "class"),
        row.getBoolean("modelled"),
        row.getBoolean("transformed"));
  }

  /** Returns the reasons of the loops that ran, by the number of their loop. */
  private static Map<Long, List<StoredReason>> reasons(Connection connection) throws SQLException {
    Map<Long, List<StoredReason>> reasons = new HashMap<>();
    try (Statement statement = connection.createStatement();
        ResultSet row =
            statement.executeQuery(
                "SELECT * FROM reasons WHERE loop IN (SELECT id FROM loops WHERE ran)"
                    + " ORDER BY loop, serial")) {
      while (row.next()) {
        StoredReason reason =
            new StoredReason(
                text(row, "code"),
                text(row, "file"),
                row.getInt("line"),
                row.getInt("col"),
                text(row, "message"),
                text(row, "remedy"));
        reasons.computeIfAbsent(row.getLong("loop"), id -> new ArrayList<>()).add(reason);
      }
    }
    return reasons;
  }

  private static String text(ResultSet row, String column) throws SQLException {
    if (row.getObject(column) instanceof String text) {
      return text;
    }
    throw damage();
  }

  /** Taking out the cost of the probes can leave a little less than nothing. */
  private static double seconds(ResultSet row, String column) throws SQLException {
    if (row.getObject(column) instanceof Number number && Double.isFinite(number.doubleValue())) {
      return Math.max(0, number.doubleValue());
    }
    throw damage();
  }

  private static SQLException damage() {
    return new SQLiteException("a value that no program writes", SQLiteErrorCode.SQLITE_CORRUPT);
  }
}
