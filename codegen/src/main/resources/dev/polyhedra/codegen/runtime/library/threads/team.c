#include "threads/openmp.c"
#include "threads/forks.c"
#include "threads/shares.c"

/*
 * Runs a region's function on a team, or on the calling thread alone: inside a parallel region of
 * the user's, in a forked child, under ThreadSanitizer, and if there is no OpenMP library.
 */
typedef void polyhedra_work(struct polyhedra_worker *, void *);

struct polyhedra_job {
  polyhedra_work *work;
  void *arguments;
  struct polyhedra_fork *fork;
  struct polyhedra_board *board;
};

static void polyhedra_join(void *data) {
  const struct polyhedra_job *job = (const struct polyhedra_job *) data;
  struct polyhedra_worker worker = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
  struct polyhedra_stint stint = {0, {0, 0}};
  worker.board = job->board;
  worker.rank = polyhedra_rank();
  worker.size = polyhedra_min(job->fork->size, polyhedra_openmp.threads());
  if (worker.rank >= worker.size)
    return;
  polyhedra_arrive(job->fork, &stint);
  job->work(&worker, job->arguments);
  stint.began += worker.waited;
  polyhedra_depart(job->fork, &stint);
}

static __attribute__((__noinline__))
void polyhedra_run_team(struct polyhedra_fork *fork, polyhedra_work *work, void *arguments) {
  struct polyhedra_board board;
  struct polyhedra_job job;
  long slot;
  board.finished.count = 0;
  for (slot = 0; slot < polyhedra_min(fork->size, POLYHEDRA_SLOTS); slot++)
    board.next[slot].count = 0;
  job.work = work;
  job.arguments = arguments;
  job.fork = fork;
  job.board = &board;
  polyhedra_fork_bare(polyhedra_join, &job, fork->team);
  polyhedra_end_fork(fork);
}

/* Like "omp parallel", if polyhedra_begin_fork agrees: every thread of a team calls work. */
static void polyhedra_parallel(polyhedra_work *work, void *arguments, double threads,
                               double cycles) {
  struct polyhedra_worker alone = {0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0};
  struct polyhedra_fork fork;
  int callers_errno = *polyhedra_errno_location();
  if (polyhedra_begin_fork(&fork, threads, cycles))
    polyhedra_run_team(&fork, work, arguments);
  else
    work(&alone, arguments);
  *polyhedra_errno_location() = callers_errno;
}
