//! Compares what the agent moved under `--load` with what the controller counted.

use std::io::{self, Write};

use boardperf_wire::LoadPattern;

use super::traffic::{Gauge, millions, percent};

/// `idle` and `loaded` are the mean totals of reads, writes and both.
pub fn write(
    out: &mut dyn Write,
    gauges: &[Gauge],
    idle: [Option<f64>; 3],
    loaded: [Option<f64>; 3],
) -> io::Result<()> {
    let achieved = |name| gauges.iter().find(|gauge| gauge.series.name == name)?.latest.rate;
    let (read, write) = (achieved(LoadPattern::READ_SERIES), achieved(LoadPattern::WRITE_SERIES));
    let achieved = [read, write, read.zip(write).map(|(read, write)| read + write)];

    let titles = ["achieved", "counted", "before", "rise", "rise/achieved"];
    writeln!(out, "\n{:<10}{}", "load, MB/s", titles.map(|title| format!("{title:>15}")).concat())?;
    for (index, direction) in ["read", "write", "total"].into_iter().enumerate() {
        let rise = loaded[index].zip(idle[index]).map(|(loaded, idle)| (loaded - idle).max(0.0));
        let ratio =
            rise.zip(achieved[index].filter(|rate| *rate > 0.0)).map(|(rise, rate)| rise / rate);
        let rates = [achieved[index], loaded[index], idle[index], rise]
            .map(|rate| format!("{:>15}", millions(rate)));
        writeln!(
            out,
            "{}",
            format!("{direction:<10}{}{:>15}", rates.concat(), percent(ratio, 0)).trim_end()
        )?;
    }
    writeln!(
        out,
        "\nWith a right board file the count rises by about what was achieved. A cache may also read\n\
         what it is about to write. A rise of a half or of twice that points to a wrong `bus_bits`."
    )
}
