/*
 * What the loops of a profiled program call.
 *
 * A thread's state says which loop it is in, and what is true of that loop or of any around it:
 *
 *   state = number of the loop << POLYHEDRA_TRAIT_BITS | traits
 *
 * Probes are all that changes it. A function takes the state that it finds for its base:
 *
 *   base = polyhedra_enter(outer);
 *   for (...) {
 *     polyhedra_move(base, inner);
 *     for (...) ...
 *     polyhedra_move(base, outer);
 *   }
 *   polyhedra_leave(base);
 *
 * No probe relies on an earlier one but for the base, so after any jump one move sets all right.
 *
 * A probe reads the thread's CPU clock, and charges the time since the last one, less its own
 * calibrated cost (probes.c). That is a system call, far too slow for tiny loops. So a thread in a
 * hurry only stores its state, and a sampler reads its clock for a while (sampler.c).
 */

/* The number goes up with any change to this file, or to a structure of the profiler. */
#define POLYHEDRA_PROFILER(name) POLYHEDRA_SYMBOL("profiler1_" name)

/* From the lowest bit: static, dynamic, extended, modelled, transformed. */
enum { POLYHEDRA_TRAIT_BITS = 5, POLYHEDRA_TRAITS = 31, POLYHEDRA_CLASS_TRAITS = 7 };

struct polyhedra_loop {
  unsigned state;         /* its traits; its number joins them when the file is loaded */
  volatile unsigned mark; /* the same once it has run, and 0 before */
};

/* The loops of one object file. */
struct polyhedra_unit {
  struct polyhedra_loop *loops;
  unsigned count;
  unsigned long fingerprint;
  const char *fields; /* what profile.c writes of each loop */
  struct polyhedra_unit *next;
  struct polyhedra_tally *tallies; /* those that have had a sample */
};

struct polyhedra_thread {
  volatile unsigned state;
  volatile unsigned sampled; /* all ones while the sampler reads the clock, and the probes do not */
  int id;                    /* 0 while the record is free */
  long charged;              /* its clock, up to which its time is in the books */
  long debt;                 /* see polyhedra_is_hurried */

  /* A term is the time for which the sampler has the thread. */
  int term, samples; /* how many samples it lasts, and how many it has had */
  long handed;       /* the wall clock at its start */
  long seen;         /* the thread's clock when the sampler last looked */
  long advance;      /* see polyhedra_head_start */
} __attribute__((__aligned__(64)));

/* Any other model of access would be a call, in a shared library. */
#define POLYHEDRA_THREAD_LOCAL __thread __attribute__((__tls_model__("initial-exec")))

extern POLYHEDRA_THREAD_LOCAL struct polyhedra_thread *polyhedra_self POLYHEDRA_PROFILER("self");

#define POLYHEDRA_SLOW(name) POLYHEDRA_PROFILER(name) __attribute__((__cold__, __nothrow__))

extern void polyhedra_load(struct polyhedra_unit *) POLYHEDRA_SLOW("load");
extern void polyhedra_unload(void) POLYHEDRA_SLOW("unload");
extern unsigned polyhedra_find_base(void) POLYHEDRA_SLOW("base");
extern unsigned polyhedra_timed_entry(struct polyhedra_loop *) POLYHEDRA_SLOW("enter");
extern void polyhedra_timed_move(unsigned, struct polyhedra_loop *) POLYHEDRA_SLOW("move");

/* These stand before some calls of the C library. The first returns its argument. */
extern int polyhedra_before_end(int status) POLYHEDRA_SLOW("before_end");
extern void polyhedra_before_change(void) POLYHEDRA_SLOW("before_change");

/* Polyhedra defines these for the file, and probes name a loop by its place in the list. */
static struct polyhedra_loop polyhedra_loops[] = POLYHEDRA_LOOPS;
static struct polyhedra_unit polyhedra_unit = {polyhedra_loops, POLYHEDRA_LOOP_COUNT,
                                               POLYHEDRA_FINGERPRINT, polyhedra_fields, 0, 0};

/* Before the program's own constructors, and after its destructors. */
static __attribute__((__constructor__(101))) void polyhedra_load_unit(void) {
  polyhedra_load(&polyhedra_unit);
}

static __attribute__((__destructor__(101))) void polyhedra_unload_unit(void) { polyhedra_unload(); }

/* A sanitizer's checks would cost more than the probe. */
#define POLYHEDRA_BARE \
  __attribute__((__no_instrument_function__, __no_sanitize_address__, __no_sanitize_thread__))

POLYHEDRA_HELPER POLYHEDRA_BARE unsigned polyhedra_base(void) {
  struct polyhedra_thread *self = polyhedra_self;
  return __builtin_expect(!self->sampled, 0) ? polyhedra_find_base() : self->state;
}

POLYHEDRA_HELPER POLYHEDRA_BARE unsigned polyhedra_enter(int loop) {
  struct polyhedra_thread *self = polyhedra_self;
  unsigned mark = polyhedra_loops[loop].mark & self->sampled, base;
  if (__builtin_expect(!mark, 0))
    return polyhedra_timed_entry(&polyhedra_loops[loop]);
  base = self->state;
  self->state = mark | (base & POLYHEDRA_TRAITS);
  return base;
}

POLYHEDRA_HELPER POLYHEDRA_BARE void polyhedra_move(unsigned base, int loop) {
  struct polyhedra_thread *self = polyhedra_self;
  unsigned mark = polyhedra_loops[loop].mark & self->sampled;
  if (__builtin_expect(!mark, 0))
    polyhedra_timed_move(base, &polyhedra_loops[loop]);
  else
    self->state = mark | (base & POLYHEDRA_TRAITS);
}

POLYHEDRA_HELPER POLYHEDRA_BARE void polyhedra_leave(unsigned base) {
  struct polyhedra_thread *self = polyhedra_self;
  if (__builtin_expect(!self->sampled, 0))
    polyhedra_timed_move(base, 0);
  else
    self->state = base;
}

/* The clean-up of a variable that holds a base. */
POLYHEDRA_HELPER POLYHEDRA_BARE void polyhedra_close(const unsigned *base) {
  polyhedra_leave(*base);
}
