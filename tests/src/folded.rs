//! Folded stacks, as `boardperf export --format folded` writes them, for tests to ask about.

use std::fmt;

/// Each stack's frames, from the thread's name down to the leaf, and its samples.
pub struct Folded(Vec<(Vec<String>, u64)>);

impl Folded {
    #[track_caller]
    pub fn parse(text: &str) -> Self {
        let stack = |line: &str| {
            let (frames, samples) = line.rsplit_once(' ')?;
            Some((frames.split(';').map(str::to_owned).collect(), samples.parse().ok()?))
        };
        let stacks: Option<_> = text.lines().map(stack).collect();
        Self(stacks.unwrap_or_else(|| panic!("these are not folded stacks:\n{text}")))
    }

    pub fn samples(&self) -> u64 {
        self.0.iter().map(|(_, samples)| samples).sum()
    }

    /// The stacks in which these frames follow one another, with none between them.
    pub fn through(&self, chain: &[&str]) -> Self {
        self.filter(|frames| frames.windows(chain.len()).any(|window| window == chain))
    }

    pub fn filter(&self, keep: impl Fn(&[String]) -> bool) -> Self {
        Self(self.0.iter().filter(|(frames, _)| keep(frames)).cloned().collect())
    }

    pub fn map(&self, change: impl Fn(&[String]) -> Vec<String>) -> Self {
        let mut merged = std::collections::BTreeMap::new();
        self.0.iter().for_each(|(frames, n)| *merged.entry(change(frames)).or_default() += n);
        Self(merged.into_iter().collect())
    }

    /// The share of the samples, from 0 to 1, that are [`Self::through`] these frames.
    pub fn share(&self, chain: &[&str]) -> f64 {
        self.through(chain).samples() as f64 / self.samples().max(1) as f64
    }
}

/// The heaviest stacks, for the message of a failing test.
impl fmt::Display for Folded {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut stacks: Vec<_> = self.0.iter().collect();
        stacks.sort_by_key(|(_, samples)| std::cmp::Reverse(*samples));
        writeln!(f, "{} samples", self.samples())?;
        stacks.iter().take(25).try_for_each(|(frames, n)| writeln!(f, "{n:6} {}", frames.join(";")))
    }
}
