/* In place of csmith.h, which would print its checksum. */
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>

#define STATIC static inline
#define FUNC_NAME(name) (safe_##name)
#define UNDEFINED(value) (value)
#define LOG_INDEX
#define LOG_EXEC
/* So spelt it is no system header, and Polyhedra looks through its functions. */
#include "/usr/include/csmith/safe_math.h"

#define platform_main_begin()
#define platform_main_end(checksum, is_verbose)
#define crc32_gentab()
#define transparent_crc(value, name, is_verbose) keep(value)

PROGRAMS

void drive(int program, int input) { kernels[program](); }
