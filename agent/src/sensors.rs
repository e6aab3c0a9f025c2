//! Clock rates, temperatures and thermal throttling, from sysfs.

use std::fs;
use std::path::{Path, PathBuf};

use boardperf_wire::{Frame, Nanoseconds, Problem, Reading, Readings, Series, SeriesKind};

use crate::instrument::{Instrument, RingMemory};
use crate::outbox::Outbox;
use crate::stop::Stop;
use crate::{series, sys};

/// Governors and thermal zones are slow, and some sensors sit on a slow bus.
const INTERVALS: std::ops::RangeInclusive<Nanoseconds> = 250_000_000..=1_000_000_000;
/// Parts of the names that vendors give a memory controller's devfreq device.
const MEMORY_CONTROLLERS: [&str; 4] = ["ddr", "dmc", "emc", "memory-controller"];
/// Parts of the types of cooling devices that slow something down, as a fan does not.
const THROTTLES: [&str; 3] = ["cpufreq", "devfreq", "Processor"];

pub struct Sensors {
    sensors: Vec<Sensor>,
    interval: Nanoseconds,
}

struct Sensor {
    series: Series,
    path: PathBuf,
    scale: f64,
}

impl Sensors {
    /// Reads about as often as `interval`, within reason.
    pub fn open(interval: Nanoseconds) -> Self {
        let interval = interval.clamp(*INTERVALS.start(), *INTERVALS.end());
        Self { sensors: find(Path::new("/sys")), interval }
    }

    fn throttling(&self, readings: &[Reading]) -> Option<Problem> {
        let (sensor, _) = self.sensors.iter().zip(readings).find(|(sensor, reading)| {
            sensor.series.kind == SeriesKind::Throttling && reading.value > Some(0.0)
        })?;
        let problem = Problem::new("the board is too hot, and the kernel has slowed it down")
            .note(format!("the cooling device {} is active", sensor.series.name));
        Some(problem.help("cool the board, or compare only runs at the same clock rates"))
    }
}

impl Instrument for Sensors {
    fn enable(&mut self) -> Result<(), Problem> {
        Ok(())
    }

    fn run(self: Box<Self>, stop: &Stop, outbox: &Outbox) -> Result<RingMemory, Problem> {
        let mut frames: Vec<_> =
            self.sensors.iter().map(|it| Frame::Series(it.series.clone())).collect();
        let (mut start, mut has_warned) = (sys::now(), false);
        let mut is_running = !self.sensors.is_empty();
        while is_running {
            is_running = stop.sleep_until(start + self.interval);
            let readings: Vec<_> = self.sensors.iter().map(Sensor::read).collect();
            if !has_warned && let Some(warning) = self.throttling(&readings) {
                frames.push(Frame::Note(warning));
                has_warned = true;
            }
            let end = sys::now();
            frames.push(Frame::Readings(Readings { start, end, readings }));
            outbox.emit(&std::mem::take(&mut frames))?;
            start = end;
        }
        Ok(RingMemory::default())
    }
}

impl Sensor {
    /// A sensor that is switched off refuses to be read.
    fn read(&self) -> Reading {
        let value = number(&self.path).map(|value| value * self.scale);
        Reading { value, ..Reading::exact(self.series.id, 0.0) }
    }
}

fn find(sysfs: &Path) -> Vec<Sensor> {
    let mut sensors = Vec::new();
    let mut add = |kind, name: &str, unit, path: PathBuf, peak: Option<PathBuf>, scale: f64| {
        let peak = peak.and_then(|peak| number(&peak)).map(|peak| peak * scale);
        if path.exists() {
            sensors.push(Sensor {
                series: Series { peak, ..series::new(kind, name, unit) },
                path,
                scale,
            });
        }
    };
    for (name, folder) in folders(&sysfs.join("devices/system/cpu/cpufreq"), "policy") {
        let (now, most) = (folder.join("scaling_cur_freq"), folder.join("cpuinfo_max_freq"));
        add(SeriesKind::CpuFrequency, &name.replace("policy", "cpu"), "Hz", now, Some(most), 1e3);
    }
    for (name, folder) in folders(&sysfs.join("class/devfreq"), "") {
        if MEMORY_CONTROLLERS.iter().any(|part| name.contains(part)) {
            let (now, most) = (folder.join("cur_freq"), folder.join("max_freq"));
            add(SeriesKind::DdrFrequency, &name, "Hz", now, Some(most), 1.0);
        }
    }
    let thermal = sysfs.join("class/thermal");
    for (name, folder) in folders(&thermal, "thermal_zone") {
        let name = text(&folder.join("type")).unwrap_or(name);
        add(SeriesKind::Temperature, &name, "°C", folder.join("temp"), None, 1e-3);
    }
    for (_, folder) in folders(&thermal, "cooling_device") {
        let name = text(&folder.join("type")).unwrap_or_default();
        if THROTTLES.iter().any(|part| name.contains(part)) {
            let (now, most) = (folder.join("cur_state"), folder.join("max_state"));
            add(SeriesKind::Throttling, &name, "steps", now, Some(most), 1.0);
        }
    }
    sensors
}

fn folders(parent: &Path, prefix: &str) -> Vec<(String, PathBuf)> {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    let named =
        entries.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path()));
    let mut folders: Vec<_> = named.filter(|(name, _)| name.starts_with(prefix)).collect();
    folders.sort();
    folders
}

fn text(path: &Path) -> Option<String> {
    Some(fs::read_to_string(path).ok()?.trim().to_owned())
}

fn number(path: &Path) -> Option<f64> {
    text(path)?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clocks_temperatures_and_throttles_are_found_and_fans_are_not() {
        let sysfs = tempfile::tempdir().unwrap();
        let write = |path: &str, text: &str| {
            let path = sysfs.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{text}\n")).unwrap();
        };
        write("devices/system/cpu/cpufreq/policy0/scaling_cur_freq", "1200000");
        write("class/devfreq/3d400000.memory-controller/cur_freq", "750000000");
        write("class/devfreq/38000000.gpu/cur_freq", "800000000");
        write("class/thermal/thermal_zone0/type", "cpu-thermal");
        write("class/thermal/thermal_zone0/temp", "86500");
        write("class/thermal/cooling_device0/type", "cpufreq-cpu0");
        write("class/thermal/cooling_device0/cur_state", "0");
        write("class/thermal/cooling_device1/type", "pwm-fan");
        write("class/thermal/cooling_device1/cur_state", "3");

        let sensors = Sensors { sensors: find(sysfs.path()), interval: 0 };
        let read = || sensors.sensors.iter().map(Sensor::read).collect::<Vec<_>>();
        let names: Vec<_> = sensors.sensors.iter().map(|it| it.series.name.as_str()).collect();
        assert_eq!(names, ["cpu0", "3d400000.memory-controller", "cpu-thermal", "cpufreq-cpu0"]);
        let values: Vec<_> = read().iter().filter_map(|reading| reading.value).collect();
        assert_eq!(values, [1.2e9, 750e6, 86.5, 0.0]);
        assert_eq!(sensors.throttling(&read()), None);

        write("class/thermal/cooling_device0/cur_state", "1");
        assert!(sensors.throttling(&read()).unwrap().notes[0].contains("cpufreq-cpu0"));
    }
}
