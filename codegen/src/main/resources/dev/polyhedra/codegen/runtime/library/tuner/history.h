/*
 * The history: what the tuner has learnt, kept from one run to the next.
 *
 * A call is at most one transaction, on a connection of its own, so a forked child inherits none.
 * The caller holds the lock. Only the first failure gives a warning, and nothing is saved after it.
 * No call changes errno.
 */

/* A nest as it is tuned: on one machine, with one thread count, at one magnitude. */
struct polyhedra_problem {
  const char *fingerprint, *versions, *machine;
  int threads, magnitude;
  const char *file, *function; /* these and the line are for people, and no part of the key */
  int line;
};

/* The time of one call. Its cost is seconds / work. */
struct polyhedra_measurement {
  const char *sizes;
  double seconds, work;
  int round;
  int cold; /* whether it was its process's first call */
};

/* Where the search stands. */
struct polyhedra_verdict {
  const char *best, *model; /* sizes */
  double cost;              /* expected of the best */
  int round;                /* goes up when a choice is stale, and the search starts over */
  int settled;
  int doubts; /* odd timings in a row, with their sign */
};

/* Texts last only for the call, and are never null. People edit files, so check what they say. */
struct polyhedra_history_reader {
  /* Takes the verdict at the nearest magnitude that has one. Returns whether to read on. */
  int (*verdict)(void *context, int magnitude, const struct polyhedra_verdict *);
  /* Takes the measurements of its round, oldest first, if its magnitude is the problem's own. */
  void (*measurement)(void *context, const struct polyhedra_measurement *);
  void *context;
};

/* What one process has learnt about one problem. */
struct polyhedra_lesson {
  struct polyhedra_problem problem;
  struct polyhedra_verdict verdict; /* replaces the stored one, unless that has got further */
  const struct polyhedra_measurement *measurements; /* join the stored ones */
  int count;
};
