// Runs a command under a kernel that seems older or poorer than it is. A seccomp filter sends
// each perf_event_open here, where it is refused as that kernel would, or else let through.
// Each refusal is noted on stderr as "refused: RULE".
//
// usage: picky_kernel RULE[,RULE...] COMMAND [ARG...]
//   build-id      attr.build_id, from Linux 5.12
//   lost          PERF_FORMAT_LOST, from Linux 6.0
//   attr-size     fields past those of Linux 5.4
//   flags         other flag bits from after Linux 5.4
//   sample-type   sample fields from after Linux 5.4
//   syscalls      system calls from after Linux 5.4
//   linux-5.4     all of the above
//   no-pmu        no hardware events at all
//   no-interrupt  hardware events count, but cannot sample
//   no-exclude    the PMU cannot tell user from kernel time
#define _GNU_SOURCE
#include <errno.h>
#include <linux/filter.h>
#include <linux/perf_event.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

// What Linux 5.4 has.
enum { LAST_SYSCALL = 435, ATTR_BYTES = 112, FLAG_BITS = 32, SAMPLE_TYPE_BITS = 20, READ_FORMAT_BITS = 4 };
enum { FLAGS_WORD = 5, BUILD_ID_BIT = 34 };

static const char *rules;
static int listener;

static int wanted(const char *rule) { return strstr(rules, rule) != NULL; }
static int old(const char *rule) { return wanted(rule) || wanted("linux-5.4"); }

static int refuse(const char *rule, int error) {
    fprintf(stderr, "refused: %s\n", rule);
    return error;
}

// The errno for this call, or 0 to let it through.
static int judge(pid_t pid, uint64_t address) {
    union { struct perf_event_attr attr; uint64_t words[64]; } copy = {0};
    struct perf_event_attr *attr = &copy.attr;
    struct iovec local = {&copy, PERF_ATTR_SIZE_VER0}, remote = {(void *)(uintptr_t)address, PERF_ATTR_SIZE_VER0};
    if (process_vm_readv(pid, &local, 1, &remote, 1, 0) < 0) return refuse("unreadable", EFAULT);
    local.iov_len = remote.iov_len = attr->size < sizeof copy ? attr->size : sizeof copy;
    process_vm_readv(pid, &local, 1, &remote, 1, 0);

    for (size_t word = ATTR_BYTES / 8; word < sizeof copy / 8; word++)
        if (old("attr-size") && copy.words[word]) return refuse("attr-size", E2BIG);
    uint64_t flags = copy.words[FLAGS_WORD], build_id = 1ull << BUILD_ID_BIT;
    if (old("build-id") && (flags & build_id)) return refuse("build-id", EINVAL);
    if (old("flags") && (flags & ~build_id) >> FLAG_BITS) return refuse("flags", EINVAL);
    if (old("lost") && attr->read_format >> READ_FORMAT_BITS) return refuse("lost", EINVAL);
    if (old("sample-type") && attr->sample_type >> SAMPLE_TYPE_BITS) return refuse("sample-type", EINVAL);

    if (attr->type == PERF_TYPE_SOFTWARE || attr->type == PERF_TYPE_TRACEPOINT) return 0;
    if (wanted("no-pmu")) return refuse("no-pmu", ENOENT);
    if (wanted("no-interrupt") && attr->sample_period) return refuse("no-interrupt", EOPNOTSUPP);
    int excludes = attr->exclude_user || attr->exclude_kernel || attr->exclude_hv || attr->exclude_idle;
    if (wanted("no-exclude") && excludes) return refuse("no-exclude", EOPNOTSUPP);
    return 0;
}

static void *supervise(void *filtered) {
    pthread_barrier_wait(filtered);
    for (;;) {
        struct seccomp_notif call = {0};
        if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) < 0) continue;
        int error = judge(call.pid, call.data.args[0]);
        struct seccomp_notif_resp answer = {
            .id = call.id, .error = -error, .flags = error ? 0 : SECCOMP_USER_NOTIF_FLAG_CONTINUE};
        ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
    }
    return NULL;
}

int main(int argc, char **argv) {
    if (argc < 3) return fputs("usage: picky_kernel RULE[,RULE...] COMMAND [ARG...]\n", stderr), 2;
    rules = argv[1];
    // Started before the filter, which binds only this thread and its children.
    pthread_t supervisor;
    pthread_barrier_t filtered;
    pthread_barrier_init(&filtered, NULL, 2);
    pthread_create(&supervisor, NULL, supervise, &filtered);

    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_perf_event_open, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, LAST_SYSCALL, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, old("syscalls") ? SECCOMP_RET_ERRNO | ENOSYS : SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog program = {sizeof filter / sizeof *filter, filter};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &program);
    if (listener < 0) return perror("seccomp"), 2;
    pthread_barrier_wait(&filtered);

    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        execvp(argv[2], argv + 2);
        perror(argv[2]);
        _exit(127);
    }
    int status;
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
