/*
 * What the kernels share. Each prints a hash of every bit of its results on standard output and
 * the time of its function `kernel` on standard error. The argument `small` selects a test size.
 */
#ifndef HARNESS_H
#define HARNESS_H

#define _POSIX_C_SOURCE 199309L
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Keeps a kernel apart from main, as it would be in a library. */
#define KERNEL __attribute__((noinline))

#define TIMED(call)                                           \
    do {                                                      \
        double started = seconds();                           \
        call;                                                 \
        fprintf(stderr, "time: %.6f\n", seconds() - started); \
    } while (0)

static inline double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static inline int size(int argc, char **argv, int small, int full)
{
    return argc > 1 && strcmp(argv[1], "small") == 0 ? small : full;
}

/* The next of a fixed sequence of 31-bit numbers (Marsaglia's xorshift). */
static inline int next_random(void)
{
    static uint32_t state = 2463534242u;
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    return (int)(state >> 1);
}

static inline void *allocate(size_t bytes)
{
    void *memory = malloc(bytes);
    if (memory == NULL) {
        perror("malloc");
        exit(1);
    }
    return memory;
}

/* A new array of doubles in [0, 1). */
static inline void *random_doubles(size_t count)
{
    double *values = allocate(count * sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = next_random() / 2147483648.0;
    return values;
}

/* A new array of ints in [1, limit]. */
static inline void *random_ints(size_t count, int limit)
{
    int *values = allocate(count * sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = 1 + next_random() % limit;
    return values;
}

/* A new n x n matrix whose diagonal outweighs the rest of its row, so that it needs no pivoting. */
static inline void *dominant_matrix(int n)
{
    double (*matrix)[n] = random_doubles((size_t)n * n);
    for (int i = 0; i < n; i++)
        matrix[i][i] += n;
    return matrix;
}

/* Prints the FNV-1a hash of an array. */
static inline void print_hash(const char *name, const void *array, size_t bytes)
{
    const unsigned char *byte = array;
    unsigned long long hash = 0xcbf29ce484222325u;
    for (size_t i = 0; i < bytes; i++)
        hash = (hash ^ byte[i]) * 0x100000001b3u;
    printf("%s %016llx\n", name, hash);
}

#endif
