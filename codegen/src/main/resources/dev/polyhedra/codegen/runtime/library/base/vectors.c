/*
 * Explicit vectors, which the preprocessor sizes, so that one file serves every target. They need
 * gcc 9 or clang. All is macros: a function that took a vector would have an ABI.
 */

/* POLYHEDRA_LISTn(f, a, b) is f(a, b, k) for each lane k, where the widest element has n bytes. */
#define POLYHEDRA_2(f, a, b, k) f(a, b, k), f(a, b, k + 1)
#define POLYHEDRA_4(f, a, b, k) POLYHEDRA_2(f, a, b, k), POLYHEDRA_2(f, a, b, k + 2)
#define POLYHEDRA_8(f, a, b, k) POLYHEDRA_4(f, a, b, k), POLYHEDRA_4(f, a, b, k + 4)
#define POLYHEDRA_16(f, a, b, k) POLYHEDRA_8(f, a, b, k), POLYHEDRA_8(f, a, b, k + 8)
#define POLYHEDRA_32(f, a, b, k) POLYHEDRA_16(f, a, b, k), POLYHEDRA_16(f, a, b, k + 16)
#define POLYHEDRA_64(f, a, b, k) POLYHEDRA_32(f, a, b, k), POLYHEDRA_32(f, a, b, k + 32)
#if defined __AVX512F__
#define POLYHEDRA_VECTOR_BYTES 64L
#define POLYHEDRA_LIST8 POLYHEDRA_8
#define POLYHEDRA_LIST4 POLYHEDRA_16
#define POLYHEDRA_LIST2 POLYHEDRA_32
#define POLYHEDRA_LIST1 POLYHEDRA_64
#elif defined __AVX__
#define POLYHEDRA_VECTOR_BYTES 32L
#define POLYHEDRA_LIST8 POLYHEDRA_4
#define POLYHEDRA_LIST4 POLYHEDRA_8
#define POLYHEDRA_LIST2 POLYHEDRA_16
#define POLYHEDRA_LIST1 POLYHEDRA_32
#else
#define POLYHEDRA_VECTOR_BYTES 16L
#define POLYHEDRA_LIST8 POLYHEDRA_2
#define POLYHEDRA_LIST4 POLYHEDRA_4
#define POLYHEDRA_LIST2 POLYHEDRA_8
#define POLYHEDRA_LIST1 POLYHEDRA_16
#endif
#if defined __AVX512F__ || defined __aarch64__
#define POLYHEDRA_VECTOR_REGISTERS 32L
#else
#define POLYHEDRA_VECTOR_REGISTERS 16L
#endif

/* Marks a function with vectors. Inlined, it would share their registers with its caller; and
   without the width, clang splits each vector of 512 bits in two. */
#if defined __clang__ && defined __AVX512F__
#define POLYHEDRA_WIDE __attribute__((__noinline__, __min_vector_width__(512)))
#else
#define POLYHEDRA_WIDE __attribute__((__noinline__))
#endif
#define POLYHEDRA_UNROLL _Pragma("GCC unroll 16")

/* For Arm, gcc would move all loads of a long loop body to its start, and run out of registers. */
#if !defined __clang__ && defined __aarch64__
#define POLYHEDRA_FENCE __asm__ __volatile__("" : :)
#else
#define POLYHEDRA_FENCE (void) 0
#endif

/* A vector that is loaded once. For x86, gcc might load it again in each operation on it. */
#if !defined __clang__ && defined __SSE2__
#define POLYHEDRA_HELD(type, value) \
  ({ type polyhedra_held = value; __asm__("" : "+v"(polyhedra_held)); polyhedra_held; })
#else
#define POLYHEDRA_HELD(type, value) (value)
#endif

/* polyhedra_f32v8 holds floats, as many as a register holds elements of 8 bytes. */
#define POLYHEDRA_TYPE(element, name, n) \
  typedef element polyhedra_##name##v##n \
      __attribute__((__vector_size__(POLYHEDRA_VECTOR_BYTES / n * sizeof(element)))); \
  typedef polyhedra_##name##v##n polyhedra_##name##v##n##_stored \
      __attribute__((__aligned__(1), __may_alias__))
#define POLYHEDRA_TYPES(element, name) \
  POLYHEDRA_TYPE(element, name, 1); POLYHEDRA_TYPE(element, name, 2); \
  POLYHEDRA_TYPE(element, name, 4); POLYHEDRA_TYPE(element, name, 8)
POLYHEDRA_TYPES(signed char, i8);
POLYHEDRA_TYPES(unsigned char, u8);
POLYHEDRA_TYPES(short, i16);
POLYHEDRA_TYPES(unsigned short, u16);
POLYHEDRA_TYPES(int, i32);
POLYHEDRA_TYPES(unsigned, u32);
POLYHEDRA_TYPES(long, i64);
POLYHEDRA_TYPES(unsigned long, u64);
POLYHEDRA_TYPES(float, f32);
POLYHEDRA_TYPES(double, f64);

/* Unrolled code has vectors of its own sizes, such as polyhedra_f64x4, up to this many bytes. */
#if defined __clang__ || __GNUC__ >= 12
#define POLYHEDRA_PACK_BYTES POLYHEDRA_VECTOR_BYTES
#else
#define POLYHEDRA_PACK_BYTES 0
#endif
#define POLYHEDRA_PACK(element, name, lanes) \
  typedef element polyhedra_##name##x##lanes \
      __attribute__((__vector_size__(lanes * sizeof(element)))); \
  typedef polyhedra_##name##x##lanes polyhedra_##name##x##lanes##_stored \
      __attribute__((__aligned__(1), __may_alias__))
POLYHEDRA_PACK(float, f32, 2);
POLYHEDRA_PACK(float, f32, 4);
POLYHEDRA_PACK(float, f32, 8);
POLYHEDRA_PACK(float, f32, 16);
POLYHEDRA_PACK(double, f64, 2);
POLYHEDRA_PACK(double, f64, 4);
POLYHEDRA_PACK(double, f64, 8);

/* The vector that starts at an element. */
#define POLYHEDRA_AT(type, element) (*(type##_stored *) &(element))

/* A vector of a value for each lane, and one of the same value in all. */
#define POLYHEDRA_IN_LANE(lane, value, k) ({ const long lane = k; value; })
#define POLYHEDRA_EACH(type, n, lane, value) \
  ((type) {POLYHEDRA_LIST##n(POLYHEDRA_IN_LANE, lane, value, 0)})
#define POLYHEDRA_SAME(unused, value, k) value
#define POLYHEDRA_ALL(type, n, value) \
  ({ __typeof__(value) polyhedra_s = value; \
     (type) {POLYHEDRA_LIST##n(POLYHEDRA_SAME, 0, polyhedra_s, 0)}; })

/* Converts each lane. Given the built-in function, gcc would widen each half on its own. */
#ifdef __clang__
#define POLYHEDRA_CONVERT(type, n, value) __builtin_convertvector(value, type)
#else
#define POLYHEDRA_ELEMENT(unused, vector, k) vector[k]
#define POLYHEDRA_CONVERT(type, n, value) \
  ({ __auto_type polyhedra_v = value; \
     sizeof polyhedra_v == sizeof(type) \
         ? __builtin_convertvector(polyhedra_v, type) \
         : (type) {POLYHEDRA_LIST##n(POLYHEDRA_ELEMENT, 0, polyhedra_v, 0)}; })
#endif

/* Keeps a rounding to float, which gcc may cancel against a later conversion to double. */
#ifdef __clang__
#define POLYHEDRA_ROUNDED(value) (value)
#elif __GNUC__ >= 12
#define POLYHEDRA_ROUNDED(value) __builtin_assoc_barrier(value)
#else
#define POLYHEDRA_ROUNDED(value) \
  ({ __auto_type polyhedra_r = value; __asm__("" : "+m"(polyhedra_r)); polyhedra_r; })
#endif

/* Evaluates two vectors once, as polyhedra_a and polyhedra_b. */
#define POLYHEDRA_WITH(type, a, b, result) ({ type polyhedra_a = a, polyhedra_b = b; result; })

/* a where the mask is all ones, and b where it is zero. */
#define POLYHEDRA_SELECT(type, mask, a, b) \
  ({ __auto_type polyhedra_m = mask; \
     (type) ((polyhedra_m & (__typeof__(polyhedra_m)) (a)) | \
             (~polyhedra_m & (__typeof__(polyhedra_m)) (b))); })

/* Whether any lane is set, in a mask that fills a register. */
#if defined __AVX512F__
#define POLYHEDRA_ANY(mask) \
  ({ unsigned short polyhedra_any; \
     __asm__("vptestmd {%1, %1, %0|%0, %1, %1}" \
             : "=k"(polyhedra_any) : "v"((polyhedra_i32v4) (mask))); \
     polyhedra_any != 0; })
#elif defined __AVX__
#define POLYHEDRA_ANY(mask) \
  ({ typedef long long polyhedra_words __attribute__((__vector_size__(32))); \
     polyhedra_words polyhedra_m = (polyhedra_words) (mask); \
     !__builtin_ia32_ptestz256(polyhedra_m, polyhedra_m); })
#else
#define POLYHEDRA_ANY(mask) \
  ({ polyhedra_i64v8 polyhedra_m = (polyhedra_i64v8) (mask); \
     (polyhedra_m[0] | polyhedra_m[1]) != 0; })
#endif

/* a < b ? a : b, or the same with >. */
#define POLYHEDRA_PICK(type, order, a, b) \
  POLYHEDRA_WITH(type, a, b, \
                 POLYHEDRA_SELECT(type, polyhedra_a order polyhedra_b, polyhedra_a, polyhedra_b))

/* The macros below take whole registers, and the names of instructions for x86 and for Arm. */
#if defined __AVX__
#define POLYHEDRA_INSTRUCTION(x86, arm, shape) \
  __asm__("v" x86 " {%2, %1, %0|%0, %1, %2}" \
          : "=v"(polyhedra_a) : "v"(polyhedra_a), "v"(polyhedra_b))
#define POLYHEDRA_ROOT(x86, shape) \
  __asm__("v" x86 " {%1, %0|%0, %1}" : "=v"(polyhedra_a) : "v"(polyhedra_a))
#elif defined __SSE2__
#define POLYHEDRA_INSTRUCTION(x86, arm, shape) \
  __asm__(x86 " {%2, %0|%0, %2}" : "=x"(polyhedra_a) : "0"(polyhedra_a), "x"(polyhedra_b))
#define POLYHEDRA_ROOT(x86, shape) __asm__(x86 " %0, %0" : "+x"(polyhedra_a))
#elif defined __aarch64__ && defined __ARM_NEON
#define POLYHEDRA_INSTRUCTION(x86, arm, shape) \
  __asm__(arm " %0." shape ", %1." shape ", %2." shape \
          : "=w"(polyhedra_a) : "w"(polyhedra_a), "w"(polyhedra_b))
#define POLYHEDRA_ROOT(x86, shape) \
  __asm__("fsqrt %0." shape ", %1." shape : "=w"(polyhedra_a) : "w"(polyhedra_a))
#endif
#define POLYHEDRA_BY(x86, arm, shape, type, a, b) \
  POLYHEDRA_WITH(type, a, b, POLYHEDRA_INSTRUCTION(x86, arm, shape); polyhedra_a)

/* POLYHEDRA_PICK as one instruction, which clang finds by itself. On x86, min and max give their
   second operand for a NaN or a tie, as C's ?: does. On Arm they do not. */
#if !defined __clang__ && defined __SSE2__
#define POLYHEDRA_PICK_REAL(x86, type, order, a, b) POLYHEDRA_BY(x86, "", "", type, a, b)
#else
#define POLYHEDRA_PICK_REAL(x86, type, order, a, b) POLYHEDRA_PICK(type, order, a, b)
#endif
#if !defined __clang__ && \
    (defined __AVX2__ || (defined __SSE4_1__ && !defined __AVX__) || \
     (defined __aarch64__ && defined __ARM_NEON))
#define POLYHEDRA_PICK_INT(x86, arm, type, order, a, b) POLYHEDRA_BY(x86, arm, "4s", type, a, b)
#else
#define POLYHEDRA_PICK_INT(x86, arm, type, order, a, b) POLYHEDRA_PICK(type, order, a, b)
#endif
#define POLYHEDRA_MIN_F64(a, b) POLYHEDRA_PICK_REAL("minpd", polyhedra_f64v8, <, a, b)
#define POLYHEDRA_MAX_F64(a, b) POLYHEDRA_PICK_REAL("maxpd", polyhedra_f64v8, >, a, b)
#define POLYHEDRA_MIN_F32(a, b) POLYHEDRA_PICK_REAL("minps", polyhedra_f32v4, <, a, b)
#define POLYHEDRA_MAX_F32(a, b) POLYHEDRA_PICK_REAL("maxps", polyhedra_f32v4, >, a, b)
#define POLYHEDRA_MIN_I32(a, b) POLYHEDRA_PICK_INT("pminsd", "smin", polyhedra_i32v4, <, a, b)
#define POLYHEDRA_MAX_I32(a, b) POLYHEDRA_PICK_INT("pmaxsd", "smax", polyhedra_i32v4, >, a, b)
#define POLYHEDRA_MIN_U32(a, b) POLYHEDRA_PICK_INT("pminud", "umin", polyhedra_u32v4, <, a, b)
#define POLYHEDRA_MAX_U32(a, b) POLYHEDRA_PICK_INT("pmaxud", "umax", polyhedra_u32v4, >, a, b)

/* fmin and fmax pass over a NaN. Between 0 and -0 they choose as the target's C library does. */
#if defined __aarch64__ && defined __ARM_NEON
#define POLYHEDRA_NUMBER(pick, arm, shape, type, a, b) POLYHEDRA_BY("", arm, shape, type, a, b)
#else
#define POLYHEDRA_NUMBER(pick, arm, shape, type, a, b) \
  ({ type polyhedra_x = a, polyhedra_y = b; \
     POLYHEDRA_SELECT(type, polyhedra_y != polyhedra_y, polyhedra_x, \
                      pick(polyhedra_x, polyhedra_y)); })
#endif
#define POLYHEDRA_FMIN_F64(a, b) \
  POLYHEDRA_NUMBER(POLYHEDRA_MIN_F64, "fminnm", "2d", polyhedra_f64v8, a, b)
#define POLYHEDRA_FMAX_F64(a, b) \
  POLYHEDRA_NUMBER(POLYHEDRA_MAX_F64, "fmaxnm", "2d", polyhedra_f64v8, a, b)
#define POLYHEDRA_FMIN_F32(a, b) \
  POLYHEDRA_NUMBER(POLYHEDRA_MIN_F32, "fminnm", "4s", polyhedra_f32v4, a, b)
#define POLYHEDRA_FMAX_F32(a, b) \
  POLYHEDRA_NUMBER(POLYHEDRA_MAX_F32, "fmaxnm", "4s", polyhedra_f32v4, a, b)

/* A compiler would not take a root in vectors, as it could not set errno. */
#ifdef POLYHEDRA_ROOT
#define POLYHEDRA_SQRT(x86, shape, type, n, scalar, a) \
  ({ type polyhedra_a = a; POLYHEDRA_ROOT(x86, shape); polyhedra_a; })
#else
#define POLYHEDRA_SQRT(x86, shape, type, n, scalar, a) \
  ({ type polyhedra_a = a; POLYHEDRA_EACH(type, n, polyhedra_k, scalar(polyhedra_a[polyhedra_k])); })
#endif
#define POLYHEDRA_SQRT_F64(a) POLYHEDRA_SQRT("sqrtpd", "2d", polyhedra_f64v8, 8, __builtin_sqrt, a)
#define POLYHEDRA_SQRT_F32(a) POLYHEDRA_SQRT("sqrtps", "4s", polyhedra_f32v4, 4, __builtin_sqrtf, a)

/* Transposes a square: `from` is consecutive along the counter b, and `to` along a. Each round
   exchanges the parts that lie `step` lanes and `step` rows apart. */
#define POLYHEDRA_LOWER(step, lanes, k) ((k) & step ? (k) - step + lanes : (k))
#define POLYHEDRA_UPPER(step, lanes, k) (((k) & step ? (k) + lanes : (k) + step) % (2 * lanes))
#ifdef __clang__
#define POLYHEDRA_SHUFFLE(mask, x, y, n, lane, step) \
  __builtin_shufflevector(x, y, POLYHEDRA_LIST##n(lane, step, (POLYHEDRA_VECTOR_BYTES / n), 0))
#else
#define POLYHEDRA_SHUFFLE(mask, x, y, n, lane, step) \
  __builtin_shuffle(x, y, (mask) {POLYHEDRA_LIST##n(lane, step, (POLYHEDRA_VECTOR_BYTES / n), 0)})
#endif
#define POLYHEDRA_ROUND(type, mask, n, k, step) \
  POLYHEDRA_UNROLL for (k = 0; k + step < POLYHEDRA_VECTOR_BYTES / n; k++) \
    if ((k & step) == 0) { \
      type polyhedra_x = polyhedra_r[k], polyhedra_y = polyhedra_r[k + step]; \
      polyhedra_r[k] = POLYHEDRA_SHUFFLE(mask, polyhedra_x, polyhedra_y, n, POLYHEDRA_LOWER, step); \
      polyhedra_r[k + step] = \
          POLYHEDRA_SHUFFLE(mask, polyhedra_x, polyhedra_y, n, POLYHEDRA_UPPER, step); \
    }
#define POLYHEDRA_TRANSPOSE(type, mask, n, a, b, to, from) \
  do { \
    type polyhedra_r[16]; \
    b = 0; \
    POLYHEDRA_UNROLL for (a = 0; a < POLYHEDRA_VECTOR_BYTES / n; a++) \
      polyhedra_r[a] = POLYHEDRA_AT(type, from); \
    POLYHEDRA_ROUND(type, mask, n, a, 8) POLYHEDRA_ROUND(type, mask, n, a, 4) \
    POLYHEDRA_ROUND(type, mask, n, a, 2) POLYHEDRA_ROUND(type, mask, n, a, 1) \
    a = 0; \
    POLYHEDRA_UNROLL for (b = 0; b < POLYHEDRA_VECTOR_BYTES / n; b++) \
      POLYHEDRA_AT(type, to) = polyhedra_r[b]; \
  } while (0)
