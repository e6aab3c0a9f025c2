// Starts one short process after another until its input ends. Each calls getsid(MARK) a fixed
// number of times, and the total is printed, so that a test knows how many events there were.
// usage: storm MARK
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CALLS = 10 };

int main(int argc, char **argv) {
    if (argc > 2) {
        for (int call = 0; call < CALLS; call++) getsid(atoi(argv[1]));
        return 0;
    }
    puts("running");
    fflush(stdout);
    long long calls = 0;
    for (struct pollfd input = {0, POLLIN, 0}; poll(&input, 1, 0) == 0; calls += CALLS) {
        if (vfork() == 0) _exit(execl("/proc/self/exe", "storm", argv[1], "child", NULL));
        int status;
        if (wait(&status) < 0 || status != 0) return 1;
    }
    printf("%lld\n", calls);
    return 0;
}
