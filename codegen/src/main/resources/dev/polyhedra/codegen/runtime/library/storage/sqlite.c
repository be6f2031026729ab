/* SQLite, and a few functions of the C library, found when they are first needed. */

#include "system/linux.c"
#include "system/loader.c"

enum {
  POLYHEDRA_SQLITE_OK = 0,
  POLYHEDRA_SQLITE_ROW = 100,
  POLYHEDRA_SQLITE_DONE = 101,
  POLYHEDRA_SQLITE_OPEN_READONLY = 0x1,
  POLYHEDRA_SQLITE_OPEN_READWRITE = 0x2,
  POLYHEDRA_SQLITE_OPEN_CREATE = 0x4,
  POLYHEDRA_SQLITE_OPEN_PRIVATECACHE = 0x40000
};

struct polyhedra_connection; /* sqlite3 */
struct polyhedra_statement;  /* sqlite3_stmt */

static struct polyhedra_sqlite {
  int (*open_v2)(const char *, struct polyhedra_connection **, int, const char *);
  int (*close)(struct polyhedra_connection *);
  int (*busy_handler)(struct polyhedra_connection *, int (*)(void *, int), void *);
  const char *(*errmsg)(struct polyhedra_connection *);
  int (*sleep)(int);
  int (*prepare_v2)(struct polyhedra_connection *, const char *, int, struct polyhedra_statement **,
                    const char **);
  int (*bind_int)(struct polyhedra_statement *, int, int);
  int (*bind_double)(struct polyhedra_statement *, int, double);
  int (*bind_text)(struct polyhedra_statement *, int, const char *, int, void (*)(void *));
  int (*step)(struct polyhedra_statement *);
  int (*column_int)(struct polyhedra_statement *, int);
  double (*column_double)(struct polyhedra_statement *, int);
  const char *(*column_text)(struct polyhedra_statement *, int);
  int (*reset)(struct polyhedra_statement *);
  int (*finalize)(struct polyhedra_statement *);
} polyhedra_sqlite;

/* These come from the C library under SQLite, so the program may have functions of these names. */
static struct polyhedra_system {
  char *(*secure_getenv)(const char *);
  int (*snprintf)(char *, unsigned long, const char *, ...);
  int (*mkdir)(const char *, unsigned);
  int (*statx)(int, const char *, int, unsigned, struct polyhedra_file_status *);
  int (*getrlimit)(int, unsigned long *);
} polyhedra_system;

#define POLYHEDRA_SQLITE(name) polyhedra_look_up(library, "sqlite3_" #name, &polyhedra_sqlite.name)
#define POLYHEDRA_SYSTEM(name) polyhedra_look_up(library, #name, &polyhedra_system.name)

/* MemorySanitizer would take all that SQLite writes for unset, and end the program. */
static int polyhedra_may_load_sqlite(void) {
#ifdef __has_feature
#if __has_feature(memory_sanitizer)
  return 0;
#endif
#endif
  return 1;
}

static int polyhedra_find_sqlite(void) {
  void *library =
      polyhedra_may_load_sqlite() ? polyhedra_open_library_apart("libsqlite3.so.0") : 0;
  return library && POLYHEDRA_SQLITE(open_v2) && POLYHEDRA_SQLITE(close) &&
         POLYHEDRA_SQLITE(busy_handler) && POLYHEDRA_SQLITE(errmsg) && POLYHEDRA_SQLITE(sleep) &&
         POLYHEDRA_SQLITE(prepare_v2) && POLYHEDRA_SQLITE(bind_int) &&
         POLYHEDRA_SQLITE(bind_double) && POLYHEDRA_SQLITE(bind_text) && POLYHEDRA_SQLITE(step) &&
         POLYHEDRA_SQLITE(column_int) && POLYHEDRA_SQLITE(column_double) &&
         POLYHEDRA_SQLITE(column_text) && POLYHEDRA_SQLITE(reset) && POLYHEDRA_SQLITE(finalize) &&
         POLYHEDRA_SYSTEM(secure_getenv) && POLYHEDRA_SYSTEM(snprintf) && POLYHEDRA_SYSTEM(mkdir) &&
         POLYHEDRA_SYSTEM(statx) && POLYHEDRA_SYSTEM(getrlimit);
}

static int polyhedra_has_sqlite(void) {
  static int sought, found;
  if (!sought) {
    found = polyhedra_find_sqlite();
    sought = 1;
  }
  return found;
}
