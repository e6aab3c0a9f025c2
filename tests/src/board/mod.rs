//! A virtual i.MX8M board: Debian's kernel under QEMU, with Dropbear, BusyBox, perf, and the
//! kernel's own DDR driver over modelled registers.

mod access;
mod ddr;
mod image;
mod qemu;
mod traffic;

use std::fs::{self, File};
use std::net::{Ipv4Addr, TcpListener, UdpSocket};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

pub use access::{Access, Port, ROOT, USER};
pub use ddr::Ddr;
pub use traffic::{Direction, Master};

use crate::sys::{self, SharedPage};
use crate::{paths, skip};

/// The i.MX8MP's A53 cluster, first display controller and NPU.
pub const DEFAULT_TRAFFIC: [Master; 3] = [
    Master::steady(0x00, 400e6, 100e6),
    Master::steady(0x68, 500e6, 0.0),
    Master::steady(0x73, 250e6, 50e6),
];

const FORWARDED_PORTS: usize = 48;
const BOOT_LIMIT: Duration = Duration::from_secs(300);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kernel {
    Arm64,
    /// 32-bit, with neither perf nor a DDR PMU.
    Armhf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Soc {
    /// Its filtered events count bytes.
    Imx8mp,
    /// Its filtered events count bursts.
    Imx8mm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    pub kernel: Kernel,
    pub soc: Soc,
    /// As QEMU's `-cpu` takes it.
    pub cpu: &'static str,
    /// Adds `inst_retired` to the core PMU. The guest's time then drifts from the DDR model's.
    pub count_instructions: bool,
    /// Each CPU is a cluster with a PMU of its own, as on big.LITTLE. Their overflow interrupts
    /// lead nowhere, as on a board with a wrong device tree.
    pub two_clusters: bool,
    /// It boots again after a panic, and does not just stop.
    pub restarts: bool,
}

impl Options {
    pub const IMX8MP: Self = Self {
        kernel: Kernel::Arm64,
        soc: Soc::Imx8mp,
        cpu: "cortex-a53",
        count_instructions: false,
        two_clusters: false,
        restarts: false,
    };
    pub const IMX8MM: Self = Self { soc: Soc::Imx8mm, ..Self::IMX8MP };
    pub const POINTER_AUTHENTICATION: Self = Self { cpu: "max,pauth-impdef=on", ..Self::IMX8MP };
    pub const TWO_CLUSTERS: Self =
        Self { two_clusters: true, count_instructions: true, ..Self::IMX8MP };
    pub const ARMHF: Self = Self { kernel: Kernel::Armhf, cpu: "cortex-a7", ..Self::IMX8MP };
}

/// A running board. It stops when this is dropped, or when the process ends in any way.
pub struct VirtualBoard {
    pub access: Access,
    pub ddr: Ddr,
    qemu: Qemu,
    _folder: TempDir,
}

impl VirtualBoard {
    /// Makes the board's image, unless it is cached. [`Self::boot`] does so too.
    pub fn prepare(kernel: Kernel) -> Result<()> {
        image::get(kernel).map(drop)
    }

    /// Boots, with [`DEFAULT_TRAFFIC`], and waits until ssh answers.
    pub fn boot(options: Options) -> Result<Self> {
        skip::program("ssh", "openssh-client")?;
        let image = image::get(options.kernel)?;
        let folder = paths::scratch("board")?;
        let ports = free_ports(1 + FORWARDED_PORTS);
        let (&ssh_port, ports) = ports.split_first().context("no free port on loopback")?;
        let ram = sys::memory_file(qemu::RAM_BYTES)?;
        let machine = qemu::Machine {
            options,
            image: &image,
            folder: folder.path(),
            ram: &ram,
            ssh_port,
            ports,
        };
        let mut command = machine.command()?;
        command.stdin(Stdio::null()).stderr(File::create(folder.path().join("qemu.log"))?);
        let mut board = Self {
            access: Access::create(folder.path(), &image, ssh_port, ports)?,
            ddr: Ddr::start(options.soc, SharedPage::map(&ram, qemu::DDR_REGISTERS_OFFSET)?),
            qemu: Qemu::spawn(command)?,
            _folder: folder,
        };
        board.ddr.set_traffic(&DEFAULT_TRAFFIC);
        board.wait_for_ssh().with_context(|| board.logs())?;
        Ok(board)
    }

    /// QEMU's process, for measuring what the whole board costs.
    pub fn pid(&self) -> u32 {
        self.qemu.child.id()
    }

    fn wait_for_ssh(&mut self) -> Result<()> {
        let start = Instant::now();
        let console = self.access.folder().join("console.log");
        while !fs::read_to_string(&console).is_ok_and(|log| log.contains("The board is up.")) {
            ensure!(self.qemu.child.try_wait()?.is_none(), "QEMU stopped");
            ensure!(start.elapsed() < BOOT_LIMIT, "it is still booting");
            thread::sleep(Duration::from_millis(100));
        }
        self.access.sh("true").map(drop)
    }

    fn logs(&self) -> String {
        let log = |name| fs::read_to_string(self.access.folder().join(name)).unwrap_or_default();
        format!("the virtual board did not come up\n{}{}", log("qemu.log"), log("console.log"))
    }
}

/// QEMU is told to die with the *thread* that starts it, so one is kept for the purpose.
struct Qemu {
    child: Child,
    _keeps_parent_thread: mpsc::Sender<()>,
}

impl Qemu {
    fn spawn(mut command: Command) -> Result<Self> {
        let ((started, child), (keep, kept)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || {
            started.send(command.spawn()).ok();
            kept.recv().ok();
        });
        Ok(Self { child: child.recv()??, _keeps_parent_thread: keep })
    }
}

impl Drop for Qemu {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

/// Ports that are free on loopback for both TCP and UDP. They lie below the kernel's ephemeral
/// range, so that no outgoing connection takes one before it is used.
pub fn free_ports(count: usize) -> Vec<u16> {
    let is_free = |&port: &u16| {
        let address = (Ipv4Addr::LOCALHOST, port);
        TcpListener::bind(address).is_ok() && UdpSocket::bind(address).is_ok()
    };
    (fastrand::u16(12_000..31_000)..32_768).filter(is_free).take(count).collect()
}
