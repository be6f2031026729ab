package dev.polyhedra.cli.database;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.polyhedra.cli.system.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;
import org.sqlite.SQLiteOpenMode;

/**
 * An SQLite file that users' programs write, through {@code database.c}. Only they create it.
 *
 * @param noun what messages call a file of this kind
 * @param application its {@code application_id}
 * @param version the latest {@code user_version} that the caller understands
 */
public record Database(Path file, String noun, int application, int version) {
  private static final int PATIENCE_MILLISECONDS = 5000;
  private static final String MAGIC = "SQLite format 3\0";
  private static final int HEADER_BYTES = 100;
  private static final int SCHEMA_CHANGES_OFFSET = 40;
  private static final int APPLICATION_OFFSET = 68;

  /** What is done in one transaction. */
  public interface Work<T> {
    /** Does the work. */
    T on(Connection connection) throws SQLException;
  }

  /** Returns whether a file starts as SQLite's do. A pipe is left unread. */
  public static boolean isOne(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(MAGIC.length()), US_ASCII).equals(MAGIC);
    }
  }

  /** Reads, and leaves every file as it is. The result is empty if there are no tables yet. */
  public <T> Optional<T> read(Work<T> work) throws IOException {
    if (isBlank()) {
      return Optional.empty();
    }
    try {
      return transact(file, true, work);
    } catch (SQLException e) {
      if (e instanceof SQLiteException cause
          && cause.getResultCode() == SQLiteErrorCode.SQLITE_READONLY_ROLLBACK) {
        return readRecoveredCopy(work);
      }
      throw failure(e);
    }
  }

  /** A writer that is killed leaves a journal, which the next user of the file must play back. */
  private <T> Optional<T> readRecoveredCopy(Work<T> work) throws IOException {
    try (Scratch scratch = new Scratch()) {
      Path journal = Path.of(file.toRealPath() + "-journal");
      Files.write(scratch.file("copy-journal"), Files.readAllBytes(journal));
      return transact(Files.write(scratch.file("copy"), Files.readAllBytes(file)), false, work);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Changes the file, wholly or not at all. The result is empty if there are no tables yet. */
  public <T> Optional<T> change(Work<T> work) throws IOException {
    if (isBlank()) {
      return Optional.empty();
    }
    if (!PosixFilePermissions.toString(Files.getPosixFilePermissions(file)).contains("w")) {
      throw failure("is read-only"); // which would not stop root
    }
    try {
      return transact(file, false, work);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Refuses others' files by their header, as SQLite may create files beside one that it opens. */
  private boolean isBlank() throws IOException {
    if (Files.notExists(file)) {
      return true;
    }
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw failure("is not a regular file");
    }
    byte[] header;
    try (InputStream in = Files.newInputStream(file)) {
      header = in.readNBytes(HEADER_BYTES);
    }
    if (header.length == 0) {
      return true;
    }
    if (header.length == HEADER_BYTES && new String(header, US_ASCII).startsWith(MAGIC)) {
      ByteBuffer fields = ByteBuffer.wrap(header);
      if (fields.getInt(APPLICATION_OFFSET) == application) {
        return false;
      }
      if (fields.getInt(APPLICATION_OFFSET) == 0 && fields.getInt(SCHEMA_CHANGES_OFFSET) == 0) {
        return true;
      }
    }
    throw failure("is not a Polyhedra " + noun);
  }

  /** Closing the connection rolls back a transaction that fails. */
  private <T> Optional<T> transact(Path path, boolean readOnly, Work<T> work)
      throws IOException, SQLException {
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(readOnly);
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    config.setBusyTimeout(PATIENCE_MILLISECONDS);
    try (Connection connection = config.createConnection("jdbc:sqlite:" + path.toUri());
        Statement statement = connection.createStatement()) {
      statement.execute(readOnly ? "BEGIN" : "BEGIN IMMEDIATE");
      int found = number(statement, "PRAGMA user_version");
      if (found > version) {
        throw failure("is a " + noun + " of version " + found + ", from a newer Polyhedra");
      }
      if (found == 0) {
        return Optional.empty(); // its creation was rolled back
      }
      if (number(statement, "SELECT quick_check = 'ok' FROM pragma_quick_check") == 0) {
        throw damage();
      }
      T result = work.on(connection);
      statement.execute("COMMIT");
      return Optional.of(result);
    }
  }

  private static int number(Statement statement, String query) throws SQLException {
    try (ResultSet row = statement.executeQuery(query)) {
      return row.next() ? row.getInt(1) : 0;
    }
  }

  private IOException failure(SQLException cause) {
    return switch (SQLiteErrorCode.getErrorCode(cause.getErrorCode())) {
      case SQLITE_BUSY -> failure("is locked by another program");
      case SQLITE_READONLY -> failure("is read-only, or its folder is");
      case SQLITE_CORRUPT, SQLITE_NOTADB -> damage();
      default -> failure("cannot be used: " + cause.getMessage());
    };
  }

  private IOException failure(String predicate) {
    return new IOException(file + " " + predicate);
  }

  private IOException damage() {
    return failure("is damaged; delete it to start a new " + noun);
  }
}
