//! The text of `/tmp/perf-PID.map`, in which a JIT compiler names the code that it made.

use std::collections::BTreeSet;

use boardperf_wire::Symbol;

pub struct PerfMap {
    /// In the order written.
    symbols: Vec<Symbol>,
}

impl PerfMap {
    /// Lines read `START SIZE NAME`, in hexadecimal with or without `0x`. Others are skipped.
    pub fn parse(text: &[u8]) -> Self {
        let text = String::from_utf8_lossy(text);
        let symbols = text.trim_start_matches('\u{feff}').lines().filter_map(|line| {
            let (offset, rest) = number(line)?;
            let (size, name) = number(rest)?;
            Some(Symbol { offset, size, name: name.trim().into() })
        });
        Self { symbols: symbols.filter(|symbol| !symbol.name.is_empty()).collect() }
    }

    /// The functions that hold any of `addresses`, in the order written. Where memory was used
    /// twice the later line wins, as the file has no times.
    pub fn symbols(&self, addresses: impl IntoIterator<Item = u64>) -> Vec<Symbol> {
        let mut wanted: BTreeSet<u64> = addresses.into_iter().collect();
        let hit = self.symbols.iter().rev().filter(|symbol| {
            let extent = symbol.offset..symbol.offset.saturating_add(symbol.size);
            let held: Vec<u64> = wanted.range(extent).copied().collect();
            held.iter().filter(|address| wanted.remove(address)).count() > 0
        });
        let mut hit: Vec<_> = hit.cloned().collect();
        hit.reverse();
        hit
    }
}

fn number(text: &str) -> Option<(u64, &str)> {
    let (word, rest) = text.trim_start().split_once([' ', '\t'])?;
    let digits = word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word);
    Some((u64::from_str_radix(digits, 16).ok()?, rest))
}

#[cfg(test)]
mod tests {
    use super::PerfMap;

    #[test]
    fn the_later_line_names_reused_memory() {
        let text = "1000 100 old\r\n0x1000 0x40 JS:*new app.js:3\r\nnonsense\n2000 10 cold\n30";
        let symbols = PerfMap::parse(text.as_bytes()).symbols([0x1010, 0x1020, 0x2010]);
        let names: Vec<_> = symbols.iter().map(|symbol| symbol.name.as_str()).collect();
        assert_eq!(names, ["JS:*new app.js:3"]);
    }
}
