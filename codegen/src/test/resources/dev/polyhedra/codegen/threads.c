/* Runs one parallel nest in the circumstances that threads find hard. */
#include <fenv.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif
#pragma GCC visibility push(hidden)
enum { N = 96 };
static double planes[2][N][N];
static volatile int size = N;

static void kernel(int n, double a[][N], double scale) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      a[i][j] = scale * (i + 1.0) / (j + 3.0) + (double) (scale / (i + j + 7.0L));
}

static void show(const char *what) {
  unsigned long hash = 0;
  for (size_t byte = 0; byte < sizeof planes; byte++)
    hash = hash * 1099511628211u + ((const unsigned char *) planes)[byte];
  printf("%s %lx\n", what, hash);
  fflush(stdout);
}

int main(void) {
  kernel(size, planes[0], 1);
  show("nearest");
  char line[256];
  FILE *status = fopen("/proc/self/status", "r");
  while (status && fgets(line, sizeof line, status))
    if (line[0] == 'T' && line[1] == 'h')
      fputs(line, stderr);

  fesetround(FE_UPWARD);
  kernel(size, planes[0], 1);
  fesetround(FE_TONEAREST);
  show("upward");
#ifdef __x86_64__
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
  kernel(size, planes[0], 1e-308);
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_OFF);
  show("flushed");
#endif

  int members = 0;
#pragma omp parallel num_threads(2) reduction(+ : members)
  {
    members++;
#pragma omp for
    for (int p = 0; p < 2; p++)
      kernel(size, planes[p], 2 + p);
  }
  printf("%d in the user's team\n", members);
  show("nested");

  if (fork() == 0) {
    alarm(20);
    kernel(size, planes[1], 5);
    show("child");
    return 0;
  }
  int result;
  wait(&result);
  return result != 0;
}
