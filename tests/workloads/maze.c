// Wanders among 256 functions, so that a profile has many functions and many distinct stacks.
// usage: maze SECONDS
#include <stdlib.h>
#include <time.h>

typedef void room(int depth);
static room *const rooms[256];
static volatile unsigned sink;
static unsigned state = 1;

static inline unsigned roll(void) { return (state = state * 1664525u + 1013904223u) >> 24; }

// Each room has three doors, and most walks take the first, as most calls in a program do.
#define DEFINE(n)                                                                     \
    __attribute__((noipa)) static void room_##n(int depth) {                          \
        for (int step = 0; step < 20 + 0x##n % 7 * 30; step++) sink += step;          \
        unsigned luck = roll(), door = luck < 200 ? 1 : luck < 240 ? 2 : 3;           \
        if (depth > 0) rooms[(0x##n * 5 + door * 37) % 256](depth - 1);               \
        sink++;                                                                       \
    }
#define NAME(n) room_##n,
#define ROW(F, h) \
    F(h##0) F(h##1) F(h##2) F(h##3) F(h##4) F(h##5) F(h##6) F(h##7) \
    F(h##8) F(h##9) F(h##a) F(h##b) F(h##c) F(h##d) F(h##e) F(h##f)
#define ALL(F) \
    ROW(F, 0) ROW(F, 1) ROW(F, 2) ROW(F, 3) ROW(F, 4) ROW(F, 5) ROW(F, 6) ROW(F, 7) \
    ROW(F, 8) ROW(F, 9) ROW(F, a) ROW(F, b) ROW(F, c) ROW(F, d) ROW(F, e) ROW(F, f)

ALL(DEFINE)
static room *const rooms[256] = {ALL(NAME)};

int main(int argc, char **argv) {
    double seconds = argc > 1 ? atof(argv[1]) : 1;
    while (clock() < seconds * CLOCKS_PER_SEC)
        for (int walk = 0; walk < 1000; walk++) rooms[roll() % 4](roll() % 24);
    return 0;
}
