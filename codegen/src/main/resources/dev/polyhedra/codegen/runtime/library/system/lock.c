#include "system/clock.c"

/* A lock that is safe to abandon. */
extern int polyhedra_nanosleep(const struct polyhedra_time *, struct polyhedra_time *)
    POLYHEDRA_LIBC("nanosleep");

/*
 * A lock's holder may never come back: it may have stayed behind in a fork, been cancelled, or be
 * the very thread that now asks from a signal handler. So nobody waits for long.
 *
 * Returns whether the lock, which holds a process or 0, was taken within so many naps of 0.1 ms.
 */
static int polyhedra_lock(int *lock, int process, int naps) {
  static const struct polyhedra_time nap = {0, POLYHEDRA_MILLISECOND / 10};
  int holder = 0;
  while (!__atomic_compare_exchange_n(lock, &holder, process, 0, __ATOMIC_ACQUIRE,
                                      __ATOMIC_RELAXED)) {
    if (holder != process || naps-- == 0)
      return 0;
    polyhedra_nanosleep(&nap, 0);
    holder = 0;
  }
  return 1;
}

static void polyhedra_unlock(int *lock) { __atomic_store_n(lock, 0, __ATOMIC_RELEASE); }
