/* Made-up nests for the search: their true costs, and timings of them with seeded noise. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned long seed;

static double draw(unsigned long *state) {
  *state = (*state ^ *state >> 31) * 6364136223846793005UL + 1442695040888963407UL;
  return (double) (*state >> 11) / 9007199254740992.0;
}

static double uniform(double low, double high) { return low + (high - low) * draw(&seed); }

/* A band of two or three loops. The first is shared by threads, and the last is vectorised. */
struct band {
  int first, loops, threads;
  double share, overhead[3], cache[2], miss[2];
  unsigned long texture;
};

struct landscape {
  struct polyhedra_space space;
  struct band bands[2];
  int count;
  double best;
};

/*
 * Short loops cost overhead, tiles beyond a cache cost misses, and few tiles leave threads idle.
 * Each setting also has up to 3 % that no rule explains.
 */
static double band_cost(const struct band *band, const int *value, const int *extent) {
  double size[3], cost = 1, rounds, footprint[2];
  unsigned long texture = band->texture;
  int last = band->loops - 1;
  for (int k = 0; k <= last; k++) {
    size[k] = fmin(value[k], extent[k]);
    cost += band->overhead[k] / size[k];
    texture += (unsigned long) size[k];
    draw(&texture);
  }
  footprint[0] = size[last - 1] * size[last];
  footprint[1] = footprint[0] + (last == 2 ? size[0] * (size[1] + size[2]) : 0);
  for (int k = 0; k < 2; k++)
    cost += band->miss[k] / (1 + pow(band->cache[k] / footprint[k], 3));
  rounds = ceil(ceil(extent[0] / size[0]) / band->threads);
  cost *= fmin(extent[0], rounds * size[0]) * band->threads / extent[0];
  return cost * (1 + 0.03 * draw(&texture));
}

static double true_cost(const struct landscape *land, const struct polyhedra_setting *setting) {
  double cost = 0;
  for (const struct band *band = land->bands; band < land->bands + land->count; band++)
    cost += band->share *
            band_cost(band, setting->value + band->first, land->space.extent.value + band->first);
  return cost;
}

/* Sweeps all powers of two from 4 to 4096. */
static double lowest_cost(const struct band *band, const int *extent) {
  double lowest = INFINITY;
  for (int n = 0; n < (band->loops == 2 ? 11 * 11 : 11 * 11 * 11); n++) {
    int value[3] = {4 << n % 11, 4 << n / 11 % 11, 4 << n / 121};
    lowest = fmin(lowest, band_cost(band, value, extent));
  }
  return lowest;
}

static void add_band(struct landscape *land, int loops) {
  struct polyhedra_space *space = &land->space;
  struct band *band = &land->bands[land->count++];
  *band = (struct band){space->knobs, loops, 1 << (int) uniform(0, 3), uniform(0.3, 1)};
  for (int k = 0; k < loops; k++, space->knobs++) {
    int inner = k == loops - 1;
    band->overhead[k] = inner ? exp2(uniform(2, 6)) : exp2(uniform(-2, 2.5));
    space->model.value[space->knobs] = (inner ? 64 : 8) << (int) uniform(0, 5);
    space->granule.value[space->knobs] = inner ? 8 : 4;
    space->extent.value[space->knobs] = (int) exp2(uniform(7.5, 11.5));
  }
  band->cache[0] = exp2(uniform(11, 14));
  band->cache[1] = exp2(uniform(15, 18));
  band->miss[0] = uniform(0, 0.4);
  band->miss[1] = uniform(0.1, 1.5);
  band->texture = (unsigned long) uniform(0, 1e9);
  land->best += band->share * lowest_cost(band, space->extent.value + band->first);
}

/* Returns how much slower a setting is than the best: 0.1 for 10 %. */
static double regret(const struct landscape *land, const struct polyhedra_setting *setting) {
  return true_cost(land, setting) / land->best - 1;
}

/* Returns a nest with 2 to 6 knobs, whose model has a regret within these limits. */
static struct landscape landscape(int knobs, double least, double most) {
  for (;;) {
    struct landscape land = {{0}};
    if (knobs > 3)
      add_band(&land, knobs / 2);
    add_band(&land, knobs - land.space.knobs);
    double start = regret(&land, &land.space.model);
    if (start >= least && start <= most)
      return land;
  }
}

/* Returns what a timing is multiplied by: mostly upward noise, slow drift, and rare outliers. */
static double disturbance(double noise, double *drift) {
  *drift = 0.9 * *drift + noise * uniform(-0.4, 0.4);
  double outlier = uniform(0, 1) < noise / 2 ? uniform(1.5, 2.5) : 1;
  return (1 + *drift) * (1 - noise * log(1 - uniform(0, 1))) * outlier;
}

struct outcome {
  double start, after_15, end, paid; /* regrets; the last is the mean of the settings tried */
  int samples;
};

/* Runs the search to its end, with one timing a run. */
static struct outcome search(const struct landscape *land, double noise) {
  static struct polyhedra_sample samples[POLYHEDRA_SAMPLES];
  static struct polyhedra_search search;
  struct polyhedra_advice advice = {land->space.model, land->space.model};
  struct outcome outcome = {regret(land, &land->space.model)};
  double drift = 0;
  search = (struct polyhedra_search){&land->space, samples};
  while (!advice.settled) {
    double seconds = true_cost(land, &advice.next) * disturbance(noise, &drift);
    samples[search.count++] = (struct polyhedra_sample){advice.next, seconds, 1, 1};
    outcome.paid += regret(land, &advice.next);
    advice = polyhedra_advise(&search);
    outcome.end = regret(land, &advice.best);
    if (search.count <= 15)
      outcome.after_15 = outcome.end;
  }
  outcome.paid /= outcome.samples = search.count;
  return outcome;
}

/* Prints the outcome for each of 100 nests. $CASE is the noise, and the limits of the start. */
int main(void) {
  double noise, least, most;
  if (!getenv("CASE") || sscanf(getenv("CASE"), "%lf %lf %lf", &noise, &least, &most) != 3)
    return 0;
  for (int n = 0; n < 100; n++) {
    seed = 7919UL * (unsigned long) (n + 1);
    struct landscape land = landscape(2 + n % 5, least, most);
    struct outcome o = search(&land, noise);
    printf("%f %f %f %f %d\n", o.start, o.after_15, o.end, o.paid, o.samples);
  }
  return 0;
}
