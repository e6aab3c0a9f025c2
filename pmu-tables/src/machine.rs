//! What the kernel publishes about a machine, read on first use.

use std::collections::BTreeMap;
use std::fs;
use std::sync::{Arc, OnceLock};

use crate::file::values::{parse_list, parse_number};
use crate::pmu::{DEVICES, Pmu};

/// A view of `/sys` and `/proc`. Paths are absolute.
pub trait Files: Send + Sync {
    fn read(&self, path: &str) -> Option<String>;
    /// The names in a folder; none if it is missing.
    fn list(&self, folder: &str) -> Vec<String>;
}

/// Paths and their contents.
impl Files for BTreeMap<String, String> {
    fn read(&self, path: &str) -> Option<String> {
        self.get(path).cloned()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let inside = self.keys().filter_map(|path| path.strip_prefix(folder)?.strip_prefix('/'));
        let mut names: Vec<_> = inside.filter_map(|rest| rest.split('/').next()).collect();
        names.dedup();
        names.into_iter().map(str::to_owned).collect()
    }
}

/// What kind of core a CPU is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum CpuId {
    /// `revision` is 0xVR for rVpR.
    Arm {
        implementer: u64,
        part: u64,
        revision: u64,
    },
    X86 {
        vendor: String,
        family: u64,
        model: u64,
    },
}

pub struct Machine {
    files: Arc<dyn Files>,
    pmus: OnceLock<Vec<Arc<Pmu>>>,
    cpuinfo: OnceLock<String>,
}

const CPUS: &str = "/sys/devices/system/cpu";

impl Machine {
    pub fn new(files: impl Files + 'static) -> Self {
        Self { files: Arc::new(files), pmus: OnceLock::new(), cpuinfo: OnceLock::new() }
    }

    /// The machine that this program runs on.
    pub fn local() -> Self {
        Self::new(FileSystem)
    }

    /// Every PMU in sysfs, by name.
    pub fn pmus(&self) -> &[Arc<Pmu>] {
        self.pmus.get_or_init(|| {
            let mut names = self.files.list(DEVICES);
            names.sort_unstable();
            names.into_iter().map(|name| Arc::new(Pmu::new(name, self.files.clone()))).collect()
        })
    }

    pub fn online_cpus(&self) -> Vec<u32> {
        let listed = self.value(&format!("{CPUS}/online")).and_then(|list| parse_list(&list));
        listed.unwrap_or_else(|| {
            let folders = self.files.list(CPUS);
            let numbers = folders.iter().filter_map(|name| name.strip_prefix("cpu")?.parse().ok());
            let mut cpus: Vec<_> = numbers.collect();
            cpus.sort_unstable();
            cpus
        })
    }

    pub fn cpu_id(&self, cpu: u32) -> Option<CpuId> {
        let midr = self.value(&format!("{CPUS}/cpu{cpu}/regs/identification/midr_el1"));
        if let Some(midr) = midr.as_deref().and_then(parse_number) {
            let revision = (midr >> 16 & 0xf0) | (midr & 0xf);
            let (implementer, part) = (midr >> 24 & 0xff, midr >> 4 & 0xfff);
            return Some(CpuId::Arm { implementer, part, revision });
        }
        let text = self.cpuinfo.get_or_init(|| self.value("/proc/cpuinfo").unwrap_or_default());
        let fields = text.lines().filter_map(|line| line.split_once(':'));
        let fields = fields.map(|(key, value)| (key.trim(), value.trim()));
        let own = fields.skip_while(|&(key, value)| key != "processor" || value.parse() != Ok(cpu));
        let field = |name| own.clone().find(|&(key, _)| key == name).map(|(_, value)| value);
        let number = |name| field(name).and_then(parse_number);
        Some(match field("vendor_id") {
            Some(vendor) => CpuId::X86 {
                vendor: vendor.to_owned(),
                family: number("cpu family")?,
                model: number("model")?,
            },
            None => CpuId::Arm {
                implementer: number("CPU implementer")?,
                part: number("CPU part")?,
                revision: number("CPU variant")? << 4 | number("CPU revision")?,
            },
        })
    }

    /// Whether cores run more than one thread.
    pub fn smt_on(&self) -> bool {
        self.value(&format!("{CPUS}/smt/active")).is_some_and(|active| active == "1")
    }

    /// Whether the kernel's lockup detector may hold a cycle counter.
    pub fn watchdog_on(&self) -> bool {
        self.value("/proc/sys/kernel/nmi_watchdog").is_some_and(|on| on == "1")
    }

    /// The device tree's root `compatible`, most specific first.
    pub fn compatible(&self) -> Vec<String> {
        let list = self.value("/proc/device-tree/compatible").unwrap_or_default();
        list.split('\0').filter(|name| !name.is_empty()).map(str::to_owned).collect()
    }

    /// The names that SoC drivers give. Firmware may register one ahead of the vendor's.
    pub fn soc_ids(&self) -> Vec<String> {
        (0..2).filter_map(|soc| self.value(&format!("/sys/devices/soc{soc}/soc_id"))).collect()
    }

    pub(crate) fn list(&self, folder: &str) -> Vec<String> {
        self.files.list(folder)
    }

    pub(crate) fn value(&self, path: &str) -> Option<String> {
        Some(self.files.read(path)?.trim().to_owned())
    }
}

struct FileSystem;

impl Files for FileSystem {
    fn read(&self, path: &str) -> Option<String> {
        Some(String::from_utf8_lossy(&fs::read(path).ok()?).into_owned())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}
