#include "base/trace.c"
#include "system/modes.c"

/* The choice between the GPU and the CPU. Its figures are assumptions, in seconds. */
#define POLYHEDRA_CPU_OPERATION (1 / 8e9)     /* on all its cores together */
#define POLYHEDRA_GPU_OPERATION (1 / 5e11)    /* with threads enough */
#define POLYHEDRA_THREAD_OPERATION (1 / 5e7)  /* on one thread of the GPU */
#define POLYHEDRA_DEVICE_BYTE (1 / 3e11)      /* to or from the GPU's own memory */
#define POLYHEDRA_MOVED_BYTE (1 / 4e9)        /* between the host and the GPU */
#define POLYHEDRA_COPY 10e-6
#define POLYHEDRA_LAUNCH 5e-6
#define POLYHEDRA_VISIT 200e-6 /* allocating, waiting and freeing */
#define POLYHEDRA_MODULE_LOAD 0.02
#define POLYHEDRA_DRIVER_START 0.2
/* The GPU's time counts this many times, as the estimates are rough. */
#define POLYHEDRA_GPU_CAUTION 2

/* What is known so far of one call of a region. */
struct polyhedra_demand {
  double work, bytes, copies, kernel_seconds;
};

/* A kernel waits for its arithmetic, for its too few threads, or for the device's memory. */
static double polyhedra_kernel_seconds(double work, double launches, double threads, double bytes) {
  double computing = work * POLYHEDRA_GPU_OPERATION, loading = bytes * POLYHEDRA_DEVICE_BYTE;
  double alone = work * POLYHEDRA_THREAD_OPERATION / (threads > 1 ? threads : 1);
  double busy = computing > loading ? computing : loading;
  return launches * POLYHEDRA_LAUNCH + (busy > alone ? busy : alone);
}

/* Returns the time that a GPU which is ready would save. It only falls as more becomes known. */
static double polyhedra_saving(const struct polyhedra_demand *demand) {
  double on_gpu = POLYHEDRA_VISIT + demand->bytes * POLYHEDRA_MOVED_BYTE +
                  demand->copies * POLYHEDRA_COPY + demand->kernel_seconds;
  return demand->work * POLYHEDRA_CPU_OPERATION - POLYHEDRA_GPU_CAUTION * on_gpu;
}

enum polyhedra_device { POLYHEDRA_UNREAD, POLYHEDRA_EITHER, POLYHEDRA_CPU, POLYHEDRA_GPU };

/* Returns what the user asks for. "known" keeps the answer, so that a warning comes only once. */
static int polyhedra_chosen_device(int *known) {
  int device = __atomic_load_n(known, __ATOMIC_RELAXED);
  const char *text;
  if (device != POLYHEDRA_UNREAD)
    return device;
  text = polyhedra_getenv("POLYHEDRA_DEVICE");
  device = POLYHEDRA_EITHER;
  if (text && (*text == 'c' || *text == 'g') && text[1] == 'p' && text[2] == 'u' && !text[3])
    device = *text == 'c' ? POLYHEDRA_CPU : POLYHEDRA_GPU;
  if (__atomic_exchange_n(known, device, __ATOMIC_RELAXED) == POLYHEDRA_UNREAD &&
      device == POLYHEDRA_EITHER && text && *text)
    polyhedra_fprintf(polyhedra_stderr,
                      "polyhedra: warning: POLYHEDRA_DEVICE is '%s', not cpu or gpu; ignored\n",
                      text);
  return device;
}

/* Kernels round to nearest, keep subnormal numbers, and never trap. */
static int polyhedra_has_usual_modes(void) {
  struct polyhedra_modes modes;
  polyhedra_get_modes(&modes);
#ifdef __x86_64__
  return (modes.control & 0xffc0) == 0x1f80; /* the low bits are the flags */
#else
  return POLYHEDRA_THREADS && modes.control == 0;
#endif
}
