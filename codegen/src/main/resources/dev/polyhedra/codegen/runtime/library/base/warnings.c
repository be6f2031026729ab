/* The original loops get their warnings. Those on the new ones would be repeats, or false. */
#define POLYHEDRA_IGNORE(warning) _Pragma(POLYHEDRA_TEXT(GCC diagnostic ignored warning))
#ifdef __clang__
#define POLYHEDRA_IGNORE_OWN \
  POLYHEDRA_IGNORE("-Wunknown-warning-option") POLYHEDRA_IGNORE("-Wpass-failed") \
  POLYHEDRA_IGNORE("-Wself-assign") POLYHEDRA_IGNORE("-Wsource-uses-openmp") \
  POLYHEDRA_IGNORE("-Wnan-infinity-disabled")
#else
#define POLYHEDRA_IGNORE_OWN \
  POLYHEDRA_IGNORE("-Waggressive-loop-optimizations") POLYHEDRA_IGNORE("-Wmaybe-uninitialized") \
  POLYHEDRA_IGNORE("-Wstringop-overflow")
#endif
#define POLYHEDRA_QUIET \
  _Pragma("GCC diagnostic push") POLYHEDRA_IGNORE_OWN POLYHEDRA_IGNORE("-Warray-bounds") \
  POLYHEDRA_IGNORE("-Wcast-align") POLYHEDRA_IGNORE("-Wcast-qual") POLYHEDRA_IGNORE("-Wconversion") \
  POLYHEDRA_IGNORE("-Wdiv-by-zero") POLYHEDRA_IGNORE("-Wfloat-equal") POLYHEDRA_IGNORE("-Wshadow") \
  POLYHEDRA_IGNORE("-Wsign-conversion") POLYHEDRA_IGNORE("-Wtautological-compare") \
  POLYHEDRA_IGNORE("-Wtype-limits") POLYHEDRA_IGNORE("-Wuninitialized") \
  POLYHEDRA_IGNORE("-Wunknown-pragmas") POLYHEDRA_IGNORE("-Wunused-but-set-variable") \
  POLYHEDRA_IGNORE("-Wunused-parameter") POLYHEDRA_IGNORE("-Wunused-variable") POLYHEDRA_IGNORE("-Wvla")
