/*
 * What a few noisy timings say about all tile sizes: a Gaussian process (Rasmussen and Williams,
 * 2006, algorithm 2.1). Nearby sizes share their evidence, so none needs many timings of its own.
 *
 * All is in powers of two. A spot's coordinates are 0 at the model's sizes, and 1 at twice those.
 * A height of 0.07 above another means 5 % more time.
 */
#define POLYHEDRA_KNOBS 16   /* the most sizes that are tuned independently */
#define POLYHEDRA_SAMPLES 40 /* the most timings that are weighed */

/* What is believed before any timing: how the height rises away from the model, ... */
#define POLYHEDRA_BOWL 0.012
/* ... the variances of what it does besides, and the distances over which those change. */
#define POLYHEDRA_SLOPE 0.0015
#define POLYHEDRA_ALONE 0.003
#define POLYHEDRA_ALONE_REACH 2.0
#define POLYHEDRA_JOINT 0.015
#define POLYHEDRA_JOINT_REACH 4.0
#define POLYHEDRA_ROUGH 0.0003
#define POLYHEDRA_ROUGH_REACH 0.3
#define POLYHEDRA_DRIFT 0.005
#define POLYHEDRA_DRIFT_REACH 10.0 /* timings */

struct polyhedra_spot {
  double along[POLYHEDRA_KNOBS];
};

struct polyhedra_surface {
  int dimensions, count;
  struct polyhedra_spot spots[POLYHEDRA_SAMPLES];
  int cold[POLYHEDRA_SAMPLES];
  double factor[POLYHEDRA_SAMPLES][POLYHEDRA_SAMPLES]; /* Cholesky's, of the timings' covariance */
  double surprises[POLYHEDRA_SAMPLES];                 /* the heights, divided by that factor */
};

/* A height, and its standard deviation. */
struct polyhedra_estimate {
  double height, doubt;
};

/* The maths library would need a link flag. These two take a positive number. */
static double polyhedra_log2(double x) {
  double whole = 0, u;
  for (; x > 1.5; x /= 2)
    whole++;
  for (; x < 0.75; x *= 2)
    whole--;
  u = (x - 1) / (x + 1);
  return whole + 2.88539 * u * (1 + u * u * (1.0 / 3 + u * u / 5));
}

static double polyhedra_root(double x) {
  double root = (1 + x) / 2, above = 2 * root;
  while (root < 0.9999 * above) {
    above = root;
    root = (root + x / root) / 2;
  }
  return root;
}

/* How alike two things are, from 1 down to 0, given the square of their distance. */
static double polyhedra_likeness(double square, double reach) {
  return reach * reach / (reach * reach + square);
}

/* The first spot is trusted like the model's: it is that, or was best for a similar problem. */
static double polyhedra_expected(const struct polyhedra_surface *surface,
                                 const struct polyhedra_spot *spot) {
  double from_model = 0, from_first = 0;
  int k;
  for (k = 0; k < surface->dimensions; k++) {
    double step = spot->along[k] - surface->spots[0].along[k];
    from_model += spot->along[k] * spot->along[k];
    from_first += step * step;
  }
  return POLYHEDRA_BOWL * (from_model < from_first ? from_model : from_first);
}

/*
 * The covariance of two heights. Each knob has effects of its own, so one timing that turns several
 * tells something of each. The more knobs there are, the less of the time each one governs.
 */
static double polyhedra_kinship(int dimensions, const struct polyhedra_spot *a,
                                const struct polyhedra_spot *b) {
  double own = 0, square = 0;
  int k;
  for (k = 0; k < dimensions; k++) {
    double step = a->along[k] - b->along[k];
    own += POLYHEDRA_SLOPE * a->along[k] * b->along[k] +
           POLYHEDRA_ALONE * polyhedra_likeness(step * step, POLYHEDRA_ALONE_REACH);
    square += step * step;
  }
  return own * 6 / (3 + dimensions) +
         POLYHEDRA_JOINT * polyhedra_likeness(square, POLYHEDRA_JOINT_REACH) +
         POLYHEDRA_ROUGH * polyhedra_likeness(square, POLYHEDRA_ROUGH_REACH);
}

/* Divides covariances with the timings by the factor. Gives what those explain of a variable. */
static void polyhedra_explain(const struct polyhedra_surface *surface, double *covariances,
                              double *mean, double *variance) {
  int i, j;
  *mean = *variance = 0;
  for (i = 0; i < surface->count; i++) {
    for (j = 0; j < i; j++)
      covariances[i] -= surface->factor[i][j] * covariances[j];
    covariances[i] /= surface->factor[i][i];
    *mean += covariances[i] * surface->surprises[i];
    *variance += covariances[i] * covariances[i];
  }
}

/*
 * Adds the next timing. Besides the height at its spot, it holds a level that all timings share, a
 * drift that those close in time share, a toll that all cold ones share, and noise of its own.
 */
static void polyhedra_observe(struct polyhedra_surface *surface, const struct polyhedra_spot *spot,
                              int cold, double height, double noise) {
  int last = surface->count, i;
  double *row = surface->factor[last], mean, variance;
  surface->spots[last] = *spot;
  surface->cold[last] = cold;
  for (i = 0; i <= last; i++)
    row[i] = polyhedra_kinship(surface->dimensions, spot, &surface->spots[i]) + 1 +
             POLYHEDRA_DRIFT * polyhedra_likeness((last - i) * (last - i), POLYHEDRA_DRIFT_REACH) +
             (cold && surface->cold[i]);
  polyhedra_explain(surface, row, &mean, &variance);
  row[last] = polyhedra_root(row[last] - variance + noise * noise);
  mean += polyhedra_expected(surface, spot);
  surface->surprises[last] = (height - mean) / row[last];
  surface->count++;
}

/* Returns how far a spot lies above a base. */
static struct polyhedra_estimate polyhedra_compare(const struct polyhedra_surface *surface,
                                                   const struct polyhedra_spot *spot,
                                                   const struct polyhedra_spot *base) {
  int dimensions = surface->dimensions, i;
  double covariances[POLYHEDRA_SAMPLES], variance;
  struct polyhedra_estimate above;
  for (i = 0; i < surface->count; i++)
    covariances[i] = polyhedra_kinship(dimensions, spot, &surface->spots[i]) -
                     polyhedra_kinship(dimensions, base, &surface->spots[i]);
  polyhedra_explain(surface, covariances, &above.height, &variance);
  above.height += polyhedra_expected(surface, spot) - polyhedra_expected(surface, base);
  variance = polyhedra_kinship(dimensions, spot, spot) + polyhedra_kinship(dimensions, base, base) -
             2 * polyhedra_kinship(dimensions, spot, base) - variance;
  above.doubt = variance > 1e-9 ? polyhedra_root(variance) : 0;
  return above;
}
