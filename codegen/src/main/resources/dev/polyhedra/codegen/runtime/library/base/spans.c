/* Compares the rows of arrays that are reached through tables of pointers, in about linear time. */

/* The bytes from begin up to end, of which there is at least one. */
struct __attribute__((__may_alias__)) polyhedra_span {
  unsigned long begin, end;
};

/* So many spans are left to insertion. */
#define POLYHEDRA_FEW_SPANS 16

/* Deals spans into as many buckets by their addresses, and again those of a crowded bucket. */
static __attribute__((__unused__)) void polyhedra_spans_deal(struct polyhedra_span *spans, long count,
                                                             struct polyhedra_span *spare) {
  polyhedra_int64 *starts = (polyhedra_int64 *) (void *) (spare + count);
  unsigned long low = spans->begin, high = low;
  long k, next, buckets, fullest = 0;
  int shift = 0;
  for (k = 0; k < count; k++) {
    spare[k] = spans[k];
    low = spans[k].begin < low ? spans[k].begin : low;
    high = spans[k].begin > high ? spans[k].begin : high;
  }
  if (low == high) return;
  while ((high - low) >> shift >= 2 * (unsigned long) count) shift++;
  buckets = (long) ((high - low) >> shift) + 1;
  for (k = 0; k < buckets; k++) starts[k] = 0;
  for (k = 0; k < count; k++) starts[(spare[k].begin - low) >> shift]++;
  for (k = 0, next = 0; k < buckets; k++) {
    long size = starts[k];
    fullest = polyhedra_max(fullest, size);
    starts[k] = next;
    next += size;
  }
  for (k = 0; k < count; k++) spans[starts[(spare[k].begin - low) >> shift]++] = spare[k];
  for (k = 0; fullest > POLYHEDRA_FEW_SPANS && k < count; k = next) {
    unsigned long bucket = (spans[k].begin - low) >> shift;
    for (next = k + 1; next < count && (spans[next].begin - low) >> shift == bucket;) next++;
    if (next - k > POLYHEDRA_FEW_SPANS) polyhedra_spans_deal(spans + k, next - k, spare);
  }
}

/* Sorts spans, and returns whether two overlap. Their ends then rise too, and cover the same bytes.
   The spare memory has room for twice as many spans. */
POLYHEDRA_HELPER int polyhedra_spans_sort(void *list, long count, void *spare) {
  struct polyhedra_span *spans = (struct polyhedra_span *) list;
  long k, place;
  int overlap = 0;
  if (count > 1 && spans[0].begin > spans[count - 1].begin)
    for (k = 0, place = count - 1; k < place; k++, place--) {
      struct polyhedra_span span = spans[k];
      spans[k] = spans[place];
      spans[place] = span;
    }
  for (k = 1; k < count && spans[k - 1].end <= spans[k].begin;) k++;
  if (k >= count) return 0;
  polyhedra_spans_deal(spans, count, (struct polyhedra_span *) spare);
  for (k = 1; k < count; k++) {
    struct polyhedra_span span = spans[k];
    for (place = k; place > 0 && spans[place - 1].begin > span.begin; place--) spans[place] = spans[place - 1];
    spans[place] = span;
  }
  for (k = 1; k < count; k++)
    if (spans[k - 1].end > spans[k].begin) {
      overlap = 1;
      if (spans[k - 1].end > spans[k].end) spans[k].end = spans[k - 1].end;
    }
  return overlap;
}

/* Returns whether two sorted lists share a byte. */
POLYHEDRA_HELPER int polyhedra_spans_meet(const void *list, long count, const void *other, long others) {
  const struct polyhedra_span *a = (const struct polyhedra_span *) list, *a_end = a + count;
  const struct polyhedra_span *b = (const struct polyhedra_span *) other, *b_end = b + others;
  if (count == 0 || others == 0 || a_end[-1].end <= b->begin || b_end[-1].end <= a->begin) return 0;
  while (a < a_end && b < b_end)
    if (a->end <= b->begin) a++;
    else if (b->end <= a->begin) b++;
    else return 1;
  return 0;
}
