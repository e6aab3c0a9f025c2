// Spends its time in one leaf: three parts under `heavy` for each part under `light`.
// usage: split ROUNDS
#include <stdlib.h>

static volatile unsigned sink;

__attribute__((noipa)) static unsigned leaf(unsigned steps, unsigned state) {
    while (steps--) state = state * 1664525u + 1013904223u;
    return state;
}

// Storing the result keeps these from being tail calls, which would leave no frame.
__attribute__((noipa)) static void heavy(unsigned steps) { sink = leaf(3 * steps, sink); }
__attribute__((noipa)) static void light(unsigned steps) { sink = leaf(steps, sink); }

int main(int argc, char **argv) {
    for (int rounds = argc > 1 ? atoi(argv[1]) : 0; rounds > 0; rounds--) {
        // Rounds of uneven length cannot fall into step with the sampling.
        unsigned steps = 50000 + rand() % 100000;
        heavy(steps);
        light(steps);
    }
    return 0;
}
