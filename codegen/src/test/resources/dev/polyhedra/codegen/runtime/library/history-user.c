/*
 * Follows the tuner's library, and uses the history as its arguments say:
 *
 *   load                 prints the verdict and the measurements
 *   save COUNT           saves the verdict with that many measurements, and prints whether it could
 *   NAME=VALUE           changes the problem or the verdict
 *   cd FOLDER
 *   fork                 the child does what follows, and then the parent
 *   drop                 gives up the rights of root
 *   kill N, full N       from its Nth change of a file on, SQLite is killed, or the disk is full
 */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static int kill_at, full_at, changes;

static void change(void) {
  if (++changes == kill_at)
    raise(SIGKILL);
}

ssize_t pwrite64(int file, const void *bytes, size_t size, off_t offset) {
  change();
  if (full_at && changes >= full_at) {
    errno = ENOSPC;
    return -1;
  }
  return syscall(SYS_pwrite64, file, bytes, size, offset);
}

int fdatasync(int file) {
  (void) file;
  change();
  return 0; /* no test cuts the power */
}

static int print_verdict(void *context, int magnitude, const struct polyhedra_verdict *verdict) {
  fprintf(context, "magnitude %d: %s for %s, cost %g, round %d, settled %d, doubts %d\n", magnitude,
          verdict->best, verdict->model, verdict->cost, verdict->round, verdict->settled,
          verdict->doubts);
  return 1;
}

static void print_measurement(void *context, const struct polyhedra_measurement *measurement) {
  fprintf(context, "%s: %g s for %g, cold %d\n", measurement->sizes, measurement->seconds,
          measurement->work, measurement->cold);
}

static struct polyhedra_lesson lesson = {
    {"0123456789abcdef", "", "box", 2, 10, "a.c", "kernel", 7},
    {"8,16", "32,32", 0.25, 0, 0, -1}, 0, 0};

static int save(int count) {
  static struct polyhedra_measurement measurements[2000];
  for (int i = 0; i < count; i++) {
    struct polyhedra_measurement next = {lesson.verdict.best, i + 1, 1e6, lesson.verdict.round, !i};
    measurements[i] = next;
  }
  lesson.measurements = measurements;
  lesson.count = count;
  return polyhedra_history_save(&lesson, 1);
}

static void set(char *name) {
  char *value = strchr(name, '=');
  *value++ = '\0';
#define FIELD(part, field, converted) if (!strcmp(name, #field)) lesson.part.field = converted
  FIELD(problem, fingerprint, value);
  FIELD(problem, versions, value);
  FIELD(problem, machine, value);
  FIELD(problem, file, value);
  FIELD(problem, threads, atoi(value));
  FIELD(problem, magnitude, atoi(value));
  FIELD(verdict, best, value);
  FIELD(verdict, round, atoi(value));
  FIELD(verdict, settled, atoi(value));
}

static int lowest_free_descriptor(void) {
  int descriptor = dup(1);
  syscall(SYS_close, descriptor); /* a test takes the name */
  return descriptor;
}

int main(int argc, char **argv) {
  struct polyhedra_history_reader printer = {print_verdict, print_measurement, stdout};
  int descriptor = lowest_free_descriptor();
  setvbuf(stdout, 0, _IONBF, 0);
  for (int i = 1; i < argc; i++) {
    const char *word = argv[i];
    errno = EDOM;
    if (!strcmp(word, "load"))
      polyhedra_history_load(&lesson.problem, &printer);
    else if (!strcmp(word, "save"))
      puts(save(atoi(argv[++i])) ? "kept" : "not kept");
    else if (!strcmp(word, "kill"))
      kill_at = atoi(argv[++i]);
    else if (!strcmp(word, "full"))
      full_at = atoi(argv[++i]);
    else if (!strcmp(word, "cd") && chdir(argv[++i]))
      return 1;
    else if (!strcmp(word, "drop") && !getuid() && setuid(65534))
      return 1;
    else if (!strcmp(word, "fork") && fork())
      wait(0);
    else if (strchr(word, '='))
      set(argv[i]);
    if (errno != EDOM || lowest_free_descriptor() != descriptor) {
      printf("%s changed errno, or left a file open\n", word);
      return 1;
    }
  }
  return 0;
}
