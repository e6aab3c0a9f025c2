// Does the same work every time: writes to PAGES new pages, then runs ROUNDS million steps of a
// loop. With more arguments, it runs the loop once on each CPU that they name.
//
// usage: fixed_job PAGES ROUNDS [CPU...]
#define _GNU_SOURCE
#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static volatile unsigned sink;

static void loop(long rounds) {
    for (long step = 0; step < rounds * 1000000; step++) sink += step;
}

int main(int argc, char **argv) {
    if (argc < 3) return 2;
    long page = sysconf(_SC_PAGESIZE), bytes = (atol(argv[1]) + 1) * page, rounds = atol(argv[2]);
    char *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) return 1;
    madvise(memory, bytes, MADV_NOHUGEPAGE);
    for (long at = page; at < bytes; at += page) memory[at] = 1;

    if (argc == 3) loop(rounds);
    for (int word = 3; word < argc; word++) {
        cpu_set_t only;
        CPU_ZERO(&only);
        CPU_SET(atoi(argv[word]), &only);
        if (sched_setaffinity(0, sizeof only, &only)) return 1;
        loop(rounds);
    }
    return 0;
}
