/*
 * A program with one watched nest, whose calls take made-up times. It follows the steps in SCRIPT,
 * and complains of anything that the library has disturbed. It also plays the compile.
 */
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static __thread long elapsed;
static long date = 1000000000;

int polyhedra_clock_gettime(int clock, struct polyhedra_time *time) {
  time->seconds = clock == 0 ? date : elapsed / 1000000000;
  time->nanoseconds = clock == 0 ? 0 : elapsed % 1000000000;
  return 0;
}

static const char *const nests[] = {"nest.c:7", 0, 0}, *const names[] = {"n"};
static const char *command[5], *const environment[] = {"ONLY=this", 0};
static struct polyhedra_subject subject = {nests, names, 1, 0, 42, "recipe", command, environment};
static struct polyhedra_site site;

/* A series of calls. The value, and another argument, go up by their steps. */
static struct {
  long count, value, step, other_step, general, special, specialised;
} series;

static void *make_calls(void *unused) {
  long k;
  for (k = 0; k < series.count; k++) {
    long value = series.value + k * series.step;
    struct polyhedra_route route = {0, 0};
    errno = EDOM;
    route.version = polyhedra_find_version(&site, &value, 1);
    if (polyhedra_is_sampled(&site, route.version))
      route = polyhedra_jit_enter(&site, &subject, &value, (unsigned long) (k * series.other_step));
    if (route.version && ((int (*)(void)) route.version->code)()) {
      polyhedra_version_ran(route.version);
      __atomic_fetch_add(&series.specialised, 1, __ATOMIC_RELAXED);
      elapsed += series.special;
    } else {
      elapsed += series.general;
    }
    polyhedra_jit_end(&site, route.stamp);
    if (errno != EDOM)
      puts("errno has changed");
  }
  return unused;
}

static size_t stack_bytes;

/* The calling thread is one of them, unless the stacks are to have a size. */
static void call_from(int count) {
  pthread_t threads[8];
  pthread_attr_t attributes;
  int first = stack_bytes ? 0 : 1, t;
  series.specialised = 0;
  pthread_attr_init(&attributes);
  if (stack_bytes)
    pthread_attr_setstacksize(&attributes, stack_bytes);
  for (t = first; t < count; t++)
    pthread_create(&threads[t], &attributes, make_calls, 0);
  if (first)
    make_calls(0);
  for (t = first; t < count; t++)
    pthread_join(threads[t], 0);
  printf("%ld\n", series.specialised);
}

static int count_descriptors(void) {
  int file, count = 0;
  for (file = 0; file < 200; file++)
    count += fcntl(file, F_GETFD) != -1;
  return count;
}

/* Logs what it has inherited. Then it copies a library into the cache, if there is one. */
static int compile(const char *log, const char *library, const char *session) {
  static char bytes[1 << 16];
  char name[64], draft[80], value[32], recipe[32];
  int descriptors = count_descriptors(), blocked;
  FILE *out = fopen(log, "a"), *in = fopen(library, "r");
  struct sigaction action;
  sigset_t mask;
  unsigned long size, seal;
  if (scanf("%63s %31s %31s", name, value, recipe) != 3 || access(name, F_OK) == 0)
    return 1;
  sigprocmask(SIG_BLOCK, 0, &mask);
  sigaction(SIGUSR2, 0, &action);
  blocked = sigismember(&mask, SIGUSR1) || sigismember(&mask, SIGTERM);
  fprintf(out, "%ld %s: %d descriptors%s%s%s\n", (long) strtoul(value, 0, 16), recipe, descriptors,
          blocked || action.sa_handler != SIG_DFL ? ", signals" : "",
          getenv("SCRIPT") ? ", environment" : "",
          getsid(0) == atoi(session) ? ", session" : "");
  fclose(out);
  if (!in)
    return 1;
  size = fread(bytes, 1, sizeof bytes, in);
  seal = polyhedra_hash(POLYHEDRA_FRESH_HASH, name, (long) strlen(name));
  seal = polyhedra_hash(seal, bytes, (long) size);
  sprintf(draft, "%s.draft", name);
  out = fopen(draft, "w");
  fwrite(bytes, 1, size, out);
  fwrite(&seal, sizeof seal, 1, out);
  fclose(out);
  return rename(draft, name);
}

static void await_compiles(void) {
  char path[4200];
  struct flock all;
  siginfo_t ended;
  int ledger;
  waitid(P_ALL, 0, &ended, WEXITED | WNOWAIT | __WCLONE); /* a go-between that stays */
  memset(&all, 0, sizeof all);
  all.l_type = F_RDLCK;
  sprintf(path, "%s/jit1/ledger", polyhedra_cache);
  ledger = open(path, O_RDONLY);
  fcntl(ledger, F_SETLKW, &all);
  close(ledger);
}

static volatile sig_atomic_t signalled;

static void note_signal(int number) { signalled = number; }

/* The children go on with the script, and the parent ends when they have. */
static void crowd(int count) {
  fflush(stdout);
  while (count-- > 0) {
    if (fork() == 0) {
      signalled = 0; /* by the end of an elder sibling */
      return;
    }
  }
  while (wait(0) > 0 || errno == EINTR)
    continue;
  exit(0);
}

static void take_step(const char *step) {
  static int threads = 1;
  struct rlimit tiny = {1000, 1000};
  long number;
  if (sscanf(step, " %ld calls of n = %ld + %ld k, m = %ld k: %ld ns or %ld", &series.count,
             &series.value, &series.step, &series.other_step, &series.general,
             &series.special) == 6)
    call_from(threads);
  else if (sscanf(step, " after %ld s", &number) == 1)
    date += number;
  else if (sscanf(step, " processes %ld", &number) == 1)
    crowd((int) number);
  else if (sscanf(step, " threads %d", &threads) == 1)
    return;
  else if (sscanf(step, " stacks of %ld KiB", &number) == 1)
    stack_bytes = (size_t) number << 10;
  else if (strstr(step, "await"))
    await_compiles();
  else if (strstr(step, "force"))
    subject.forced = 1;
  else if (strstr(step, "no Java"))
    command[0] = "/no/such/java";
  else if (strstr(step, "adopt"))
    prctl(PR_SET_CHILD_SUBREAPER, 1);
  else if (strstr(step, "limit"))
    setrlimit(RLIMIT_FSIZE, &tiny);
  else if (!strstr(step, "wander") || chdir("/proc") || clearenv())
    printf("cannot %s\n", step);
}

int main(int argc, char **argv) {
  static char session[32];
  char *step;
  int descriptors;
  sigset_t mask;
  if (argc > 1)
    return compile(argv[1], argv[2], argv[3]);
  sprintf(session, "%d", getsid(0));
  command[0] = argv[0];
  command[1] = getenv("LOG");
  command[2] = getenv("LIBRARY");
  command[3] = session;
  if (chdir(getenv("FOLDER")))
    return 1;
  polyhedra_first_folder[0] = '\0'; /* as if it had been started there */
  polyhedra_note_cache();
  dup2(1, 100);
  descriptors = count_descriptors();
  signal(SIGCHLD, note_signal);
  signal(SIGUSR2, SIG_IGN);
  sigemptyset(&mask);
  sigaddset(&mask, SIGUSR1);
  sigprocmask(SIG_SETMASK, &mask, 0);
  fesetround(FE_UPWARD);
  for (step = strtok(getenv("SCRIPT"), ";"); step; step = strtok(0, ";"))
    take_step(step);
  sigprocmask(SIG_BLOCK, 0, &mask);
  if (signalled || !sigismember(&mask, SIGUSR1) || sigismember(&mask, SIGTERM))
    puts("the signals are disturbed");
  if (waitpid(-1, 0, WNOHANG) != -1 || errno != ECHILD)
    puts("there is a child");
  if (count_descriptors() != descriptors)
    puts("the descriptors have changed");
  if (fetestexcept(FE_ALL_EXCEPT) || fegetround() != FE_UPWARD)
    puts("the floating-point environment has changed");
  waitpid(-1, 0, __WCLONE); /* a go-between that stays may not have its lock yet */
  return 0;
}
