/* Passes threads, some of which start late or doze, through random loops. Prints what went wrong. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { LOOPS = 3000, MOST = 300, THREADS = POLYHEDRA_SLOTS + 2 };
static struct polyhedra_board board;
static struct loop {
  long first, count, step, dealt, waits;
  char runs[MOST];
} loops[LOOPS];
static long size, early, done;

static void *pass(void *rank) {
  struct polyhedra_worker worker = {&board, (long) rank, size};
  unsigned seed = (unsigned) (long) rank;
  long before = 0, total = 0, counter, last;
  if (worker.rank == 1) /* the others must not need this one */
    while (__atomic_load_n(&done, __ATOMIC_RELAXED) < 1000)
      usleep(100);
  for (struct loop *loop = loops; loop < loops + LOOPS; loop++) {
    long upper = loop->first + loop->count * loop->step - 1;
    (loop->dealt ? polyhedra_deal : polyhedra_share)(&worker, loop->first, upper, loop->step);
    while (polyhedra_take(&worker, &counter, &last))
      for (; counter <= last; counter += loop->step) {
        if (rand_r(&seed) % 2000 == 0)
          usleep(50);
        if (__atomic_fetch_add(&done, 1, __ATOMIC_RELAXED) < before)
          early = 1;
        __atomic_fetch_add(&loop->runs[(counter - loop->first) / loop->step], 1, __ATOMIC_RELAXED);
      }
    total += loop->count;
    if (loop->waits) {
      polyhedra_barrier(&worker);
      before = total;
    }
  }
  return 0;
}

int main(void) {
  pthread_t threads[THREADS];
  long wrong = 0;
  if (!getenv("TEAM"))
    return 0;
  size = atol(getenv("TEAM"));
  for (struct loop *loop = loops; loop < loops + LOOPS; loop++) {
    loop->first = rand() % 40 - 20;
    loop->count = rand() % (rand() % 8 ? 5 : MOST);
    loop->step = 1 + rand() % 3;
    loop->dealt = (loop > loops && !loop[-1].waits) || rand() % 3 == 0;
    loop->waits = !loop->dealt || rand() % 2;
  }
  for (long rank = 0; rank < size; rank++)
    pthread_create(&threads[rank], 0, pass, (void *) rank);
  for (long rank = 0; rank < size; rank++)
    pthread_join(threads[rank], 0);
  for (struct loop *loop = loops; loop < loops + LOOPS; loop++)
    for (long k = 0; k < MOST; k++)
      wrong += loop->runs[k] != (k < loop->count);
  printf("%ld wrong, %ld early\n", wrong, early);
  return 0;
}
