#include "gpu/cuda.c"

/*
 * An array's copy on the GPU, which covers all from the first element that the nest accesses to the
 * last. Its rows may be padded, and elements are numbered by their place there. Of the host's
 * memory, only the elements that are listed as needed or written are touched.
 */
enum {
  POLYHEDRA_ALIGNMENT = 256,     /* on the device, so that rows start on sectors */
  POLYHEDRA_BRIDGED_GAP = 4096,  /* bytes that are cheaper to move than to skip */
  POLYHEDRA_PARCEL = 1024 * 1024 /* the most bytes that are gathered for one copy to the device */
};
#define POLYHEDRA_NO_MEMORY "the host has no memory for the copies"

/* The elements from first + r * pitch on, "length" of them, for each r below "rows". */
struct polyhedra_stripes {
  long first, length, pitch, rows;
};

/* A set of elements, in ascending order. */
struct polyhedra_elements {
  struct polyhedra_stripes *stripes;
  long count, room;
};

/* A place in such a set. */
struct polyhedra_cursor {
  const struct polyhedra_elements *set;
  long stripes, row;
};

/* Memory on the device, and the host's buffer in which results wait until all have arrived. */
struct polyhedra_mirror {
  long unit; /* the bytes of an element, or 0 if there is no mirror */
  unsigned long allocation, origin; /* element 0 is at the origin, which may be far outside */
  char *staged;
};

struct polyhedra_array {
  unsigned long host; /* the address of element 0 */
  long first, count;  /* the elements that the mirrors cover */
  long row, pitch;    /* the length of a row on the host, and on the device */
  long aligned;       /* the element whose address on the device is aligned */
  struct polyhedra_elements needed, written;
  struct polyhedra_mirror values;
  struct polyhedra_mirror flags; /* if stores are conditional: 1 for each element stored to */
};

static int polyhedra_grow_elements(struct polyhedra_elements *set) {
  long room = 2 * set->room + 4;
  struct polyhedra_stripes *larger;
  if (set->count < set->room)
    return 1;
  larger = (struct polyhedra_stripes *) __builtin_malloc((unsigned long) room * sizeof *larger);
  if (!larger)
    return 0;
  if (set->count > 0)
    __builtin_memcpy(larger, set->stripes, (unsigned long) set->count * sizeof *larger);
  __builtin_free(set->stripes);
  set->stripes = larger;
  set->room = room;
  return 1;
}

/* Adds the elements from first up to last, after all others. Returns 0 if there is no memory. */
static int polyhedra_include(struct polyhedra_elements *set, long first, long last, long step) {
  struct polyhedra_stripes next, *latest = set->count > 0 ? &set->stripes[set->count - 1] : 0;
  if (last < first)
    return 1;
  next.first = first;
  next.length = step == 1 ? last - first + 1 : 1;
  next.pitch = step;
  next.rows = step == 1 ? 1 : (last - first) / step + 1;
  if (latest && next.rows == 1) {
    if (latest->rows == 1 && latest->first + latest->length == first) {
      latest->length += next.length;
      return 1;
    }
    if (latest->rows == 1)
      latest->pitch = first - latest->first;
    if (latest->length == next.length && latest->first + latest->rows * latest->pitch == first) {
      latest->rows++;
      return 1;
    }
  }
  if (!polyhedra_grow_elements(set))
    return 0;
  set->stripes[set->count++] = next;
  return 1;
}

static struct polyhedra_cursor polyhedra_from_start(const struct polyhedra_elements *set) {
  struct polyhedra_cursor cursor;
  cursor.set = set;
  cursor.stripes = cursor.row = 0;
  return cursor;
}

/* Takes the next row of neighbouring elements, if there is one. */
static int polyhedra_next_stripe(struct polyhedra_cursor *cursor, long *first, long *end) {
  const struct polyhedra_stripes *stripes;
  if (cursor->stripes == cursor->set->count)
    return 0;
  stripes = &cursor->set->stripes[cursor->stripes];
  *first = stripes->first + cursor->row * stripes->pitch;
  *end = *first + stripes->length;
  if (++cursor->row == stripes->rows) {
    cursor->stripes++;
    cursor->row = 0;
  }
  return 1;
}

/*
 * Takes the rows that travel in one call of the driver, and returns how many they are. Rows share
 * a call if the gaps between them are small, and if they span at most "most" elements.
 */
static long polyhedra_next_batch(struct polyhedra_cursor *cursor, long unit, long most, long *first,
                                 long *end) {
  struct polyhedra_cursor ahead;
  long rows, next, next_end;
  if (!polyhedra_next_stripe(cursor, first, end))
    return 0;
  for (rows = 1, ahead = *cursor; polyhedra_next_stripe(&ahead, &next, &next_end); rows++) {
    if ((next - *end) * unit > POLYHEDRA_BRIDGED_GAP || next_end - *first > most)
      break;
    *cursor = ahead;
    *end = next_end;
  }
  return rows;
}

/* Returns the calls of the driver that it takes to move a set. */
static long polyhedra_batches(const struct polyhedra_elements *set, long unit) {
  struct polyhedra_cursor cursor = polyhedra_from_start(set);
  long batches = 0, first, end;
  while (polyhedra_next_batch(&cursor, unit, __LONG_MAX__, &first, &end))
    batches++;
  return batches;
}

static unsigned long polyhedra_bytes(const struct polyhedra_mirror *mirror, long elements) {
  return (unsigned long) elements * (unsigned long) mirror->unit;
}

static char *polyhedra_on_host(const struct polyhedra_array *array, long element) {
  if (array->pitch != array->row)
    element -= polyhedra_floor(element, array->pitch) * (array->pitch - array->row);
  return (char *) (array->host + polyhedra_bytes(&array->values, element));
}

static unsigned long polyhedra_on_device(const struct polyhedra_mirror *mirror, long element) {
  return mirror->origin + polyhedra_bytes(mirror, element);
}

static char *polyhedra_staged(const struct polyhedra_array *array,
                              const struct polyhedra_mirror *mirror, long element) {
  return mirror->staged + polyhedra_bytes(mirror, element - array->first);
}

static int polyhedra_host_buffer(struct polyhedra_failure *failure, char **buffer,
                                 unsigned long bytes) {
  *buffer = (char *) __builtin_malloc(bytes);
  if (!*buffer)
    polyhedra_note_failure(failure, POLYHEDRA_NO_MEMORY, 0);
  return *buffer != 0;
}

static int polyhedra_provide(const struct polyhedra_cuda *cuda, struct polyhedra_failure *failure,
                             const struct polyhedra_array *array, struct polyhedra_mirror *mirror) {
  unsigned long bytes = polyhedra_bytes(mirror, array->count), allocation;
  unsigned long offset = polyhedra_bytes(mirror, array->first);
  unsigned long padding = (offset - polyhedra_bytes(mirror, array->aligned)) % POLYHEDRA_ALIGNMENT;
  if (bytes == 0)
    return 1;
  if (!polyhedra_cuda_ok(failure, "cuMemAlloc", cuda->allocate(&allocation, padding + bytes)))
    return 0;
  mirror->allocation = allocation;
  mirror->origin = allocation + padding - offset;
  return array->written.count == 0 || polyhedra_host_buffer(failure, &mirror->staged, bytes);
}

/* Gets all the memory that an array needs, on both sides, and clears its flags. */
static int polyhedra_mirror_array(const struct polyhedra_cuda *cuda,
                                  struct polyhedra_failure *failure,
                                  struct polyhedra_array *array) {
  struct polyhedra_mirror *flags = &array->flags;
  return polyhedra_provide(cuda, failure, array, &array->values) &&
         polyhedra_provide(cuda, failure, array, flags) &&
         (!flags->allocation ||
          polyhedra_cuda_ok(failure, "cuMemsetD8",
                            cuda->fill(polyhedra_on_device(flags, array->first), 0,
                                       polyhedra_bytes(flags, array->count))));
}

/*
 * Copies in the needed elements. Rows that share a call are gathered in a parcel first, as the gaps
 * between them may be another thread's, or not readable at all.
 */
static int polyhedra_send(const struct polyhedra_cuda *cuda, struct polyhedra_failure *failure,
                          const struct polyhedra_array *array) {
  const struct polyhedra_mirror *values = &array->values;
  struct polyhedra_cursor cursor = polyhedra_from_start(&array->needed), row = cursor;
  long most = POLYHEDRA_PARCEL / values->unit, rows, first, end, from = 0, to = 0;
  char *parcel = 0;
  while ((rows = polyhedra_next_batch(&cursor, values->unit, most, &first, &end)) > 0) {
    const char *source = polyhedra_on_host(array, first);
    if (rows > 1) {
      if (!parcel && !polyhedra_host_buffer(failure, &parcel, POLYHEDRA_PARCEL))
        break;
      while (rows-- > 0 && polyhedra_next_stripe(&row, &from, &to))
        __builtin_memcpy(parcel + polyhedra_bytes(values, from - first),
                         polyhedra_on_host(array, from), polyhedra_bytes(values, to - from));
      source = parcel;
    }
    if (!polyhedra_cuda_ok(failure, "cuMemcpyHtoD",
                           cuda->to_device(polyhedra_on_device(values, first), source,
                                           polyhedra_bytes(values, end - first))))
      break;
    row = cursor;
  }
  __builtin_free(parcel);
  return !failure->what;
}

/* Copies the written elements of one mirror to its buffer on the host. */
static int polyhedra_fetch(const struct polyhedra_cuda *cuda, struct polyhedra_failure *failure,
                           const struct polyhedra_array *array,
                           const struct polyhedra_mirror *mirror) {
  struct polyhedra_cursor cursor = polyhedra_from_start(&array->written);
  long first, end;
  while (mirror->staged && polyhedra_next_batch(&cursor, mirror->unit, __LONG_MAX__, &first, &end))
    if (!polyhedra_cuda_ok(failure, "cuMemcpyDtoH",
                           cuda->to_host(polyhedra_staged(array, mirror, first),
                                         polyhedra_on_device(mirror, first),
                                         polyhedra_bytes(mirror, end - first))))
      return 0;
  return 1;
}

static void polyhedra_store(const struct polyhedra_array *array, long first, long end) {
  __builtin_memcpy(polyhedra_on_host(array, first), polyhedra_staged(array, &array->values, first),
                   polyhedra_bytes(&array->values, end - first));
}

/* Puts the fetched elements in the program's array, but only those that the nest has stored to. */
static void polyhedra_commit(const struct polyhedra_array *array) {
  struct polyhedra_cursor cursor = polyhedra_from_start(&array->written);
  long first, end, stop;
  while (polyhedra_next_stripe(&cursor, &first, &end))
    for (; first < end; first = stop + 1) {
      stop = array->flags.staged ? first : end;
      while (stop < end && *polyhedra_staged(array, &array->flags, stop))
        stop++;
      if (stop > first)
        polyhedra_store(array, first, stop);
    }
}

static void polyhedra_free_on_device(const struct polyhedra_cuda *cuda,
                                     struct polyhedra_failure *failure,
                                     const struct polyhedra_mirror *mirror) {
  if (mirror->allocation)
    polyhedra_cuda_ok(failure, "cuMemFree", cuda->release(mirror->allocation));
}

static void polyhedra_free_on_host(struct polyhedra_array *array) {
  __builtin_free(array->needed.stripes);
  __builtin_free(array->written.stripes);
  __builtin_free(array->values.staged);
  __builtin_free(array->flags.staged);
}
