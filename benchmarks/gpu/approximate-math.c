/*
 * Holds approximate math to the bounds in docs/gpu.md. The true values are those of the C
 * library's long double functions.
 *
 * Options: --approximate-math
 * Nests on the GPU: 2
 */
#include "../kernels/harness.h"
#include <float.h>
#include <math.h>

enum { MOST = 1 << 20 };
enum function { EXP, LOG, POW, SIN, COS, FUNCTIONS };

static const char *const names[FUNCTIONS] = {"exp", "log", "pow", "sin", "cos"};

static double uniform(double low, double high)
{
    double coarse = next_random();
    return low + (high - low) * (coarse + next_random() / 0x1p31) / 0x1p31;
}

/* Every other argument is from the whole range of a type whose numbers end at 2^exponents. */
static double argument(enum function function, int i, int exponents)
{
    double reach = i % 2 ? exponents - 1 : 4;
    if (function == EXP)
        return uniform(-0.8, 0.69) * reach;
    return exp2(uniform(-reach, reach)) * (function >= SIN && i % 4 < 2 ? -1 : 1);
}

static long double truth(enum function function, long double x, long double y)
{
    switch (function) {
    case EXP: return expl(x);
    case LOG: return logl(x);
    case POW: return powl(x, y);
    case SIN: return sinl(x);
    default: return cosl(x);
    }
}

/* In units of the true value's last place. */
static double error(long double value, long double exact, int digits, int exponents)
{
    int exponent = exact == 0 || ilogbl(exact) < 2 - exponents ? 2 - exponents : ilogbl(exact);
    return isfinite(value) ? fabsl(ldexpl(value - exact, digits - 1 - exponent)) : INFINITY;
}

static int report(enum function function, const char *suffix, double worst, int bound)
{
    printf("%s%s is %s %d ulp\n", names[function], suffix, worst < bound ? "within" : "NOT within", bound);
    fprintf(stderr, "note: %s%s is off by up to %.3f ulp\n", names[function], suffix, worst);
    return worst < bound;
}

/* The powers keep within the type's range. */
#define CHECK(T, suffix, digits, exponents, pow_bound)                                      \
    KERNEL void compute_##T(int n, T x[FUNCTIONS][MOST], const T y[], T r[FUNCTIONS][MOST]) \
    {                                                                                       \
        for (int i = 0; i < n; i++) {                                                       \
            r[EXP][i] = exp##suffix(x[EXP][i]);                                             \
            r[LOG][i] = log##suffix(x[LOG][i]);                                             \
            r[POW][i] = pow##suffix(x[POW][i], y[i]);                                       \
            r[SIN][i] = sin##suffix(x[SIN][i]);                                             \
            r[COS][i] = cos##suffix(x[COS][i]);                                             \
        }                                                                                   \
    }                                                                                       \
                                                                                            \
    static int check_##T(int n)                                                             \
    {                                                                                       \
        static T x[FUNCTIONS][MOST], y[MOST], r[FUNCTIONS][MOST];                           \
        int passed = 1;                                                                     \
        for (int i = 0; i < n; i++) {                                                       \
            for (int f = 0; f < FUNCTIONS; f++)                                             \
                x[f][i] = argument(f, i, exponents);                                        \
            y[i] = uniform(-1.1, 0.99) * exponents / (log2(x[POW][i]) ?: 1);                \
        }                                                                                   \
        compute_##T(n, x, y, r);                                                            \
        for (int f = 0; f < FUNCTIONS; f++) {                                               \
            double worst = 0;                                                               \
            for (int i = 0; i < n; i++)                                                     \
                worst = fmax(worst, error(r[f][i], truth(f, x[f][i], y[i]), digits, exponents)); \
            passed &= report(f, #suffix, worst, f == POW ? pow_bound : 1);                  \
        }                                                                                   \
        return passed;                                                                      \
    }

CHECK(float, f, FLT_MANT_DIG, FLT_MAX_EXP, 1)
CHECK(double, , DBL_MANT_DIG, DBL_MAX_EXP, 2)

int main(int argc, char **argv)
{
    int n = size(argc, argv, 1000, MOST);
    int passed = check_float(n);
    return !(check_double(n) && passed);
}
