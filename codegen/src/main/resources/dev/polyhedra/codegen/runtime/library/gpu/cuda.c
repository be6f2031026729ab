#include "base/trace.c"
#include "system/loader.c"

/*
 * The CUDA driver, which is loaded when a nest first needs it. A context, a module, a function and
 * a stream are pointers, a device is an int, and an address on the device is an unsigned long.
 */
struct polyhedra_cuda {
  int (*init)(unsigned);
  int (*error_name)(int, const char **);
  int (*device)(int *, int);
  int (*attribute)(int *, int, int);
  int (*retain)(void **, int);
  int (*push)(void *);
  int (*pop)(void **);
  int (*synchronise)(void);
  int (*load)(void **, const void *);
  int (*unload)(void *);
  int (*function)(void **, void *, const char *);
  int (*allocate)(unsigned long *, unsigned long);
  int (*release)(unsigned long);
  int (*fill)(unsigned long, unsigned char, unsigned long);
  int (*to_device)(unsigned long, const void *, unsigned long);
  int (*to_host)(void *, unsigned long, unsigned long);
  int (*launch)(void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                void *, void **, void **);
  void *context;       /* the first device's primary one, kept until the process ends */
  int largest_grid[3]; /* in blocks along x, y and z */
};

enum {
  POLYHEDRA_CUDA_OUT_OF_MEMORY = 2,
  POLYHEDRA_CUDA_MAX_GRID_DIM_X = 5 /* those for y and z follow */
};

/* The first thing that went wrong. All is well while "what" is null. */
struct polyhedra_failure {
  const char *what; /* a function of the driver, or with the code 0 a whole phrase */
  int code;
};

static void polyhedra_note_failure(struct polyhedra_failure *failure, const char *what, int code) {
  if (!failure->what) {
    failure->what = what;
    failure->code = code;
  }
}

/* Notes the result of a call of the driver, and returns whether it is a success. */
static int polyhedra_cuda_ok(struct polyhedra_failure *failure, const char *function, int code) {
  if (code != 0)
    polyhedra_note_failure(failure, function, code);
  return code == 0;
}

static int polyhedra_cuda_bind(struct polyhedra_cuda *cuda, void *library) {
  return polyhedra_look_up(library, "cuInit", &cuda->init) &&
         polyhedra_look_up(library, "cuGetErrorName", &cuda->error_name) &&
         polyhedra_look_up(library, "cuDeviceGet", &cuda->device) &&
         polyhedra_look_up(library, "cuDeviceGetAttribute", &cuda->attribute) &&
         polyhedra_look_up(library, "cuDevicePrimaryCtxRetain", &cuda->retain) &&
         polyhedra_look_up(library, "cuCtxPushCurrent_v2", &cuda->push) &&
         polyhedra_look_up(library, "cuCtxPopCurrent_v2", &cuda->pop) &&
         polyhedra_look_up(library, "cuCtxSynchronize", &cuda->synchronise) &&
         polyhedra_look_up(library, "cuModuleLoadData", &cuda->load) &&
         polyhedra_look_up(library, "cuModuleUnload", &cuda->unload) &&
         polyhedra_look_up(library, "cuModuleGetFunction", &cuda->function) &&
         polyhedra_look_up(library, "cuMemAlloc_v2", &cuda->allocate) &&
         polyhedra_look_up(library, "cuMemFree_v2", &cuda->release) &&
         polyhedra_look_up(library, "cuMemsetD8_v2", &cuda->fill) &&
         polyhedra_look_up(library, "cuMemcpyHtoD_v2", &cuda->to_device) &&
         polyhedra_look_up(library, "cuMemcpyDtoH_v2", &cuda->to_host) &&
         polyhedra_look_up(library, "cuLaunchKernel", &cuda->launch);
}

/* Gets a context, or else notes a failure. The context comes last, so a failure leaves nothing. */
static void polyhedra_cuda_start(struct polyhedra_cuda *cuda, struct polyhedra_failure *failure) {
  void *library = polyhedra_open_library_apart("libcuda.so.1");
  int device, axis;
  if (!library) {
    polyhedra_note_failure(failure, "the CUDA driver, libcuda.so.1, cannot be loaded", 0);
    return;
  }
  if (!polyhedra_cuda_bind(cuda, library)) {
    polyhedra_note_failure(failure, "the CUDA driver is too old", 0);
    return;
  }
  if (!polyhedra_cuda_ok(failure, "cuInit", cuda->init(0)) ||
      !polyhedra_cuda_ok(failure, "cuDeviceGet", cuda->device(&device, 0)))
    return;
  for (axis = 0; axis < 3; axis++) {
    int attribute = POLYHEDRA_CUDA_MAX_GRID_DIM_X + axis;
    if (!polyhedra_cuda_ok(failure, "cuDeviceGetAttribute",
                           cuda->attribute(&cuda->largest_grid[axis], attribute, device)))
      return;
  }
  polyhedra_cuda_ok(failure, "cuDevicePrimaryCtxRetain", cuda->retain(&cuda->context, device));
}

/* Prints a failure on standard error, as a message about a nest. */
static void polyhedra_cuda_explain(const struct polyhedra_cuda *cuda, const char *nest,
                                   const char *opening, const struct polyhedra_failure *failure) {
  const char *name;
  if (failure->code == 0) {
    polyhedra_fprintf(polyhedra_stderr, "polyhedra: %s: %s%s\n", nest, opening, failure->what);
    return;
  }
  if (cuda->error_name(failure->code, &name) != 0)
    name = "an unknown error";
  polyhedra_fprintf(polyhedra_stderr, "polyhedra: %s: %s%s failed with %s (%d)\n", nest, opening,
                    failure->what, name, failure->code);
}
