#include <math.h>
#include <setjmp.h>
#include <stdlib.h>
static jmp_buf failed;
__attribute__((noinline)) _Noreturn void fail(int where) { longjmp(failed, where + 100); }
static void complain(int where) { keep(1); fail(where); }
#define CHECK(c) ((c) ? (void) 0 : fail(__LINE__))
#define MIN(x, y) ({ int x_ = (x), y_ = (y); x_ < y_ ? x_ : y_; })
static int least(int x, int y) { if (x < y) return x; return y; }

PROGRAMS

/* Some limits make checks fail, some sizes wrap, and some arrays overlap. */
void drive(int program, int input) {
  static const int inputs[][4] = {{9, 7, 999, 40}, {4, 9, 999, 40}, {1, 2, 999, 40},
    {0, 3, 999, 40}, {5, -1, 999, 40}, {8, 8, 999, 0}, {6, 7, 999, 3}, {7, 5, 4, 40},
    {7, 5, 6, 40}, {7, 5, 7, 40}, {6, 6, 35, 40}, {6, 6, 36, 40}, {3, 0, 0, 40}};
  const int *in = inputs[input];
  double (*x)[32] = array(F64, 80 * 32);
  volatile int result = setjmp(failed);
  keep(result ? result : kernels[program](in[0], in[1], in[2], x + 4, x + 4 + in[3]));
}
