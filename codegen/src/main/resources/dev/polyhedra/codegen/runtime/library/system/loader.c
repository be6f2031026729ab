/* Libraries that are found when the program runs, so that its link needs no flag. */
#ifdef __linux__
/* Unlike a weak declaration, a weakref leaves the program's own references to a symbol strong. */
#define POLYHEDRA_IF_LINKED(name) __attribute__((__weakref__(name)))
static void *polyhedra_dlsym(void *, const char *) POLYHEDRA_IF_LINKED("dlsym");

/* Stores the address of a function of a library, or with 0 of the process. ISO C has no cast. */
static int polyhedra_look_up(void *library, const char *name, void *function_pointer) {
  void *address = polyhedra_dlsym ? polyhedra_dlsym(library, name) : 0;
  __builtin_memcpy(function_pointer, &address, sizeof address);
  return address != 0;
}
#else
static int polyhedra_look_up(void *library, const char *name, void *function_pointer) {
  (void) library, (void) name, (void) function_pointer;
  return 0;
}
#endif

#define POLYHEDRA_NOW_AND_FOR_GOOD (0x2 | 0x1000) /* RTLD_NOW | RTLD_NODELETE */

/* A static program has no dlopen to look up, whereas naming it would make its linker warn. */
#ifdef __linux__
static void *polyhedra_static_dlopen(const char *, int) POLYHEDRA_IF_LINKED("polyhedra_dlopen");
#else
static void *(*const polyhedra_static_dlopen)(const char *, int);
#endif

/* Returns 0 if there is no such library. */
POLYHEDRA_HELPER void *polyhedra_open_library(const char *name) {
  void *(*load)(const char *, int);
  if (!polyhedra_look_up(0, "dlopen", &load))
    load = polyhedra_static_dlopen; /* the link of a profiled program gives it this other name */
  return load ? load(name, POLYHEDRA_NOW_AND_FOR_GOOD) : 0;
}

/* Whether the program has its own use for a name that ISO C leaves free, and libraries call. */
POLYHEDRA_HELPER int polyhedra_hides_system_call(void *libc) {
  static const char *const names[] = {"access", "close", "mkdir", "open",   "read",   "readlink",
                                      "rmdir",  "sleep", "stat",  "unlink", "usleep", "write", 0};
  const char *const *name;
  void *first, *proper;
  for (name = names; *name; name++)
    if (polyhedra_look_up(0, *name, &first) && polyhedra_look_up(libc, *name, &proper) &&
        first != proper)
      return 1;
  return 0;
}

/*
 * The same for a library that works with files, and would call a program's array named close. It is
 * then bound to the C library first, by that library's dlopen, as a sanitizer's would refuse.
 */
POLYHEDRA_HELPER void *polyhedra_open_library_apart(const char *name) {
  const int deep = 0x8; /* RTLD_DEEPBIND */
  void *libc = polyhedra_open_library("libc.so.6"), *(*load)(const char *, int);
  if (libc && polyhedra_hides_system_call(libc) && polyhedra_look_up(libc, "dlopen", &load))
    return load(name, POLYHEDRA_NOW_AND_FOR_GOOD | deep);
  return polyhedra_open_library(name);
}

/* Libraries change errno, so whoever calls one puts the program's value back. */
#ifdef __linux__
extern int *polyhedra_errno_location(void) POLYHEDRA_LIBC("__errno_location");
#else
extern int *polyhedra_errno_location(void) POLYHEDRA_LIBC("__error");
#endif
