/*
 * Calls a made-up nest under a made-up clock, as $SCRIPT says. It follows the library's text.
 *
 *   calls N     calls the nest, and prints the last call's sizes
 *   work W      gives later calls this work; each unit takes a nanosecond at best
 *   best A B    moves the best values of the two knobs
 *   slow F      makes later calls F times slower
 *   threads N   has later calls claim so many threads
 *   versions    makes the nest one with versions for 8, 16 and 64
 *   readings    prints how often the clock was read since it last did so
 *   stored      prints the round of the history's verdict, and its number of measurements
 *   erase       removes the history
 *   fork N      has N children at once go on up to "join", and goes on after that
 *   hold        takes the lock, as another thread might have at a fork
 *   crowd       starts threads that call the nest for ever, and waits until they have settled
 *   vanish      ends at once, as if it were killed
 */
#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* The third size is tied to the first, and the fourth is not tuned. */
static const struct polyhedra_size sizes[] = {
    {0, 0, 32, 4, 0}, {0, 1, 64, 16, 1}, {1, 0, 16, 4, 0}, {1, -1, 8, 4, 1}};
static const char *const nests[] = {"nest.c:7", 0};
static const int fixed[] = {8, 16, 64};
static long current[] = {32, 64, 16, 8};
static struct polyhedra_tiling tiling = {
    "0123456789abcdef", "nest.c", "kernel", 7, 4, sizes, 0, fixed, 0, nests, current, 0};

static double work = 1e7, best[2] = {16, 256}, slow = 1;
static __thread long nanoseconds, readings;

int clock_gettime(clockid_t clock, struct timespec *now) {
  (void) clock;
  readings++;
  *now = (struct timespec){nanoseconds / 1000000000, nanoseconds % 1000000000};
  return 0;
}

static const long *call(double amount) {
  const long extents[] = {1000, 1000};
  long trial[POLYHEDRA_TRIAL_WORDS];
  errno = EDOM;
  const long *size = polyhedra_tune_begin(&tiling, amount, extents, trial);
  int kept = errno == EDOM;
  double off = pow(log2(size[0] / best[0]), 2) + pow(log2(size[1] / best[1]), 2);
  nanoseconds += (long) (amount * slow * (1 + 0.05 * off));
  errno = EDOM;
  polyhedra_tune_end(trial);
  if (!kept || errno != EDOM)
    abort();
  return size;
}

static int open_shortcuts(void) {
  int open = 0;
  struct polyhedra_shortcut *shortcut = __atomic_load_n(&tiling.state, __ATOMIC_ACQUIRE);
  for (; shortcut; shortcut = shortcut->next)
    open += __atomic_load_n(&shortcut->sizes, __ATOMIC_RELAXED) != 0;
  return open;
}

static void *call_for_ever(void *unused) {
  for (unsigned n = 0;; n++)
    if (call(1e4 * (1 << 2 * (n % 3)))[3] != 8)
      abort();
  return unused;
}

static void start_crowd(void) {
  pthread_t thread;
  for (int t = 0; t < 4; t++)
    pthread_create(&thread, 0, call_for_ever, 0);
  while (open_shortcuts() < 3)
    usleep(1000);
}

static int note_round(void *found, int magnitude, const struct polyhedra_verdict *verdict) {
  (void) magnitude;
  ((int *) found)[0] = verdict->round;
  return 1;
}

static void note_measurement(void *found, const struct polyhedra_measurement *measurement) {
  (void) measurement;
  ((int *) found)[1]++;
}

static void print_stored(void) {
  int found[2] = {0, 0};
  struct polyhedra_problem problem = {
      tiling.fingerprint, "", polyhedra_machine(), team_size, (int) (log2(work) / 2), "", "", 0};
  polyhedra_history_load(&problem,
                         &(struct polyhedra_history_reader){note_round, note_measurement, found});
  printf("round %d: %d\n", found[0], found[1]);
}

/* Returns whether this is the parent, once all its children have ended. */
static int spread(int children) {
  int status;
  for (; children > 0; children--)
    if (fork() == 0)
      return 0;
  while (wait(&status) > 0)
    if (status != 0)
      abort();
  return 1;
}

static double number(void) { return atof(strtok(0, " ")); }

int main(void) {
  static char script[1000];
  snprintf(script, sizeof script, "%s", getenv("SCRIPT") ? getenv("SCRIPT") : "");
  setvbuf(stdout, 0, _IONBF, 0);
  polyhedra_take_sizes(&tiling);
  for (char *word = strtok(script, " "); word; word = strtok(0, " ")) {
    if (!strcmp(word, "calls")) {
      const long *size = 0;
      for (long n = number(); n > 0; n--)
        size = call(work);
      printf("%ld,%ld/%ld,%ld\n", size[0], size[1], size[2], size[3]);
    } else if (!strcmp(word, "work")) {
      work = number();
    } else if (!strcmp(word, "best")) {
      best[0] = number();
      best[1] = number();
    } else if (!strcmp(word, "slow")) {
      slow = number();
    } else if (!strcmp(word, "threads")) {
      team_size = number();
    } else if (!strcmp(word, "versions")) {
      tiling.versions = 3;
    } else if (!strcmp(word, "readings")) {
      printf("%ld\n", readings);
      readings = 0;
    } else if (!strcmp(word, "stored")) {
      print_stored();
    } else if (!strcmp(word, "erase")) {
      unlink(getenv("POLYHEDRA_HISTORY"));
    } else if (!strcmp(word, "fork")) {
      if (spread((int) number()))
        while (strcmp(strtok(0, " "), "join"))
          continue;
    } else if (!strcmp(word, "join")) {
      break;
    } else if (!strcmp(word, "hold")) {
      polyhedra_lock(&polyhedra_holder, getpid(), 0);
    } else if (!strcmp(word, "crowd")) {
      start_crowd();
    } else if (!strcmp(word, "vanish")) {
      _exit(0);
    } else {
      abort();
    }
  }
  return 0;
}
