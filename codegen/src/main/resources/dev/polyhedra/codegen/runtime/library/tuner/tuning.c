/*
 * The tuning of one problem: calls become samples, the search settles on them, and from then on
 * they are only watched, until the choice is stale and a new round starts. All needs the lock.
 */

#include "tuner/history.c"
#include "tuner/knobs.c"

/* A sample is the fastest call of a batch, which ends after so many calls or seconds. */
#define POLYHEDRA_BATCH_CALLS 5
#define POLYHEDRA_BATCH_SECONDS 0.005

/* Once settled, one call is timed in so many, or in so many seconds of calls. */
#define POLYHEDRA_WATCH_CALLS 1024
#define POLYHEDRA_WATCH_SECONDS 0.02

/* A choice is stale after so many samples in a row are off by this factor and these seconds. */
#define POLYHEDRA_STALE_SAMPLES 4
#define POLYHEDRA_STALE_FACTOR 1.5
#define POLYHEDRA_STALE_SECONDS 2e-6

#define POLYHEDRA_MOST_WORK 1e30

struct polyhedra_tuning {
  struct polyhedra_shortcut shortcut; /* first, so that a tiling's list leads to its tunings */
  struct polyhedra_tuning *older;     /* among those of all tilings */
  struct polyhedra_problem problem;
  struct polyhedra_knobs knobs;
  const struct polyhedra_choice *best, *trying;
  struct polyhedra_verdict verdict, stored;
  long patience; /* odd samples until the choice is stale */

  struct polyhedra_sample fastest; /* of the batch */
  int calls, warm;
  double seconds;

  struct polyhedra_sample samples[POLYHEDRA_SAMPLES]; /* of the round */
  struct polyhedra_measurement news[POLYHEDRA_SAMPLES];
  int count, unsaved;
};

static void polyhedra_say(const struct polyhedra_tuning *tuning, const char *verb,
                          const struct polyhedra_choice *choice, double seconds) {
  const struct polyhedra_problem *problem = &tuning->problem;
  if (polyhedra_is_tracing())
    polyhedra_fprintf(polyhedra_stderr, "polyhedra tuner: %s:%d: %s %s (%.4g ms)\n", problem->file,
                      problem->line, verb, choice->text, seconds * 1e3);
}

/* Without memory for new choices, it settles for the best that it has. */
static void polyhedra_choose(struct polyhedra_tuning *tuning, const struct polyhedra_setting *best,
                             const struct polyhedra_setting *next) {
  const struct polyhedra_choice *choice = polyhedra_spell(&tuning->knobs, best);
  if (choice)
    tuning->best = choice;
  choice = polyhedra_spell(&tuning->knobs, next);
  tuning->trying = choice ? choice : tuning->best;
  tuning->verdict.best = tuning->best->text;
}

/* Asks the search what the round's samples, of which there are some, call for. */
static void polyhedra_consult(struct polyhedra_tuning *tuning) {
  static struct polyhedra_search search;
  struct polyhedra_advice advice;
  search.space = &tuning->knobs.space;
  search.samples = tuning->samples;
  search.count = tuning->count;
  advice = polyhedra_advise(&search);
  polyhedra_choose(tuning, &advice.best, &advice.next);
  tuning->verdict.cost = advice.cost;
  tuning->verdict.settled = advice.settled;
  if (advice.settled)
    polyhedra_say(tuning, "settled on", tuning->best,
                  advice.cost * tuning->samples[tuning->count - 1].work);
}

static void polyhedra_learn(struct polyhedra_tuning *tuning,
                            const struct polyhedra_sample *sample) {
  struct polyhedra_measurement *news = &tuning->news[tuning->unsaved++];
  news->sizes = tuning->trying->text;
  news->seconds = sample->seconds;
  news->work = sample->work;
  news->round = tuning->verdict.round;
  news->cold = sample->cold;
  tuning->samples[tuning->count++] = *sample;
  polyhedra_say(tuning, "tried", tuning->trying, sample->seconds);
  polyhedra_consult(tuning);
}

/* Faster is as odd as slower: the search may have run while the machine was busy. */
static void polyhedra_watch(struct polyhedra_tuning *tuning,
                            const struct polyhedra_sample *sample) {
  struct polyhedra_verdict *verdict = &tuning->verdict;
  double expected = verdict->cost * sample->work, seconds = sample->seconds;
  long doubts = 0;
  if (seconds > expected * POLYHEDRA_STALE_FACTOR + POLYHEDRA_STALE_SECONDS)
    doubts = polyhedra_max(verdict->doubts, 0) + 1;
  else if (expected > seconds * POLYHEDRA_STALE_FACTOR + POLYHEDRA_STALE_SECONDS)
    doubts = polyhedra_min(verdict->doubts, 0) - 1;
  verdict->doubts = (int) doubts;
  if (polyhedra_max(doubts, -doubts) < tuning->patience)
    return;
  polyhedra_say(tuning, "searches again, from", tuning->best, seconds);
  verdict->round += verdict->round < __INT_MAX__;
  verdict->settled = verdict->doubts = tuning->count = tuning->unsaved = 0;
  tuning->patience *= 2; /* or a machine whose load comes and goes would never be left in peace */
}

static void polyhedra_end_batch(struct polyhedra_tuning *tuning) {
  if (tuning->calls == 0)
    return;
  tuning->fastest.setting = tuning->trying->setting;
  tuning->fastest.cold = !tuning->warm && tuning->calls == 1;
  tuning->warm = 1;
  tuning->calls = 0;
  if (tuning->verdict.settled)
    polyhedra_watch(tuning, &tuning->fastest);
  else
    polyhedra_learn(tuning, &tuning->fastest);
}

/* Takes the time of a call with the sizes that are being tried. */
static void polyhedra_record(struct polyhedra_tuning *tuning, double seconds, double work) {
  double share = 1.0 / POLYHEDRA_WATCH_CALLS + seconds / POLYHEDRA_WATCH_SECONDS;
  __atomic_store_n(&tuning->shortcut.odds, share < 1 ? (unsigned) (share * ~0U) : ~0U,
                   __ATOMIC_RELAXED);
  if (tuning->calls == 0 || seconds / work < polyhedra_cost(&tuning->fastest)) {
    tuning->fastest.seconds = seconds;
    tuning->fastest.work = work;
  }
  tuning->seconds = tuning->calls == 0 ? seconds : tuning->seconds + seconds;
  if (++tuning->calls == POLYHEDRA_BATCH_CALLS || tuning->seconds >= POLYHEDRA_BATCH_SECONDS)
    polyhedra_end_batch(tuning);
}

/* Another magnitude's verdict gives only the sizes to start from. */
static int polyhedra_recall_verdict(void *context, int magnitude,
                                    const struct polyhedra_verdict *verdict) {
  struct polyhedra_tuning *tuning = (struct polyhedra_tuning *) context;
  struct polyhedra_setting best;
  int readable = polyhedra_read_setting(&tuning->knobs, verdict->best, &best);
  if (readable)
    polyhedra_choose(tuning, &best, &best);
  if (magnitude != tuning->problem.magnitude)
    return 0;
  tuning->stored = *verdict;
  tuning->verdict.round = verdict->round;
  if (readable && verdict->settled && verdict->cost > 0 && verdict->cost < 1e9) {
    tuning->verdict.settled = 1;
    tuning->verdict.cost = verdict->cost;
    tuning->verdict.doubts = verdict->doubts;
  }
  return !tuning->verdict.settled;
}

static void polyhedra_recall_sample(void *context, const struct polyhedra_measurement *stored) {
  struct polyhedra_tuning *tuning = (struct polyhedra_tuning *) context;
  struct polyhedra_sample *sample = &tuning->samples[tuning->count];
  if (tuning->count < POLYHEDRA_SAMPLES && stored->seconds >= 1e-9 && stored->seconds < 1e9 &&
      stored->work >= 1 && stored->work <= POLYHEDRA_MOST_WORK &&
      polyhedra_read_setting(&tuning->knobs, stored->sizes, &sample->setting)) {
    sample->seconds = stored->seconds;
    sample->work = stored->work;
    sample->cold = stored->cold != 0;
    tuning->count++;
  }
}

/* Goes on from where earlier runs got to, before a first call with this much work. */
static void polyhedra_recall(struct polyhedra_tuning *tuning, double work) {
  struct polyhedra_history_reader reader;
  reader.verdict = polyhedra_recall_verdict;
  reader.measurement = polyhedra_recall_sample;
  reader.context = tuning;
  polyhedra_history_load(&tuning->problem, &reader);
  if (tuning->verdict.settled)
    polyhedra_say(tuning, "has settled on", tuning->best, tuning->verdict.cost * work);
  else if (tuning->count > 0)
    polyhedra_consult(tuning);
}

/* Whether the history lacks more than doubts, which can wait until the process ends. */
static int polyhedra_has_news(const struct polyhedra_tuning *tuning) {
  return tuning->unsaved > 0 || tuning->verdict.round > tuning->stored.round ||
         tuning->verdict.settled > tuning->stored.settled;
}

static void polyhedra_forget_news(struct polyhedra_tuning *tuning) {
  tuning->stored = tuning->verdict;
  tuning->unsaved = 0;
}
