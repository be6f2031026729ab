/*
 * Usage: EXECUTABLE MILLISECONDS PROGRAM INPUT...
 *
 * Runs one program on some inputs, and prints a line of hashes for each. SIGVTALRM ends it if an
 * input takes longer than allowed. Every array has a block of just its size, so that a sanitizer
 * sees any access beyond it. All NaNs count as one.
 */
#include "harness.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

enum { MOST_BLOCKS = 4096, POOL = 1 << 15 };
static const long sizes[] = {8, 4, 16, 8, 8, 4, 4, 2, 2, 1, 1, 1};

struct block {
  char *start;
  enum type type;
  long count;
};

static struct call {
  unsigned long hash, random;
  enum data data;
  int overlaps, ignores_sign, is_undefined, blocks, allocations;
  struct block last[BOOL + 1]; /* the latest of each type in its pool */
  char *pools[BOOL + 1];
} call;
static struct block blocks[MOST_BLOCKS];
static void *allocations[MOST_BLOCKS];

void use_seed(unsigned long seed) { call.random = seed; }
void use_data(enum data data) { call.data = data; }
void allow_overlap(void) { call.overlaps = 1; }
void ignore_sign_of_zero(void) { call.ignores_sign = 1; }
void undefined(void) { call.is_undefined = 1; }

void keep(unsigned long value) {
  call.hash = (call.hash ^ call.hash >> 29 ^ value) * 0x9e3779b97f4a7c15u + 1;
}

void keep_real(double value) {
  unsigned long bits = 1;
  if (!isnan(value) && !(value == 0 && call.ignores_sign))
    memcpy(&bits, &value, sizeof bits);
  keep(bits);
}

void keep_array(const void *start, enum type type, long count) {
  for (long k = 0; k < count; k++) {
    unsigned long bits = 0;
    if (type == F64) {
      keep_real(((const double *) start)[k]);
    } else if (type == F32) {
      keep_real(((const float *) start)[k]);
    } else if (type == F80) {
      long double value = ((const long double *) start)[k];
      keep_real((double) value);
      keep_real((double) (value - (double) value));
    } else {
      memcpy(&bits, (const char *) start + k * sizes[type], sizes[type]);
      keep(bits);
    }
  }
}

static long below(long count) {
  call.random = call.random * 6364136223846793005u + 1442695040888963407u;
  return (long) (call.random >> 33) % count;
}

static double random_real(void) {
  static const double odd[] = {NAN, INFINITY, -INFINITY, -0.0, 0.0, 1e-310, 1e-40, 1e30};
  if (call.data == WHOLE_NUMBERS)
    return below(3) ? below(7) - 3 : below(2) ? 0.0 : -0.0;
  return call.data == ODDITIES && !below(60) ? odd[below(8)] : below(2001) / 1001.0 - 0.9;
}

static long random_integer(enum type type) {
  int is_signed = type == I64 || type == I32 || type == I16 || type == I8;
  if (type == BOOL)
    return below(2);
  if (call.data == WHOLE_NUMBERS)
    return below(4) - is_signed;
  if (call.data == ODDITIES) /* any bits, where they cannot overflow at once */
    return type == I64 || type == I32 ? below(2001) - 1000 : (long) (below(1L << 31) * 0x9e3779b97f4a7c15u);
  return below(19) - 9 * is_signed;
}

static void store(char *start, enum type type, long k, long integer) {
  memcpy(start + k * sizes[type], &integer, sizes[type]);
}

static void *allocate(long bytes) {
  return allocations[call.allocations++] = malloc(bytes);
}

void *adopt(void *start, enum type type, long count) {
  for (long k = 0; k < count; k++) {
    if (type == F64)
      ((double *) start)[k] = random_real();
    else if (type == F32)
      ((float *) start)[k] = (float) random_real();
    else if (type == F80)
      ((long double *) start)[k] = random_real();
    else
      store(start, type, k, random_integer(type));
  }
  blocks[call.blocks++] = (struct block) {start, type, count};
  return start;
}

void *own_array(enum type type, long count) {
  return adopt(allocate(count * sizes[type]), type, count);
}

/* The next array starts with the last, near its start, or just touches one of its ends. */
void *array(enum type type, long count) {
  if (!call.overlaps || !below(4))
    return own_array(type, count);
  struct block *last = &call.last[type];
  if (!call.pools[type]) {
    call.pools[type] = allocate(POOL * sizes[type]);
    *last = (struct block) {call.pools[type] + POOL / 2 * sizes[type], type, 0};
  }
  const long distances[] = {0, 1, -1, 3, last->count / 2, last->count - 1, 1 - count, last->count};
  long place = (last->start - call.pools[type]) / sizes[type] + distances[below(8)];
  if (place < 0 || place + count > POOL)
    return own_array(type, count);
  *last = (struct block) {call.pools[type] + place * sizes[type], type, count};
  return adopt(last->start, type, count);
}

void *row_table(enum type type, long count, long length) {
  void **table = allocate(count * sizeof *table);
  for (long k = 0; k < count; k++)
    table[k] = below(count) ? own_array(type, length) : array(type, length);
  return table;
}

void *indices(enum type type, long count) {
  char *start = allocate(count * sizes[type]);
  for (long x = 0; x < count; x++)
    store(start, type, x, (x * x + 3 * x) / 2 % 11);
  return start;
}

int main(int count, char **words) {
  long limit = atol(words[1]);
  const struct itimerval patience = {{0, 0}, {limit / 1000, limit % 1000 * 1000}};
  for (int word = 3; word < count; word++) {
    int input = atoi(words[word]);
    call = (struct call) {.random = (unsigned long) input};
    setitimer(ITIMER_VIRTUAL, &patience, NULL);
    drive(atoi(words[2]), input);
    unsigned long kept = call.hash;
    for (int k = 0; k < call.blocks; k++)
      keep_array(blocks[k].start, blocks[k].type, blocks[k].count);
    while (call.allocations > 0)
      free(allocations[--call.allocations]), allocations[call.allocations] = NULL;
    if (call.is_undefined)
      printf("undefined\n");
    else
      printf("values %lx, arrays %lx\n", kept, call.hash);
    fflush(stdout);
  }
  return 0;
}
