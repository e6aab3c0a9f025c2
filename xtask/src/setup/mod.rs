//! Installs what a task needs and the machine lacks. Each step is quick when there is nothing to do.

pub mod apt;
pub mod conda;
pub mod rust;
pub mod zig;

/// For making and running the virtual board.
pub const BOARD_PACKAGES: &[&str] = &[
    "cpio",
    "debian-archive-keyring",
    "device-tree-compiler",
    "openssh-client",
    "qemu-system-arm",
    "xz-utils",
];

/// What tests compile workloads with, and the other programs that they check boardperf against.
pub const TEST_PACKAGES: &[&str] = &[
    "chromium",
    "debuginfod",
    "dropbear-bin",
    "dwz",
    "elfutils",
    "g++",
    "g++-aarch64-linux-gnu",
    "g++-arm-linux-gnueabihf",
    "golang-go",
    "linux-perf",
    "mold",
    "prometheus",
    "python3",
    "tmux",
    "xz-utils",
];

/// The benchmark's peers, the programs that it profiles, and its ssh server.
pub const BENCH_PACKAGES: &[&str] = &[
    "chromium",
    "dropbear-bin",
    "g++",
    "iproute2",
    "linux-perf",
    "openssh-client",
    "python3",
    "xz-utils",
];
