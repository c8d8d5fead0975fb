//! Printing each figure beside its target.

use std::fmt::Display;
use std::process::ExitCode;

/// What a figure is held to.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// No more than this.
    AtMost(f64),
    /// No less than this.
    AtLeast(f64),
    /// The figure is only for comparison.
    None,
}

/// The figures of one benchmark.
pub struct Report {
    missed: Vec<String>,
}

/// About three digits of a number.
fn rounded(number: f64) -> String {
    let decimals = [100.0, 10.0, 0.1].iter().take_while(|step| number.abs() < **step).count();
    format!("{number:.decimals$}")
}

impl Report {
    /// Prints the benchmark's title.
    pub fn new(title: &str) -> Self {
        println!("\n== {title}");
        Self { missed: Vec::new() }
    }

    /// Prints a figure, and says MISSED if it is on the wrong side of its target.
    pub fn figure(&mut self, name: impl Display, value: f64, unit: &str, target: Target) {
        self.figure_with(name, value, unit, target, "");
    }

    /// The same with a remark.
    pub fn figure_with(&mut self, name: impl Display, value: f64, unit: &str, target: Target, remark: impl Display) {
        let (wanted, is_met) = match target {
            Target::AtMost(most) => (format!("at most {most}"), value <= most),
            Target::AtLeast(least) => (format!("at least {least}"), value >= least),
            Target::None => (String::new(), true),
        };
        let (name, value, verdict) = (name.to_string(), rounded(value), if is_met { "" } else { "MISSED" });
        println!("{}", format!("{name:<64}{value:>8} {unit:<4}{wanted:<15}{verdict:<7}{remark}").trim_end());
        self.missed.extend((!is_met).then(|| format!("{name}: {value} {unit}, and not {wanted}")));
    }

    /// Starts a group of figures.
    pub fn section(&self, title: impl Display) {
        println!("-- {title}");
    }

    /// Says that something could not be measured though it should be, which counts as a miss.
    pub fn fail(&mut self, name: impl Display, why: impl Display) {
        println!("{:<64} FAILED: {why}", name.to_string());
        self.missed.push(format!("{name}: {why}"));
    }

    /// Says that something is not measured, and why.
    pub fn skip(&self, name: impl Display, why: impl Display) {
        println!("{:<64} skipped: {why}", name.to_string());
    }

    /// Lists the misses again. The benchmark fails if there is one.
    pub fn finish(self) -> ExitCode {
        self.missed.iter().for_each(|miss| println!("MISSED {miss}"));
        ExitCode::from(u8::from(!self.missed.is_empty()))
    }
}

/// The parts of a benchmark that are named after `--`, or all if none of them is.
pub fn chosen<T>(parts: impl IntoIterator<Item = (&'static str, T)>) -> Vec<(&'static str, T)> {
    let (named, others): (Vec<_>, _) = parts.into_iter().partition(|part| std::env::args().any(|word| word == part.0));
    if named.is_empty() { others } else { named }
}
