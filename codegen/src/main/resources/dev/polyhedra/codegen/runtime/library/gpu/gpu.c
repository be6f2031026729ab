#include "gpu/choice.c"
#include "gpu/copies.c"
#include "system/process.c"

/*
 * One call of a region on the GPU. The generated code takes these steps:
 *
 *   wanted, and then its guard;
 *   open, cost for each kernel, and array for each array;
 *   if promising: needs and writes for the elements to copy;
 *   if start: address for each array, and the launches;
 *   finish.
 *
 * The program's memory changes only in finish, after the last thing that can fail.
 */
struct polyhedra_kernel {
  const char *name;
  unsigned block[3];
  void *function;
};

/* Why the GPU is used or not. The trace says each once for a region. */
enum polyhedra_gpu_verdict {
  POLYHEDRA_USED,
  POLYHEDRA_FORBIDDEN,
  POLYHEDRA_SLOWER,
  POLYHEDRA_NOT_YET,
  POLYHEDRA_IDLE,
  POLYHEDRA_FORKED,
  POLYHEDRA_OTHER_MODES,
  POLYHEDRA_FAILED
};

/* A region's kernels. */
struct polyhedra_module {
  const char *ptx;
  const char *const *nests; /* FILE:LINE of each, and then a null pointer */
  struct polyhedra_kernel *kernels;
  int kernel_count, array_count;
  int preferred; /* whether to use the GPU without weighing it */
  int broken;    /* whether it has failed for good */
  void *handle;
  char seen[POLYHEDRA_FAILED + 1];
};

/* What all the objects of a program share. The symbol's number goes up with the layout. */
struct polyhedra_gpu {
  long lock[8]; /* a pthread_mutex_t, held from start to finish */
  int device;
  double forgone; /* the seconds that would have been saved, had everything been loaded */
  struct polyhedra_cuda cuda;
  struct polyhedra_failure failure; /* of the driver's start */
};
extern struct polyhedra_gpu polyhedra_gpu POLYHEDRA_SYMBOL("gpu1_state");
__attribute__((__weak__)) struct polyhedra_gpu polyhedra_gpu;

struct polyhedra_visit {
  struct polyhedra_module *module;
  struct polyhedra_array *arrays;
  struct polyhedra_demand demand;
  struct polyhedra_failure failure;
  int verdict;
  int weighs, holds_lock, has_context;
  int saved_errno;
};

extern int polyhedra_gpu_lock(void *) POLYHEDRA_LIBC("pthread_mutex_lock");
extern int polyhedra_gpu_unlock(void *) POLYHEDRA_LIBC("pthread_mutex_unlock");
extern void polyhedra_gpu_exit(int) POLYHEDRA_LIBC("exit");

static int polyhedra_gpu_is_required(void) {
  return polyhedra_chosen_device(&polyhedra_gpu.device) == POLYHEDRA_GPU;
}

/* Traces a verdict the first time. Returns whether the GPU is used. */
static int polyhedra_gpu_trace(struct polyhedra_module *module, int verdict) {
  static const char *const texts[] = {
      "on the GPU",
      "not on the GPU: POLYHEDRA_DEVICE is cpu",
      "not on the GPU: the CPU is expected to be faster",
      "not on the GPU: the savings do not yet repay its start-up",
      "not on the GPU: the nest writes nothing",
      "not on the GPU: this is a forked process",
      "not on the GPU: the floating-point modes are not the default ones"};
  struct polyhedra_trace trace;
  trace.nests = module->nests;
  trace.outcomes = texts;
  trace.seen = module->seen;
  return polyhedra_ran(&trace, verdict);
}

/* Ends the program if the GPU is required, and else traces a region's first failure. */
static void polyhedra_gpu_report(struct polyhedra_module *module,
                                 const struct polyhedra_failure *failure) {
  const struct polyhedra_cuda *cuda = &polyhedra_gpu.cuda;
  const char *const *nest = module->nests;
  if (polyhedra_gpu_is_required()) {
    polyhedra_cuda_explain(cuda, *nest ? *nest : module->kernels->name,
                           "error: POLYHEDRA_DEVICE is gpu, but ", failure);
    polyhedra_gpu_exit(1);
  }
  if (!__atomic_exchange_n(&module->seen[POLYHEDRA_FAILED], 1, __ATOMIC_RELAXED) &&
      polyhedra_is_tracing())
    for (; *nest; nest++)
      polyhedra_cuda_explain(cuda, *nest, "not on the GPU: ", failure);
}

/* The first test, which is cheap enough for the smallest calls. */
static int polyhedra_gpu_wanted(struct polyhedra_module *module, double work) {
  struct polyhedra_demand demand = {0, 0, 0, 0};
  int device = polyhedra_chosen_device(&polyhedra_gpu.device);
  demand.work = work;
  if (device == POLYHEDRA_CPU)
    return polyhedra_gpu_trace(module, POLYHEDRA_FORBIDDEN);
  if (device != POLYHEDRA_GPU && !module->preferred && polyhedra_saving(&demand) <= 0)
    return polyhedra_gpu_trace(module, POLYHEDRA_SLOWER);
  if (__atomic_load_n(&module->broken, __ATOMIC_RELAXED))
    return 0;
  if (!polyhedra_has_usual_modes())
    return polyhedra_gpu_trace(module, POLYHEDRA_OTHER_MODES);
  /* The driver's state does not survive a fork, and the parent may have started it by itself. */
  return !polyhedra_is_forked() || polyhedra_gpu_trace(module, POLYHEDRA_FORKED);
}

/* Returns the state of a call, or 0 if there is no memory for it. */
static void *polyhedra_gpu_open(struct polyhedra_module *module) {
  int saved_errno = *polyhedra_errno_location();
  struct polyhedra_failure failure = {0, 0};
  struct polyhedra_visit *visit;
  unsigned long bytes = sizeof *visit + (unsigned long) module->array_count * sizeof *visit->arrays;
  char *memory;
  if (!polyhedra_host_buffer(&failure, &memory, bytes)) {
    polyhedra_gpu_report(module, &failure);
    *polyhedra_errno_location() = saved_errno;
    return 0;
  }
  visit = (struct polyhedra_visit *) __builtin_memset(memory, 0, bytes);
  visit->module = module;
  visit->arrays = (struct polyhedra_array *) (void *) (visit + 1);
  visit->weighs = !module->preferred && !polyhedra_gpu_is_required();
  visit->saved_errno = saved_errno;
  return visit;
}

/* Counts a kernel: the threads are those of one launch, and the rest is over all launches. */
static void polyhedra_gpu_cost(void *state, double work, double launches, double threads,
                               double bytes) {
  struct polyhedra_demand *demand = &((struct polyhedra_visit *) state)->demand;
  demand->work += work;
  demand->kernel_seconds += polyhedra_kernel_seconds(work, launches, threads, bytes);
}

/*
 * Describes an array, of which the nest accesses nothing outside of the addresses from "begin" up
 * to "end". Those bytes cross the bus about "trips" times. A temporary is at the address 0.
 */
static void polyhedra_gpu_array(void *state, int index, void *host, __int128_t begin,
                                __int128_t end, int unit, int trips) {
  const long largest = 1L << 60;
  long offset = (long) ((unsigned long) begin - (unsigned long) host); /* a biased base wraps */
  struct polyhedra_visit *visit = (struct polyhedra_visit *) state;
  struct polyhedra_array *array = &visit->arrays[index];
  array->host = (unsigned long) host;
  array->values.unit = unit;
  if (begin >= end)
    return;
  if (offset < -largest || offset > largest || end - begin > largest) {
    polyhedra_note_failure(&visit->failure, "an array is larger than any memory", 0);
  } else {
    array->first = offset / unit;
    array->count = (long) (end - begin) / unit;
    visit->demand.bytes += (double) (long) (end - begin) * trips;
  }
}

/* Says that an array's rows, which are "row" elements long, are "pitch" apart on the device. */
POLYHEDRA_HELPER void polyhedra_gpu_pitch(void *state, int index, long row, long pitch) {
  struct polyhedra_array *array = &((struct polyhedra_visit *) state)->arrays[index];
  long last = array->first + array->count - 1;
  if (array->count == 0)
    return;
  array->row = row;
  array->pitch = pitch;
  array->first += polyhedra_floor(array->first, row) * (pitch - row);
  array->count = last + polyhedra_floor(last, row) * (pitch - row) + 1 - array->first;
}

/* Says which element is to start a sector on the device, in place of element 0. */
POLYHEDRA_HELPER void polyhedra_gpu_align(void *state, int index, long element) {
  ((struct polyhedra_visit *) state)->arrays[index].aligned = element;
}

/* Says that the kernels set a flag for each element of an array that they store to. */
POLYHEDRA_HELPER void polyhedra_gpu_flag(void *state, int index) {
  struct polyhedra_visit *visit = (struct polyhedra_visit *) state;
  visit->arrays[index].flags.unit = 1;
  visit->demand.bytes += (double) visit->arrays[index].count;
}

/* Returns whether to go on, given all that is known by now. */
static int polyhedra_gpu_promising(void *state) {
  struct polyhedra_visit *visit = (struct polyhedra_visit *) state;
  if (visit->weighs && polyhedra_saving(&visit->demand) <= 0)
    visit->verdict = POLYHEDRA_SLOWER;
  return visit->verdict == POLYHEDRA_USED && !visit->failure.what;
}

/* Adds elements to those that are copied in. They come in ascending order. */
POLYHEDRA_HELPER void polyhedra_gpu_needs(void *state, int index, long first, long last,
                                          long step) {
  struct polyhedra_visit *visit = (struct polyhedra_visit *) state;
  if (!polyhedra_include(&visit->arrays[index].needed, first, last, step))
    polyhedra_note_failure(&visit->failure, POLYHEDRA_NO_MEMORY, 0);
}

/* Adds elements to those that are copied back. They come in ascending order. */
POLYHEDRA_HELPER void polyhedra_gpu_writes(void *state, int index, long first, long last,
                                           long step) {
  struct polyhedra_visit *visit = (struct polyhedra_visit *) state;
  if (!polyhedra_include(&visit->arrays[index].written, first, last, step))
    polyhedra_note_failure(&visit->failure, POLYHEDRA_NO_MEMORY, 0);
}

/*
 * Returns whether to pay for what is not loaded yet. Calls that each save too little add up, so a
 * program loses at most that price by waiting, and at most that price by paying it.
 */
static int polyhedra_gpu_repays(struct polyhedra_gpu *gpu, const struct polyhedra_visit *visit) {
  if (!visit->weighs || visit->module->handle)
    return 1;
  gpu->forgone += polyhedra_saving(&visit->demand);
  if (gpu->forgone < POLYHEDRA_MODULE_LOAD + (gpu->cuda.context ? 0 : POLYHEDRA_DRIVER_START))
    return 0;
  gpu->forgone = 0;
  return 1;
}

/* Makes the primary context current, above any that the program has made current itself. */
static int polyhedra_gpu_enter(struct polyhedra_gpu *gpu, struct polyhedra_visit *visit) {
  if (!gpu->cuda.context && !gpu->failure.what)
    polyhedra_cuda_start(&gpu->cuda, &gpu->failure);
  visit->failure = gpu->failure;
  visit->has_context =
      !visit->failure.what &&
      polyhedra_cuda_ok(&visit->failure, "cuCtxPushCurrent", gpu->cuda.push(gpu->cuda.context));
  return visit->has_context;
}

/* Has the driver compile a module, which then stays loaded. */
static int polyhedra_gpu_compile(const struct polyhedra_cuda *cuda,
                                 struct polyhedra_failure *failure,
                                 struct polyhedra_module *module) {
  struct polyhedra_kernel *kernel;
  void *handle;
  if (module->handle)
    return 1;
  if (!polyhedra_cuda_ok(failure, "cuModuleLoadData", cuda->load(&handle, module->ptx)))
    return 0;
  for (kernel = module->kernels; kernel < module->kernels + module->kernel_count; kernel++)
    if (!polyhedra_cuda_ok(failure, "cuModuleGetFunction",
                           cuda->function(&kernel->function, handle, kernel->name))) {
      polyhedra_cuda_ok(failure, "cuModuleUnload", cuda->unload(handle));
      return 0;
    }
  module->handle = handle;
  return 1;
}

/* Makes the choice. If it is the GPU, and all goes well, the data is there and 1 is returned. */
static int polyhedra_gpu_start(void *state) {
  struct polyhedra_visit *visit = (struct polyhedra_visit *) state;
  struct polyhedra_gpu *gpu = &polyhedra_gpu;
  struct polyhedra_array *array, *end = visit->arrays + visit->module->array_count;
  long copies_in = 0, copies_back = 0;
  for (array = visit->arrays; array < end; array++) {
    copies_in += polyhedra_batches(&array->needed, array->values.unit);
    copies_back += polyhedra_batches(&array->written, array->values.unit);
  }
  visit->demand.copies = (double) (copies_in + copies_back);
  if (!polyhedra_gpu_promising(visit))
    return 0;
  if (copies_back == 0) {
    visit->verdict = POLYHEDRA_IDLE;
    return 0;
  }
  polyhedra_gpu_lock(gpu->lock);
  visit->holds_lock = 1;
  if (!polyhedra_gpu_repays(gpu, visit)) {
    visit->verdict = POLYHEDRA_NOT_YET;
    return 0;
  }
  if (!polyhedra_gpu_enter(gpu, visit) ||
      !polyhedra_gpu_compile(&gpu->cuda, &visit->failure, visit->module))
    return 0;
  for (array = visit->arrays; array < end; array++)
    if (!polyhedra_mirror_array(&gpu->cuda, &visit->failure, array))
      return 0;
  for (array = visit->arrays; array < end; array++)
    if (!polyhedra_send(&gpu->cuda, &visit->failure, array))
      return 0;
  return 1;
}

/* Returns where element 0 of an array is on the device. */
static void *polyhedra_gpu_address(void *state, int index) {
  return (void *) ((struct polyhedra_visit *) state)->arrays[index].values.origin;
}

POLYHEDRA_HELPER void *polyhedra_gpu_flags(void *state, int index) {
  return (void *) ((struct polyhedra_visit *) state)->arrays[index].flags.origin;
}

/* Launches a kernel on x by y by z blocks. Returns 0 if that fails. */
static int polyhedra_gpu_launch(void *state, int index, long x, long y, long z, void **arguments) {
  struct polyhedra_visit *visit = (struct polyhedra_visit *) state;
  const struct polyhedra_cuda *cuda = &polyhedra_gpu.cuda;
  const struct polyhedra_kernel *kernel = &visit->module->kernels[index];
  const unsigned *block = kernel->block;
  if (x <= 0 || y <= 0 || z <= 0)
    return 1;
  /* Blocks stride over their range, so fewer of them do the same work. */
  return polyhedra_cuda_ok(&visit->failure, "cuLaunchKernel",
                           cuda->launch(kernel->function,
                                        (unsigned) polyhedra_min(x, cuda->largest_grid[0]),
                                        (unsigned) polyhedra_min(y, cuda->largest_grid[1]),
                                        (unsigned) polyhedra_min(z, cuda->largest_grid[2]),
                                        block[0], block[1], block[2], 0, 0, arguments, 0));
}

/* Waits for the kernels, fetches their results unless something has failed, and tidies up. */
static void polyhedra_gpu_leave(const struct polyhedra_cuda *cuda, struct polyhedra_visit *visit) {
  struct polyhedra_failure *failure = &visit->failure;
  struct polyhedra_array *array, *end = visit->arrays + visit->module->array_count;
  void *context;
  polyhedra_cuda_ok(failure, "cuCtxSynchronize", cuda->synchronise());
  for (array = visit->arrays; array < end; array++) {
    if (!failure->what && polyhedra_fetch(cuda, failure, array, &array->values))
      polyhedra_fetch(cuda, failure, array, &array->flags);
    polyhedra_free_on_device(cuda, failure, &array->values);
    polyhedra_free_on_device(cuda, failure, &array->flags);
  }
  polyhedra_cuda_ok(failure, "cuCtxPopCurrent", cuda->pop(&context));
}

/* Ends a call. Returns 1 if its results are in place, and 0 if nothing has changed. */
static int polyhedra_gpu_finish(void *state) {
  struct polyhedra_visit *visit = (struct polyhedra_visit *) state;
  struct polyhedra_gpu *gpu = &polyhedra_gpu;
  int index, code, used = 0, saved_errno = visit->saved_errno;
  if (visit->has_context)
    polyhedra_gpu_leave(&gpu->cuda, visit);
  code = visit->failure.code;
  /* Memory may be free later, or a later call smaller. Other failures would only come again. */
  if (visit->holds_lock &&
      (gpu->failure.what || (code != 0 && code != POLYHEDRA_CUDA_OUT_OF_MEMORY)))
    __atomic_store_n(&visit->module->broken, 1, __ATOMIC_RELAXED);
  if (visit->holds_lock)
    polyhedra_gpu_unlock(gpu->lock);
  if (visit->failure.what)
    polyhedra_gpu_report(visit->module, &visit->failure);
  else
    used = polyhedra_gpu_trace(visit->module, visit->verdict);
  for (index = 0; index < visit->module->array_count; index++) {
    if (used)
      polyhedra_commit(&visit->arrays[index]);
    polyhedra_free_on_host(&visit->arrays[index]);
  }
  __builtin_free(visit);
  *polyhedra_errno_location() = saved_errno;
  return used;
}
