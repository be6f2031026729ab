/* The profile's tables. This is the only place that creates them; docs/formats.md explains them. */

#include "profile/books.c"
#include "profile/tallies.c"
#include "storage/database.c"

#define POLYHEDRA_LOOP_KEY "program, file, line, col, function, class, modelled, transformed"

static const char *const polyhedra_profile_definition[] = {
    "PRAGMA application_id = 0x50687950", /* "PhyP" */
    "PRAGMA user_version = 1",

    "CREATE TABLE programs (\n"
    "  id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, name TEXT NOT NULL,\n"
    "  runs INTEGER NOT NULL, seconds REAL NOT NULL)",

    "CREATE TABLE modules (\n"
    "  program INTEGER NOT NULL REFERENCES programs, name TEXT NOT NULL, build TEXT NOT NULL,\n"
    "  PRIMARY KEY (program, name)) WITHOUT ROWID",

    "CREATE TABLE loops (\n"
    "  id INTEGER PRIMARY KEY, program INTEGER NOT NULL REFERENCES programs,\n"
    "  file TEXT NOT NULL, line INTEGER NOT NULL, col INTEGER NOT NULL, function TEXT NOT NULL,\n"
    "  class TEXT NOT NULL, modelled INTEGER NOT NULL, transformed INTEGER NOT NULL,\n"
    "  source TEXT NOT NULL, ran INTEGER NOT NULL, seconds REAL NOT NULL,\n"
    "  static_seconds REAL NOT NULL, dynamic_seconds REAL NOT NULL,\n"
    "  extended_seconds REAL NOT NULL, modelled_seconds REAL NOT NULL,\n"
    "  transformed_seconds REAL NOT NULL,\n"
    "  UNIQUE (" POLYHEDRA_LOOP_KEY "))",

    "CREATE TABLE reasons (\n"
    "  loop INTEGER NOT NULL REFERENCES loops, serial INTEGER NOT NULL, code TEXT NOT NULL,\n"
    "  file TEXT NOT NULL, line INTEGER NOT NULL, col INTEGER NOT NULL,\n"
    "  message TEXT NOT NULL, remedy TEXT NOT NULL,\n"
    "  PRIMARY KEY (loop, serial)) WITHOUT ROWID",

    "CREATE TABLE samples (\n"
    "  program INTEGER NOT NULL REFERENCES programs, file TEXT NOT NULL, line INTEGER NOT NULL,\n"
    "  last_line INTEGER NOT NULL, assumption TEXT NOT NULL, count INTEGER NOT NULL,\n"
    "  PRIMARY KEY (program, file, line, last_line, assumption)) WITHOUT ROWID",

    "CREATE TRIGGER forget AFTER DELETE ON programs BEGIN\n"
    "  DELETE FROM reasons WHERE loop IN (SELECT id FROM loops WHERE program = old.id);\n"
    "  DELETE FROM loops WHERE program = old.id;\n"
    "  DELETE FROM samples WHERE program = old.id;\n"
    "  DELETE FROM modules WHERE program = old.id;\n"
    "END",
    0};

/* The file is held below 256 MB, in pages of 4 KB, with room for its journal's headers. */
#define POLYHEDRA_LARGEST_PROFILE (256UL << 20)
#define POLYHEDRA_LIMIT_PAGES "PRAGMA max_page_count = 65000"

static const struct polyhedra_schema polyhedra_profile_schema = {
    "profile", "this run is not counted",
    0x50687950, 1, POLYHEDRA_LARGEST_PROFILE, polyhedra_profile_definition};

static struct polyhedra_database polyhedra_profile;

/* The module that saves may have been loaded after a change of folder or of the environment. */
static const char *polyhedra_find_profile(char *path) {
  const struct polyhedra_process *process = polyhedra_module.process;
  __builtin_memcpy(polyhedra_first_folder, process->folder, POLYHEDRA_PATH_BYTES);
  return polyhedra_resolve(path, process->profile, "", "");
}

/* Runs a statement whose values are bound. Returns the first number that it gives, or else 0. */
static int polyhedra_finish(struct polyhedra_statement *statement) {
  int answer = 0;
  if (polyhedra_next_row(&polyhedra_profile, statement))
    answer = polyhedra_sqlite.column_int(statement, 0);
  polyhedra_sqlite.finalize(statement);
  return answer;
}

/* Runs a statement whose values are the program's path, and a module's name and build. */
static int polyhedra_ask_of_module(const struct polyhedra_process *process,
                                   const struct polyhedra_module *module, const char *sql) {
  struct polyhedra_statement *statement = polyhedra_prepare(&polyhedra_profile, sql);
  char build[20];
  polyhedra_system.snprintf(build, sizeof build, "%016lx", module->build);
  polyhedra_bind(&polyhedra_profile, statement, "ttt", process->program, module->name, build);
  return polyhedra_finish(statement);
}

static double polyhedra_take_seconds(long *time) {
  return (double) polyhedra_max(POLYHEDRA_SWAP(*time, 0), 0) / 1e9;
}

/* Returns the program's id. */
static int polyhedra_write_program(struct polyhedra_process *process) {
  const char *name = process->program, *at;
  struct polyhedra_statement *statement = polyhedra_prepare(
      &polyhedra_profile,
      "INSERT INTO programs VALUES (NULL, ?1, ?2, max(?3, 1), ?4)"
      " ON CONFLICT (path) DO UPDATE SET runs = runs + ?3, seconds = seconds + ?4");
  for (at = name; *at; at++)
    name = *at == '/' ? at + 1 : name;
  polyhedra_bind(&polyhedra_profile, statement, "ttid", process->program, name,
                 (int) POLYHEDRA_SWAP(process->books->runs, 0),
                 polyhedra_take_seconds(&process->books->time));
  polyhedra_finish(statement);
  statement = polyhedra_prepare(&polyhedra_profile, "SELECT id FROM programs WHERE path = ?");
  polyhedra_bind(&polyhedra_profile, statement, "t", process->program);
  return polyhedra_finish(statement);
}

/*
 * A unit's fields are texts, one after the other. A loop has its columns from file to source; then
 * for each reason those from code to remedy; then an empty text.
 */
enum { POLYHEDRA_KEY_FIELDS = 7, POLYHEDRA_REASON_FIELDS = 6 };

/* Binds some fields from a place on, if there is a statement, and returns those after them. */
static const char *polyhedra_bind_fields(struct polyhedra_statement *statement, int place,
                                         const char *fields, int count) {
  for (; count > 0; count--) {
    if (statement)
      polyhedra_check(&polyhedra_profile,
                      polyhedra_sqlite.bind_text(statement, place++, fields, -1, 0));
    while (*fields++ != '\0')
      continue;
  }
  return fields;
}

/* Writes the reasons of the loop with these fields, or skips them. Returns the next loop's. */
static const char *polyhedra_write_reasons(struct polyhedra_statement *insert, int program,
                                           const char *loop) {
  const char *fields = polyhedra_bind_fields(0, 0, loop, POLYHEDRA_KEY_FIELDS + 1);
  int serial;
  for (serial = 1; *fields; serial++) {
    if (insert)
      polyhedra_bind(&polyhedra_profile, insert, "ii", program, serial);
    polyhedra_bind_fields(insert, 3, loop, POLYHEDRA_KEY_FIELDS);
    fields = polyhedra_bind_fields(insert, 10, fields, POLYHEDRA_REASON_FIELDS);
    if (insert)
      polyhedra_next_row(&polyhedra_profile, insert);
  }
  return fields + 1;
}

/* A loop that the file knows already is written only if there is something to add. */
static void polyhedra_write_loop(struct polyhedra_statement *upsert, int program, int is_new,
                                 struct polyhedra_account *account, const char *fields) {
  double seconds[POLYHEDRA_TRAIT_BITS];
  int trait;
  if (!is_new && !POLYHEDRA_READ(account->ran) && !POLYHEDRA_READ(account->time))
    return;
  for (trait = 0; trait < POLYHEDRA_TRAIT_BITS; trait++)
    seconds[trait] = polyhedra_take_seconds(&account->time_with[trait]);
  polyhedra_bind(&polyhedra_profile, upsert, "iidddddd", program,
                 (int) POLYHEDRA_SWAP(account->ran, 0), polyhedra_take_seconds(&account->time),
                 seconds[0], seconds[1], seconds[2], seconds[3], seconds[4]);
  polyhedra_bind_fields(upsert, 9, fields, POLYHEDRA_KEY_FIELDS + 1);
  polyhedra_next_row(&polyhedra_profile, upsert);
}

/* Adds some samples, and clears them. With no values, they go under the empty assumption. */
static void polyhedra_write_samples(struct polyhedra_statement *upsert, int program,
                                    const char *fields, const long *values, int *samples) {
  enum { PLACE_FIELDS = 3, ROOM = 1024 };
  const char *name = polyhedra_bind_fields(0, 0, fields, PLACE_FIELDS);
  char text[ROOM];
  int length = 0;
  text[0] = '\0';
  for (; values && *name && length < ROOM; values++, name = polyhedra_bind_fields(0, 0, name, 1))
    if (*values >= -__LONG_MAX__)
      length += polyhedra_system.snprintf(text + length, (unsigned long) (ROOM - length),
                                          "%s%s = %ld", length ? " and " : "", name, *values);
  if (*samples > 0) {
    polyhedra_bind(&polyhedra_profile, upsert, "iti", program, length < ROOM ? text : "", *samples);
    polyhedra_bind_fields(upsert, 4, fields, PLACE_FIELDS);
    polyhedra_next_row(&polyhedra_profile, upsert);
    *samples = 0;
  }
}

static void polyhedra_write_tallies(int program, struct polyhedra_tally *tally) {
  struct polyhedra_statement *upsert = polyhedra_prepare(
      &polyhedra_profile, "INSERT INTO samples VALUES (?1, ?4, ?5, ?6, ?2, ?3) ON CONFLICT"
                          " (program, file, line, last_line, assumption) DO UPDATE SET count = count + ?3");
  int k;
  for (; tally && !polyhedra_profile.failed; tally = tally->next) {
    if (__atomic_exchange_n(&tally->is_busy, 1, __ATOMIC_ACQUIRE))
      continue;
    polyhedra_write_samples(upsert, program, tally->fields, 0, &tally->others);
    for (k = 0; k < POLYHEDRA_MOST_COMBINATIONS; k++)
      polyhedra_write_samples(upsert, program, tally->fields, tally->combinations[k].values,
                              &tally->combinations[k].samples);
    __atomic_store_n(&tally->is_busy, 0, __ATOMIC_RELEASE);
  }
  polyhedra_sqlite.finalize(upsert);
}

static void polyhedra_write_module(struct polyhedra_process *process, int program,
                                   const struct polyhedra_module *module) {
  int is_new = !polyhedra_ask_of_module(process, module,
                                        "SELECT 1 FROM modules JOIN programs ON program = id"
                                        " WHERE (path, modules.name, build) = (?, ?, ?)");
  struct polyhedra_statement *upsert = polyhedra_prepare(
      &polyhedra_profile,
      "INSERT INTO loops VALUES (NULL, ?1, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?2, ?3,"
      " min(?3, ?4), min(?3, ?5), min(?3, ?6), min(?3, ?7), min(?3, ?8))"
      " ON CONFLICT (" POLYHEDRA_LOOP_KEY ") DO UPDATE SET ran = ran | ?2, seconds = seconds + ?3,"
      " static_seconds = static_seconds + excluded.static_seconds,"
      " dynamic_seconds = dynamic_seconds + excluded.dynamic_seconds,"
      " extended_seconds = extended_seconds + excluded.extended_seconds,"
      " modelled_seconds = modelled_seconds + excluded.modelled_seconds,"
      " transformed_seconds = transformed_seconds + excluded.transformed_seconds");
  struct polyhedra_statement *reasons = polyhedra_prepare(
      &polyhedra_profile,
      "INSERT OR IGNORE INTO reasons SELECT id, ?2, ?10, ?11, ?12, ?13, ?14, ?15 FROM loops"
      " WHERE (" POLYHEDRA_LOOP_KEY ") = (?1, ?3, ?4, ?5, ?6, ?7, ?8, ?9)");
  const struct polyhedra_unit *unit;
  for (unit = module->units; unit; unit = unit->next) {
    const char *fields = unit->fields;
    unsigned k;
    for (k = 0; k < unit->count && !polyhedra_profile.failed; k++) {
      unsigned number = unit->loops[k].state >> POLYHEDRA_TRAIT_BITS;
      polyhedra_write_loop(upsert, program, is_new, &process->books->accounts[number], fields);
      fields = polyhedra_write_reasons(is_new ? reasons : 0, program, fields);
    }
    if (POLYHEDRA_READ(unit->tallies))
      polyhedra_write_tallies(program, POLYHEDRA_READ(unit->tallies));
  }
  polyhedra_sqlite.finalize(upsert);
  polyhedra_sqlite.finalize(reasons);
  polyhedra_ask_of_module(process, module,
                          "INSERT OR IGNORE INTO modules"
                          " SELECT id, ?2, ?3 FROM programs WHERE path = ?1");
}

/* Moves what is in the books to the file, for all modules at once. */
static void polyhedra_save_profile(struct polyhedra_process *process) {
  int k, program;
  polyhedra_profile.schema = &polyhedra_profile_schema;
  if (polyhedra_begin_writing(&polyhedra_profile, polyhedra_find_profile)) {
    polyhedra_check_pages(&polyhedra_profile);
    polyhedra_execute(&polyhedra_profile, POLYHEDRA_LIMIT_PAGES);
    for (k = 0; k < process->module_count; k++)
      polyhedra_ask_of_module(process, process->modules[k],
                              "DELETE FROM programs WHERE path = ?1 AND id IN"
                              " (SELECT program FROM modules WHERE name = ?2 AND build != ?3)");
    program = polyhedra_write_program(process);
    for (k = 0; k < process->module_count; k++)
      polyhedra_write_module(process, program, process->modules[k]);
    polyhedra_end(&polyhedra_profile);
  }
  process->warned = polyhedra_profile.warned;
}
