/*
 * Reads the clocks of those threads whose probes come too often to do it. At random moments it
 * charges what each has used since the last one to the loop that it is in. After a term of some
 * samples it hands the thread back, as the hurry may be over.
 *
 * A fair sample is of a thread that is running, or that the sampler itself has interrupted. Any other
 * has most likely stopped at a system call, however little of its time goes there. If it gets no fair
 * samples, the sampler looks from another processor.
 *
 * The C library does not know of this thread. If it did, malloc and getc would start to take locks,
 * and the program would not end with its last thread. So the thread calls nothing but Linux.
 */

#include "profile/books.c"

extern int polyhedra_clone(int (*)(void *), void *, int, void *, ...) POLYHEDRA_LIBC("__clone");

/*
 * The mean nap is a multiple of what a round costs, which in a virtual machine is a lot; a larger
 * one if the round has kept the program from its processor. It grows as samples add up.
 */
enum {
  POLYHEDRA_SHORTEST_NAP = 250000,
  POLYHEDRA_NAP_PER_COST = 20,
  POLYHEDRA_CROWDED_NAP_PER_COST = 40,
  POLYHEDRA_AGE_PER_NAP = 2000,
  POLYHEDRA_MOST_GROWTH = 4000000,
  POLYHEDRA_LONGEST_NAP = 100000000
};

enum {
  POLYHEDRA_LATE = 50000,         /* a later look may have waited for some thread to stop */
  POLYHEDRA_NAPS_TO_MOVE = 3,     /* for which a thread has worked without a fair sample */
  POLYHEDRA_NAPS_TO_GIVE_UP = 24, /* likewise; any sample will then do */
  POLYHEDRA_ROUNDS_PER_MOVE = 16  /* at least, as a move may cost a turn in the queue */
};

/* One look at all threads. */
struct polyhedra_round {
  long tasks;         /* their folder in /proc, or a negative number */
  long previous, now; /* by the wall clock */
  long nap;           /* its mean */
  int is_punctual;
  int crowded;     /* a thread has had to make way for the sampler */
  int is_astray;   /* a thread has gone without samples, as if it shared the sampler's processor */
  int is_confined; /* the sampler may use no other */
};

/* Asks /proc whether a thread waits for something other than a processor. */
static POLYHEDRA_BARE int polyhedra_is_asleep(long tasks, int id) {
  char text[64], *name = text + 16;
  long file, at;
  for (at = 0; at < 6; at++)
    name[at] = "/stat"[at];
  for (; id > 0; id /= 10)
    *--name = (char) ('0' + id % 10);
  file = polyhedra_linux(POLYHEDRA_OPENAT, tasks, (long) name, 0);
  if (file < 0)
    return 0;
  at = polyhedra_linux(POLYHEDRA_READ_FILE, file, (long) text, sizeof text) - 3;
  polyhedra_linux(POLYHEDRA_CLOSE, file, 0, 0);
  while (at > 0 && text[at] != ')') /* "ID (NAME) STATE NUMBERS..." */
    at--;
  return at > 0 && text[at + 2] != 'R';
}

/*
 * A term's first sample stands for a whole nap, like any other, though the term began only in the
 * middle. Else a short hurry would get too little. The end of the term pays this advance back.
 */
static POLYHEDRA_BARE long polyhedra_head_start(const struct polyhedra_round *round, long handed,
                                                long spent) {
  long percent;
  if (handed <= round->previous || handed >= round->now)
    return 0;
  percent = polyhedra_min(100 * spent / (round->now - handed), 100); /* a double could trap */
  return (handed - round->previous) * percent / 100;
}

/*
 * Returns whether to sample a thread that is not running. It has worked for so long since the last
 * look, and since its last sample. A loop with a class makes no call that could sleep.
 */
static POLYHEDRA_BARE int polyhedra_will_do(struct polyhedra_round *round, int id, unsigned state,
                                            long worked, long unseen) {
  int was_busy = worked > (round->now - round->previous) / 8 * 7;
  round->crowded |= was_busy || round->is_confined;
  round->is_astray |= unseen > POLYHEDRA_NAPS_TO_MOVE * round->nap;
  return ((round->is_punctual && (was_busy || round->is_confined)) ||
          unseen > POLYHEDRA_NAPS_TO_GIVE_UP * round->nap) &&
         (state & POLYHEDRA_CLASS_TRAITS || !polyhedra_is_asleep(round->tasks, id));
}

/* If this is no sample, the thread's time waits for a later one. */
static POLYHEDRA_BARE void polyhedra_sample(struct polyhedra_process *process,
                                            struct polyhedra_thread *thread,
                                            struct polyhedra_round *round) {
  int id = POLYHEDRA_READ(thread->id), is_sampled = id > 0 && POLYHEDRA_READ(thread->sampled);
  unsigned state = thread->state;
  long now = is_sampled ? polyhedra_thread_time(id) : -1, worked, spent, extra;
  if (now < 0 || now == thread->seen)
    return;
  worked = now - thread->seen;
  thread->seen = now;
  if (polyhedra_thread_time(id) == now &&
      !polyhedra_will_do(round, id, state, worked, now - POLYHEDRA_READ(thread->charged)))
    return;
  spent = polyhedra_write_off(process, thread, now);
  if (++thread->samples < thread->term) {
    extra = polyhedra_head_start(round, thread->handed, spent);
    thread->advance += extra;
  } else {
    extra = -polyhedra_min(thread->advance, spent);
    POLYHEDRA_WRITE(thread->sampled, 0);
  }
  POLYHEDRA_ADD(process->settled, extra);
  POLYHEDRA_WRITE(process->last_sample, state);
  polyhedra_charge(process->books, state, spent + extra + POLYHEDRA_SWAP(process->orphan, 0));
}

/* Moves this thread, and leaves it free to move again. Returns whether there was a place to go. */
static POLYHEDRA_BARE int polyhedra_change_processor(void) {
  unsigned char allowed[1024]; /* a bit for each */
  unsigned here = 0;
  long bytes = polyhedra_linux(POLYHEDRA_GET_AFFINITY, 0, sizeof allowed, (long) allowed), failure;
  if (bytes < 0 || polyhedra_linux(POLYHEDRA_GETCPU, (long) &here, 0, 0) < 0)
    return 0;
  allowed[here / 8] ^= 1 << here % 8;
  failure = polyhedra_linux(POLYHEDRA_SET_AFFINITY, 0, bytes, (long) allowed);
  allowed[here / 8] ^= 1 << here % 8;
  return !failure && !polyhedra_linux(POLYHEDRA_SET_AFFINITY, 0, bytes, (long) allowed);
}

/* Returns the folder of the process's threads, in a table of descriptors of this thread's own. */
static POLYHEDRA_BARE long polyhedra_open_tasks(void) {
  const long unshare = 2, anywhere = -1;
  if (polyhedra_linux(POLYHEDRA_CLOSE_RANGE, 0, ~0U, unshare) < 0)
    return -1;
  return polyhedra_linux(POLYHEDRA_OPENAT, anywhere, (long) "/proc/self/task", 0);
}

/* On a busy processor, only a thread with a short time slice runs as soon as it wakes. */
static POLYHEDRA_BARE void polyhedra_ask_for_punctuality(void) {
  const long timer_slack = 29;
  unsigned long attributes[6]; /* struct sched_attr */
  polyhedra_linux(POLYHEDRA_PRCTL, timer_slack, 1, 0);
  if (polyhedra_linux(POLYHEDRA_GET_SCHEDULING, 0, (long) attributes, sizeof attributes) == 0) {
    attributes[3] = 100000; /* sched_runtime */
    polyhedra_linux(POLYHEDRA_SET_SCHEDULING, 0, (long) attributes, 0);
  }
}

static POLYHEDRA_BARE long polyhedra_mean_nap(long cost, int crowded, long age) {
  long nap = cost * (crowded ? POLYHEDRA_CROWDED_NAP_PER_COST : POLYHEDRA_NAP_PER_COST);
  long growth = age / POLYHEDRA_AGE_PER_NAP;
  nap = nap > POLYHEDRA_SHORTEST_NAP ? nap : POLYHEDRA_SHORTEST_NAP;
  nap += growth < POLYHEDRA_MOST_GROWTH ? growth : POLYHEDRA_MOST_GROWTH;
  return nap < POLYHEDRA_LONGEST_NAP ? nap : POLYHEDRA_LONGEST_NAP;
}

/* Waits for the next round. */
static POLYHEDRA_BARE void polyhedra_nap(struct polyhedra_sampler *sampler,
                                         struct polyhedra_round *round, unsigned long dice) {
  long length = round->nap / 2 + (long) (dice >> 33) % round->nap;
  long due = polyhedra_wall_time() + length;
  polyhedra_wait(&sampler->stopping, 0, length);
  round->previous = round->now;
  round->now = polyhedra_wall_time();
  round->is_punctual = round->now - due < POLYHEDRA_LATE;
  round->crowded = round->is_astray = 0;
}

static POLYHEDRA_BARE int polyhedra_keep_sampling(void *argument) {
  struct polyhedra_process *process = (struct polyhedra_process *) argument;
  struct polyhedra_sampler *sampler = &process->sampler;
  struct polyhedra_round round;
  long began = polyhedra_wall_time(), own_time = 0, cost = 0, count, next_move = 0;
  unsigned long dice = (unsigned long) began;
  round.tasks = polyhedra_open_tasks();
  round.now = began;
  round.crowded = round.is_confined = 0;
  polyhedra_ask_for_punctuality();
  polyhedra_raise(&sampler->is_ready);
  for (count = 0; !POLYHEDRA_READ(sampler->stopping); count++) {
    long spent;
    int k;
    dice = dice * 6364136223846793005UL + 1;
    round.nap = polyhedra_mean_nap(cost, round.crowded, round.now - began);
    polyhedra_nap(sampler, &round, dice);
    for (k = 0; k < POLYHEDRA_READ(process->thread_count); k++)
      polyhedra_sample(process, &process->threads[k], &round);
    if (round.is_astray && count >= next_move) {
      round.is_confined = !polyhedra_change_processor();
      next_move = count + POLYHEDRA_ROUNDS_PER_MOVE;
    }
    spent = polyhedra_thread_time(sampler->id) - own_time;
    own_time += spent;
    cost += (spent - cost) / 16;
    POLYHEDRA_ADD(process->settled, spent);
  }
  return 0;
}

/* These sanitizers cannot run code in a thread that they do not know. */
static int polyhedra_may_sample(void) {
#ifdef __has_feature
#if __has_feature(thread_sanitizer) || __has_feature(memory_sanitizer) || __has_feature(safe_stack)
  return 0;
#endif
#endif
#ifdef __SANITIZE_THREAD__
  return 0;
#endif
  return 1;
}

/* It starts with all signals blocked, and so never takes one. */
static void polyhedra_spawn_sampler(struct polyhedra_process *process) {
  /* CLONE_VM, FS, FILES, SIGHAND, THREAD, SYSVSEM, SETTLS, PARENT_SETTID and CHILD_CLEARTID */
  const int thread = 0x3d0f00;
  struct polyhedra_sampler *sampler = &process->sampler;
  unsigned long mask = polyhedra_block_signals(~0UL);
  int callers_errno = *polyhedra_errno_location();
  if (polyhedra_clone(polyhedra_keep_sampling, &sampler->stack + 1, thread, process, &sampler->id,
                      sampler->control_block + 256, &sampler->id) > 0) {
    polyhedra_wait(&sampler->is_ready, 0, POLYHEDRA_LONGEST_NAP);
    POLYHEDRA_WRITE(sampler->owner, &polyhedra_module);
  } else {
    POLYHEDRA_WRITE(sampler->impossible, 1);
  }
  *polyhedra_errno_location() = callers_errno;
  polyhedra_restore_signals(mask);
}

/* Returns whether the sampler runs. */
static int polyhedra_start_sampler(struct polyhedra_process *process) {
  struct polyhedra_sampler *sampler = &process->sampler;
  if (!POLYHEDRA_READ(sampler->owner) && polyhedra_may_sample() &&
      !POLYHEDRA_READ(sampler->impossible) && polyhedra_hold(process, 0)) {
    if (!sampler->owner)
      polyhedra_spawn_sampler(process);
    polyhedra_release(process);
  }
  return POLYHEDRA_READ(sampler->owner) != 0;
}

/* Has every thread read its own clock again. One that is in a hurry will start a new sampler. */
static void polyhedra_forget_sampler(struct polyhedra_process *process) {
  int k;
  process->sampler.id = process->sampler.is_ready = process->sampler.stopping = 0;
  POLYHEDRA_WRITE(process->sampler.owner, (struct polyhedra_module *) 0);
  for (k = 0; k < POLYHEDRA_READ(process->thread_count); k++)
    POLYHEDRA_WRITE(process->threads[k].sampled, 0);
}

/* The caller holds the process. Linux counts a thread for a moment after it has cleared its id. */
static void polyhedra_stop_sampler(struct polyhedra_process *process) {
  struct polyhedra_sampler *sampler = &process->sampler;
  int id = POLYHEDRA_READ(sampler->id);
  polyhedra_raise(&sampler->stopping);
  while (id && (POLYHEDRA_READ(sampler->id) || polyhedra_thread_time(id) >= 0))
    polyhedra_wait(&sampler->stopping, 1, POLYHEDRA_LATE);
  polyhedra_settle(process);
  polyhedra_forget_sampler(process);
}
