/* Stands in for OpenMP and the clock, and prints the teams that a series of calls gets. */
#include <stdio.h>
#include <stdlib.h>

static int cores, started;
static unsigned long now;
#define polyhedra_ticks() now
#define polyhedra_team_size() cores
#define polyhedra_processors() cores
#define polyhedra_rank() 0
#define polyhedra_spins() 1
#define polyhedra_fork_bare(work, data, threads) (started = (threads))
FORKS

/* A fork takes `slowness` times as long as the caller's even share of the work. */
static int call(double threads, double cycles, unsigned long slowness) {
  struct polyhedra_fork fork;
  if (polyhedra_begin_fork(&fork, threads, cycles)) {
    fork.busy = (unsigned long) cycles + 1;
    now += slowness * (fork.busy / (unsigned long) fork.size);
    polyhedra_end_fork(&fork);
  }
  return fork.size;
}

int main(void) {
  double threads, cycles;
  int calls, slowness, pause = 0, forks = 0, size = 1;
  if (!getenv("CASE"))
    return 0;
  sscanf(getenv("CASE"), "%d %lf %lf %d %d %d", &cores, &threads, &cycles, &calls, &slowness,
         &pause);
  while (calls--) {
    int got = call(threads, cycles, (unsigned long) slowness);
    now += (unsigned long) pause;
    forks += got > 1;
    size = got > size ? got : size;
  }
  printf("%d %d %d\n", forks, size, started);
  return 0;
}
