/* Under AddressSanitizer, only what the original touches may be touched. */
#include <sanitizer/asan_interface.h>

enum { SIDE = 72, ELEMENTS = 4 * SIDE * SIDE };

#define PARAMETERS int n, int m, int p, int q, void *x, void *y, void *z
struct parts { void (*fill)(PARAMETERS), (*touch)(PARAMETERS), (*run)(PARAMETERS); };

/* Small numbers: whole ones, or fractions with -0 among them. */
#define FILL(type, data, step) \
  for (int e = 0; e < ELEMENTS; e++) \
    ((type *) data)[e] = (type) (e * step % 101 % 15 - 7) * (type) 1.37 * -1;

#define ARRAYS(operand, sum) \
  typedef sum Sum __attribute__((unused)); \
  operand (*a)[SIDE][SIDE] = x, (*b)[SIDE][SIDE] = y; \
  sum (*c)[SIDE][SIDE] = z;

/* A kernel's twin works on the second half, and opens what it touches in the first. */
static long memory[2][3][ELEMENTS];
#define TOUCH(element) \
  (*(ASAN_UNPOISON_MEMORY_REGION((char *) &element - sizeof memory[0], sizeof element), &element))

PROGRAMS

static void call(void (*function)(PARAMETERS), const int *size, long (*arrays)[ELEMENTS]) {
  function(size[0], size[1], size[2], size[3], arrays[0], arrays[1], arrays[2]);
}

void drive(int program, int input) {
  static const int sizes[][4] = {{12, 32, 8, 1}, {1, 1, 1, 1},    {7, 3, 2, 2},
                                 {5, 9, 0, 2},   {31, 70, 19, 2}, {50, 37, 45, 2}};
  const struct parts parts = kernels[program]();
  call(parts.fill, sizes[input], memory[0]);
  call(parts.fill, sizes[input], memory[1]);
  ASAN_POISON_MEMORY_REGION(memory[0], sizeof memory[0]);
  call(parts.touch, sizes[input], memory[1]);
  call(parts.run, sizes[input], memory[0]);
  ASAN_UNPOISON_MEMORY_REGION(memory[0], sizeof memory[0]);
  keep_array(memory[0][2], I64, ELEMENTS);
}
