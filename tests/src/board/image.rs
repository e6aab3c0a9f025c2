//! The virtual board's kernel and root file system, made once from Debian's packages.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::Kernel;
use crate::debian::{Apt, Release};
use crate::process::CommandExt;
use crate::{paths, skip};

const INIT: &str = include_str!("init.sh");
const PASSWD: &str = "root:x:0:0::/root:/bin/sh\nuser:x:1000:1000::/home/user:/bin/sh\n";

/// In the order of loading. Those that a kernel has built in, or lacks, are left out.
const MODULES: [&str; 7] = [
    "virtio",
    "virtio_ring",
    "virtio_mmio",
    "failover",
    "net_failover",
    "virtio_net",
    "fsl_imx8_ddr_perf",
];

/// What would only make each boot longer.
const UNUSED: &str = "usr/share/doc usr/share/man usr/share/locale usr/share/perl usr/lib/*/gconv \
                      usr/lib/*/perl usr/lib/*/perl-base";

/// A folder with `vmlinuz`, `initrd`, the same files unpacked in `sysroot/`, and the ssh `key`.
pub fn get(kernel: Kernel) -> Result<PathBuf> {
    let release = Release::for_this_machine()?;
    let recipe = (release, packages(kernel), INIT, PASSWD, MODULES, UNUSED);
    paths::cached(&paths::cache(), &paths::name_for("board", recipe), |folder| {
        skip::program("cpio", "cpio")?;
        skip::program("xz", "xz-utils")?;
        eprintln!("Making the virtual board's {kernel:?} image from Debian's packages");
        let (apt, root) = (Apt::update(release)?, folder.join("sysroot"));
        lay_out(&root)?;
        apt.unpack_with_dependencies(packages(kernel), &root)?;
        add_kernel(&apt, kernel_package(kernel, release), folder)?;
        add_logins(folder)?;
        let pack = format!("rm -rf {UNUSED} && find . | cpio -o -H newc -R 0:0 >../initrd");
        Command::new("sh").args(["-c", &pack]).current_dir(root).read().map(drop)
    })
}

fn packages(kernel: Kernel) -> &'static [&'static str] {
    match kernel {
        Kernel::Arm64 => &[
            "busybox-static",
            "dropbear-bin",
            "libstdc++6",
            "libstdc++6:armhf",
            "linux-perf",
            "musl",
            "musl:armhf",
            "python3",
        ],
        Kernel::Armhf => &["busybox-static:armhf", "dropbear-bin:armhf", "libstdc++6:armhf"],
    }
}

/// Linux 6.12 on both releases.
fn kernel_package(kernel: Kernel, release: Release) -> &'static str {
    match (kernel, release) {
        (Kernel::Arm64, Release::Bookworm) => "linux-image-6.12-arm64",
        (Kernel::Arm64, Release::Trixie) => "linux-image-arm64",
        (Kernel::Armhf, Release::Bookworm) => "linux-image-6.12-armmp:armhf",
        (Kernel::Armhf, Release::Trixie) => "linux-image-armmp:armhf",
    }
}

fn lay_out(root: &Path) -> Result<()> {
    for folder in ["dev", "etc/dropbear", "proc", "run", "sys", "tmp", "usr/lib/modules"] {
        fs::create_dir_all(root.join(folder))?;
    }
    for merged in ["bin", "lib", "sbin"] {
        fs::create_dir_all(root.join("usr").join(merged))?;
        symlink(format!("usr/{merged}"), root.join(merged))?;
    }
    fs::write(root.join("init"), INIT)?;
    Ok(fs::set_permissions(root.join("init"), Permissions::from_mode(0o755))?)
}

fn add_kernel(apt: &Apt, metapackage: &str, folder: &Path) -> Result<()> {
    let unpacked = tempfile::tempdir_in(folder)?;
    apt.unpack(&[&apt.resolve(metapackage)?], unpacked.path())?;
    let find = |name: &str| -> Result<Option<String>> {
        let found = Command::new("find").arg(unpacked.path()).args(["-name", name]).read()?;
        Ok(found.lines().next().map(str::to_owned))
    };
    fs::copy(find("vmlinuz-*")?.context("no kernel in the package")?, folder.join("vmlinuz"))?;
    let mut load_order = String::new();
    for module in MODULES {
        if let Some(packed) = find(&format!("{module}.ko.xz"))? {
            let file =
                fs::File::create(folder.join(format!("sysroot/usr/lib/modules/{module}.ko")));
            Command::new("xz").args(["--decompress", "--stdout", &packed]).stdout(file?).run()?;
            load_order += &format!("{module}\n");
        }
    }
    Ok(fs::write(folder.join("sysroot/etc/modules"), load_order)?)
}

fn add_logins(folder: &Path) -> Result<()> {
    let mut keygen = Command::new(skip::program("ssh-keygen", "openssh-client")?);
    keygen.args(["-q", "-t", "ed25519", "-N", "", "-f", "key"]).current_dir(folder).read()?;
    for home in ["sysroot/root", "sysroot/home/user"].map(|home| folder.join(home)) {
        let keys = home.join(".ssh/authorized_keys");
        fs::create_dir_all(home.join(".ssh"))?;
        fs::copy(folder.join("key.pub"), &keys)?;
        // Dropbear refuses what a group can write to, and Ubuntu's umask allows that.
        Command::new("chmod").args(["-R", "go-w"]).arg(home).run()?;
    }
    Ok(fs::write(folder.join("sysroot/etc/passwd"), PASSWD)?)
}
