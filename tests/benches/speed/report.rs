//! The table, in Markdown.

use std::fmt;

#[derive(Clone, Copy)]
pub enum Figure {
    Seconds(f64),
    Mebibytes(f64),
}

impl Figure {
    fn number(self) -> f64 {
        let (Self::Seconds(number) | Self::Mebibytes(number)) = self;
        number
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Seconds(seconds) if seconds < 0.1 => write!(f, "{:.2} ms", seconds * 1e3),
            Self::Seconds(seconds) => write!(f, "{seconds:.3} s"),
            Self::Mebibytes(size) => write!(f, "{size:.1} MiB"),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Target {
    /// The other figure over ours is at least this.
    TimesAsFast(f64),
    /// Our figure over the other is at most this.
    AtMost(f64),
}

pub fn header() {
    println!("| Work | Levelsmith | Beside | Ratio | Target | Holds |\n|---|---|---|---|---|---|");
}

/// The ratio is rounded against us.
pub fn row(work: &str, ours: Figure, (name, other): (&str, Figure), target: Target) {
    let share = ours.number() / other.number();
    let (ratio, target, holds) = match target {
        Target::TimesAsFast(least) => {
            let ratio = (10.0 / share).floor() / 10.0;
            (format!("{ratio:.1}× as fast"), format!("at least {least}×"), ratio >= least)
        }
        Target::AtMost(most) => {
            let ratio = (100.0 * share).ceil() / 100.0;
            (format!("{ratio:.2}×"), format!("at most {most}×"), ratio <= most)
        }
    };
    println!("| {work} | {ours} | {name}: {other} | {ratio} | {target} | {} |", verdict(holds));
}

/// A row that has no target.
pub fn remark(work: &str, ours: impl fmt::Display, beside: &str) {
    println!("| {work} | {ours} | {beside} | | | |");
}

pub fn repaints(work: &str, count: usize) {
    println!("| {work} | {count} repaints | | | none | {} |", verdict(count == 0));
}

fn verdict(holds: bool) -> &'static str {
    if holds { "yes" } else { "**no**" }
}

pub fn median(numbers: impl IntoIterator<Item = f64>) -> f64 {
    let mut numbers: Vec<_> = numbers.into_iter().collect();
    numbers.sort_by(f64::total_cmp);
    numbers[numbers.len() / 2]
}
