/* Reads POLYHEDRA_TILE_SIZES. */

#include "base/trace.c"
#include "tuner/sizes.h"

static const char *polyhedra_skip_blanks(const char *text) {
  while (*text == ' ' || *text == '\t' || *text == '\r' || *text == '\n')
    text++;
  return text;
}

/* Reads a positive int and returns the text after it, or a null pointer. */
static const char *polyhedra_read_size(const char *text, long *size) {
  *size = 0;
  for (text = polyhedra_skip_blanks(text); *text >= '0' && *text <= '9'; text++)
    if ((*size = *size * 10 + (*text - '0')) > __INT_MAX__)
      return 0;
  return *size > 0 ? polyhedra_skip_blanks(text) : 0;
}

/*
 * Reads a list such as 32,32,8/64,256 and returns the text after it, or a null pointer. Each size
 * goes to its own loop and to all later ones, so that the last size and the last band repeat.
 */
static const char *polyhedra_read_list(const char *text, struct polyhedra_tiling *tiling) {
  int band = 0, loop = 0, k, place;
  long size;
  while ((text = polyhedra_read_size(text, &size)) != 0) {
    for (k = place = 0; tiling && k < tiling->count; k++) {
      place = k > 0 && tiling->sizes[k].band == tiling->sizes[k - 1].band ? place + 1 : 0;
      if (tiling->sizes[k].band >= band && place >= loop)
        tiling->current[k] = polyhedra_min(size, POLYHEDRA_LARGEST_SIZE);
      tiling->given = 1;
    }
    if (*text != ',' && *text != '/')
      break;
    band += *text == '/';
    loop = *text++ == '/' ? 0 : loop + 1;
  }
  return text;
}

/* Whether the text up to end is the FILE:LINE of a nest, perhaps without some leading folders. */
static int polyhedra_is_named(const struct polyhedra_tiling *tiling, const char *text,
                              const char *end) {
  const char *const *nest;
  for (nest = tiling->nests; *nest; nest++) {
    const char *own = *nest, *other = end;
    while (*own)
      own++;
    while (own > *nest && other > text && own[-1] == other[-1])
      own--, other--;
    if (other == text && (own == *nest || own[-1] == '/'))
      return 1;
  }
  return 0;
}

/* Returns the end of the FILE:LINE that an entry starts with, or a null pointer. */
static const char *polyhedra_name_end(const char *entry) {
  const char *colon = 0, *end = 0, *text;
  long line;
  for (text = entry; *text && *text != ';'; text++)
    if (*text == ':')
      colon = text;
  if (colon && colon > entry)
    end = polyhedra_read_size(colon + 1, &line);
  return end && *end == '=' ? end : 0;
}

/*
 * Goes through entries "SIZES" and "FILE:LINE=SIZES" with semicolons between them, and returns
 * whether all are well formed. A region, if there is one, takes those that are named or those that
 * are not.
 */
static int polyhedra_read_entries(const char *text, struct polyhedra_tiling *tiling, int named) {
  for (text = polyhedra_skip_blanks(text); *text; text = polyhedra_skip_blanks(text)) {
    const char *end = polyhedra_name_end(text);
    int applies = tiling && (end ? named && polyhedra_is_named(tiling, text, end) : !named);
    text = polyhedra_read_list(end ? end + 1 : text, applies ? tiling : 0);
    if (!text || (*text && *text++ != ';'))
      return 0;
  }
  return 1;
}

/* Returns the version whose size is nearest, by ratio. */
static int polyhedra_nearest_version(const struct polyhedra_tiling *tiling, long size) {
  double least = 0;
  int nearest = 0, v;
  for (v = 0; v < tiling->versions; v++) {
    double ratio = tiling->fixed[v] / (double) size;
    if (v == 0 || ratio + 1 / ratio < least) {
      least = ratio + 1 / ratio;
      nearest = tiling->fixed[v];
    }
  }
  return nearest;
}

/* Shared by the objects of a program. */
extern char polyhedra_sizes_refused POLYHEDRA_SYMBOL("sizes1_refused");
__attribute__((__weak__)) char polyhedra_sizes_refused;

/* Gives a region the sizes that the environment has for it. Called when the program starts. */
static __attribute__((__unused__)) void polyhedra_take_sizes(struct polyhedra_tiling *tiling) {
  const char *text = polyhedra_getenv("POLYHEDRA_TILE_SIZES");
  int k;
  if (text && polyhedra_read_entries(text, 0, 0)) {
    polyhedra_read_entries(text, tiling, 0);
    polyhedra_read_entries(text, tiling, 1);
  } else if (text && !__atomic_exchange_n(&polyhedra_sizes_refused, 1, __ATOMIC_RELAXED)) {
    polyhedra_fprintf(polyhedra_stderr,
                      "polyhedra: warning: POLYHEDRA_TILE_SIZES is ignored: it needs numbers "
                      "from 1 to 2^31 - 1, as in 32,32,8 or FILE:LINE=32,32,8\n");
  }
  for (k = 0; tiling->versions && k < tiling->count; k++)
    tiling->current[k] = polyhedra_nearest_version(tiling, tiling->current[0]);
  if (!tiling->given || !*tiling->nests || !polyhedra_is_tracing())
    return;
  polyhedra_fprintf(polyhedra_stderr, "polyhedra tuner: %s: given sizes ", *tiling->nests);
  for (k = 0; k < tiling->count; k++)
    polyhedra_fprintf(polyhedra_stderr, "%ld%c", tiling->current[k],
                      k + 1 == tiling->count                               ? '\n'
                      : tiling->sizes[k].band == tiling->sizes[k + 1].band ? ','
                                                                           : '/');
}
