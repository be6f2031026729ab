/*
 * The search: timings in, the sizes to try next out. It keeps no state, so it goes on alike after
 * any process's timings, and it reads no clock, so it can be tried on made-up ones.
 *
 * The leader is the tried setting that most surely beats the model's. Each timing goes to the
 * challenger, the setting nearby that could beat the leader by most, until none promises enough.
 */

#include "tuner/sizes.h"
#include "tuner/surface.c"

/* Heights and their standard deviations are those of surface.c. */
#define POLYHEDRA_NOISE 0.04      /* of a timing near the best */
#define POLYHEDRA_CLIFF_NOISE 0.4 /* and more for each unit of height, as cliffs fit no curve */
#define POLYHEDRA_OUTLIER 1.1     /* a timing counts as at most this times its setting's fastest */
#define POLYHEDRA_CAUTION 0.03    /* deviations that a leader needs over the model, per timing */
#define POLYHEDRA_DARING 2.0      /* deviations that a challenger is given, at first ... */
#define POLYHEDRA_SOBERING 0.03   /* ... and how many fewer with each timing */
#define POLYHEDRA_WORTHWHILE 0.02 /* the least gain that a challenger must promise */

#define POLYHEDRA_TURNS 3   /* knobs in which a challenger may differ from the leader */
#define POLYHEDRA_STEPS 2   /* doublings or halvings of each */
#define POLYHEDRA_REPEATS 3 /* timings that the leader and the model need before it is settled */

/* A value for each knob, and then zeros. */
struct polyhedra_setting {
  int value[POLYHEDRA_KNOBS];
};

/* The settings to choose from. */
struct polyhedra_space {
  int knobs;
  struct polyhedra_setting model, granule;
  struct polyhedra_setting extent; /* larger values are all alike */
  int versions;                    /* if not 0, there is one knob, and it takes only ... */
  const int *fixed;                /* ... these values */
};

struct polyhedra_sample {
  struct polyhedra_setting setting;
  double seconds, work;
  int cold; /* a process's first call, which pays for page faults and for starting threads */
};

struct polyhedra_advice {
  struct polyhedra_setting best, next;
  double cost; /* typical of the best */
  int settled;
};

/* One look at the samples. It is too large for a thread's stack. */
struct polyhedra_search {
  const struct polyhedra_space *space;
  const struct polyhedra_sample *samples;
  int count;
  struct polyhedra_surface surface;
};

static int polyhedra_same(const struct polyhedra_setting *a, const struct polyhedra_setting *b) {
  int k = 0;
  while (k < POLYHEDRA_KNOBS && a->value[k] == b->value[k])
    k++;
  return k == POLYHEDRA_KNOBS;
}

static double polyhedra_cost(const struct polyhedra_sample *sample) {
  return sample->seconds / sample->work;
}

static int polyhedra_times_tried(const struct polyhedra_search *search,
                                 const struct polyhedra_setting *setting) {
  int times = 0, i;
  for (i = 0; i < search->count; i++)
    times += polyhedra_same(&search->samples[i].setting, setting);
  return times;
}

static struct polyhedra_spot polyhedra_spot_of(const struct polyhedra_space *space,
                                               const struct polyhedra_setting *setting) {
  struct polyhedra_spot spot = {{0}};
  int k;
  for (k = 0; k < space->knobs; k++) {
    double value = (double) polyhedra_min(setting->value[k], space->extent.value[k]);
    double model = (double) polyhedra_min(space->model.value[k], space->extent.value[k]);
    spot.along[k] = polyhedra_log2(value / model);
  }
  return spot;
}

/* Returns the median cost of a setting that was tried, or else the lower of the middle two. */
static double polyhedra_typical_cost(const struct polyhedra_search *search,
                                     const struct polyhedra_setting *setting) {
  double costs[POLYHEDRA_SAMPLES] = {0};
  int count = 0, i, j;
  for (i = 0; i < search->count; i++) {
    if (polyhedra_same(&search->samples[i].setting, setting)) {
      double cost = polyhedra_cost(&search->samples[i]);
      for (j = count++; j > 0 && costs[j - 1] > cost; j--)
        costs[j] = costs[j - 1];
      costs[j] = cost;
    }
  }
  return costs[(count - 1) / 2];
}

/* Noise only ever adds time, so a sample that is far above its like is an outlier. */
static double polyhedra_credible_cost(const struct polyhedra_search *search,
                                      const struct polyhedra_sample *sample) {
  const struct polyhedra_sample *other;
  double cost = polyhedra_cost(sample);
  for (other = search->samples; other < search->samples + search->count; other++)
    if (other->cold == sample->cold && polyhedra_same(&other->setting, &sample->setting) &&
        cost > POLYHEDRA_OUTLIER * polyhedra_cost(other))
      cost = POLYHEDRA_OUTLIER * polyhedra_cost(other);
  return cost;
}

/* Heights count from the fastest sample. Greater ones are trusted less, as they may be noise. */
static void polyhedra_fit(struct polyhedra_search *search) {
  const struct polyhedra_sample *sample, *end = search->samples + search->count;
  double least = polyhedra_cost(search->samples);
  for (sample = search->samples; sample < end; sample++)
    if (polyhedra_cost(sample) < least)
      least = polyhedra_cost(sample);
  search->surface.dimensions = search->space->knobs;
  search->surface.count = 0;
  for (sample = search->samples; sample < end; sample++) {
    struct polyhedra_spot spot = polyhedra_spot_of(search->space, &sample->setting);
    double height = polyhedra_log2(polyhedra_credible_cost(search, sample) / least);
    polyhedra_observe(&search->surface, &spot, sample->cold, height,
                      POLYHEDRA_NOISE + POLYHEDRA_CLIFF_NOISE * height);
  }
}

/* Returns the height of a setting above a base, plus so many standard deviations. */
static double polyhedra_bound(const struct polyhedra_search *search,
                              const struct polyhedra_setting *setting,
                              const struct polyhedra_setting *base, double deviations) {
  struct polyhedra_spot spot = polyhedra_spot_of(search->space, setting);
  struct polyhedra_spot base_spot = polyhedra_spot_of(search->space, base);
  struct polyhedra_estimate above = polyhedra_compare(&search->surface, &spot, &base_spot);
  return above.height + deviations * above.doubt;
}

/* The more settings are tried, the likelier one is lucky, so the more caution it takes. */
static struct polyhedra_setting polyhedra_leader(const struct polyhedra_search *search) {
  const struct polyhedra_setting *leader = 0;
  double caution = POLYHEDRA_CAUTION * search->count, lowest = 0;
  int i;
  for (i = 0; i < search->count; i++) {
    const struct polyhedra_setting *tried = &search->samples[i].setting;
    double bound = polyhedra_bound(search, tried, &search->space->model, caution);
    if (i == 0 || bound < lowest) {
      lowest = bound;
      leader = tried;
    }
  }
  return *leader;
}

/* Doubles or halves a knob's value so many times, as far as that makes a difference. */
static int polyhedra_turn(const struct polyhedra_space *space, int knob, int value, int steps) {
  int granule = space->granule.value[knob], extent = space->extent.value[knob];
  for (; steps > 0 && value < extent && 2 * value <= POLYHEDRA_LARGEST_SIZE; steps--)
    value *= 2;
  for (; steps < 0 && value > granule; steps += value < extent)
    value = (int) polyhedra_max(value / 2 / granule, 1) * granule;
  return value;
}

/* Makes the most promising turn of one knob, a few times over. Returns the gain promised. */
static double polyhedra_challenge(const struct polyhedra_search *search,
                                  const struct polyhedra_setting *leader,
                                  struct polyhedra_setting *challenger) {
  const struct polyhedra_space *space = search->space;
  int values = space->versions ? space->versions : 2 * POLYHEDRA_STEPS + 1, turn, k, v;
  double daring = POLYHEDRA_DARING - POLYHEDRA_SOBERING * search->count, lowest = 0;
  *challenger = *leader;
  for (turn = 0; turn < POLYHEDRA_TURNS; turn++) {
    const struct polyhedra_setting from = *challenger;
    for (k = 0; k < space->knobs; k++) {
      for (v = 0; v < values; v++) {
        struct polyhedra_setting turned = from;
        double bound;
        turned.value[k] = space->versions
                              ? space->fixed[v]
                              : polyhedra_turn(space, k, leader->value[k], v - POLYHEDRA_STEPS);
        bound = polyhedra_bound(search, &turned, leader, -daring);
        if (bound < lowest) {
          lowest = bound;
          *challenger = turned;
        }
      }
    }
  }
  return -lowest;
}

/* Looks for what must be tried whatever it promises: the model's setting, and each version. */
static int polyhedra_find_untried(const struct polyhedra_search *search,
                                  struct polyhedra_setting *untried) {
  const struct polyhedra_space *space = search->space;
  int v;
  *untried = space->model;
  for (v = 0; v < space->versions && polyhedra_times_tried(search, untried) > 0; v++)
    untried->value[0] = space->fixed[v];
  return polyhedra_times_tried(search, untried) == 0;
}

/* Picks the next setting to time, unless the search is over. */
static int polyhedra_pick(const struct polyhedra_search *search,
                          const struct polyhedra_setting *leader, struct polyhedra_setting *next) {
  const struct polyhedra_setting *model = &search->space->model;
  int led = polyhedra_times_tried(search, leader);
  if (polyhedra_find_untried(search, next))
    return 1;
  if (search->count < POLYHEDRA_SAMPLES - 2 * POLYHEDRA_REPEATS &&
      polyhedra_challenge(search, leader, next) > POLYHEDRA_WORTHWHILE) {
    if (polyhedra_times_tried(search, next) >= led)
      *next = *leader; /* the doubt between the two is more on its side */
    return 1;
  }
  *next = led <= polyhedra_times_tried(search, model) ? *leader : *model;
  return polyhedra_times_tried(search, next) < POLYHEDRA_REPEATS;
}

/* Needs at least one sample. With POLYHEDRA_SAMPLES of them, it has settled. */
static struct polyhedra_advice polyhedra_advise(struct polyhedra_search *search) {
  struct polyhedra_advice advice;
  polyhedra_fit(search);
  advice.best = polyhedra_leader(search);
  advice.cost = polyhedra_typical_cost(search, &advice.best);
  advice.settled =
      search->count == POLYHEDRA_SAMPLES || !polyhedra_pick(search, &advice.best, &advice.next);
  if (advice.settled)
    advice.next = advice.best;
  return advice;
}
