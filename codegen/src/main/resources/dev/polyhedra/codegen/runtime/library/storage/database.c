/*
 * One SQLite file of ours: finding, creating and locking it, and telling it from other files.
 *
 * It has a rollback journal and not a write-ahead log, which would need a writable folder even to
 * read, and does not work over a network. A transaction goes
 *
 *   if (polyhedra_begin_reading(&database)) { ...queries...; polyhedra_end(&database); }
 *
 * and needs no checks in between: after a failure, queries find no rows and change nothing.
 */

#include "base/trace.c"
#include "storage/paths.c"
#include "storage/sqlite.c"

enum {
  POLYHEDRA_NAP_MS = 4,
  POLYHEDRA_PATIENCE_MS = 2000,     /* for a lock whose holder writes nothing */
  POLYHEDRA_LONGEST_WAIT_MS = 30000 /* in a queue that moves */
};

/* What a kind of database is called, and what it holds. */
struct polyhedra_schema {
  const char *noun;        /* for messages */
  const char *consequence; /* of doing without it */
  int application, version;
  unsigned long largest; /* bytes that the file stays below */
  /* Statements that create it, with its application_id and user_version; then a null pointer. */
  const char *const *definition;
};

struct polyhedra_database {
  const struct polyhedra_schema *schema;
  char path[POLYHEDRA_PATH_BYTES]; /* absolute */
  int warned;                      /* then it is not written again */
  int unreadable;
  int checked; /* for damage */

  /* These last for one transaction. */
  struct polyhedra_connection *connection;
  struct polyhedra_file_status status;
  int failed;
  int waited, waited_idly; /* milliseconds */
  int callers_errno;
};

/* The file */

/* A warning that goes to a broken pipe, or to a file at its limit, must not end the program. */
static void polyhedra_warn_of(const struct polyhedra_schema *schema, const char *path,
                              const char *cause) {
  const unsigned long fatal = 1UL << (13 - 1) | 1UL << (25 - 1); /* SIGPIPE, SIGXFSZ */
  const long at_once[2] = {0, 0};
  unsigned long blocked = polyhedra_block_signals(fatal), ours = fatal & ~blocked;
  if (polyhedra_fprintf(polyhedra_stderr, "polyhedra: warning: %s%s%s: %s; %s\n", schema->noun,
                        path[0] ? " " : "", path, cause, schema->consequence) < 0)
    polyhedra_system_call(POLYHEDRA_TAKE_SIGNAL, (long) &ours, 0, (long) at_once, 8, 0, 0);
  polyhedra_restore_signals(blocked);
}

static void polyhedra_fail(struct polyhedra_database *database, const char *cause) {
  if (!database->warned)
    polyhedra_warn_of(database->schema, database->path, cause);
  database->warned = database->failed = 1;
}

/* Returns whether the file exists. Opening it here would drop the locks that SQLite holds. */
static int polyhedra_inspect(struct polyhedra_database *database) {
  const unsigned basic_facts = 0x7ff; /* STATX_BASIC_STATS */
  __builtin_memset(&database->status, 0, sizeof database->status);
  return polyhedra_system.statx(-1, database->path, 0, basic_facts, &database->status) == 0;
}

/* Queries */

static void polyhedra_check(struct polyhedra_database *database, int code) {
  if (code != POLYHEDRA_SQLITE_OK)
    polyhedra_fail(database, polyhedra_sqlite.errmsg(database->connection));
}

static struct polyhedra_statement *polyhedra_prepare(struct polyhedra_database *database,
                                                     const char *sql) {
  struct polyhedra_statement *statement = 0;
  if (!database->failed)
    polyhedra_check(database,
                    polyhedra_sqlite.prepare_v2(database->connection, sql, -1, &statement, 0));
  return statement;
}

/* Starts a statement afresh. Each letter of types takes a value: int, double or text. */
static void polyhedra_bind(struct polyhedra_database *database,
                           struct polyhedra_statement *statement, const char *types, ...) {
  const struct polyhedra_sqlite *sqlite = &polyhedra_sqlite;
  __builtin_va_list values;
  int place, code;
  sqlite->reset(statement);
  __builtin_va_start(values, types);
  for (place = 1; *types && !database->failed; place++, types++) {
    if (*types == 'i')
      code = sqlite->bind_int(statement, place, __builtin_va_arg(values, int));
    else if (*types == 'd')
      code = sqlite->bind_double(statement, place, __builtin_va_arg(values, double));
    else
      code = sqlite->bind_text(statement, place, __builtin_va_arg(values, const char *), -1, 0);
    polyhedra_check(database, code);
  }
  __builtin_va_end(values);
}

/* Runs a statement up to its next row, and returns whether there is one. */
static int polyhedra_next_row(struct polyhedra_database *database,
                              struct polyhedra_statement *statement) {
  int code = database->failed ? POLYHEDRA_SQLITE_DONE : polyhedra_sqlite.step(statement);
  if (code != POLYHEDRA_SQLITE_ROW && code != POLYHEDRA_SQLITE_DONE)
    polyhedra_check(database, code);
  return code == POLYHEDRA_SQLITE_ROW;
}

POLYHEDRA_HELPER const char *polyhedra_column_text(struct polyhedra_statement *statement, int column) {
  const char *text = polyhedra_sqlite.column_text(statement, column);
  return text ? text : "";
}

/* Runs a statement that takes no values. Returns the first number that it gives, or else 0. */
static int polyhedra_execute(struct polyhedra_database *database, const char *sql) {
  struct polyhedra_statement *statement = polyhedra_prepare(database, sql);
  int answer = 0;
  if (polyhedra_next_row(database, statement))
    answer = polyhedra_sqlite.column_int(statement, 0);
  polyhedra_sqlite.finalize(statement);
  return answer;
}

/* Transactions */

/* SQLite asks whether to try a lock again. While the file changes, others are taking turns. */
static int polyhedra_wait_for_lock(void *context, int attempts) {
  struct polyhedra_database *database = (struct polyhedra_database *) context;
  unsigned long seconds = database->status.modified[0], nanoseconds = database->status.modified[1];
  (void) attempts;
  polyhedra_sqlite.sleep(POLYHEDRA_NAP_MS);
  polyhedra_inspect(database);
  database->waited += POLYHEDRA_NAP_MS;
  database->waited_idly += POLYHEDRA_NAP_MS;
  if (seconds != database->status.modified[0] || nanoseconds != database->status.modified[1])
    database->waited_idly = 0;
  return database->waited_idly < POLYHEDRA_PATIENCE_MS &&
         database->waited < POLYHEDRA_LONGEST_WAIT_MS;
}

/* Says why the inspected file must not be written, or returns 0. */
static const char *polyhedra_write_protection(const struct polyhedra_database *database) {
  const int file_size = 1; /* RLIMIT_FSIZE: a write beyond it kills the program */
  unsigned long limits[2];
  if (database->status.mode && !(database->status.mode & 0222))
    return "the file is read-only"; /* which would not stop root */
  if (polyhedra_system.getrlimit(file_size, limits) == 0 && limits[0] < database->schema->largest)
    return "it might outgrow the limit on the size of files";
  return 0;
}

static void polyhedra_connect(struct polyhedra_database *database, int flags) {
  const unsigned kind = 0170000, regular = 0100000; /* S_IFMT, S_IFREG */
  if (database->status.mode && (database->status.mode & kind) != regular)
    polyhedra_fail(database, "it is not a regular file");
  if (database->status.size == 1) /* SQLite would take it for empty */
    polyhedra_fail(database, "file is not a database");
  if (database->failed)
    return;
  flags |= POLYHEDRA_SQLITE_OPEN_PRIVATECACHE;
  polyhedra_check(database,
                  polyhedra_sqlite.open_v2(database->path, &database->connection, flags, 0));
  if (!database->failed)
    polyhedra_sqlite.busy_handler(database->connection, polyhedra_wait_for_lock, database);
}

/* Returns whether the file has our tables. If not, and if it is not blank either, that fails. */
static int polyhedra_recognise(struct polyhedra_database *database) {
  int application = polyhedra_execute(database, "PRAGMA application_id");
  int version = polyhedra_execute(database, "PRAGMA user_version");
  if (!application && !version && !polyhedra_execute(database, "SELECT 1 FROM sqlite_master"))
    return 0;
  if (application != database->schema->application || version < 1)
    polyhedra_fail(database, "the file is a database of another kind");
  else if (version > database->schema->version)
    polyhedra_fail(database, "the file is from a newer Polyhedra");
  return !database->failed;
}

/* Returns whether the transaction took effect. Closing rolls back one that failed. */
static int polyhedra_end(struct polyhedra_database *database) {
  if (database->connection) {
    polyhedra_execute(database, "COMMIT");
    polyhedra_sqlite.close(database->connection);
    database->connection = 0;
  }
  *polyhedra_errno_location() = database->callers_errno;
  return !database->failed;
}

/* Writes the path of a file, or returns why there is none. */
typedef const char *polyhedra_finder(char *path);

/* Returns whether to go on. */
static int polyhedra_begin(struct polyhedra_database *database, polyhedra_finder *find_path) {
  const char *obstacle;
  database->callers_errno = *polyhedra_errno_location();
  database->failed = database->unreadable;
  database->waited = database->waited_idly = 0;
  if (!polyhedra_has_sqlite())
    polyhedra_fail(database, "cannot load SQLite (libsqlite3.so.0)");
  if (!database->failed && !database->path[0] && (obstacle = find_path(database->path)) != 0)
    polyhedra_fail(database, obstacle);
  database->unreadable = database->failed;
  return !database->failed;
}

/* Returns whether there are tables to read. A file that is missing is no failure. */
POLYHEDRA_HELPER int polyhedra_begin_reading(struct polyhedra_database *database,
                                             polyhedra_finder *find_path) {
  if (polyhedra_begin(database, find_path) && polyhedra_inspect(database)) {
    /* A reader too must write, to undo the half-done work of a writer that was killed. */
    polyhedra_connect(database, polyhedra_write_protection(database)
                                    ? POLYHEDRA_SQLITE_OPEN_READONLY
                                    : POLYHEDRA_SQLITE_OPEN_READWRITE);
    polyhedra_execute(database, "BEGIN");
    if (polyhedra_recognise(database))
      return 1;
  }
  database->unreadable = !polyhedra_end(database);
  return 0;
}

/*
 * SQLite notices damage only in the pages that it reads, and would write around the rest. This
 * reads them all, once in a process, at about 6 ms for each MB.
 */
static void polyhedra_check_pages(struct polyhedra_database *database) {
  if (!database->checked &&
      !polyhedra_execute(database, "SELECT quick_check = 'ok' FROM pragma_quick_check"))
    polyhedra_fail(database, "database disk image is malformed");
  database->checked = 1;
}

/* Returns whether the file is locked for writing, with its tables, which this may have created. */
static int polyhedra_begin_writing(struct polyhedra_database *database,
                                   polyhedra_finder *find_path) {
  const char *const *sql;
  const char *protection;
  if (database->warned)
    return 0;
  if (polyhedra_begin(database, find_path)) {
    int exists = polyhedra_inspect(database);
    protection = polyhedra_write_protection(database);
    if (protection)
      polyhedra_fail(database, protection);
    else if (!exists)
      polyhedra_make_folders(database->path, polyhedra_system.mkdir);
    polyhedra_connect(database, POLYHEDRA_SQLITE_OPEN_READWRITE | POLYHEDRA_SQLITE_OPEN_CREATE);
    polyhedra_execute(database, "BEGIN IMMEDIATE"); /* of many creators, only one finds it blank */
    if (!polyhedra_recognise(database))
      for (sql = database->schema->definition; *sql; sql++)
        polyhedra_execute(database, *sql);
  }
  return database->failed ? polyhedra_end(database) : 1;
}
