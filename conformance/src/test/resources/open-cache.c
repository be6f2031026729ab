
/* Follows the run-time library of --jit. Opens the entry and the account of a key in the cache. */
int main(int count, char **words) {
  static struct polyhedra_ledger ledger;
  struct polyhedra_key key = {strtoul(words[1], 0, 16), strtoul(words[2], 0, 16)};
  long folder = polyhedra_open_cache(0);
  struct polyhedra_account *account = polyhedra_open_account(&ledger, folder, key);
  printf("intact %d, ", polyhedra_check_entry(folder, key) == POLYHEDRA_INTACT);
  printf("loaded %d, ", polyhedra_load_entry(folder, key) != 0);
  printf("used %ld, compiles %ld\n", account->used, account->attempts);
  return 0;
}
