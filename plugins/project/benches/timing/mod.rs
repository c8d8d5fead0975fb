//! The timer of every benchmark that takes the least of several runs.
#![allow(clippy::disallowed_methods, reason = "a benchmark reads the clock")]

use std::hint::black_box;
use std::time::Instant;

/// The least time of some runs, in seconds.
pub fn least<T>(runs: usize, mut run: impl FnMut() -> T) -> f64 {
    let time = |_| {
        let start = Instant::now();
        let made = black_box(run());
        let time = start.elapsed().as_secs_f64();
        drop(made);
        time
    };
    (0..runs).map(time).fold(f64::MAX, f64::min)
}
