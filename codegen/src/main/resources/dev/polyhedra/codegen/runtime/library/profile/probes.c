/* The probes that read the clock. Each charges the time since the last to the state it ends. */

#include "profile/sampler.c"

/* Before glibc 2.34, a program without threads has none of these. */
static int polyhedra_create_key(unsigned *, void (*)(void *)) POLYHEDRA_IF_LINKED("pthread_key_create");
static int polyhedra_set_key(unsigned, const void *) POLYHEDRA_IF_LINKED("pthread_setspecific");
static int polyhedra_delete_key(unsigned) POLYHEDRA_IF_LINKED("pthread_key_delete");

/*
 * A thread's probes may read the clock for one part in so many of its time, and for an allowance
 * beyond that. This is small if the sampler runs anyway.
 */
enum { POLYHEDRA_PARTS = 64, POLYHEDRA_ALLOWANCE = 250000, POLYHEDRA_SMALL_ALLOWANCE = 20000 };

/* In samples. Each term costs a small allowance, which must be rare in a thread that stays hurried. */
enum { POLYHEDRA_SHORTEST_TERM = 2, POLYHEDRA_LONGEST_TERM = 64 };

/* Measures the time between two readings of the clock with nothing but a probe between them. */
static long polyhedra_calibrate(struct polyhedra_process *process, int id) {
  enum { ROUNDS = 4, PROBES = 8 };
  struct polyhedra_thread trial = {0};
  long least = __LONG_MAX__, began;
  int round, probe;
  for (round = 0; round < ROUNDS; round++) {
    began = trial.charged = polyhedra_thread_time(id);
    for (probe = 0; probe < PROBES; probe++) {
      polyhedra_write_off(process, &trial, polyhedra_thread_time(id));
      polyhedra_charge(process->books, POLYHEDRA_CLASS_TRAITS, 0);
    }
    least = polyhedra_min(least, (trial.charged - began) / PROBES);
  }
  return least;
}

/* Returns whether the record was free, or that of a thread which has ended, and is now taken. */
static int polyhedra_take_record(struct polyhedra_thread *thread, int id) {
  int former = POLYHEDRA_READ(thread->id);
  if (former < 0 || (former > 0 && polyhedra_thread_time(former) >= 0) ||
      !__atomic_compare_exchange_n(&thread->id, &former, -1, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST))
    return 0;
  thread->state = thread->sampled = 0;
  thread->debt = thread->term = 0;
  thread->charged = polyhedra_thread_time(id);
  POLYHEDRA_WRITE(thread->id, id);
  return 1;
}

/* Returns this thread's record, which another module may have made; or null if there is no room. */
static POLYHEDRA_BARE struct polyhedra_thread *polyhedra_attach(struct polyhedra_process *process) {
  int id = (int) polyhedra_linux(POLYHEDRA_GETTID, 0, 0, 0), k;
  int count = POLYHEDRA_READ(process->thread_count);
  long now = polyhedra_thread_time(id);
  if (!polyhedra_is_own(process))
    return 0;
  for (k = 0; k < count; k++) {
    struct polyhedra_thread *thread = &process->threads[k];
    if (POLYHEDRA_READ(thread->id) == id) {
      if (POLYHEDRA_READ(thread->charged) > now) /* Linux has used the number again */
        thread->charged = now;
      return polyhedra_self = thread;
    }
  }
  for (k = 0; k < POLYHEDRA_MOST_THREADS; k++) {
    if (polyhedra_take_record(&process->threads[k], id)) {
      while (count <= k && !__atomic_compare_exchange_n(&process->thread_count, &count, k + 1, 0,
                                                        __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST))
        continue;
      polyhedra_self = &process->threads[k];
      if (POLYHEDRA_READ(process->key_owner))
        polyhedra_set_key(process->key, polyhedra_self);
      return polyhedra_self;
    }
  }
  return 0;
}

/* Returns null if this thread is not profiled now. SQLite may call a program's own functions. */
static struct polyhedra_thread *polyhedra_this_thread(struct polyhedra_process *process) {
  struct polyhedra_thread *self = polyhedra_self;
  if (process && self == &polyhedra_module.nobody)
    self = polyhedra_attach(process);
  return process && self && POLYHEDRA_READ(process->holder) != self->id ? self : 0;
}

/* Each probe adds its cost, many times over, to a debt that the program's own time pays off. */
static int polyhedra_is_hurried(const struct polyhedra_process *process,
                                struct polyhedra_thread *self, long spent) {
  long allowance =
      POLYHEDRA_READ(process->sampler.owner) ? POLYHEDRA_SMALL_ALLOWANCE : POLYHEDRA_ALLOWANCE;
  self->debt = polyhedra_max(self->debt - spent, 0) + process->probe_cost * POLYHEDRA_PARTS;
  return self->debt > allowance * POLYHEDRA_PARTS;
}

/* The term doubles if the last one has only just ended. */
static POLYHEDRA_BARE void polyhedra_hand_over(struct polyhedra_process *process,
                                               struct polyhedra_thread *self, long now) {
  int is_relapse = self->term && now - self->seen < POLYHEDRA_SMALL_ALLOWANCE * POLYHEDRA_PARTS;
  self->term = is_relapse ? (int) polyhedra_min(2 * self->term, POLYHEDRA_LONGEST_TERM)
                          : POLYHEDRA_SHORTEST_TERM;
  self->debt = self->advance = self->samples = 0;
  POLYHEDRA_WRITE(process->last_sample, self->state);
  self->seen = now;
  self->handed = polyhedra_wall_time();
  POLYHEDRA_WRITE(self->sampled, ~0U); /* first, in case the sampler is stopped just now */
  if (!polyhedra_start_sampler(process))
    self->sampled = 0;
  polyhedra_write_off(process, self, polyhedra_thread_time(self->id));
}

static POLYHEDRA_BARE void polyhedra_time_probe(struct polyhedra_process *process,
                                                struct polyhedra_thread *self) {
  long now = polyhedra_thread_time(self->id), spent;
  if (now < 0)
    return;
  spent = polyhedra_write_off(process, self, now) - process->probe_cost;
  polyhedra_charge(process->books, self->state, spent);
  if (polyhedra_is_hurried(process, self, spent))
    polyhedra_hand_over(process, self, now);
}

/* A thread's clock goes with it, and pthread_exit may leave it in a loop. */
static POLYHEDRA_BARE void polyhedra_end_thread(void *record) {
  struct polyhedra_process *process = POLYHEDRA_READ(polyhedra_module.process);
  struct polyhedra_thread *self = (struct polyhedra_thread *) record;
  if (process)
    polyhedra_catch_up(process, self);
  self->sampled = self->state = 0;
}

/* Has this module see to the ends of threads, unless another does. */
static void polyhedra_watch_threads(struct polyhedra_process *process) {
  if (!process->key_owner && polyhedra_create_key && polyhedra_set_key && polyhedra_delete_key &&
      polyhedra_create_key(&process->key, polyhedra_end_thread) == 0)
    POLYHEDRA_WRITE(process->key_owner, &polyhedra_module);
}

/* This module's code is about to go, so neither the sampler nor the end of a thread may run it. */
static void polyhedra_withdraw(struct polyhedra_process *process) {
  if (process->sampler.owner == &polyhedra_module)
    polyhedra_stop_sampler(process);
  if (process->key_owner == &polyhedra_module) {
    POLYHEDRA_WRITE(process->key_owner, (struct polyhedra_module *) 0);
    polyhedra_delete_key(process->key);
  }
}

POLYHEDRA_SHARED POLYHEDRA_BARE unsigned polyhedra_find_base(void) {
  struct polyhedra_thread *self = polyhedra_this_thread(POLYHEDRA_READ(polyhedra_module.process));
  return self ? self->state : 0;
}

/* With a null loop, it leaves. */
POLYHEDRA_SHARED POLYHEDRA_BARE void polyhedra_timed_move(unsigned base,
                                                          struct polyhedra_loop *loop) {
  struct polyhedra_process *process = POLYHEDRA_READ(polyhedra_module.process);
  struct polyhedra_thread *self = polyhedra_this_thread(process);
  if (!self)
    return;
  if (!self->sampled)
    polyhedra_time_probe(process, self);
  if (loop && !loop->mark && loop->state > POLYHEDRA_TRAITS) {
    POLYHEDRA_WRITE(process->books->accounts[loop->state >> POLYHEDRA_TRAIT_BITS].ran, 1);
    POLYHEDRA_WRITE(process->books->news, 1);
    loop->mark = loop->state;
    if (!self->sampled) /* that may have taken page faults */
      polyhedra_write_off(process, self, polyhedra_thread_time(self->id));
  }
  self->state = loop ? loop->state | (base & POLYHEDRA_TRAITS) : base;
}

POLYHEDRA_SHARED POLYHEDRA_BARE unsigned polyhedra_timed_entry(struct polyhedra_loop *loop) {
  unsigned base = polyhedra_find_base();
  polyhedra_timed_move(base, loop);
  return base;
}
