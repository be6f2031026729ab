#include "system/clock.c"

/*
 * The trial of a version against the general code. They take turns at batches of calls, and two
 * batches make a duel. Only who wins counts, so that a disturbed batch costs no more than a duel.
 */
enum polyhedra_side { POLYHEDRA_GENERAL, POLYHEDRA_SPECIAL, POLYHEDRA_UNCHOSEN };

#define POLYHEDRA_TRIAL_CALLS 16
#define POLYHEDRA_LONG_CALL POLYHEDRA_MILLISECOND /* also ends a batch */
#define POLYHEDRA_LEAD 8 /* a score this far from 0 keeps the version, or drops it */

/* Calls with one signature have the same integer arguments, so they likely do the same work. */
struct polyhedra_timing {
  unsigned long signature;
  long nanoseconds; /* of one call, or 0 if none has been timed */
};

/* What outlasts a process, so that a program with one long call in each run comes to a verdict. */
struct polyhedra_standing {
  long score;
  struct polyhedra_timing latest[2]; /* of each side, since the last duel */
};

struct polyhedra_batch {
  enum polyhedra_side side;
  long calls, nanoseconds;
};

static int polyhedra_is_decided(const struct polyhedra_standing *standing) {
  return standing->score >= POLYHEDRA_LEAD || standing->score <= -POLYHEDRA_LEAD;
}

/* Another run may have had quite another input. */
static void polyhedra_resume_trial(struct polyhedra_standing *standing, unsigned long signature) {
  int side;
  for (side = POLYHEDRA_GENERAL; side <= POLYHEDRA_SPECIAL; side++)
    if (standing->latest[side].signature != signature)
      standing->latest[side].nanoseconds = 0;
}

/* The general code waits for a call like the version's. As none may come, it takes some others. */
static enum polyhedra_side polyhedra_choose_side(const struct polyhedra_standing *standing,
                                                 unsigned long signature) {
  const struct polyhedra_timing *special = &standing->latest[POLYHEDRA_SPECIAL];
  return special->nanoseconds && (special->signature == signature || polyhedra_dice() <= ~0U / 4)
             ? POLYHEDRA_GENERAL
             : POLYHEDRA_SPECIAL;
}

/* Long calls that are alike say more. One clear win is enough, as the general code is dear. */
static long polyhedra_duel(struct polyhedra_timing general, struct polyhedra_timing special) {
  int weighty = general.signature == special.signature &&
                polyhedra_max(general.nanoseconds, special.nanoseconds) >= POLYHEDRA_LONG_CALL;
  long weight = weighty ? POLYHEDRA_LEAD / 2 : 1;
  if (special.nanoseconds > general.nanoseconds + general.nanoseconds / 32)
    return -weight;
  return weighty && special.nanoseconds < general.nanoseconds / 5 * 4 ? 2 * weight : weight;
}

/* Takes the time of a call by the batch's side. */
static void polyhedra_judge(struct polyhedra_standing *standing, struct polyhedra_batch *batch,
                            struct polyhedra_timing call) {
  struct polyhedra_timing *latest = standing->latest;
  batch->nanoseconds += call.nanoseconds;
  if (++batch->calls < POLYHEDRA_TRIAL_CALLS && batch->nanoseconds < POLYHEDRA_LONG_CALL)
    return;
  call.nanoseconds = batch->nanoseconds / batch->calls;
  if (batch->side == POLYHEDRA_GENERAL || !latest[POLYHEDRA_SPECIAL].nanoseconds)
    latest[batch->side] = call;
  if (latest[POLYHEDRA_GENERAL].nanoseconds && latest[POLYHEDRA_SPECIAL].nanoseconds &&
      (batch->side == POLYHEDRA_GENERAL || latest[0].signature == latest[1].signature)) {
    standing->score += polyhedra_duel(latest[POLYHEDRA_GENERAL], latest[POLYHEDRA_SPECIAL]);
    latest[0].nanoseconds = latest[1].nanoseconds = 0;
  }
  batch->side = POLYHEDRA_UNCHOSEN;
  batch->calls = batch->nanoseconds = 0;
}
