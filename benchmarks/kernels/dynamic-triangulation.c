/* The cheapest triangulation of a convex polygon, given the cost of each chord. */
#include "harness.h"

KERNEL void kernel(int n, int chord[n][n], int cost[n][n])
{
    for (int i = n - 3; i >= 0; i--)
        for (int j = i + 2; j < n; j++) {
            cost[i][j] = 1 << 30;
            for (int k = i + 1; k < j; k++) {
                int split = cost[i][k] + cost[k][j];
                cost[i][j] = split < cost[i][j] ? split : cost[i][j];
            }
            cost[i][j] += chord[i][j];
        }
}

int main(int argc, char **argv)
{
    int n = size(argc, argv, 73, 2200);
    void *chord = random_ints(n * n, 1000), *cost = random_ints(n * n, 1000);
    TIMED(kernel(n, chord, cost));
    print_hash("cost", cost, sizeof(int[n][n]));
    return 0;
}
