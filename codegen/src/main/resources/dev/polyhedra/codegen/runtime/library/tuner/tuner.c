/*
 * The tuner's entry points, and what belongs to the whole process.
 *
 * Each problem is tuned by itself (tuning.c): a nest, on one kind of processor, with one thread
 * count, at one magnitude of work. Its first call takes the best sizes of the nearest magnitude in
 * the history, or else the model's. Threads share a search, under one lock. Once it has settled,
 * calls take the shortcut in tune.h, and write no shared memory unless they are timed.
 *
 * The tuner calls no malloc, except through SQLite. Its pool holds about 1,000 problems, and any
 * more run with the model's sizes.
 */

#include "system/lock.c"
#include "system/process.c"
#include "tuner/tuning.c"

/* A process that is killed loses about this much of what it has learnt. */
#define POLYHEDRA_SAVE_EVERY (500 * POLYHEDRA_MILLISECOND)

/* How long the lock is waited for, in naps. A call that does not get it runs untuned. */
#define POLYHEDRA_CALL_NAPS 500
#define POLYHEDRA_EXIT_NAPS 10000

struct polyhedra_trial {
  struct polyhedra_tuning *tuning;
  const struct polyhedra_choice *choice;
  long start;
  double work;
};

static struct polyhedra_tuning *polyhedra_newest;
static long polyhedra_saved_at;
static int polyhedra_holder; /* the lock */
static int polyhedra_jammed; /* someone gave up on the lock's holder, so no call need wait */

/* Takes the lock. A forked child leaves what its parent has measured to the parent. */
static int polyhedra_take_over(int naps) {
  static int owner;
  int process = polyhedra_getpid(), taken = polyhedra_lock(&polyhedra_holder, process, naps);
  struct polyhedra_tuning *tuning;
  __atomic_store_n(&polyhedra_jammed, !taken, __ATOMIC_RELAXED);
  if (taken && owner != process) {
    owner = process;
    polyhedra_saved_at = polyhedra_now();
    for (tuning = polyhedra_newest; tuning; tuning = tuning->older) {
      polyhedra_forget_news(tuning);
      tuning->calls = tuning->warm = 0;
    }
  }
  return taken;
}

static int polyhedra_take_turn(void) {
  int jammed = __atomic_load_n(&polyhedra_jammed, __ATOMIC_RELAXED);
  return polyhedra_take_over(jammed ? 0 : POLYHEDRA_CALL_NAPS);
}

static void polyhedra_save_news(int with_doubts) {
  struct polyhedra_lesson lessons[32], *lesson = lessons;
  struct polyhedra_tuning *tuning;
  for (tuning = polyhedra_newest; tuning; tuning = tuning->older) {
    if (polyhedra_has_news(tuning) ||
        (with_doubts && tuning->verdict.doubts != tuning->stored.doubts)) {
      lesson->problem = tuning->problem;
      lesson->verdict = tuning->verdict;
      lesson->measurements = tuning->news;
      lesson++->count = tuning->unsaved;
      polyhedra_forget_news(tuning);
    }
    if (lesson > lessons && (!tuning->older || lesson == lessons + 32)) {
      polyhedra_history_save(lessons, (int) (lesson - lessons));
      lesson = lessons;
    }
  }
  polyhedra_saved_at = polyhedra_now();
}

/* Runs at exit and at dlclose. It keeps the lock, so threads that run on do so untuned. */
static __attribute__((__destructor__, __cold__)) void polyhedra_stop_tuning(void) {
  struct polyhedra_tuning *tuning;
  if (!__atomic_load_n(&polyhedra_newest, __ATOMIC_RELAXED) ||
      !polyhedra_take_over(POLYHEDRA_EXIT_NAPS))
    return;
  __atomic_store_n(&polyhedra_jammed, 1, __ATOMIC_RELAXED);
  for (tuning = polyhedra_newest; tuning; tuning = tuning->older)
    polyhedra_end_batch(tuning);
  polyhedra_save_news(1);
}

/* Returns a text such as 8,16,32, or a null pointer if there is no memory. */
static const char *polyhedra_list_versions(const struct polyhedra_tiling *tiling) {
  char *text = (char *) polyhedra_reserve((unsigned long) tiling->versions * sizeof "1048576" + 1);
  char *end = text;
  int v;
  for (v = 0; text && v < tiling->versions; v++)
    end = polyhedra_put_number(polyhedra_put_text(end, v > 0 ? "," : ""), tiling->fixed[v]);
  return text;
}

/* Starts on a problem. Magnitude m has work from 4^m up to 4^(m+1). */
static struct polyhedra_tuning *polyhedra_start_tuning(struct polyhedra_tiling *tiling, double work,
                                                       const long *extents, int threads) {
  struct polyhedra_tuning *tuning = (struct polyhedra_tuning *) polyhedra_reserve(sizeof *tuning);
  struct polyhedra_problem *problem;
  if (!tuning || !polyhedra_find_knobs(&tuning->knobs, tiling))
    return 0;
  problem = &tuning->problem;
  problem->versions = polyhedra_list_versions(tiling);
  tuning->best = tuning->trying = polyhedra_spell(&tuning->knobs, &tuning->knobs.space.model);
  if (!problem->versions || !tuning->best)
    return 0;
  problem->fingerprint = tiling->fingerprint;
  problem->machine = polyhedra_machine();
  problem->threads = threads;
  problem->file = tiling->file;
  problem->function = tiling->function;
  problem->line = tiling->line;
  for (tuning->shortcut.beyond = 4; work >= tuning->shortcut.beyond; problem->magnitude++) {
    tuning->shortcut.least = tuning->shortcut.beyond;
    tuning->shortcut.beyond *= 4;
  }
  tuning->verdict.best = tuning->verdict.model = tuning->best->text;
  tuning->patience = POLYHEDRA_STALE_SAMPLES;
  polyhedra_widen(&tuning->knobs, extents);
  polyhedra_recall(tuning, work);
  tuning->shortcut.next = (struct polyhedra_shortcut *) tiling->state;
  __atomic_store_n(&tiling->state, &tuning->shortcut, __ATOMIC_RELEASE);
  tuning->older = polyhedra_newest;
  __atomic_store_n(&polyhedra_newest, tuning, __ATOMIC_RELAXED);
  return tuning;
}

/* A shortcut does not ask for the thread count, so those for other counts are closed. */
static struct polyhedra_tuning *polyhedra_find_tuning(struct polyhedra_tiling *tiling, double work,
                                                      int threads) {
  struct polyhedra_shortcut *shortcut = (struct polyhedra_shortcut *) tiling->state;
  struct polyhedra_tuning *found = 0;
  for (; shortcut; shortcut = shortcut->next) {
    if (work < shortcut->least || work >= shortcut->beyond)
      continue;
    if (((struct polyhedra_tuning *) shortcut)->problem.threads == threads)
      found = (struct polyhedra_tuning *) shortcut;
    else
      __atomic_store_n(&shortcut->sizes, 0, __ATOMIC_RELAXED);
  }
  return found;
}

POLYHEDRA_SHARED const long *polyhedra_tune_enter(struct polyhedra_tiling *tiling, double work,
                                                  const long *extents, int threads, long *words) {
  int error = *polyhedra_errno_location();
  struct polyhedra_trial trial = {0, 0, 0, 0};
  trial.work = work < 1 ? 1 : work < POLYHEDRA_MOST_WORK ? work : POLYHEDRA_MOST_WORK;
  if (polyhedra_take_turn()) {
    trial.tuning = polyhedra_find_tuning(tiling, trial.work, threads);
    if (!trial.tuning)
      trial.tuning = polyhedra_start_tuning(tiling, trial.work, extents, threads);
    if (trial.tuning) {
      polyhedra_widen(&trial.tuning->knobs, extents);
      trial.choice = trial.tuning->trying;
    }
    polyhedra_unlock(&polyhedra_holder);
  }
  trial.start = polyhedra_now();
  __builtin_memcpy(words, &trial, sizeof trial);
  *polyhedra_errno_location() = error;
  return trial.choice ? trial.choice->sizes : tiling->current;
}

POLYHEDRA_SHARED void polyhedra_tune_leave(const long *words) {
  long now = polyhedra_now();
  int error = *polyhedra_errno_location();
  struct polyhedra_trial trial;
  __builtin_memcpy(&trial, words, sizeof trial);
  if (polyhedra_take_turn()) {
    struct polyhedra_tuning *tuning = trial.tuning;
    long nanoseconds = polyhedra_max(now - trial.start, 1);
    if (trial.choice == tuning->trying) /* or else another thread has ended its batch */
      polyhedra_record(tuning, 1e-9 * (double) nanoseconds, trial.work);
    __atomic_store_n(&tuning->shortcut.sizes, tuning->verdict.settled ? tuning->best->sizes : 0,
                     __ATOMIC_RELEASE);
    if (now - polyhedra_saved_at > POLYHEDRA_SAVE_EVERY)
      polyhedra_save_news(0);
    polyhedra_unlock(&polyhedra_holder);
  }
  *polyhedra_errno_location() = error;
}
