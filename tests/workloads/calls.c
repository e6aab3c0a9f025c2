// Makes known system calls, or contends for mutexes and prints how many microseconds it waited.
// usage: calls count ROUNDS | locks | crowd ROUNDS
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define PLACE __attribute__((noipa)) static void *

static long microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000L + now.tv_nsec / 1000;
}

static void *helper(void *unused) {
    pthread_setname_np(pthread_self(), "helper");
    for (int call = 0; call < 7; call++) fchdir(-5) || puts("no error");
    return unused;
}

static void count(long rounds) {
    pthread_t thread;
    pthread_create(&thread, NULL, helper, NULL);
    pthread_join(thread, NULL);
    long start = microseconds();
    while (rounds--) syscall(SYS_getppid);
    long middle = microseconds();
    usleep(300000);
    printf("elapsed %ld\nslept %ld\n", middle - start, microseconds() - middle);
}

static pthread_mutex_t mutexes[2] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER};

static inline __attribute__((always_inline)) void *contend(const char *place, void *mutex) {
    long start = microseconds();
    pthread_mutex_lock(mutex);
    long waited = microseconds() - start;
    pthread_mutex_unlock(mutex);
    printf("%s %ld %p\n", place, waited, mutex);
    return NULL;
}
PLACE wait_briefly(void *mutex) { return contend(__func__, mutex); }
PLACE wait_long(void *mutex) { return contend(__func__, mutex); }

static void locks(void) {
    pthread_t threads[2];
    for (int at = 0; at < 2; at++) {
        pthread_mutex_lock(&mutexes[at]);
        pthread_create(&threads[at], NULL, at ? wait_long : wait_briefly, &mutexes[at]);
    }
    for (int at = 0; at < 2; at++) {
        usleep(800000);
        pthread_mutex_unlock(&mutexes[at]);
        pthread_join(threads[at], NULL);
    }
}

// Each round takes the kernel's lock on the address space.
PLACE map_pages(void *rounds) {
    for (long round = 0; round < (long)rounds; round++) {
        int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE;
        munmap(mmap(NULL, 1 << 20, PROT_READ | PROT_WRITE, flags, -1, 0), 1 << 20);
    }
    return NULL;
}

int main(int argc, char **argv) {
    long rounds = argc > 2 ? atol(argv[2]) : 0;
    if (argc > 1 && !strcmp(argv[1], "count")) {
        count(rounds);
    } else if (argc > 1 && !strcmp(argv[1], "crowd")) {
        pthread_t threads[3];
        for (int at = 0; at < 3; at++) pthread_create(&threads[at], NULL, map_pages, (void *)rounds);
        for (int at = 0; at < 3; at++) pthread_join(threads[at], NULL);
    } else {
        locks();
    }
    return 0;
}
