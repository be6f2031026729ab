/*
 * The life of one combination of a nest's values: its time adds up, it is compiled, loaded and put
 * on trial, and then kept or dropped. All needs the lock of its nest.
 */

#include "jit/detach.c"

/* What a compile is taken to cost. Most take between a quarter of this and all of it. */
#define POLYHEDRA_PRICE (1000 * POLYHEDRA_MILLISECOND)

#define POLYHEDRA_MOST_VALUES 8
#define POLYHEDRA_ANY_VALUE (-__LONG_MAX__ - 1) /* stands for one that does not matter */

/* What the compiler has left in the program about a nest. */
struct polyhedra_subject {
  const char *const *nests; /* as for a trace */
  const char *const *names; /* of the values */
  int count, forced;
  unsigned long hash; /* of the recipe, the compiler, its flags, and Polyhedra */
  const char *recipe;
  const char *const *command, *const *environment;
};

enum polyhedra_stage { POLYHEDRA_COUNTED, POLYHEDRA_ON_TRIAL, POLYHEDRA_KEPT, POLYHEDRA_DROPPED };

/* Once it has left the first stage, its values stay, and calls read it without the lock. */
struct polyhedra_combination {
  struct polyhedra_combination *next; /* among those of its nest that have code */
  polyhedra_code *code;
  int is_kept, announced;
  long values[POLYHEDRA_MOST_VALUES];

  const struct polyhedra_subject *subject;
  enum polyhedra_stage stage;
  struct polyhedra_key key;
  unsigned long signature; /* of the last sampled call */
  long seen, looked;       /* the times of that call, and of the last look into the cache */
  long unsaved;            /* nanoseconds in the general code */
  int expected;            /* whether some process may be compiling it */
  int go_between;
  struct polyhedra_standing standing;
  struct polyhedra_batch batch;
};

/* Prints "polyhedra: FILE:LINE: specialised: n = 6", or the like of it. */
static void polyhedra_tell(const struct polyhedra_combination *combination, const char *speaker,
                           const char *nest, const char *event) {
  const struct polyhedra_subject *subject = combination->subject;
  char text[POLYHEDRA_MOST_VALUES * 128] = "", *end = text;
  int v;
  for (v = 0; v < subject->count; v++) {
    long value = combination->values[v];
    if (value != POLYHEDRA_ANY_VALUE) {
      end = polyhedra_put_text(end, end == text ? "" : ", ");
      end = polyhedra_put_within(end, end + 100, subject->names[v]);
      end = polyhedra_put_text(end, value < 0 ? " = -" : " = ");
      end = polyhedra_put_number(end, value < 0 ? -value : value);
    }
  }
  polyhedra_print(speaker, ": ", nest, ": ", event, ": ", text, POLYHEDRA_END);
}

static void polyhedra_remark(const struct polyhedra_combination *combination, const char *event) {
  if (!polyhedra_is_quiet)
    polyhedra_tell(combination, "polyhedra jit", combination->subject->nests[0], event);
}

/* Returns a go-between that stays, or 0. */
static int polyhedra_order_version(const struct polyhedra_combination *combination, long folder) {
  const struct polyhedra_subject *subject = combination->subject;
  char heading[POLYHEDRA_NAME_BYTES + POLYHEDRA_MOST_VALUES * 17 + 1];
  char *end = polyhedra_put_name(heading, combination->key);
  struct polyhedra_order order;
  int v;
  for (v = 0; v < subject->count; v++)
    end = polyhedra_put_hex(polyhedra_put_text(end, " "), (unsigned long) combination->values[v]);
  polyhedra_put_text(end, "\n");
  order.command = subject->command;
  order.environment = subject->environment;
  order.heading = heading;
  order.recipe = subject->recipe;
  order.folder = folder;
  order.key = combination->key;
  polyhedra_remark(combination, "compiling");
  return polyhedra_detach(&order);
}

/* Adds to its account. The one process that brings it up to the price orders a version. */
static void polyhedra_charge(struct polyhedra_combination *combination, long folder) {
  struct polyhedra_ledger ledger;
  struct polyhedra_account *account = polyhedra_open_account(&ledger, folder, combination->key);
  int orders;
  if (!account)
    return;
  account->spent += combination->unsaved;
  account->standing.latest[POLYHEDRA_GENERAL] = combination->standing.latest[POLYHEDRA_GENERAL];
  orders = account->spent >= POLYHEDRA_PRICE && !combination->go_between &&
           polyhedra_may_compile(&ledger) && !polyhedra_has_entry(folder, combination->key);
  if (orders)
    polyhedra_note_attempt(&ledger);
  combination->expected = account->attempts && ledger.today - account->started < 60;
  if (polyhedra_close_account(&ledger) && orders)
    combination->go_between = polyhedra_order_version(combination, folder);
}

/* The first verdict stands, unless a later one is against the version. */
static void polyhedra_save_trial(const struct polyhedra_combination *combination, long folder) {
  struct polyhedra_ledger ledger;
  struct polyhedra_account *account = polyhedra_open_account(&ledger, folder, combination->key);
  int is_dropped = combination->stage == POLYHEDRA_DROPPED;
  if (is_dropped)
    polyhedra_remove_entry(folder, combination->key);
  if (!account)
    return;
  if (is_dropped || !polyhedra_is_decided(&account->standing))
    account->standing = combination->standing;
  if (is_dropped) {
    account->attempts = POLYHEDRA_MOST_ATTEMPTS;
    account->started = ledger.today;
  }
  polyhedra_close_account(&ledger);
}

/* Notes that a compile has borne fruit, and takes up the trial where other runs have left it. */
static void polyhedra_recall_trial(struct polyhedra_combination *combination, long folder) {
  struct polyhedra_ledger ledger;
  struct polyhedra_account *account = polyhedra_open_account(&ledger, folder, combination->key);
  if (!account)
    return;
  if (account->standing.score > -POLYHEDRA_LEAD) {
    account->attempts = 1;
    account->started = 0;
  }
  combination->standing = account->standing;
  polyhedra_resume_trial(&combination->standing, combination->signature);
  polyhedra_close_account(&ledger);
}

/* Moves on if the trial has a verdict. */
static void polyhedra_pass_sentence(struct polyhedra_combination *combination) {
  if (combination->subject->forced || combination->standing.score >= POLYHEDRA_LEAD) {
    combination->stage = POLYHEDRA_KEPT;
    __atomic_store_n(&combination->is_kept, 1, __ATOMIC_RELEASE);
  } else if (combination->standing.score <= -POLYHEDRA_LEAD) {
    combination->stage = POLYHEDRA_DROPPED;
    polyhedra_remark(combination, "dropped, as it is slower");
  }
}

/* Loads the version if the cache has it. One that is intact but does not load never will. */
static void polyhedra_take_version(struct polyhedra_combination *combination, long folder) {
  enum polyhedra_entry entry = polyhedra_check_entry(folder, combination->key);
  if (entry == POLYHEDRA_DAMAGED) {
    polyhedra_remark(combination, "removing an entry that is damaged or not private");
    polyhedra_remove_entry(folder, combination->key);
  } else if (entry == POLYHEDRA_INTACT) {
    combination->code = polyhedra_load_entry(folder, combination->key);
    combination->stage = combination->code ? POLYHEDRA_ON_TRIAL : POLYHEDRA_DROPPED;
    if (combination->code) {
      polyhedra_recall_trial(combination, folder);
      polyhedra_pass_sentence(combination);
    } else {
      polyhedra_remark(combination, "cannot load the version");
    }
  }
}

/* Under --force: has the version compiled now, whatever the ledger says, and waits for it. */
static void polyhedra_insist(struct polyhedra_combination *combination, long folder) {
  int go_between = polyhedra_order_version(combination, folder);
  if (go_between)
    polyhedra_reap(go_between, 0);
  polyhedra_await_compile(folder, combination->key);
  polyhedra_take_version(combination, folder);
}
