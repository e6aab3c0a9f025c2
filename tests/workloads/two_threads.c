// Two busy threads, `first` on CPU 0 and `second` on CPU 1, until its input ends.
// Prints "PID FIRST_TID SECOND_TID ready".
#define _GNU_SOURCE
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <unistd.h>

static pthread_barrier_t started;
static pid_t tids[2];
static volatile unsigned sink;

static void settle(int cpu, const char *name) {
    cpu_set_t cpus;
    CPU_ZERO(&cpus);
    CPU_SET(cpu, &cpus);
    sched_setaffinity(0, sizeof cpus, &cpus);
    pthread_setname_np(pthread_self(), name);
    tids[cpu] = gettid();
    pthread_barrier_wait(&started);
}

// Mostly asleep, so that other tests can use the board meanwhile.
#define WORK_AND_REST                                        \
    for (;; usleep(3000))                                    \
        for (int step = 0; step < 1000000; step++) sink += step

static void *first_loop(void *unused) {
    settle(0, "first");
    WORK_AND_REST;
    return unused;
}

static void *second_loop(void *unused) {
    settle(1, "second");
    WORK_AND_REST;
    return unused;
}

int main(void) {
    pthread_t thread;
    pthread_barrier_init(&started, NULL, 3);
    pthread_create(&thread, NULL, first_loop, NULL);
    pthread_create(&thread, NULL, second_loop, NULL);
    pthread_barrier_wait(&started);
    printf("%d %d %d ready\n", getpid(), tids[0], tids[1]);
    fflush(stdout);
    while (getchar() != EOF) {}
    return 0;
}
