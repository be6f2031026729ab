/* The history's tables. This is the only place that creates them; docs/formats.md explains them. */

#include "storage/database.c"
#include "tuner/history.h"
#include "tuner/pool.c"

static const char *const polyhedra_history_definition[] = {
    "PRAGMA application_id = 0x50687954", /* "PhyT" */
    "PRAGMA user_version = 1",

    "CREATE TABLE problems (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  fingerprint TEXT NOT NULL, versions TEXT NOT NULL, machine TEXT NOT NULL,\n"
    "  threads INTEGER NOT NULL, magnitude INTEGER NOT NULL,\n"
    "  file TEXT NOT NULL, function TEXT NOT NULL, line INTEGER NOT NULL,\n"
    "  best TEXT NOT NULL, model TEXT NOT NULL, cost REAL NOT NULL,\n"
    "  round INTEGER NOT NULL, settled INTEGER NOT NULL, doubts INTEGER NOT NULL,\n"
    "  saved INTEGER NOT NULL,\n"
    "  UNIQUE (fingerprint, versions, machine, threads, magnitude))",

    "CREATE TABLE measurements (\n"
    "  problem INTEGER NOT NULL REFERENCES problems, serial INTEGER NOT NULL,\n"
    "  sizes TEXT NOT NULL, seconds REAL NOT NULL, work REAL NOT NULL,\n"
    "  round INTEGER NOT NULL, cold INTEGER NOT NULL,\n"
    "  PRIMARY KEY (problem, serial)) WITHOUT ROWID",

    "CREATE TRIGGER forget AFTER DELETE ON problems\n"
    "BEGIN DELETE FROM measurements WHERE problem = old.id; END",
    0};

enum {
  POLYHEDRA_KEPT_MEASUREMENTS = 1024, /* of each problem */
  POLYHEDRA_KEPT_BYTES = 8 << 20,
  POLYHEDRA_SMALL_BYTES = 1 << 19,
  POLYHEDRA_LOADS_BEFORE_COPYING = 4,
  POLYHEDRA_COPIED_VERDICTS = 1024
};

static const struct polyhedra_schema polyhedra_history_schema = {
    "history", "what this run learns about tile sizes is not kept",
    0x50687954, 1, 2 * POLYHEDRA_KEPT_BYTES, polyhedra_history_definition};

static struct polyhedra_database polyhedra_history;

static const char *polyhedra_find_history(char *path) {
  static const struct polyhedra_place place = {
      "POLYHEDRA_HISTORY", "XDG_STATE_HOME", "/.local/state", "/polyhedra/history.db",
      "none of POLYHEDRA_HISTORY, XDG_STATE_HOME and HOME is set"};
  return polyhedra_find_place(path, &place, polyhedra_system.secure_getenv);
}

/* Returns the database, or 0 if the user wants none. */
static struct polyhedra_database *polyhedra_wanted_history(void) {
  if (polyhedra_is_off(polyhedra_getenv("POLYHEDRA_HISTORY")))
    return 0;
  polyhedra_history.schema = &polyhedra_history_schema;
  return &polyhedra_history;
}

/* Reading */

#define POLYHEDRA_SAME_SETTING \
  "fingerprint = ?1 AND versions = ?2 AND machine = ?3 AND threads = ?4"

/* Prepares a query whose values ?1 to ?5 are a problem's key. */
static struct polyhedra_statement *polyhedra_query(struct polyhedra_database *database,
                                                   const struct polyhedra_problem *problem,
                                                   const char *sql) {
  struct polyhedra_statement *query = polyhedra_prepare(database, sql);
  polyhedra_bind(database, query, "tttii", problem->fingerprint, problem->versions,
                 problem->machine, problem->threads, problem->magnitude);
  return query;
}

static void polyhedra_read_measurements(struct polyhedra_database *database, int id, int round,
                                        const struct polyhedra_history_reader *reader) {
  struct polyhedra_statement *rows =
      polyhedra_prepare(database, "SELECT sizes, seconds, work, cold FROM measurements"
                                  " WHERE problem = ? AND round = ? ORDER BY serial");
  struct polyhedra_measurement measurement;
  polyhedra_bind(database, rows, "ii", id, round);
  while (polyhedra_next_row(database, rows)) {
    measurement.sizes = polyhedra_column_text(rows, 0);
    measurement.seconds = polyhedra_sqlite.column_double(rows, 1);
    measurement.work = polyhedra_sqlite.column_double(rows, 2);
    measurement.cold = polyhedra_sqlite.column_int(rows, 3);
    measurement.round = round;
    reader->measurement(reader->context, &measurement);
  }
  polyhedra_sqlite.finalize(rows);
}

#define POLYHEDRA_VERDICT "best, model, cost, round, settled, doubts"

/* Reads the first columns of a row. The texts last until the next row. */
static struct polyhedra_verdict polyhedra_read_verdict(struct polyhedra_statement *row) {
  struct polyhedra_verdict verdict;
  verdict.best = polyhedra_column_text(row, 0);
  verdict.model = polyhedra_column_text(row, 1);
  verdict.cost = polyhedra_sqlite.column_double(row, 2);
  verdict.round = polyhedra_sqlite.column_int(row, 3);
  verdict.settled = polyhedra_sqlite.column_int(row, 4);
  verdict.doubts = polyhedra_sqlite.column_int(row, 5);
  return verdict;
}

static void polyhedra_read_nearest(struct polyhedra_database *database,
                                   const struct polyhedra_problem *problem,
                                   const struct polyhedra_history_reader *reader) {
  struct polyhedra_statement *nearest = polyhedra_query(
      database, problem,
      "SELECT " POLYHEDRA_VERDICT ", id, magnitude FROM problems WHERE " POLYHEDRA_SAME_SETTING
      " ORDER BY abs(magnitude - ?5), settled DESC, magnitude DESC");
  if (polyhedra_next_row(database, nearest)) {
    struct polyhedra_verdict verdict = polyhedra_read_verdict(nearest);
    int id = polyhedra_sqlite.column_int(nearest, 6);
    int magnitude = polyhedra_sqlite.column_int(nearest, 7);
    if (reader->verdict(reader->context, magnitude, &verdict) && magnitude == problem->magnitude)
      polyhedra_read_measurements(database, id, verdict.round, reader);
  }
  polyhedra_sqlite.finalize(nearest);
}

/*
 * A connection costs as much as reading some hundred rows. So a process that has met a few problems
 * copies the machine's newest settled verdicts, among which it will find most of its others.
 */
struct polyhedra_copied_verdict {
  const struct polyhedra_copied_verdict *next;
  const char *fingerprint, *versions;
  int threads, magnitude;
  struct polyhedra_verdict verdict;
};

static const struct polyhedra_copied_verdict *polyhedra_copied_verdicts;

static void polyhedra_copy_verdicts(struct polyhedra_database *database, const char *machine) {
  struct polyhedra_statement *rows = polyhedra_prepare(
      database, "SELECT " POLYHEDRA_VERDICT ", fingerprint, versions, threads, magnitude"
                " FROM problems WHERE machine = ? AND settled ORDER BY id DESC LIMIT ?");
  struct polyhedra_copied_verdict *copy;
  polyhedra_bind(database, rows, "ti", machine, POLYHEDRA_COPIED_VERDICTS);
  while (polyhedra_next_row(database, rows) &&
         (copy = (struct polyhedra_copied_verdict *) polyhedra_reserve(sizeof *copy)) != 0) {
    copy->verdict = polyhedra_read_verdict(rows);
    copy->verdict.best = polyhedra_keep_text(copy->verdict.best);
    copy->verdict.model = polyhedra_keep_text(copy->verdict.model);
    copy->fingerprint = polyhedra_keep_text(polyhedra_column_text(rows, 6));
    copy->versions = polyhedra_keep_text(polyhedra_column_text(rows, 7));
    copy->threads = polyhedra_sqlite.column_int(rows, 8);
    copy->magnitude = polyhedra_sqlite.column_int(rows, 9);
    copy->next = polyhedra_copied_verdicts;
    polyhedra_copied_verdicts = copy;
  }
  polyhedra_sqlite.finalize(rows);
}

/* Returns whether a copy was all that the reader wanted. */
static int polyhedra_read_copy(const struct polyhedra_problem *problem,
                               const struct polyhedra_history_reader *reader) {
  const struct polyhedra_copied_verdict *copy;
  for (copy = polyhedra_copied_verdicts; copy; copy = copy->next)
    if (copy->magnitude == problem->magnitude && copy->threads == problem->threads &&
        polyhedra_same_text(copy->fingerprint, problem->fingerprint) &&
        polyhedra_same_text(copy->versions, problem->versions))
      return !reader->verdict(reader->context, copy->magnitude, &copy->verdict);
  return 0;
}

static void polyhedra_history_load(const struct polyhedra_problem *problem,
                                   const struct polyhedra_history_reader *reader) {
  static int loads;
  struct polyhedra_database *database = polyhedra_wanted_history();
  if (!database || polyhedra_read_copy(problem, reader) ||
      !polyhedra_begin_reading(database, polyhedra_find_history))
    return;
  polyhedra_read_nearest(database, problem, reader);
  if (++loads == POLYHEDRA_LOADS_BEFORE_COPYING)
    polyhedra_copy_verdicts(database, problem->machine);
  database->unreadable = !polyhedra_end(database);
}

/* Writing */

/* Returns the problem's id. A process that comes late cannot unsettle a verdict. */
static int polyhedra_write_verdict(struct polyhedra_database *database,
                                   const struct polyhedra_problem *problem,
                                   const struct polyhedra_verdict *verdict) {
  int id = 0;
  struct polyhedra_statement *statement = polyhedra_prepare(
      database,
      "INSERT INTO problems"
      " VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14,"
      " strftime('%s', 'now'))"
      " ON CONFLICT (fingerprint, versions, machine, threads, magnitude) DO UPDATE"
      " SET (file, function, line, best, model, cost, round, settled, doubts, saved)"
      " = (?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, excluded.saved)"
      " WHERE (round, settled) <= (?12, ?13)");
  polyhedra_bind(database, statement, "tttiittittdiii", problem->fingerprint, problem->versions,
                 problem->machine, problem->threads, problem->magnitude, problem->file,
                 problem->function, problem->line, verdict->best, verdict->model, verdict->cost,
                 verdict->round, verdict->settled != 0, verdict->doubts);
  polyhedra_next_row(database, statement);
  polyhedra_sqlite.finalize(statement);

  statement = polyhedra_query(
      database, problem,
      "SELECT id FROM problems WHERE " POLYHEDRA_SAME_SETTING " AND magnitude = ?5");
  if (polyhedra_next_row(database, statement))
    id = polyhedra_sqlite.column_int(statement, 0);
  polyhedra_sqlite.finalize(statement);
  return id;
}

#define POLYHEDRA_LAST_SERIAL "(SELECT max(serial) FROM measurements WHERE problem = ?1)"

static void polyhedra_write_lesson(struct polyhedra_database *database,
                                   const struct polyhedra_lesson *lesson) {
  int i, id = polyhedra_write_verdict(database, &lesson->problem, &lesson->verdict);
  struct polyhedra_statement *statement = polyhedra_prepare(
      database, "INSERT INTO measurements"
                " VALUES (?1, 1 + ifnull(" POLYHEDRA_LAST_SERIAL ", 0), ?2, ?3, ?4, ?5, ?6)");
  for (i = 0; i < lesson->count; i++) {
    const struct polyhedra_measurement *measurement = &lesson->measurements[i];
    polyhedra_bind(database, statement, "itddii", id, measurement->sizes, measurement->seconds,
                   measurement->work, measurement->round, measurement->cold != 0);
    polyhedra_next_row(database, statement);
  }
  polyhedra_sqlite.finalize(statement);

  statement = polyhedra_prepare(database, "DELETE FROM measurements WHERE problem = ?1"
                                          " AND serial <= " POLYHEDRA_LAST_SERIAL " - ?2");
  polyhedra_bind(database, statement, "ii", id, POLYHEDRA_KEPT_MEASUREMENTS);
  polyhedra_next_row(database, statement);
  polyhedra_sqlite.finalize(statement);
}

/* Forgets the oldest problems, an eighth at a time. SQLite fills the free pages before it grows. */
static void polyhedra_make_room(struct polyhedra_database *database) {
  while (polyhedra_execute(database, "SELECT (page_count - freelist_count) * page_size"
                                     " FROM pragma_page_count, pragma_freelist_count,"
                                     " pragma_page_size") > POLYHEDRA_KEPT_BYTES &&
         polyhedra_execute(database, "SELECT 1 FROM problems"))
    polyhedra_execute(database, "DELETE FROM problems WHERE id IN"
                                " (SELECT id FROM problems ORDER BY saved, id"
                                " LIMIT (SELECT 1 + count(*) / 8 FROM problems))");
}

/* Returns whether the lessons were kept: all are, or none. */
static int polyhedra_history_save(const struct polyhedra_lesson *lessons, int count) {
  struct polyhedra_database *database = polyhedra_wanted_history();
  int i, measurements = 0;
  if (!database || !polyhedra_begin_writing(database, polyhedra_find_history))
    return 0;
  for (i = 0; i < count; i++)
    measurements += lessons[i].count;
  if (measurements > 0 || database->status.size < POLYHEDRA_SMALL_BYTES) /* spare a settled run */
    polyhedra_check_pages(database);
  polyhedra_make_room(database);
  for (i = 0; i < count; i++)
    polyhedra_write_lesson(database, &lessons[i]);
  return polyhedra_end(database);
}
