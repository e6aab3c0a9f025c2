//! All figures as one Markdown table, each with its ratio to a peer's and its target.

/// How a figure is written. In all of them, less is better.
#[derive(Clone, Copy)]
pub struct Unit {
    steps: &'static [(f64, &'static str)],
}

impl Unit {
    pub const SECONDS: Self =
        Self { steps: &[(1e-9, " ns"), (1e-6, " µs"), (1e-3, " ms"), (1.0, " s")] };
    pub const BYTES: Self =
        Self { steps: &[(1.0, " B"), (1e3, " kB"), (1e6, " MB"), (1e9, " GB")] };
    /// Of a fraction: 0.05 is written as 5%.
    pub const PERCENT: Self = Self { steps: &[(0.01, "%")] };

    fn show(self, value: f64) -> String {
        let step = self.steps.iter().rfind(|(scale, _)| value.abs() >= *scale);
        let (scale, suffix) = step.unwrap_or(&self.steps[0]);
        format!("{}{suffix}", three_digits(value / scale))
    }
}

#[derive(Clone, Copy)]
pub enum Target {
    /// Shown for comparison only.
    None,
    /// The peer's figure is at least this many times ours.
    Times(f64),
    /// Ours is no more than the peer's, give or take this share, which is the measurement's noise.
    Level { noise: f64 },
    /// Ours is at most this.
    AtMost(f64),
}

/// Prints each row as it is added.
pub struct Table(());

impl Table {
    pub fn print_head() {
        println!("| | boardperf | Peer | Peer's | Ratio | Target | Met |");
        println!("|---|--:|---|--:|--:|--:|---|");
    }

    /// The rows that follow belong under this title.
    pub fn part(title: &str) -> Self {
        println!("| **{title}** | | | | | | |");
        Self(())
    }

    /// Our figure beside a peer's.
    pub fn compare(&self, what: &str, unit: Unit, ours: f64, peer: (&str, f64), target: Target) {
        let (name, theirs) = peer;
        let ratio = if ours > 0.0 && theirs > 0.0 {
            three_digits(theirs / ours) + "x"
        } else {
            String::new()
        };
        let verdict = verdict(unit, ours, theirs, target);
        println!(
            "| {what} | {} | {name} | {} | {ratio} | {verdict} |",
            unit.show(ours),
            unit.show(theirs)
        );
    }

    /// A figure of ours that has no peer.
    pub fn alone(&self, what: &str, unit: Unit, ours: f64, target: Target) {
        println!(
            "| {what} | {} | | | | {} |",
            unit.show(ours),
            verdict(unit, ours, f64::NAN, target)
        );
    }
}

/// The last two cells.
fn verdict(unit: Unit, ours: f64, theirs: f64, target: Target) -> String {
    let (goal, is_met) = match target {
        Target::None => return "|".into(),
        Target::Times(times) => (format!("{times}x"), ours * times <= theirs),
        Target::Level { noise } => {
            (format!("1x, ± {}", Unit::PERCENT.show(noise)), ours <= theirs * (1.0 + noise))
        }
        Target::AtMost(limit) => (unit.show(limit), ours <= limit),
    };
    format!("{goal} | {}", if is_met { "yes" } else { "**no**" })
}

fn three_digits(value: f64) -> String {
    let decimals = [100.0, 10.0].iter().filter(|&&limit| value.abs() < limit).count();
    format!("{value:.decimals$}")
}
