/*
 * The life of a profiled process: its modules come, find each other, fork, and save as they go.
 *
 * No symbol can join them, as a version script or RTLD_LOCAL would hide it. But the loader shows
 * each module's first values of its thread-local variables, and one of those is polyhedra_self.
 */

#include "profile/probes.c"
#include "profile/profile.c"

/* Elf64_Phdr, and the start of struct dl_phdr_info. */
struct polyhedra_segment {
  unsigned type, flags;
  unsigned long offset, address, physical_address, file_bytes, bytes, alignment;
};

struct polyhedra_object {
  const char *base, *name;
  const struct polyhedra_segment *segments;
  unsigned short count;
};

extern int polyhedra_list_objects(int (*)(struct polyhedra_object *, unsigned long, void *), void *)
    POLYHEDRA_LIBC("dl_iterate_phdr");
extern unsigned long polyhedra_getauxval(unsigned long) POLYHEDRA_LIBC("getauxval");
extern int polyhedra_at_fork(void (*)(void), void (*)(void), void (*)(void))
    POLYHEDRA_LIBC("pthread_atfork");

enum {
  POLYHEDRA_LOADED = 1, /* PT_LOAD */
  POLYHEDRA_NOTES = 4,
  POLYHEDRA_THREAD_LOCALS = 7,
  POLYHEDRA_LONGEST_HOLD_MS = 40000,
  POLYHEDRA_WORTH_SAVING = 1000000 /* nanoseconds */
};

/* Finding each other */

static int polyhedra_has_room(const struct polyhedra_object *object, unsigned long address) {
  const unsigned writable = 2;
  const struct polyhedra_segment *segment;
  for (segment = object->segments; segment < object->segments + object->count; segment++) {
    unsigned long offset = address - (unsigned long) object->base - segment->address;
    if (segment->type == POLYHEDRA_LOADED && segment->flags & writable && offset < segment->bytes &&
        segment->bytes - offset >= sizeof(struct polyhedra_module))
      return address % __alignof__(struct polyhedra_module) == 0;
  }
  return 0;
}

static POLYHEDRA_BARE struct polyhedra_module *
polyhedra_module_of(const struct polyhedra_object *object) {
  const struct polyhedra_segment *segment;
  unsigned long at;
  for (segment = object->segments; segment < object->segments + object->count; segment++) {
    if (segment->type != POLYHEDRA_THREAD_LOCALS || segment->alignment < sizeof(void *))
      continue;
    for (at = 0; at + sizeof(void *) <= segment->file_bytes; at += sizeof(void *)) {
      struct polyhedra_module *module =
          *(struct polyhedra_module **) ((unsigned long) object->base + segment->address + at);
      if (polyhedra_has_room(object, (unsigned long) module) &&
          module->signature == POLYHEDRA_SIGNATURE)
        return module;
    }
  }
  return 0;
}

/* The notes hold the linker's build ID, which also changes with the files that have no probes. */
static POLYHEDRA_BARE unsigned long polyhedra_hash_notes(const struct polyhedra_object *object) {
  const struct polyhedra_segment *segment;
  unsigned long hash = 0, at;
  for (segment = object->segments; segment < object->segments + object->count; segment++)
    for (at = 0; segment->type == POLYHEDRA_NOTES && at < segment->file_bytes; at++)
      hash = (hash ^ *(unsigned char *) ((unsigned long) object->base + segment->address + at)) *
             0x100000001b3UL;
  return hash;
}

static int polyhedra_meet(struct polyhedra_object *object, unsigned long size, void *process) {
  struct polyhedra_module *module = polyhedra_module_of(object);
  (void) size;
  if (module == &polyhedra_module) {
    module->name = object->name;
    module->build = polyhedra_hash_notes(object);
  } else if (module && module->process) {
    *(struct polyhedra_process **) process = module->process;
  }
  return 0;
}

/* Starting */

/* No time is safe for unmapping, as threads run on during exit. Pages cost nothing until used. */
static void *polyhedra_map(unsigned long bytes, int is_shared) {
  const long read_and_write = 3, unreserved_memory = 0x4020, shared = 1, own = 2;
  long address = polyhedra_system_call(POLYHEDRA_MMAP, 0, (long) bytes, read_and_write,
                                       unreserved_memory | (is_shared ? shared : own), -1, 0);
  return address < 0 ? 0 : (void *) address;
}

static void polyhedra_copy_path(char *copy, const char *path) {
  polyhedra_put_within(copy, copy + POLYHEDRA_PATH_BYTES, path);
}

static void polyhedra_give_up(struct polyhedra_process *process, const char *cause) {
  if (!process || !POLYHEDRA_SWAP(process->warned, 1))
    polyhedra_warn_of(&polyhedra_profile_schema, "", cause);
}

static struct polyhedra_process *polyhedra_start_process(void) {
  const unsigned long is_privileged = 23, own_path = 31; /* AT_SECURE, AT_EXECFN */
  const char *chosen = polyhedra_getenv("POLYHEDRA_PROFILE");
  struct polyhedra_process *process =
      (struct polyhedra_process *) polyhedra_map(sizeof *process, 0);
  if (!process || !(process->books = (struct polyhedra_books *) polyhedra_map(
                        sizeof *process->books, 1)))
    return 0;
  process->id = (int) polyhedra_linux(POLYHEDRA_GETPID, 0, 0, 0);
  polyhedra_note_folder();
  polyhedra_copy_path(process->folder, polyhedra_first_folder);
  polyhedra_copy_path(process->profile, chosen && *chosen ? chosen : "polyhedra-profile.db");
  process->warned = polyhedra_getauxval(is_privileged) || polyhedra_is_off(chosen);
  if (polyhedra_system_call(POLYHEDRA_READLINKAT, -1, (long) "/proc/self/exe",
                            (long) process->program, sizeof process->program - 1, 0, 0) < 0)
    polyhedra_copy_path(process->program, (const char *) polyhedra_getauxval(own_path));
  process->books->runs = 1;
  process->probe_cost =
      polyhedra_calibrate(process, (int) polyhedra_linux(POLYHEDRA_GETTID, 0, 0, 0));
  process->settled = polyhedra_process_time();
  return process;
}

/* Runs in a new child, once for each module. Its only thread is in the same loop as before. */
static void polyhedra_resume_in_child(void) {
  struct polyhedra_process *process = polyhedra_module.process;
  int k;
  if (process && !polyhedra_is_own(process)) {
    process->parent = process->id;
    process->id = (int) polyhedra_linux(POLYHEDRA_GETPID, 0, 0, 0);
    process->holder = 0;
    process->settled = process->orphan = 0;
    polyhedra_forget_sampler(process);
    for (k = 0; k < process->thread_count; k++)
      process->threads[k].id = 0;
  }
  if (process && polyhedra_self != &polyhedra_module.nobody) {
    polyhedra_self->id = process->id;
    polyhedra_self->charged = polyhedra_self->debt = 0;
  }
}

static void polyhedra_join(void) {
  struct polyhedra_process *process = 0;
  polyhedra_list_objects(polyhedra_meet, &process);
  process = process ? process : polyhedra_start_process();
  if (!process) {
    polyhedra_give_up(0, "there is no memory");
  } else if (polyhedra_module.name && polyhedra_hold(process, POLYHEDRA_LONGEST_HOLD_MS)) {
    if (process->module_count < POLYHEDRA_MOST_MODULES) {
      process->modules[process->module_count++] = &polyhedra_module;
      POLYHEDRA_WRITE(polyhedra_module.process, process);
      polyhedra_at_fork(0, 0, polyhedra_resume_in_child);
      polyhedra_watch_threads(process);
    } else {
      polyhedra_give_up(process, "the program has too many libraries");
    }
    polyhedra_release(process);
  }
}

static void polyhedra_number_loops(struct polyhedra_process *process, struct polyhedra_unit *unit) {
  unsigned last = POLYHEDRA_ADD(process->books->last_number, unit->count), k;
  if (last + unit->count >= POLYHEDRA_MOST_LOOPS) {
    POLYHEDRA_ADD(process->books->last_number, -unit->count);
    polyhedra_give_up(process, "the program has loaded too many loops");
    return;
  }
  for (k = 0; k < unit->count; k++)
    unit->loops[k].state |= (last + 1 + k) << POLYHEDRA_TRAIT_BITS;
  unit->next = polyhedra_module.units;
  POLYHEDRA_WRITE(polyhedra_module.units, unit);
  polyhedra_module.build += unit->fingerprint;
  POLYHEDRA_WRITE(process->books->news, 1);
}

POLYHEDRA_SHARED void polyhedra_load(struct polyhedra_unit *unit) {
  int callers_errno = *polyhedra_errno_location();
  if (polyhedra_module.loaded++ == 0)
    polyhedra_join();
  if (polyhedra_module.process)
    polyhedra_number_loops(polyhedra_module.process, unit);
  *polyhedra_errno_location() = callers_errno;
}

/* Ending */

/* Saves with no trap on floating-point exceptions, and leaves their flags as they were. */
static void polyhedra_save_calmly(struct polyhedra_process *process) {
#ifdef __x86_64__
  const unsigned usual = 0x1f80;
  unsigned mxcsr, x87[7];
  __asm__ __volatile__("stmxcsr %0\n\tfnstenv %1\n\tldmxcsr %2"
                       : "=m"(mxcsr), "=m"(x87)
                       : "m"(usual)
                       : "memory");
  polyhedra_save_profile(process);
  __asm__ __volatile__("ldmxcsr %0\n\tfldenv %1" : : "m"(mxcsr), "m"(x87) : "memory");
#else
  polyhedra_save_profile(process);
#endif
}

/* At exit the modules go one after the other, and the first has saved all but a few moments. */
static void polyhedra_save_news(struct polyhedra_process *process, struct polyhedra_thread *self,
                                void (*save)(struct polyhedra_process *)) {
  polyhedra_settle(process);
  if (process->warned || (!POLYHEDRA_SWAP(process->books->news, 0) &&
                          POLYHEDRA_READ(process->books->time) < POLYHEDRA_WORTH_SAVING))
    return;
  self->sampled = 0;
  save(process);
  polyhedra_write_off(process, self, polyhedra_thread_time(self->id));
}

/* Runs at exit and at dlclose. */
POLYHEDRA_SHARED void polyhedra_unload(void) {
  struct polyhedra_process *process = polyhedra_module.process;
  struct polyhedra_thread *self;
  int k = 0;
  if (--polyhedra_module.loaded > 0 || !process || !polyhedra_is_own(process))
    return;
  self = polyhedra_this_thread(process);
  if (!polyhedra_hold(process, POLYHEDRA_LONGEST_HOLD_MS))
    return;
  polyhedra_withdraw(process);
  if (self)
    polyhedra_save_news(process, self, polyhedra_save_calmly);
  while (process->modules[k] != &polyhedra_module)
    k++;
  process->modules[k] = process->modules[--process->module_count];
  POLYHEDRA_WRITE(polyhedra_module.process, (struct polyhedra_process *) 0);
  polyhedra_release(process);
}
