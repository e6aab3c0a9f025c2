//! Describes the machine that the agent runs on.

use boardperf_wire::{Arch, Board, Problem, parse_cpu_list};

use crate::{procfs, sys};

/// The host picks the agent by the kernel's architecture, so it is ours.
const ARCH: Arch = if cfg!(target_arch = "aarch64") {
    Arch::Aarch64
} else if cfg!(target_arch = "arm") {
    Arch::Arm
} else {
    Arch::X86_64
};

pub fn board() -> Board {
    let system = rustix::system::uname();
    let model = procfs::text("/sys/firmware/devicetree/base/model")
        .or_else(|| procfs::text("/sys/class/dmi/id/product_name"));
    Board {
        hostname: system.nodename().to_string_lossy().into_owned(),
        model: model.unwrap_or_default(),
        arch: ARCH,
        kernel_release: system.release().to_string_lossy().into_owned(),
        boot_id: procfs::text("/proc/sys/kernel/random/boot_id").unwrap_or_default(),
        online_cpus: online_cpus(),
        page_size: rustix::param::page_size() as u32,
        memory_bytes: procfs::field("/proc/meminfo", "MemTotal").unwrap_or(0) << 10,
        pointer_auth_mask: sys::pointer_auth_mask(),
    }
}

pub fn online_cpus() -> Vec<u32> {
    let list = procfs::text("/sys/devices/system/cpu/online");
    list.and_then(|list| parse_cpu_list(&list)).unwrap_or_default()
}

pub fn no_cpus() -> Problem {
    Problem::new("cannot list the CPUs").help("mount sysfs: mount -t sysfs sysfs /sys")
}
