/* The score of the likeliest path to each state of a hidden Markov model, at each time. */
#include "harness.h"

KERNEL void kernel(int steps, int n, double move[n][n], double emit[steps][n], double score[steps][n])
{
    for (int t = 1; t < steps; t++)
        for (int to = 0; to < n; to++) {
            double best = 0;
            for (int from = 0; from < n; from++) {
                double through = score[t - 1][from] + move[from][to];
                best = through > best ? through : best;
            }
            score[t][to] = best + emit[t][to];
        }
}

int main(int argc, char **argv)
{
    int steps = size(argc, argv, 13, 1000), n = size(argc, argv, 49, 1000);
    void *move = random_doubles(n * n), *emit = random_doubles(steps * n);
    void *score = random_doubles(steps * n);
    TIMED(kernel(steps, n, move, emit, score));
    print_hash("score", score, sizeof(double[steps][n]));
    return 0;
}
