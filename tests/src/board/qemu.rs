//! QEMU's command line and device tree for the virtual board.

use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::sync::LazyLock;

use anyhow::Result;

use super::{Kernel, Options, Soc};
use crate::process::CommandExt;
use crate::{debian, skip};

pub const RAM_BYTES: u64 = 1 << 30;
/// The DDR controller's registers take the last megabyte of RAM.
pub const DDR_REGISTERS_OFFSET: u64 = RAM_BYTES - (1 << 20);
/// Where QEMU's `virt` machine puts its RAM.
const RAM_ADDRESS: u64 = 0x4000_0000;

const TWO_CLUSTERS: &str = r#"
    /delete-node/ &{/pmu};
    /delete-node/ &{/cpus/cpu-map};
    / {
        cpus {
            cpu-map {
                cluster0 { core0 { cpu = <&{/cpus/cpu@0}>; }; };
                cluster1 { core0 { cpu = <&{/cpus/cpu@1}>; }; };
            };
        };
        pmu-little {
            compatible = "arm,cortex-a53-pmu";
            interrupts = <0 100 4>;
            interrupt-affinity = <&{/cpus/cpu@0}>;
        };
        pmu-big {
            compatible = "arm,cortex-a72-pmu";
            interrupts = <0 101 4>;
            interrupt-affinity = <&{/cpus/cpu@1}>;
        };
    };"#;

pub struct Machine<'a> {
    pub options: Options,
    pub image: &'a Path,
    /// Takes the device tree and the console's log.
    pub folder: &'a Path,
    pub ram: &'a File,
    pub ssh_port: u16,
    /// Forwarded to the same number in the guest, for both UDP and TCP.
    pub ports: &'a [u16],
}

impl Machine<'_> {
    /// A QEMU that dies with the thread that starts it, even if this process is killed.
    pub fn command(&self) -> Result<Command> {
        let mut qemu = self.hardware()?;
        let mut network =
            format!("user,id=net,ipv6=off,hostfwd=tcp:127.0.0.1:{}-:22", self.ssh_port);
        for port in self.ports {
            for protocol in ["tcp", "udp"] {
                network += &format!(",hostfwd={protocol}:127.0.0.1:{port}-:{port}");
            }
        }
        qemu.args(["-netdev", &network, "-device", "virtio-net-device,netdev=net"]);
        qemu.arg("-kernel").arg(self.image.join("vmlinuz"));
        qemu.arg("-initrd").arg(self.image.join("initrd"));
        qemu.args(["-append", "console=ttyAMA0 quiet cryptomgr.notests panic=-1"]);
        qemu.args((!self.options.restarts).then_some("-no-reboot"));
        qemu.args(["-serial", "file:console.log"]);
        if self.options.kernel == Kernel::Arm64 {
            self.write_device_tree()?;
            qemu.args(["-dtb", "board.dtb"]);
        }
        Ok(qemu)
    }

    fn hardware(&self) -> Result<Command> {
        let (program, machine) = match self.options.kernel {
            Kernel::Arm64 => ("qemu-system-aarch64", "virt,gic-version=3,memory-backend=ram"),
            Kernel::Armhf => ("qemu-system-arm", "virt,highmem=off,memory-backend=ram"),
        };
        let ram = format!("/proc/{}/fd/{}", process::id(), self.ram.as_raw_fd());
        let mut qemu = Command::new(skip::program("setpriv", "util-linux")?);
        qemu.args(["--pdeathsig", "KILL"]).arg(emulator(program)?);
        qemu.args(["-M", machine, "-cpu", self.options.cpu, "-smp", "2"]);
        qemu.args(["-m", &format!("{}M", RAM_BYTES >> 20), "-object"]);
        qemu.arg(format!("memory-backend-file,id=ram,size={RAM_BYTES},mem-path={ram},share=on"));
        qemu.args(["-nodefaults", "-display", "none"]).current_dir(self.folder);
        if self.options.count_instructions {
            qemu.args(["-icount", "shift=1"]);
        }
        Ok(qemu)
    }

    /// QEMU's own tree, under an i.MX8M's name and with its DDR PMU.
    fn write_device_tree(&self) -> Result<()> {
        let dtc = |args: &str| -> Result<String> {
            let mut dtc = Command::new(skip::program("dtc", "device-tree-compiler")?);
            dtc.args(args.split(' ')).current_dir(self.folder).read()
        };
        self.hardware()?.args(["-M", "dumpdtb=virt.dtb"]).read()?;
        let virt = dtc("-q -I dtb -O dts virt.dtb")?;
        fs::remove_file(self.folder.join("virt.dtb"))?;
        let soc = match self.options.soc {
            Soc::Imx8mp => "imx8mp",
            Soc::Imx8mm => "imx8mm",
        };
        let address = RAM_ADDRESS + DDR_REGISTERS_OFFSET;
        let clusters = if self.options.two_clusters { TWO_CLUSTERS } else { "" };
        let board = format!(
            r#"{virt}{clusters}
            / {{
                compatible = "fsl,{soc}-evk", "fsl,{soc}", "linux,dummy-virt";
                model = "Virtual {soc} EVK";
                reserved-memory {{
                    #address-cells = <2>;
                    #size-cells = <2>;
                    ranges;
                    registers@{address:x} {{ reg = <0 {address:#x} 0 0x100000>; no-map; }};
                }};
                ddr-pmu@{address:x} {{
                    compatible = "fsl,{soc}-ddr-pmu", "fsl,imx8m-ddr-pmu";
                    reg = <0 {address:#x} 0 0x1000>;
                    interrupts = <0 98 4>;
                }};
            }};"#
        );
        fs::write(self.folder.join("board.dts"), board)?;
        dtc("-q -I dts -O dtb -o board.dtb board.dts").map(drop)
    }
}

/// Debian 12's own QEMU, 7.2, can go on running code that the kernel has patched, if the other CPU
/// was in it at that moment. A tracepoint then stays off, for perf as for us.
fn emulator(program: &str) -> Result<PathBuf> {
    static BACKPORT: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
        fs::read_to_string("/etc/debian_version").ok().filter(|it| it.starts_with("12."))?;
        let warn = |error| eprintln!("warning: tracepoints may fail under QEMU 7.2: {error:#}");
        debian::backported(PACKAGE).map_err(warn).ok()
    });
    const PACKAGE: &str = "qemu-system-arm";
    // It also brings the libraries that the backport needs.
    let installed = skip::program(program, PACKAGE)?;
    Ok(BACKPORT.as_ref().map_or(installed, |root| root.join("usr/bin").join(program)))
}
