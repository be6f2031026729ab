/* How a nest is timed, for tuning and for specialising: by the clock, in calls that dice pick. */
struct polyhedra_time {
  long seconds, nanoseconds;
};

extern int polyhedra_clock_gettime(int, struct polyhedra_time *) POLYHEDRA_LIBC("clock_gettime");

#if defined __APPLE__
#define POLYHEDRA_MONOTONIC 6
#elif defined __FreeBSD__
#define POLYHEDRA_MONOTONIC 4
#else
#define POLYHEDRA_MONOTONIC 1
#endif

#define POLYHEDRA_MILLISECOND 1000000L

/* Returns nanoseconds. */
POLYHEDRA_HELPER long polyhedra_now(void) {
  struct polyhedra_time now = {0, 0};
  polyhedra_clock_gettime(POLYHEDRA_MONOTONIC, &now);
  return now.seconds * 1000 * POLYHEDRA_MILLISECOND + now.nanoseconds;
}

/* Returns one of 2^32 numbers. A shared counter would make threads wait for each other. */
POLYHEDRA_HELPER unsigned polyhedra_dice(void) {
  static __thread unsigned dice;
  return dice = (unsigned) (dice * 2891336453UL + 1);
}
