// Known call chains, through each kind of code that makes unwinding hard.
// usage: chains MILLISECONDS   (of CPU time in each of seven phases)
#include <alloca.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef __clang__
#define FRAME __attribute__((noinline, used))
#else
#define FRAME __attribute__((noipa))
#endif

// Every function stores to this after its call, so that none is a tail call.
static volatile unsigned sink;

FRAME void spin(void) {
    for (unsigned step = 0; step < 20000; step++) sink += step;
}

// These are nearly all prologue and epilogue.
FRAME unsigned tiny(unsigned x) { return x + sink; }
FRAME unsigned small(unsigned x) {
    volatile unsigned local[5];
    local[x % 4] = tiny(x);
    return local[x % 4] + x;
}
FRAME double floating(double x) { return x * small(1) + x * small(2); }
FRAME void calls(void) {
    for (unsigned round = 0; round < 1000; round++) sink = floating(round);
}

// Frames that the stack pointer alone does not describe.
FRAME void realigned(unsigned size) {
    volatile char aligned[64] __attribute__((aligned(64)));
    volatile char *more = alloca(size);
    aligned[0] = more[0] = 1;
    spin();
    sink = aligned[0] + more[0];
}
FRAME void variable(void) {
    volatile char *room = alloca(16 + sink % 256);
    room[0] = 1;
    realigned(16 + sink % 64);
    sink = room[0];
}

// Into the C library through the PLT and its assembly, and back out.
static char text[2][200];
static volatile size_t length = 100;
FRAME int compare(const void *a, const void *b) {
    memcpy(text[0], text[1], length);
    sink = strlen(text[0]);
    return *(const int *)a - *(const int *)b;
}
FRAME void library(void) {
    int numbers[64];
    for (int index = 0; index < 64; index++) numbers[index] = index * 37 % 64;
    qsort(numbers, 64, sizeof *numbers, compare);
    sink = numbers[0];
}

// In the vDSO, or else in the kernel.
FRAME void clocks(void) {
    struct timespec now;
    for (int round = 0; round < 200; round++) clock_gettime(CLOCK_MONOTONIC, &now);
    sink = now.tv_nsec;
}

// 32-bit Arm has one signal frame with `siginfo_t` and one without.
FRAME void inner_handler(int number, siginfo_t *info, void *context) {
    for (int round = 0; round < 20; round++) spin();
    sink = number;
}
FRAME void outer_handler(int number) {
    raise(SIGUSR2);
    sink = number;
}
FRAME void signals(void) {
    raise(SIGUSR1);
    sink = 0;
}

// Assembly with a frame and no unwind directives. x86-64 has only its frame pointer to go by.
void bare(unsigned rounds);
__asm__(".pushsection .text.bare, \"ax\"\n.balign 16\n.globl bare\n.type bare, %function\n"
#if defined __aarch64__
        "bare: sub sp, sp, #32\n1: subs w0, w0, #1\nb.ne 1b\nadd sp, sp, #32\nret\n"
#elif defined __arm__
        ".syntax unified\nbare: push {r4, r7, lr}\nmov lr, #0\n1: subs r0, #1\nbne 1b\npop {r4, r7, pc}\n"
#else
        "bare: push %rbp\nmov %rsp, %rbp\n1: dec %edi\njnz 1b\npop %rbp\nret\n"
#endif
        ".size bare, . - bare\n.popsection");
FRAME void assembly(void) {
    bare(100000);
    sink = 0;
}

static long milliseconds;

FRAME long cpu_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

FRAME void repeat(void (*phase)(void)) {
    // A virtual CPU that is kept waiting sees its clock leap, and gets no samples for that time.
    for (long ticks = 0, last = 0; ticks < milliseconds;) {
        for (int round = 0; round < 2; round++) phase();
        long now = cpu_milliseconds();
        ticks += now != last;
        last = now;
    }
}

FRAME void in_thread(void) {
    spin();
    sink = 0;
}
FRAME void *worker(void *unused) {
    repeat(in_thread);
    return NULL;
}

int main(int argc, char **argv) {
    milliseconds = argc > 1 ? atol(argv[1]) : 100;
    signal(SIGUSR1, outer_handler);
    sigaction(SIGUSR2, &(struct sigaction){.sa_sigaction = inner_handler, .sa_flags = SA_SIGINFO}, NULL);
    memset(text[1], 'x', sizeof text[1]);

    void (*phases[])(void) = {calls, variable, library, clocks, signals, assembly};
    for (unsigned phase = 0; phase < sizeof phases / sizeof *phases; phase++) repeat(phases[phase]);
    pthread_t thread;
    return pthread_create(&thread, NULL, worker, NULL) || pthread_join(thread, NULL);
}
