// Makes an exact number of page faults in `touch`, under ever-changing stacks, so that a test can
// tell whether a single sample was lost or doubled. It sleeps between them.
// usage: faults COUNT PER_SECOND
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

static volatile char *page;
static volatile unsigned sink;

static void descend(unsigned path);

__attribute__((noipa)) static void touch(void) { *page = 1; }
// Counting afterwards keeps these from being tail calls, which would leave no frame.
__attribute__((noipa)) static void left(unsigned path) { descend(path), sink++; }
__attribute__((noipa)) static void right(unsigned path) { descend(path), sink++; }
static void descend(unsigned path) { path < 2 ? touch() : (path & 1 ? left : right)(path / 2); }

int main(int argc, char **argv) {
    if (argc < 3) return 2;
    long long count = atoll(argv[1]), rate = atoll(argv[2]);
    page = mmap(0, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    struct timespec start;
    clock_gettime(CLOCK_MONOTONIC, &start);
    puts("running");
    fflush(stdout);
    for (long long done = 0; done < count; done++) {
        if (done % 20 == 0) {
            long long due = start.tv_nsec + done * 1000000000 / rate;
            struct timespec at = {start.tv_sec + due / 1000000000, due % 1000000000};
            clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &at, 0);
        }
        descend(rand() % 4096);
        madvise((void *)page, 1, MADV_DONTNEED);
    }
    return 0;
}
