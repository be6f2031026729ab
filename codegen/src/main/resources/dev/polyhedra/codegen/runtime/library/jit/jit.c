#include "jit/versions.c"
#include "system/lock.c"
#include "system/processor.c"

/*
 * Watching a nest's values and time, and dispatch to its versions. A call goes
 *
 *   combination = polyhedra_find_version(&site, values, count);
 *   if (polyhedra_is_sampled(&site, combination))
 *     route = polyhedra_jit_enter(&site, &subject, values, signature);
 *   ... a version, or else the general code ...
 *   polyhedra_jit_end(&site, route.stamp);
 *
 * Nothing is held in between, so the nest may be left in any way. None of this uses floating point.
 *
 * Sampled calls add to a combination's time, which the ledger sums over all runs. The process that
 * brings it to the price of a compile starts one (detach.c). A version that appears in the cache
 * goes on trial against the general code (trial.c), and once it is kept, nothing is timed.
 */
#define POLYHEDRA_SLOW_PATH static __attribute__((__cold__, __noinline__, __unused__))
#ifdef __clang__ /* whose checks of indirect calls know no function that is loaded later */
#define POLYHEDRA_FAST_PATH \
  POLYHEDRA_HELPER __attribute__((__always_inline__, __no_sanitize__("cfi-icall")))
#else
#define POLYHEDRA_FAST_PATH POLYHEDRA_HELPER __attribute__((__always_inline__))
#endif

#define POLYHEDRA_COMBINATIONS 16 /* that are followed at once, for one nest */

/* About one call is timed in so much of a nest's time, and at least one in so many calls. */
#define POLYHEDRA_SAMPLE_EVERY POLYHEDRA_MILLISECOND
#define POLYHEDRA_SAMPLE_CALLS 16384

/* The cache is visited after so much of a combination's time. At exit, less is worth saving. */
#define POLYHEDRA_VISIT_EVERY (50 * POLYHEDRA_MILLISECOND)
#define POLYHEDRA_WORTH_SAVING POLYHEDRA_MILLISECOND

/* Values keep changing if the samples with new ones outnumber the others by this much, of late. */
#define POLYHEDRA_RESTLESS 16

#define POLYHEDRA_ALL_ODDS (1UL << 32)

/* All starts as zero. Calls read the first two without the lock. */
struct polyhedra_site {
  struct polyhedra_combination *versions;
  unsigned long skipped; /* of 2^32 calls without a version, those that are not sampled */

  int holder;
  struct polyhedra_site *older;
  unsigned long key;
  int count, loaded, churn, is_warned;
  struct polyhedra_combination combinations[POLYHEDRA_COMBINATIONS];
};

/* A stamp is 0, or holds the time at which a sampled call began, its combination, and its side. */
struct polyhedra_route {
  struct polyhedra_combination *version;
  unsigned long stamp;
};

#define POLYHEDRA_STAMP_BITS 6

static struct polyhedra_site *polyhedra_newest_site;

POLYHEDRA_HELPER int polyhedra_has_values(const struct polyhedra_combination *combination,
                                          const long *values, int count) {
  int v;
  for (v = 0; v < count; v++)
    if (combination->values[v] != values[v])
      return 0;
  return 1;
}

/* Returns a combination that is kept or on trial, or a null pointer. */
POLYHEDRA_HELPER struct polyhedra_combination *
polyhedra_find_version(struct polyhedra_site *site, const long *values, int count) {
  struct polyhedra_combination *version = __atomic_load_n(&site->versions, __ATOMIC_ACQUIRE);
  while (version && !polyhedra_has_values(version, values, count))
    version = __atomic_load_n(&version->next, __ATOMIC_ACQUIRE);
  return version;
}

POLYHEDRA_HELPER int polyhedra_is_sampled(struct polyhedra_site *site,
                                          struct polyhedra_combination *version) {
  if (version)
    return !__atomic_load_n(&version->is_kept, __ATOMIC_ACQUIRE);
  return polyhedra_dice() >= __atomic_load_n(&site->skipped, __ATOMIC_RELAXED);
}

/* In a virtual machine that takes long, so the objects of a program share the answer. */
extern unsigned long polyhedra_processor_hash POLYHEDRA_SYMBOL("jit1_processor");
__attribute__((__weak__)) unsigned long polyhedra_processor_hash;

/* Returns whether this process can have versions at all. A static program cannot load any. */
static int polyhedra_enrol(struct polyhedra_site *site, const struct polyhedra_subject *subject) {
  const char *obstacle = !polyhedra_cache[0]         ? "there is no cache"
                         : polyhedra_is_privileged() ? "the program is static or set-uid"
                                                     : 0;
  unsigned long processor = __atomic_load_n(&polyhedra_processor_hash, __ATOMIC_RELAXED);
  if (obstacle) {
    __atomic_store_n(&site->skipped, POLYHEDRA_ALL_ODDS, __ATOMIC_RELAXED);
    if (!polyhedra_is_quiet && !site->is_warned++)
      polyhedra_print("polyhedra jit: ", subject->nests[0], ": off, as ", obstacle, POLYHEDRA_END);
    return 0;
  }
  if (!processor) {
    processor = polyhedra_hash_processor();
    __atomic_store_n(&polyhedra_processor_hash, processor, __ATOMIC_RELAXED);
  }
  site->key = polyhedra_hash(processor, &subject->hash, sizeof subject->hash);
  site->older = __atomic_load_n(&polyhedra_newest_site, __ATOMIC_RELAXED);
  while (!__atomic_compare_exchange_n(&polyhedra_newest_site, &site->older, site, 0,
                                      __ATOMIC_RELEASE, __ATOMIC_RELAXED))
    continue;
  return 1;
}

/* Calls may be on their way through the list, so a combination that leaves it keeps its link. */
static void polyhedra_list_versions_of(struct polyhedra_site *site) {
  struct polyhedra_combination *combination, **link = &site->versions;
  for (combination = site->combinations; combination < site->combinations + site->count;
       combination++) {
    if (combination->stage == POLYHEDRA_ON_TRIAL || combination->stage == POLYHEDRA_KEPT) {
      __atomic_store_n(link, combination, __ATOMIC_RELEASE);
      link = &combination->next;
    }
  }
  __atomic_store_n(link, 0, __ATOMIC_RELEASE);
}

enum polyhedra_errand { POLYHEDRA_LOOK = 1, POLYHEDRA_SAVE = 2, POLYHEDRA_INSIST = 4 };

static void polyhedra_run_errands(struct polyhedra_site *site,
                                  struct polyhedra_combination *combination, int errands,
                                  long folder) {
  if (combination->stage != POLYHEDRA_COUNTED) {
    polyhedra_save_trial(combination, folder);
  } else if (site->loaded < POLYHEDRA_MOST_VERSIONS) {
    if (errands & POLYHEDRA_LOOK)
      polyhedra_take_version(combination, folder);
    if (errands & POLYHEDRA_INSIST && combination->stage == POLYHEDRA_COUNTED)
      polyhedra_insist(combination, folder);
    if (combination->stage != POLYHEDRA_COUNTED)
      site->loaded++;
    else if (errands & POLYHEDRA_SAVE)
      polyhedra_charge(combination, folder);
  }
}

static void polyhedra_visit_cache(struct polyhedra_site *site,
                                  struct polyhedra_combination *combination, int errands) {
  long folder = polyhedra_open_cache(errands != POLYHEDRA_LOOK);
  if (folder >= 0) {
    polyhedra_run_errands(site, combination, errands, folder);
    polyhedra_close(folder);
  } else if (folder != POLYHEDRA_NO_SUCH_FILE && !site->is_warned++) {
    polyhedra_remark(combination, folder == POLYHEDRA_NOT_PRIVATE
                                      ? "the cache is not a folder that only this user can write to"
                                      : "the cache cannot be opened");
  }
  if (errands & POLYHEDRA_SAVE)
    combination->unsaved = 0;
  combination->looked = polyhedra_now();
  polyhedra_list_versions_of(site);
}

/* Returns a free place, or that of the combination least recently seen; or a null pointer. */
static struct polyhedra_combination *polyhedra_vacate(struct polyhedra_site *site) {
  struct polyhedra_combination *combination, *oldest = 0;
  if (site->count < POLYHEDRA_COMBINATIONS)
    return &site->combinations[site->count++];
  site->churn = (int) polyhedra_min(site->churn + 1, 2 * POLYHEDRA_RESTLESS);
  for (combination = site->combinations; combination < site->combinations + site->count;
       combination++)
    if (combination->stage == POLYHEDRA_COUNTED && !combination->go_between &&
        (!oldest || combination->seen < oldest->seen))
      oldest = combination;
  return oldest;
}

/* The first few combinations are looked up at once, and later ones once they have cost a little. */
static struct polyhedra_combination *polyhedra_follow(struct polyhedra_site *site,
                                                      const struct polyhedra_subject *subject,
                                                      const long *values, int *errands) {
  struct polyhedra_combination *combination;
  long bytes = subject->count * (long) sizeof *values;
  for (combination = site->combinations; combination < site->combinations + site->count;
       combination++) {
    if (polyhedra_has_values(combination, values, subject->count)) {
      site->churn -= site->churn > 0;
      return combination;
    }
  }
  if (site->count < POLYHEDRA_COMBINATIONS)
    *errands = POLYHEDRA_LOOK | (subject->forced && site->count == 0 ? POLYHEDRA_INSIST : 0);
  combination = polyhedra_vacate(site);
  if (combination) {
    __builtin_memset(combination, 0, sizeof *combination);
    __builtin_memcpy(combination->values, values, (unsigned long) bytes);
    combination->subject = subject;
    combination->key.nest = site->key;
    combination->key.values = polyhedra_hash(POLYHEDRA_FRESH_HASH, values, bytes);
    combination->batch.side = POLYHEDRA_UNCHOSEN;
  }
  return combination;
}

static struct polyhedra_route polyhedra_direct(struct polyhedra_site *site,
                                               struct polyhedra_combination *combination,
                                               int errands) {
  struct polyhedra_route route = {0, 0};
  struct polyhedra_batch *batch = &combination->batch;
  combination->seen = polyhedra_now();
  if (combination->stage == POLYHEDRA_COUNTED && combination->expected &&
      combination->seen - combination->looked >= POLYHEDRA_VISIT_EVERY)
    errands |= POLYHEDRA_LOOK;
  if (errands)
    polyhedra_visit_cache(site, combination, errands);
  if (combination->go_between && polyhedra_reap(combination->go_between, POLYHEDRA_NO_HANG))
    combination->go_between = 0;
  if (combination->stage == POLYHEDRA_ON_TRIAL && batch->side == POLYHEDRA_UNCHOSEN)
    batch->side = polyhedra_choose_side(&combination->standing, combination->signature);
  if (combination->stage == POLYHEDRA_KEPT || batch->side == POLYHEDRA_SPECIAL)
    route.version = combination;
  if (combination->stage != POLYHEDRA_KEPT)
    route.stamp = (unsigned long) (combination - site->combinations) << 2 | (route.version ? 3 : 1);
  return route;
}

/* Only where every call is sampled may a call be long enough to be worth a wait. */
static int polyhedra_lock_site(struct polyhedra_site *site) {
  int naps = __atomic_load_n(&site->skipped, __ATOMIC_RELAXED) ? 0 : 20;
  return polyhedra_lock(&site->holder, polyhedra_getpid(), naps);
}

/* Says which version is to run, if any. A constructor that runs before ours gets none. */
POLYHEDRA_SLOW_PATH struct polyhedra_route
polyhedra_jit_enter(struct polyhedra_site *site, const struct polyhedra_subject *subject,
                    const long *values, unsigned long signature) {
  struct polyhedra_route route = {0, 0};
  int error = *polyhedra_errno_location(), errands = 0;
  if (__atomic_load_n(&polyhedra_is_started, __ATOMIC_ACQUIRE) && polyhedra_lock_site(site)) {
    struct polyhedra_combination *combination =
        site->count || polyhedra_enrol(site, subject)
            ? polyhedra_follow(site, subject, values, &errands)
            : 0;
    if (combination) {
      combination->signature = signature;
      route = polyhedra_direct(site, combination, errands);
    }
    polyhedra_unlock(&site->holder);
  }
  if (route.stamp)
    route.stamp |= (unsigned long) polyhedra_now() << POLYHEDRA_STAMP_BITS;
  *polyhedra_errno_location() = error;
  return route;
}

/*
 * Returns the time that a sample stands for, and sets the odds of the next. They fall by degrees,
 * as a few short calls may come before long ones. A sample that was disturbed counts for little.
 */
static long polyhedra_extrapolate(struct polyhedra_site *site, long nanoseconds) {
  unsigned long odds = POLYHEDRA_ALL_ODDS - site->skipped;
  long brief = polyhedra_min(nanoseconds, POLYHEDRA_SAMPLE_EVERY);
  long total = brief * (long) POLYHEDRA_ALL_ODDS / (long) odds;
  long due = brief * (long) POLYHEDRA_ALL_ODDS / POLYHEDRA_SAMPLE_EVERY;
  due = polyhedra_max(due, POLYHEDRA_ALL_ODDS / POLYHEDRA_SAMPLE_CALLS);
  odds = (unsigned long) polyhedra_max(due, (long) (odds - odds / 16));
  __atomic_store_n(&site->skipped, POLYHEDRA_ALL_ODDS - odds, __ATOMIC_RELAXED);
  return polyhedra_max(nanoseconds, polyhedra_min(total, 2 * POLYHEDRA_SAMPLE_EVERY));
}

static void polyhedra_count(struct polyhedra_site *site, struct polyhedra_combination *combination,
                            struct polyhedra_timing call, long clocks_share) {
  long spent = polyhedra_extrapolate(site, polyhedra_max(call.nanoseconds - clocks_share, 1));
  if (combination->stage != POLYHEDRA_COUNTED || site->churn >= POLYHEDRA_RESTLESS)
    return;
  combination->standing.latest[POLYHEDRA_GENERAL] = call;
  combination->unsaved += spent;
  if (combination->unsaved >= POLYHEDRA_VISIT_EVERY)
    polyhedra_visit_cache(site, combination, POLYHEDRA_LOOK | POLYHEDRA_SAVE);
}

POLYHEDRA_SLOW_PATH void polyhedra_jit_leave(struct polyhedra_site *site, unsigned long stamp) {
  long now = polyhedra_now(), clocks_share = polyhedra_now() - now;
  unsigned long began = stamp >> POLYHEDRA_STAMP_BITS;
  unsigned long elapsed = ((unsigned long) now - began) & ~0UL >> POLYHEDRA_STAMP_BITS;
  struct polyhedra_combination *combination =
      &site->combinations[(stamp >> 2) % POLYHEDRA_COMBINATIONS];
  enum polyhedra_side side = stamp & 2 ? POLYHEDRA_SPECIAL : POLYHEDRA_GENERAL;
  int error = *polyhedra_errno_location();
  if (polyhedra_lock_site(site)) {
    struct polyhedra_timing call;
    call.signature = combination->signature;
    call.nanoseconds = polyhedra_max((long) elapsed, 1);
    if (combination->stage == POLYHEDRA_ON_TRIAL) {
      if (side == combination->batch.side) /* or else another thread has ended its batch */
        polyhedra_judge(&combination->standing, &combination->batch, call);
      polyhedra_pass_sentence(combination);
      if (combination->stage != POLYHEDRA_ON_TRIAL)
        polyhedra_visit_cache(site, combination, POLYHEDRA_SAVE);
    } else {
      polyhedra_count(site, combination, call, clocks_share);
    }
    polyhedra_unlock(&site->holder);
  }
  *polyhedra_errno_location() = error;
}

POLYHEDRA_HELPER void polyhedra_jit_end(struct polyhedra_site *site, unsigned long stamp) {
  if (__builtin_expect(stamp != 0, 0))
    polyhedra_jit_leave(site, stamp);
}

POLYHEDRA_SLOW_PATH void polyhedra_announce_version(struct polyhedra_combination *version) {
  const char *const *nest = version->subject->nests;
  int error = *polyhedra_errno_location(), list;
  if (!__atomic_exchange_n(&version->announced, 1, __ATOMIC_RELAXED))
    for (list = 0; list < 2; list++, nest++)
      for (; *nest; nest++)
        polyhedra_tell(version, "polyhedra", *nest, "specialised");
  *polyhedra_errno_location() = error;
}

/* Traces a version the first time that it has done a nest's work. */
POLYHEDRA_HELPER int polyhedra_version_ran(struct polyhedra_combination *version) {
  if (!polyhedra_is_quiet)
    polyhedra_announce_version(version);
  return 1;
}

/* Runs at exit and at dlclose, so that short runs add up. It loads nothing. */
static __attribute__((__destructor__, __cold__)) void polyhedra_save_sites(void) {
  struct polyhedra_site *site = __atomic_load_n(&polyhedra_newest_site, __ATOMIC_ACQUIRE);
  struct polyhedra_combination *combination;
  int error = *polyhedra_errno_location();
  for (; site; site = site->older) {
    if (!polyhedra_lock_site(site))
      continue;
    for (combination = site->combinations; combination < site->combinations + site->count;
         combination++)
      if (combination->stage == POLYHEDRA_ON_TRIAL ||
          (combination->stage == POLYHEDRA_COUNTED &&
           combination->unsaved >= POLYHEDRA_WORTH_SAVING))
        polyhedra_visit_cache(site, combination, POLYHEDRA_SAVE);
    polyhedra_unlock(&site->holder);
  }
  *polyhedra_errno_location() = error;
}
