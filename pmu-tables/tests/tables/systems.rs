//! What seven systems show in sysfs, going by their drivers' source. None was read from silicon.
//!
//! In `sysfs/*.txt` a folder is followed by its files, as `NAME=CONTENT`. A folder without a
//! leading slash is a PMU's, an event that is only a number has that `event` term, and `;` is NUL.

use std::collections::BTreeMap;

use boardperf_tables::{Catalog, Machine, Result};
use boardperf_wire::{BoardChoice, Problem};

const DEVICES: &str = "/sys/bus/event_source/devices";

#[derive(Clone, Default)]
pub struct System(pub BTreeMap<String, String>);

impl System {
    pub fn named(name: &str) -> Self {
        let path = format!("{}/tests/tables/sysfs/{name}.txt", env!("CARGO_MANIFEST_DIR"));
        let system = Self::default().with(&std::fs::read_to_string(path).unwrap());
        match name {
            "alderlake" => system.x86("GenuineIntel", 6, 0x97, 20),
            "zen4" => system.x86("AuthenticAMD", 25, 0x61, 16),
            _ => system,
        }
    }

    pub fn with(mut self, text: &str) -> Self {
        let mut folder = String::new();
        for word in text.split_whitespace() {
            let Some((name, content)) = word.split_once('=') else {
                folder = absolute(word);
                continue;
            };
            let term = if folder.ends_with("/events") && content.starts_with("0x") {
                "event="
            } else {
                ""
            };
            self.0.insert(
                format!("{folder}/{name}"),
                format!("{term}{}\n", content.replace(';', "\0")),
            );
        }
        self
    }

    pub fn without(mut self, prefix: &str) -> Self {
        let before = self.0.len();
        self.0.retain(|path, _| !path.starts_with(&absolute(prefix)));
        assert!(self.0.len() < before, "no {prefix}");
        self
    }

    pub fn x86(mut self, vendor: &str, family: u32, model: u32, cpus: u32) -> Self {
        let block = |cpu| {
            format!(
                "processor\t: {cpu}\nvendor_id\t: {vendor}\ncpu family\t: {family}\nmodel\t\t: {model}\n\n"
            )
        };
        self.0.insert("/proc/cpuinfo".into(), (0..cpus).map(block).collect());
        self.with(&format!("/sys/devices/system/cpu online=0-{}", cpus - 1))
    }

    /// One Arm core whose driver lists no events, and so denies none.
    pub fn arm_core(midr: u32) -> Self {
        Self::default().with(&format!(
            "armv8_pmuv3_0 type=8 cpus=0 armv8_pmuv3_0/format event=config:0-15
             /sys/devices/system/cpu/cpu0/regs/identification midr_el1={midr:#x}"
        ))
    }

    pub fn catalog(&self) -> Catalog {
        Catalog::new(Machine::new(self.0.clone()), &BoardChoice::Recognised).unwrap()
    }

    pub fn with_file(&self, yaml: &str) -> Result<Catalog> {
        let choice = BoardChoice::Files(vec![("mine.yaml".into(), yaml.into())]);
        Catalog::new(Machine::new(self.0.clone()), &choice)
    }
}

fn absolute(path: &str) -> String {
    if path.starts_with('/') { path.to_owned() } else { format!("{DEVICES}/{path}") }
}

pub fn catalog(system: &str) -> Catalog {
    System::named(system).catalog()
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T>, words: &[&str]) {
    let Err(Problem { message, notes, help }) = result else {
        panic!("accepted, but wanted {words:?}")
    };
    let all = format!("{message}\n{}\n{}", notes.join("\n"), help.unwrap_or_default());
    for word in words {
        assert!(all.contains(word), "no {word:?} in:\n{all}");
    }
}
