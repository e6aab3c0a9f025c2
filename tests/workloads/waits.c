// Waits in known places, and prints how many microseconds each took.
// usage: waits naps | chatter ROUNDS | rivals | frames
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define PLACE __attribute__((noipa)) static long

static long microseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1000000L + now.tv_nsec / 1000;
}

// The time that has passed, less that on a CPU.
static long waited(void) {
    return microseconds(CLOCK_MONOTONIC) - microseconds(CLOCK_THREAD_CPUTIME_ID);
}

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static int there[2], back[2];

PLACE long_nap(void) { long start = waited(); usleep(600000); return waited() - start; }
PLACE short_naps(void) {
    long start = waited();
    for (int nap = 0; nap < 30; nap++) usleep(25000);
    return waited() - start;
}
PLACE contend(void) { long start = waited(); pthread_mutex_lock(&mutex); return waited() - start; }
static void *contender(void *result) { *(long *)result = contend(); return NULL; }

PLACE chatter(long rounds) {
    long start = waited();
    for (char byte = 0; rounds-- && write(there[1], &byte, 1) > 0 && read(back[0], &byte, 1) > 0;) {}
    close(there[1]);
    return waited() - start;
}
static void *echo(void *unused) {
    pthread_setname_np(pthread_self(), "echo");
    for (char byte; read(there[0], &byte, 1) > 0 && write(back[1], &byte, 1) > 0;) {}
    return unused;
}
static void *napper(void *result) { usleep(50000); *(long *)result = short_naps(); return NULL; }

static inline __attribute__((always_inline)) long spin(void) {
    long end = microseconds(CLOCK_THREAD_CPUTIME_ID) + 60000;
    while (microseconds(CLOCK_THREAD_CPUTIME_ID) < end) for (volatile int i = 0; i < 20000; i++) {}
    return end;
}
PLACE in_frame(void) { return spin() + 1; }
PLACE between_frames(void) { return spin() + 2; }

static void *rival(void *name) {
    pthread_setname_np(pthread_self(), name);
    for (int turn = 0; turn < 10; turn++) {
        // Once, each keeps the other waiting for a whole turn. So the worst delay is far longer than
        // the time between two tracepoints of one wake-up, which emulation stretches.
        int hogs = turn == (strcmp(name, "hare") ? 6 : 3);
        sched_setscheduler(0, hogs ? SCHED_FIFO : SCHED_OTHER, &(struct sched_param){hogs});
        spin(), usleep(5000);
    }
    return NULL;
}

static void stay_on_one_cpu(void) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
}

int main(int argc, char **argv) {
    pthread_t first, second;
    long other = 0;
    if (argc > 1 && !strcmp(argv[1], "naps")) {
        pthread_mutex_lock(&mutex);
        pthread_create(&first, NULL, contender, &other);
        long asleep = long_nap();
        pthread_mutex_unlock(&mutex);
        pthread_join(first, NULL);
        printf("long_nap %ld\ncontend %ld\nshort_naps %ld\n", asleep, other, short_naps());
    } else if (argc > 2 && !strcmp(argv[1], "chatter") && !pipe(there) && !pipe(back)) {
        // On one CPU, each round is two switches and no wake-up from idle.
        stay_on_one_cpu();
        pthread_create(&first, NULL, echo, NULL);
        pthread_create(&second, NULL, napper, &other);
        long start = microseconds(CLOCK_MONOTONIC), talking = chatter(atol(argv[2]));
        printf("elapsed %ld\n", microseconds(CLOCK_MONOTONIC) - start);
        pthread_join(second, NULL);
        printf("chatter %ld\nshort_naps %ld\n", talking, other);
    } else if (argc > 1 && !strcmp(argv[1], "rivals")) {
        stay_on_one_cpu();
        pthread_create(&first, NULL, rival, "hare");
        pthread_create(&second, NULL, rival, "tortoise");
        pthread_join(first, NULL), pthread_join(second, NULL);
    } else {
        int marker = open("/sys/kernel/tracing/trace_marker", O_WRONLY);
        for (int frame = 0; frame < 5; frame++) {
            dprintf(marker, "frame start %d\n", frame);
            in_frame();
            dprintf(marker, "frame end\n");
            between_frames();
        }
    }
    return 0;
}
