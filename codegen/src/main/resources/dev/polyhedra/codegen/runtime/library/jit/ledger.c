/*
 * The cache's ledger: what each combination of values has cost in all runs, and what was done about
 * it. It is a table of fixed size, in which the hash of a nest picks one page. An account whose
 * seal is wrong is blank, so damage only makes it forget.
 */

#include "jit/cache.c"
#include "jit/trial.c"

enum {
  POLYHEDRA_LEDGER_PAGES = 128,
  POLYHEDRA_PAGE_ACCOUNTS = 32,
  POLYHEDRA_MOST_VERSIONS = 8, /* of one nest */
  POLYHEDRA_MOST_ATTEMPTS = 4, /* that lengthen the wait for another */
  POLYHEDRA_DAY = 24 * 60 * 60
};

struct polyhedra_account {
  struct polyhedra_key key;
  long used;     /* seconds since 1970, like the next */
  long started;  /* the last compile; 0 once it has borne fruit */
  long attempts; /* 0 if it was never compiled */
  long spent;    /* nanoseconds in the general code since the last compile */
  struct polyhedra_standing standing;
  long spare[4];
  unsigned long seal;
};

struct polyhedra_ledger {
  long file, offset, today;
  struct polyhedra_account page[POLYHEDRA_PAGE_ACCOUNTS], *account;
};

#define POLYHEDRA_PAGE_BYTES ((long) sizeof(struct polyhedra_account) * POLYHEDRA_PAGE_ACCOUNTS)
#define POLYHEDRA_LEDGER_BYTES (POLYHEDRA_LEDGER_PAGES * POLYHEDRA_PAGE_BYTES)

/* These locks belong to an open file and not to a process, so they part threads too. */
enum { POLYHEDRA_TRY_LOCK = 37, POLYHEDRA_AWAIT_LOCK = 38 }; /* F_OFD_SETLK, F_OFD_SETLKW */
enum { POLYHEDRA_SHARED_LOCK, POLYHEDRA_SOLE_LOCK, POLYHEDRA_NO_LOCK };

static long polyhedra_lock_byte(long file, long offset, int command, short kind) {
  struct {
    short kind, whence;
    long start, length;
    int process;
  } range = {0, 0, 0, 1, 0};
  range.kind = kind;
  range.start = offset;
  return polyhedra_linux(POLYHEDRA_FCNTL, file, command, (long) &range);
}

/* Replaces one that is not private. A write beyond the limit on sizes would kill the program. */
static long polyhedra_open_ledger(long folder) {
  const long file_size = 1; /* RLIMIT_FSIZE */
  const long flags = POLYHEDRA_READ_WRITE | POLYHEDRA_CREATE | POLYHEDRA_NO_LINK;
  unsigned long limits[2] = {0, 0};
  long file;
  polyhedra_linux(POLYHEDRA_GETRLIMIT, file_size, (long) limits, 0);
  if (limits[0] < (unsigned long) POLYHEDRA_LEDGER_BYTES)
    return -1;
  file = polyhedra_open_private(folder, "ledger", flags);
  if (file == POLYHEDRA_NOT_PRIVATE &&
      polyhedra_linux(POLYHEDRA_UNLINKAT, folder, (long) "ledger", 0) == 0)
    file = polyhedra_open_private(folder, "ledger", flags);
  return file;
}

static unsigned long polyhedra_seal(const struct polyhedra_account *account) {
  return polyhedra_hash(POLYHEDRA_FRESH_HASH, account, sizeof *account - sizeof account->seal);
}

static long polyhedra_worth(const struct polyhedra_account *account) {
  return account->used + (account->attempts ? POLYHEDRA_DAY : 0);
}

/* A new account takes the place of the one least recently used. */
static void polyhedra_find_account(struct polyhedra_ledger *ledger, struct polyhedra_key key) {
  struct polyhedra_account *account, *found = 0, *least = ledger->page;
  for (account = ledger->page; account < ledger->page + POLYHEDRA_PAGE_ACCOUNTS; account++) {
    if (!account->used || account->seal != polyhedra_seal(account))
      __builtin_memset(account, 0, sizeof *account);
    if (account->key.nest == key.nest && account->key.values == key.values)
      found = account;
    if (polyhedra_worth(account) < polyhedra_worth(least))
      least = account;
  }
  if (!found) {
    found = least;
    __builtin_memset(found, 0, sizeof *found);
    found->key = key;
  }
  ledger->account = found;
}

/* The lock's holder may be stopped, so nobody waits for long. */
static int polyhedra_lock_page(const struct polyhedra_ledger *ledger) {
  static const struct polyhedra_time nap = {0, POLYHEDRA_MILLISECOND / 10};
  int naps = 20;
  while (polyhedra_lock_byte(ledger->file, ledger->offset, POLYHEDRA_TRY_LOCK,
                             POLYHEDRA_SOLE_LOCK)) {
    if (naps-- == 0)
      return 0;
    polyhedra_linux(POLYHEDRA_NANOSLEEP, (long) &nap, 0, 0);
  }
  return 1;
}

/* Returns the account, locked until it is closed; or a null pointer. */
static struct polyhedra_account *polyhedra_open_account(struct polyhedra_ledger *ledger,
                                                        long folder, struct polyhedra_key key) {
  const int time_of_day = 0; /* CLOCK_REALTIME */
  struct polyhedra_time now = {0, 0};
  __builtin_memset(ledger, 0, sizeof *ledger);
  ledger->offset = (long) (key.nest % POLYHEDRA_LEDGER_PAGES) * POLYHEDRA_PAGE_BYTES;
  ledger->file = polyhedra_open_ledger(folder);
  if (ledger->file < 0)
    return 0;
  if (!polyhedra_lock_page(ledger)) {
    polyhedra_close(ledger->file);
    return 0;
  }
  polyhedra_clock_gettime(time_of_day, &now);
  ledger->today = now.seconds;
  polyhedra_read_at(ledger->file, ledger->page, sizeof ledger->page, ledger->offset);
  polyhedra_find_account(ledger, key);
  return ledger->account;
}

/* Returns whether it was saved. Closing alone would leave the lock to a child forked meanwhile. */
static int polyhedra_close_account(struct polyhedra_ledger *ledger) {
  struct polyhedra_account *account = ledger->account;
  long place = ledger->offset + (account - ledger->page) * (long) sizeof *account;
  int saved;
  account->used = ledger->today;
  account->seal = polyhedra_seal(account);
  saved = polyhedra_write_at(ledger->file, account, sizeof *account, place);
  polyhedra_lock_byte(ledger->file, ledger->offset, POLYHEDRA_TRY_LOCK, POLYHEDRA_NO_LOCK);
  polyhedra_close(ledger->file);
  return saved;
}

/*
 * After a compile that bore no fruit, the next waits a minute, and each further one 16 times as
 * long. A nest gets no new version while it has its fill of them in daily use.
 */
static int polyhedra_may_compile(const struct polyhedra_ledger *ledger) {
  const struct polyhedra_account *own = ledger->account, *other;
  int versions = 0;
  if (own->attempts > 0)
    return (unsigned long) (ledger->today - own->started) >= 60UL << 4 * (own->attempts - 1);
  for (other = ledger->page; other < ledger->page + POLYHEDRA_PAGE_ACCOUNTS; other++)
    versions += other->key.nest == own->key.nest && other->attempts > 0 &&
                ledger->today - other->used < POLYHEDRA_DAY;
  return versions < POLYHEDRA_MOST_VERSIONS;
}

static void polyhedra_note_attempt(struct polyhedra_ledger *ledger) {
  struct polyhedra_account *account = ledger->account;
  account->attempts = polyhedra_min(account->attempts + 1, POLYHEDRA_MOST_ATTEMPTS);
  account->started = ledger->today;
  account->spent = account->standing.score = 0;
  account->standing.latest[POLYHEDRA_SPECIAL].nanoseconds = 0;
}
