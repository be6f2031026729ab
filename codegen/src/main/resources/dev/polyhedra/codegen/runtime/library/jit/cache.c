/*
 * The folder of compiled versions: finding it, trusting it, and loading from it.
 *
 * Files are reached through a descriptor of the folder, whose owner and mode have been checked. So
 * no link and no renamed parent can put another folder in its place. A descriptor or a size that is
 * negative is a failure.
 */

#include "base/trace.c"
#include "storage/paths.c"
#include "system/modes.c"
#include "system/process.c"

enum {
  POLYHEDRA_HERE = -100, /* AT_FDCWD */
  POLYHEDRA_READ_WRITE = 02,
  POLYHEDRA_CREATE = 0100,
  POLYHEDRA_NO_WAIT = 04000,
#ifdef __aarch64__
  POLYHEDRA_ONLY_FOLDER = 040000,
  POLYHEDRA_NO_LINK = 0100000,
#else
  POLYHEDRA_ONLY_FOLDER = 0200000,
  POLYHEDRA_NO_LINK = 0400000,
#endif
  POLYHEDRA_CLOSE_ON_EXEC = 02000000,
  POLYHEDRA_NO_SUCH_FILE = -2, /* ENOENT */
  POLYHEDRA_NOT_PRIVATE = -13, /* EACCES */
  POLYHEDRA_NO_FOLDER = -20,   /* ENOTDIR */
  POLYHEDRA_A_LINK = -40       /* ELOOP */
};

/* Two hashes name a version: that of its nest, compiler and processor, and that of its values. */
struct polyhedra_key {
  unsigned long nest, values;
};

#define POLYHEDRA_NAME_BYTES sizeof "0123456789abcdef-0123456789abcdef.so"

static char *polyhedra_put_name(char *end, struct polyhedra_key key) {
  end = polyhedra_put_text(polyhedra_put_hex(end, key.nest), "-");
  return polyhedra_put_text(polyhedra_put_hex(end, key.values), ".so");
}

/* Finding it */

/* Absolute, or empty if there is none. */
static char polyhedra_cache[POLYHEDRA_PATH_BYTES];

static int polyhedra_is_started;

/* Runs before the program can change its folder or its environment. */
static __attribute__((__constructor__, __cold__)) void polyhedra_note_cache(void) {
  static const struct polyhedra_place place = {"POLYHEDRA_CACHE", "XDG_CACHE_HOME", "/.cache",
                                               "/polyhedra", "nothing names it"};
  if (polyhedra_is_off(polyhedra_getenv(place.variable)) ||
      polyhedra_find_place(polyhedra_cache, &place, polyhedra_getenv))
    polyhedra_cache[0] = '\0';
  __atomic_store_n(&polyhedra_is_started, 1, __ATOMIC_RELEASE);
}

/* Trusting it */

static void polyhedra_close(long file) { polyhedra_linux(POLYHEDRA_CLOSE, file, 0, 0); }

static int polyhedra_examine(long folder, const char *name, struct polyhedra_file_status *status) {
  const long may_be_empty = 0x1000, basic_facts = 0x7ff; /* AT_EMPTY_PATH, STATX_BASIC_STATS */
  __builtin_memset(status, 0, sizeof *status);
  return polyhedra_system_call(POLYHEDRA_STATX, folder, (long) name, may_be_empty, basic_facts,
                               (long) status, 0) == 0;
}

/* The kernel's flag is not set when the owner runs a set-uid program, so its file is asked too. */
static int polyhedra_is_privileged(void) {
  const unsigned long secure = 23; /* AT_SECURE */
  unsigned long (*ask_kernel)(unsigned long);
  struct polyhedra_file_status program;
  return !polyhedra_look_up(0, "getauxval", &ask_kernel) || ask_kernel(secure) ||
         !polyhedra_examine(POLYHEDRA_HERE, "/proc/thread-self/exe", &program) ||
         (program.mode & 06000);
}

/* Opens a folder, or a regular file, if it is the user's and nobody else can write to it. */
static long polyhedra_open_private(long folder, const char *name, long flags) {
  const unsigned kind = flags & POLYHEDRA_ONLY_FOLDER ? 0040000 : 0100000, any_kind = 0170000;
  struct polyhedra_file_status status;
  long how = flags | POLYHEDRA_NO_WAIT | POLYHEDRA_CLOSE_ON_EXEC;
  long file = polyhedra_system_call(POLYHEDRA_OPENAT, folder, (long) name, how, 0600, 0, 0);
  if (file < 0)
    return file == POLYHEDRA_NO_FOLDER || file == POLYHEDRA_A_LINK ? POLYHEDRA_NOT_PRIVATE : file;
  if (polyhedra_examine(file, "", &status) && (status.mode & (any_kind | 022)) == kind &&
      status.owner == polyhedra_linux(POLYHEDRA_GETEUID, 0, 0, 0))
    return file;
  polyhedra_close(file);
  return POLYHEDRA_NOT_PRIVATE;
}

static int polyhedra_make_folder(const char *path, unsigned mode) {
  return (int) polyhedra_linux(POLYHEDRA_MKDIRAT, POLYHEDRA_HERE, (long) path, mode);
}

/* The inner folder's number goes up with any change to the format of the files in it. */
static long polyhedra_open_cache(int creates) {
  static const char inner[] = "jit1";
  long outer = polyhedra_open_private(POLYHEDRA_HERE, polyhedra_cache, POLYHEDRA_ONLY_FOLDER);
  long folder;
  if (outer == POLYHEDRA_NO_SUCH_FILE && creates) {
    polyhedra_make_folders(polyhedra_cache, polyhedra_make_folder);
    polyhedra_make_folder(polyhedra_cache, 0700);
    outer = polyhedra_open_private(POLYHEDRA_HERE, polyhedra_cache, POLYHEDRA_ONLY_FOLDER);
  }
  if (outer < 0)
    return outer;
  if (creates)
    polyhedra_linux(POLYHEDRA_MKDIRAT, outer, (long) inner, 0700);
  folder = polyhedra_open_private(outer, inner, POLYHEDRA_ONLY_FOLDER | POLYHEDRA_NO_LINK);
  polyhedra_close(outer);
  return folder;
}

/* Loading from it */

static long polyhedra_read_at(long file, void *data, long bytes, long offset) {
  return polyhedra_system_call(POLYHEDRA_PREAD, file, (long) data, bytes, offset, 0, 0);
}

static int polyhedra_write_at(long file, const void *data, long bytes, long offset) {
  return polyhedra_system_call(POLYHEDRA_PWRITE, file, (long) data, bytes, offset, 0, 0) == bytes;
}

/* An entry is a shared library, followed by the hash of its name and of that library. */
static int polyhedra_is_intact(long file, const char *name) {
  const long largest = 64L << 20;
  unsigned long hash = polyhedra_hash(POLYHEDRA_FRESH_HASH, name, POLYHEDRA_NAME_BYTES - 1);
  unsigned long seal = 0;
  char block[4096] = {0};
  struct polyhedra_file_status status;
  long done, bytes, end;
  polyhedra_examine(file, "", &status);
  end = (long) status.size - (long) sizeof seal;
  if (end <= 0 || end > largest)
    return 0;
  for (done = 0; done < end; done += bytes) {
    bytes = polyhedra_read_at(file, block, polyhedra_min(sizeof block, end - done), done);
    if (bytes <= 0)
      return 0;
    hash = polyhedra_hash(hash, block, bytes);
  }
  return polyhedra_read_at(file, &seal, sizeof seal, end) == sizeof seal && seal == hash;
}

enum polyhedra_entry { POLYHEDRA_ABSENT, POLYHEDRA_DAMAGED, POLYHEDRA_INTACT };

static void polyhedra_remove_entry(long folder, struct polyhedra_key key) {
  char name[POLYHEDRA_NAME_BYTES];
  polyhedra_put_name(name, key);
  polyhedra_linux(POLYHEDRA_UNLINKAT, folder, (long) name, 0);
}

static int polyhedra_has_entry(long folder, struct polyhedra_key key) {
  char name[POLYHEDRA_NAME_BYTES];
  struct polyhedra_file_status status;
  polyhedra_put_name(name, key);
  return polyhedra_examine(folder, name, &status);
}

/* An intact entry gets the present time, by which those least recently used are told. */
static enum polyhedra_entry polyhedra_check_entry(long folder, struct polyhedra_key key) {
  char name[POLYHEDRA_NAME_BYTES];
  long file;
  int intact;
  polyhedra_put_name(name, key);
  file = polyhedra_open_private(folder, name, POLYHEDRA_NO_LINK);
  if (file < 0)
    return file == POLYHEDRA_NOT_PRIVATE ? POLYHEDRA_DAMAGED : POLYHEDRA_ABSENT;
  intact = polyhedra_is_intact(file, name);
  if (intact)
    polyhedra_system_call(POLYHEDRA_UTIMENSAT, file, 0, 0, 0, 0, 0);
  polyhedra_close(file);
  return intact ? POLYHEDRA_INTACT : POLYHEDRA_DAMAGED;
}

typedef void polyhedra_code(void);

/* Loads an intact entry for good. Under -ffast-math, a library sets the modes as it starts. */
static polyhedra_code *polyhedra_load_entry(long folder, struct polyhedra_key key) {
  char path[POLYHEDRA_NAME_BYTES + 64];
  char *end = polyhedra_put_number(polyhedra_put_text(path, "/proc/thread-self/fd/"), folder);
  polyhedra_code *(*start)(int);
  struct polyhedra_modes modes = {0, 0};
  void *library;
  polyhedra_put_name(polyhedra_put_text(end, "/"), key);
  polyhedra_get_modes(&modes);
  library = polyhedra_open_library(path);
  polyhedra_set_modes(&modes);
  return library && polyhedra_look_up(library, "polyhedra_start_version", &start)
             ? start(polyhedra_first_process)
             : 0;
}
