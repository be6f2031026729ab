/*
 * Starts a compile that the program cannot notice.
 *
 * A go-between drops all that it has inherited, spawns the compile, and exits. It is cloned with no
 * signal for its end, which also hides it from wait(), and it borrows the program's memory as vfork
 * does. The compile, an orphan, goes to init. But init itself, or a subreaper, would adopt it.
 * There the go-between gets memory of its own, and stays until the compile is over.
 */

#include "jit/ledger.c"

enum { POLYHEDRA_INTERRUPTED = -4, POLYHEDRA_NO_HANG = 1 }; /* EINTR, WNOHANG */

struct polyhedra_order {
  const char *const *command, *const *environment;
  const char *heading, *recipe; /* its standard input */
  long folder;
  struct polyhedra_key key;

  int stays;
  int (*spawn)(int *, const char *, void *, void *, const char *const *, const char *const *);
};

/* While a compile runs, it holds the lock on this byte, which lies past the end of the ledger. */
static long polyhedra_byte_of(struct polyhedra_key key) {
  return POLYHEDRA_LEDGER_BYTES + (long) ((key.nest ^ key.values) >> 2);
}

/* Returns 0 if the child lives on. */
static long polyhedra_reap(int child, long options) {
  const long any_kind = 0x40000000; /* __WALL */
  long result;
  do
    result = polyhedra_system_call(POLYHEDRA_WAIT4, child, 0, options | any_kind, 0, 0, 0);
  while (result == POLYHEDRA_INTERRUPTED);
  return result;
}

static void polyhedra_close_all(void) {
  const long open_files = 7; /* RLIMIT_NOFILE */
  long file, limits[2] = {0, 0};
  if (polyhedra_linux(POLYHEDRA_CLOSE_RANGE, 0, ~0U, 0) == 0) /* since Linux 5.9 */
    return;
  polyhedra_linux(POLYHEDRA_GETRLIMIT, open_files, (long) limits, 0);
  for (file = 0; file < polyhedra_min(limits[1], 1L << 20); file++)
    polyhedra_close(file);
}

static void polyhedra_disown(void) {
  static const long by_default[4] = {0, 0, 0, 0};
  long signal;
  polyhedra_close_all();
  polyhedra_linux(POLYHEDRA_SETSID, 0, 0, 0);
  polyhedra_linux(POLYHEDRA_UMASK, 077, 0, 0);
  for (signal = 1; signal <= 64; signal++)
    polyhedra_system_call(POLYHEDRA_SIGACTION, signal, (long) by_default, 0, 8, 0, 0);
  polyhedra_restore_signals(0);
}

/* Opens the order as descriptor 0, nothing as 1 and 2, and as 3 the lock, if that is free. */
static int polyhedra_equip(const struct polyhedra_order *order) {
  const long set_flags = 2, start = polyhedra_length(order->heading); /* F_SETFD */
  return polyhedra_linux(POLYHEDRA_MEMFD_CREATE, (long) "polyhedra", 0, 0) == 0 &&
         polyhedra_write_at(0, order->heading, start, 0) &&
         polyhedra_write_at(0, order->recipe, polyhedra_length(order->recipe), start) &&
         polyhedra_linux(POLYHEDRA_OPENAT, POLYHEDRA_HERE, (long) "/dev/null",
                         POLYHEDRA_READ_WRITE) == 1 &&
         polyhedra_linux(POLYHEDRA_DUP, 1, 0, 0) == 2 &&
         polyhedra_open_ledger(POLYHEDRA_HERE) == 3 &&
         polyhedra_linux(POLYHEDRA_FCNTL, 3, set_flags, 0) == 0 &&
         !polyhedra_lock_byte(3, polyhedra_byte_of(order->key), POLYHEDRA_TRY_LOCK,
                              POLYHEDRA_SOLE_LOCK);
}

static int polyhedra_go_between(void *data) {
  const struct polyhedra_order *order = (const struct polyhedra_order *) data;
  int compile = 0;
  if (polyhedra_linux(POLYHEDRA_FCHDIR, order->folder, 0, 0) != 0)
    return 0;
  polyhedra_disown();
  if (polyhedra_equip(order) &&
      !order->spawn(&compile, order->command[0], 0, 0, order->command, order->environment) &&
      order->stays)
    polyhedra_reap(compile, 0);
  return 0;
}

static int polyhedra_adopts_orphans(void) {
  const long get_subreaper = 37; /* PR_GET_CHILD_SUBREAPER */
  int is_subreaper = 0;
  polyhedra_linux(POLYHEDRA_PRCTL, get_subreaper, (long) &is_subreaper, 0);
  return is_subreaper || polyhedra_getpid() == 1;
}

/*
 * Returns a go-between that stays and must be reaped, or 0. Its two functions are the C library's
 * own, and not the program's or a sanitizer's.
 */
static int polyhedra_detach(struct polyhedra_order *order) {
  const int like_vfork = 0x100 | 0x4000, stack_bytes = 1 << 17; /* CLONE_VM | CLONE_VFORK */
  int (*clone)(int (*)(void *), void *, int, void *, ...), child = 0;
  void *libc = polyhedra_open_library("libc.so.6");
  char *stack = (char *) __builtin_malloc(stack_bytes);
  if (stack && libc && polyhedra_look_up(libc, "clone", &clone) &&
      polyhedra_look_up(libc, "posix_spawn", &order->spawn)) {
    unsigned long blocked = polyhedra_block_signals(~0UL); /* no handler may run in the child */
    order->stays = polyhedra_adopts_orphans();
    child = clone(polyhedra_go_between, stack + stack_bytes, order->stays ? 0 : like_vfork, order);
    if (child > 0 && !order->stays)
      polyhedra_reap(child, 0);
    polyhedra_restore_signals(blocked);
  }
  __builtin_free(stack);
  return child > 0 && order->stays ? child : 0;
}

/* Returns when no process is compiling this version. */
static void polyhedra_await_compile(long folder, struct polyhedra_key key) {
  long ledger = polyhedra_open_ledger(folder), byte = polyhedra_byte_of(key);
  if (ledger < 0)
    return;
  while (polyhedra_lock_byte(ledger, byte, POLYHEDRA_AWAIT_LOCK, POLYHEDRA_SHARED_LOCK) ==
         POLYHEDRA_INTERRUPTED)
    continue;
  polyhedra_lock_byte(ledger, byte, POLYHEDRA_TRY_LOCK, POLYHEDRA_NO_LOCK);
  polyhedra_close(ledger);
}
