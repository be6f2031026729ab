/* The tuner's memory, and what lasts in it. All needs the tuner's lock. */

#include "system/processor.c"
#include "tuner/tune.h"

/*
 * No time is safe for freeing memory, as threads run on during exit. This pool goes with dlclose,
 * and costs nothing until it is used. As a common symbol it is there once, however many bring it.
 */
extern long polyhedra_pool[1 << 20] POLYHEDRA_RUNTIME("pool");
__attribute__((__common__)) long polyhedra_pool[1 << 20];

/* Returns zeroed memory that lasts, or a null pointer. */
static void *polyhedra_reserve(unsigned long bytes) {
  static unsigned long used;
  unsigned long words = (bytes + sizeof(long) - 1) / sizeof(long);
  if (words > sizeof polyhedra_pool / sizeof(long) - used)
    return 0;
  used += words;
  return polyhedra_pool + used - words;
}

/* Returns a copy that lasts, or an empty text if there is no memory. */
static const char *polyhedra_keep_text(const char *text) {
  char *copy = (char *) polyhedra_reserve((unsigned long) polyhedra_length(text) + 1);
  if (!copy)
    return "";
  polyhedra_put_text(copy, text);
  return copy;
}

static const char *polyhedra_machine(void) {
  static char name[POLYHEDRA_PROCESSOR_BYTES];
  if (!*name)
    polyhedra_name_processor(name);
  return name;
}
