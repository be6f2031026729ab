/* Support code from Polyhedra. It includes no header, and all its names are private. */

#define POLYHEDRA_TEXT(words) #words
#define POLYHEDRA_QUOTE(words) POLYHEDRA_TEXT(words)
/* Binds a declaration to a function or variable of the C library. */
#define POLYHEDRA_LIBC(name) \
  __asm__(POLYHEDRA_QUOTE(__USER_LABEL_PREFIX__) name) __attribute__((__visibility__("default")))
#define POLYHEDRA_HELPER static __inline__ __attribute__((__unused__))
/*
 * Each object may bring a copy of a library, and the linker picks one. Objects may come from
 * different releases, so the name of such a symbol holds the version of all that is shared by it.
 */
#define POLYHEDRA_SYMBOL(name) \
  __asm__(POLYHEDRA_QUOTE(__USER_LABEL_PREFIX__) "polyhedra_" name) \
  __attribute__((__visibility__("hidden")))
#define POLYHEDRA_SHARED __attribute__((__weak__, __visibility__("hidden"), __cold__))

/* The next loop carries no dependence. Clang's like of this warns where it cannot vectorise. */
#ifdef __clang__
#define POLYHEDRA_VECTOR
#else
#define POLYHEDRA_VECTOR _Pragma("GCC ivdep")
#endif

/*
 * Where gcc 12 puts straight code into vectors, it takes a double that is rounded to float and
 * widened again for the double itself. New loops are shorter and denser than the original, and so
 * would meet that fault where the original does not.
 */
#if !defined __clang__ && (__GNUC__ == 12 || __GNUC__ == 13)
#define POLYHEDRA_MIXED_PRECISION \
  __attribute__((__noinline__, __optimize__("no-tree-slp-vectorize")))
#else
#define POLYHEDRA_MIXED_PRECISION
#endif

/* Elements that the program may know under another type of the same size, such as long long. */
typedef long __attribute__((__may_alias__)) polyhedra_int64;
typedef unsigned long __attribute__((__may_alias__)) polyhedra_uint64;
typedef void *__attribute__((__may_alias__)) polyhedra_pointer;

POLYHEDRA_HELPER long polyhedra_min(long a, long b) { return a < b ? a : b; }

POLYHEDRA_HELPER long polyhedra_max(long a, long b) { return a > b ? a : b; }

POLYHEDRA_HELPER int polyhedra_same_text(const char *a, const char *b) {
  while (*a && *a == *b)
    a++, b++;
  return *a == *b;
}

/* Quotients by a positive divisor, rounded down and up, and a remainder that is never negative. */
POLYHEDRA_HELPER long polyhedra_floor(long a, long b) {
  return b & (b - 1) ? a / b - (a % b < 0) : a >> __builtin_ctzl((unsigned long) b);
}

POLYHEDRA_HELPER long polyhedra_ceil(long a, long b) { return a / b + (a % b > 0); }

POLYHEDRA_HELPER long polyhedra_mod(long a, long b) { return a - b * polyhedra_floor(a, b); }

/* A factor that keeps the compiler from working out a call which the original leaves to libm. */
POLYHEDRA_HELPER double polyhedra_one(void) {
  static volatile double one = 1;
  return one;
}
