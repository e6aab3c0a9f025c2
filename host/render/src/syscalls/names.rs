//! What system calls, their arguments and their errors are called.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use boardperf_wire::{Arch, Syscall};
use syscall_numbers::{aarch64, arm, x86, x86_64};

/// Above every call in the common table.
const NUMBERS: i32 = 1024;
/// 32-bit Arm has a few calls of its own, numbered from here.
const FIRST_OF_ARM: i32 = 0xf_0001;
const OF_ARM: [&str; 6] = ["breakpoint", "cacheflush", "usr26", "usr32", "set_tls", "get_tls"];

/// From 1. Arm and x86 number them alike.
const ERRORS: &str = "EPERM ENOENT ESRCH EINTR EIO ENXIO E2BIG ENOEXEC EBADF ECHILD EAGAIN ENOMEM \
    EACCES EFAULT ENOTBLK EBUSY EEXIST EXDEV ENODEV ENOTDIR EISDIR EINVAL ENFILE EMFILE ENOTTY \
    ETXTBSY EFBIG ENOSPC ESPIPE EROFS EMLINK EPIPE EDOM ERANGE EDEADLK ENAMETOOLONG ENOLCK ENOSYS \
    ENOTEMPTY ELOOP 41 ENOMSG EIDRM ECHRNG EL2NSYNC EL3HLT EL3RST ELNRNG EUNATCH ENOCSI EL2HLT \
    EBADE EBADR EXFULL ENOANO EBADRQC EBADSLT 58 EBFONT ENOSTR ENODATA ETIME ENOSR ENONET ENOPKG \
    EREMOTE ENOLINK EADV ESRMNT ECOMM EPROTO EMULTIHOP EDOTDOT EBADMSG EOVERFLOW ENOTUNIQ EBADFD \
    EREMCHG ELIBACC ELIBBAD ELIBSCN ELIBMAX ELIBEXEC EILSEQ ERESTART ESTRPIPE EUSERS ENOTSOCK \
    EDESTADDRREQ EMSGSIZE EPROTOTYPE ENOPROTOOPT EPROTONOSUPPORT ESOCKTNOSUPPORT EOPNOTSUPP \
    EPFNOSUPPORT EAFNOSUPPORT EADDRINUSE EADDRNOTAVAIL ENETDOWN ENETUNREACH ENETRESET ECONNABORTED \
    ECONNRESET ENOBUFS EISCONN ENOTCONN ESHUTDOWN ETOOMANYREFS ETIMEDOUT ECONNREFUSED EHOSTDOWN \
    EHOSTUNREACH EALREADY EINPROGRESS ESTALE EUCLEAN ENOTNAM ENAVAIL EISNAM EREMOTEIO EDQUOT \
    ENOMEDIUM EMEDIUMTYPE ECANCELED ENOKEY EKEYEXPIRED EKEYREVOKED EKEYREJECTED EOWNERDEAD \
    ENOTRECOVERABLE ERFKILL EHWPOISON";
/// From 512: the kernel's own, which a tracepoint sees and a program does not.
const RESTARTS: &str =
    "ERESTARTSYS ERESTARTNOINTR ERESTARTNOHAND ENOIOCTLCMD ERESTART_RESTARTBLOCK";

/// Calls, and their leading arguments. A bare name is an `int`; `*` marks what is shown in hex,
/// `#` a size, `+` a `long`, `%` a mode, and `@` a folder's descriptor. 64-bit offsets are left
/// out, since 32-bit tasks pass them in pairs of registers.
const SIGNATURES: &str = "\
    read write pread64 pwrite64 getdents64: fd *buf #count
    readv writev preadv pwritev: fd *iov iovcnt
    open: *path *flags %mode
    openat: @dfd *path *flags %mode
    close dup fsync fdatasync syncfs fchdir ftruncate ftruncate64 _llseek: fd
    dup2 dup3: oldfd newfd
    lseek: fd +offset whence
    fstat fstat64 fstatfs: fd *buf
    stat lstat stat64 lstat64 statfs: *path *buf
    newfstatat fstatat64: @dfd *path *buf *flags
    statx: @dfd *path *flags *mask *buf
    access mkdir chmod: *path %mode
    faccessat faccessat2 mkdirat fchmodat: @dfd *path %mode
    unlink rmdir chdir: *path
    unlinkat: @dfd *path *flags
    readlink: *path *buf #size
    readlinkat: @dfd *path *buf #size
    renameat renameat2: @olddfd *oldpath @newdfd *newpath
    getcwd: *buf #size
    ioctl: fd *request *arg
    fcntl fcntl64: fd cmd *arg
    flock: fd operation
    pipe: *fds
    pipe2: *fds *flags
    sendfile sendfile64: out_fd in_fd *offset #count
    mmap mmap2: *addr #length *prot *flags fd *offset
    munmap mlock munlock: *addr #length
    mprotect: *addr #length *prot
    msync: *addr #length *flags
    madvise: *addr #length advice
    mremap: *addr #old_length #new_length *flags
    brk set_tid_address set_tls: *addr
    futex futex_time64: *uaddr *op val *timeout
    set_robust_list rseq: *addr #length
    poll: *fds nfds timeout_ms
    ppoll ppoll_time64: *fds nfds *timeout
    select _newselect pselect6 pselect6_time64: nfds *read *write *except *timeout
    epoll_wait epoll_pwait: epfd *events maxevents timeout_ms
    epoll_ctl: epfd op fd *event
    nanosleep: *time *remaining
    clock_nanosleep clock_nanosleep_time64: clock *flags *time *remaining
    clock_gettime clock_gettime64: clock *time
    timerfd_settime timerfd_settime64: fd *flags *new *old
    socket socketpair: family *type protocol
    bind connect: fd *addr addrlen
    listen: fd backlog
    accept accept4 getsockname getpeername: fd *addr *addrlen
    send recv sendto recvfrom: fd *buf #length *flags
    sendmsg recvmsg: fd *msg *flags
    sendmmsg recvmmsg: fd *msgs count *flags
    setsockopt getsockopt: fd level option *value
    shutdown: fd how
    clone: *flags *stack
    clone3: *args #size
    execve: *path *argv *envp
    exit exit_group: status
    wait4: pid *status *options
    kill tkill: pid signal
    tgkill: pid tid signal
    rt_sigaction: signal *new *old
    rt_sigprocmask: how *new *old
    sched_setaffinity sched_getaffinity: pid #size *mask
    sched_setscheduler: pid policy *param
    prctl arch_prctl: option *arg
    prlimit64: pid resource *new *old
    getrandom: *buf #count *flags
    io_uring_enter: fd to_submit min_complete *flags
    getpid getppid gettid getuid geteuid getgid getegid getuid32 geteuid32 getgid32 getegid32:
    fork vfork sync pause setsid sched_yield sigreturn rt_sigreturn restart_syscall:";

/// `kernel` is the kernel's architecture.
pub fn name(kernel: Arch, call: Syscall) -> Cow<'static, str> {
    known_name(kernel, call).map_or_else(|| format!("syscall_{}", call.number).into(), Cow::from)
}

/// Every call that has a name, of both word sizes.
pub fn named_calls(kernel: Arch) -> impl Iterator<Item = (Syscall, &'static str)> {
    let numbers = (0..NUMBERS).chain((FIRST_OF_ARM..).take(OF_ARM.len()));
    let calls =
        numbers.flat_map(|number| [false, true].map(|is_32_bit| Syscall { is_32_bit, number }));
    calls.filter_map(move |call| Some((call, known_name(kernel, call)?)))
}

fn known_name(kernel: Arch, Syscall { is_32_bit, number }: Syscall) -> Option<&'static str> {
    let name = match (kernel, is_32_bit) {
        (Arch::X86_64, false) => x86_64::sys_call_name(number.into()),
        (Arch::X86_64, true) => x86::sys_call_name(number.into()),
        (Arch::Aarch64, false) => aarch64::sys_call_name(number.into()),
        (Arch::Arm, false) => None,
        _ if number >= FIRST_OF_ARM => OF_ARM.get((number - FIRST_OF_ARM) as usize).copied(),
        _ => arm::sys_call_name(number.into()),
    };
    let name = name.filter(|name| !name.is_empty())?;
    // The table has musl's names for the calls with 32-bit times; the kernel's lack the ending.
    let plain = name.strip_suffix("_time32");
    Some(plain.or(name.strip_suffix("32").filter(|it| it.ends_with("time"))).unwrap_or(name))
}

/// The marked names of a call's arguments, with spaces between.
pub fn signature(name: &str) -> &'static str {
    static BY_NAME: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let lines = SIGNATURES.lines().filter_map(|line| line.split_once(':'));
        let each = |(names, list): (&'static str, _)| {
            names.split_whitespace().map(move |name| (name, list))
        };
        lines.flat_map(each).collect()
    });
    BY_NAME.get(name).unwrap_or(&"*arg0 *arg1 *arg2 *arg3 *arg4 *arg5")
}

pub fn error(errno: u16) -> Cow<'static, str> {
    let (names, first) = if errno < 512 { (ERRORS, 1) } else { (RESTARTS, 512) };
    let name = errno.checked_sub(first).and_then(|index| names.split(' ').nth(index.into()));
    name.map_or_else(|| errno.to_string().into(), Cow::from)
}
