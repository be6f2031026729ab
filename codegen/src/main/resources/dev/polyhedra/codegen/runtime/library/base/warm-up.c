/* Sets a call's saving against a cost that is paid once. Returns whether nothing is left to pay. */
POLYHEDRA_HELPER int polyhedra_repay(long *owed, double cycles_saved) {
  long left = __atomic_load_n(owed, __ATOMIC_RELAXED);
  if (left == 0)
    return 1;
  left = cycles_saved < (double) left ? left - (long) cycles_saved : 0;
  __atomic_store_n(owed, left, __ATOMIC_RELAXED);
  return left == 0;
}

/* The first use of a buffer takes page faults, so small calls do without until they repay those. */
POLYHEDRA_HELPER int polyhedra_is_warm(double cycles_saved) {
  static long owed = POLYHEDRA_WARM_UP;
  return polyhedra_repay(&owed, cycles_saved);
}

/* New code is longer than the original, and its first run fetches all of it from memory. */
POLYHEDRA_HELPER int polyhedra_is_fetched(double cycles_saved) {
  static long owed = POLYHEDRA_FETCH;
  return polyhedra_repay(&owed, cycles_saved);
}
