//! Lists of CPUs as the kernel and perf write them: `0-3,6`.

/// Above the kernel's largest `NR_CPUS`.
const MAX_CPU: u32 = 16_384;

/// Sorted, without repeats.
pub fn parse_cpu_list(list: &str) -> Option<Vec<u32>> {
    let mut cpus = std::collections::BTreeSet::new();
    for range in list.split(',') {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let (first, last): (u32, u32) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
        if first > last || last > MAX_CPU {
            return None;
        }
        cpus.extend(first..=last);
    }
    Some(cpus.into_iter().collect())
}

/// Takes sorted CPUs.
pub fn format_cpu_list(cpus: &[u32]) -> String {
    let runs = cpus.chunk_by(|&before, &after| before.checked_add(1) == Some(after));
    let ranges = runs.map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    ranges.collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_come_back_in_their_shortest_form() {
        assert_eq!(format_cpu_list(&parse_cpu_list("6, 2,0-1,1-3\n").unwrap()), "0-3,6");
        for bad in ["", "3-1", "a", "0-4000000000", "1,,2"] {
            assert_eq!(parse_cpu_list(bad), None, "{bad}");
        }
    }
}
