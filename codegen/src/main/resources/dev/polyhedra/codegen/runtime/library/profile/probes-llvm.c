/* The probes under names that a module of LLVM IR can call, and that no other module has. */

#include "profile/probes.h"

#define POLYHEDRA_PROBE \
  __attribute__((__weak__, __visibility__("hidden"), __always_inline__)) POLYHEDRA_BARE

POLYHEDRA_PROBE unsigned POLYHEDRA_OWN(polyhedra_base)(void) { return polyhedra_base(); }

POLYHEDRA_PROBE unsigned POLYHEDRA_OWN(polyhedra_enter)(int loop) { return polyhedra_enter(loop); }

POLYHEDRA_PROBE void POLYHEDRA_OWN(polyhedra_move)(unsigned base, int loop) {
  polyhedra_move(base, loop);
}

POLYHEDRA_PROBE void POLYHEDRA_OWN(polyhedra_leave)(unsigned base) { polyhedra_leave(base); }

POLYHEDRA_PROBE void POLYHEDRA_OWN(polyhedra_before_end)(void) { polyhedra_before_end(0); }

POLYHEDRA_PROBE void POLYHEDRA_OWN(polyhedra_before_change)(void) { polyhedra_before_change(); }
