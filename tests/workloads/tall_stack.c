// Works at the bottom of a recursion whose frames take 1 KiB each.
// usage: tall_stack FRAMES
#include <stdlib.h>

static volatile unsigned sink;

__attribute__((noipa)) static void bottom(void) {
    for (unsigned step = 0; step < 100000000; step++) sink += step;
}

__attribute__((noipa)) static void descend(int frames) {
    // Written to, since the kernel copies no further than the first page that was never touched.
    volatile char filler[1024 - 16];
    filler[0] = frames;
    if (frames > 1) descend(frames - 1);
    else bottom();
    sink += filler[0];
}

int main(int argc, char **argv) {
    descend(argc > 1 ? atoi(argv[1]) : 1);
    return 0;
}
