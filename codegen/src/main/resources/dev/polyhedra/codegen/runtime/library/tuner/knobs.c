/* Between a region's sizes, of which some are tied and some not worth tuning, and its knobs. */

#include "tuner/pool.c"
#include "tuner/search.c"
#include "tuner/sizes.c"

/* A setting, spelt out. It never changes, so threads read its sizes without the lock. */
struct polyhedra_choice {
  struct polyhedra_choice *next;
  struct polyhedra_setting setting;
  long *sizes;
  char *text;
};

struct polyhedra_knobs {
  const struct polyhedra_tiling *tiling;
  struct polyhedra_space space;
  int first[POLYHEDRA_KNOBS]; /* the first size that each knob sets */
  struct polyhedra_choice *choices;
  long *scratch; /* for all sizes */
};

/* Returns the knob that sets a size, or the number of knobs if none does. */
static int polyhedra_knob_of(const struct polyhedra_knobs *knobs, int size) {
  const struct polyhedra_size *sizes = knobs->tiling->sizes;
  int k = 0;
  while (k < knobs->space.knobs && !knobs->space.versions &&
         sizes[knobs->first[k]].knob != sizes[size].knob)
    k++;
  return k;
}

/* Fills in zeroed knobs, and returns whether there was memory for them. */
static int polyhedra_find_knobs(struct polyhedra_knobs *knobs,
                                const struct polyhedra_tiling *tiling) {
  struct polyhedra_space *space = &knobs->space;
  int s;
  knobs->tiling = tiling;
  space->versions = tiling->versions;
  space->fixed = tiling->fixed;
  for (s = 0; s < tiling->count && space->knobs < POLYHEDRA_KNOBS; s++) {
    const struct polyhedra_size *size = &tiling->sizes[s];
    if ((size->knob >= 0 || space->versions) && polyhedra_knob_of(knobs, s) == space->knobs) {
      space->model.value[space->knobs] =
          space->versions ? polyhedra_nearest_version(tiling, size->model) : size->model;
      space->granule.value[space->knobs] = size->granule;
      space->extent.value[space->knobs] = 1;
      knobs->first[space->knobs++] = s;
    }
  }
  knobs->scratch = (long *) polyhedra_reserve((unsigned long) tiling->count * sizeof(long));
  return knobs->scratch != 0;
}

/* Returns the factor from a knob's value to a size that it sets. Tied sizes keep their ratio. */
static double polyhedra_gearing(const struct polyhedra_knobs *knobs, int knob, int size) {
  const struct polyhedra_size *sizes = knobs->tiling->sizes;
  return knobs->space.versions ? 1 : sizes[size].model / (double) sizes[knobs->first[knob]].model;
}

static int polyhedra_as_size(double size) {
  return size < 1 ? 1 : (int) (size < POLYHEDRA_LARGEST_SIZE ? size + 0.5 : POLYHEDRA_LARGEST_SIZE);
}

/* Lets the knobs reach as far as this call's loops. */
static void polyhedra_widen(struct polyhedra_knobs *knobs, const long *extents) {
  int *extent = knobs->space.extent.value, s;
  for (s = 0; s < knobs->tiling->count; s++) {
    int k = polyhedra_knob_of(knobs, s);
    double length = (double) extents[knobs->tiling->sizes[s].extent];
    if (k < knobs->space.knobs && length > extent[k] * polyhedra_gearing(knobs, k, s))
      extent[k] = polyhedra_as_size(length / polyhedra_gearing(knobs, k, s));
  }
}

/* Returns a null pointer if there is no memory for a new one. */
static const struct polyhedra_choice *polyhedra_spell(struct polyhedra_knobs *knobs,
                                                      const struct polyhedra_setting *setting) {
  const struct polyhedra_size *sizes = knobs->tiling->sizes;
  const unsigned long bytes_of_size = sizeof(long) + sizeof "1048576";
  int count = knobs->tiling->count, s;
  struct polyhedra_choice *choice;
  char *end;
  for (choice = knobs->choices; choice; choice = choice->next)
    if (polyhedra_same(&choice->setting, setting))
      return choice;
  choice = (struct polyhedra_choice *) polyhedra_reserve(sizeof *choice +
                                                         (unsigned long) count * bytes_of_size);
  if (!choice)
    return 0;
  choice->next = knobs->choices;
  choice->setting = *setting;
  choice->sizes = (long *) (choice + 1);
  choice->text = end = (char *) (choice->sizes + count);
  for (s = 0; s < count; s++) {
    int k = polyhedra_knob_of(knobs, s);
    choice->sizes[s] = k < knobs->space.knobs
                           ? polyhedra_as_size(setting->value[k] * polyhedra_gearing(knobs, k, s))
                           : sizes[s].model;
    if (s > 0)
      *end++ = sizes[s].band == sizes[s - 1].band ? ',' : '/';
    end = polyhedra_put_number(end, choice->sizes[s]);
  }
  return knobs->choices = choice;
}

/* Reads a text of sizes into a setting, unless it is garbled or names no version. */
static int polyhedra_read_setting(const struct polyhedra_knobs *knobs, const char *text,
                                  struct polyhedra_setting *setting) {
  struct polyhedra_tiling reading = *knobs->tiling;
  long *sizes = reading.current = knobs->scratch;
  int k;
  text = polyhedra_read_list(text, &reading);
  if (!text || *text ||
      (reading.versions && polyhedra_nearest_version(&reading, sizes[0]) != sizes[0]))
    return 0;
  for (k = 0; k < POLYHEDRA_KNOBS; k++)
    setting->value[k] = k < knobs->space.knobs ? (int) sizes[knobs->first[k]] : 0;
  return 1;
}
