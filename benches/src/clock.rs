//! Measuring time and memory. All times are in seconds.

use std::hint::black_box;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

/// How long some work takes, and what it makes, which is dropped only afterwards.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let made = black_box(work());
    (start.elapsed().as_secs_f64(), made)
}

/// The least of some times.
pub fn least_of(times: impl IntoIterator<Item = f64>) -> f64 {
    times.into_iter().fold(f64::INFINITY, f64::min)
}

/// The middle one of some times.
pub fn median(times: impl IntoIterator<Item = f64>) -> f64 {
    let mut times = Vec::from_iter(times);
    times.sort_by(f64::total_cmp);
    times.get(times.len() / 2).copied().unwrap_or(f64::NAN)
}

/// The least time of some runs.
pub fn least<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    least_of((0..runs).map(|_| timed(&mut work).0))
}

/// The least time that `work` takes on what `prepare` gives, of as many runs as fit in 100 ms, and at least five.
pub fn least_on<T, R>(mut prepare: impl FnMut() -> T, mut work: impl FnMut(T) -> R) -> f64 {
    let began = Instant::now();
    let runs = (0..).take_while(|run| *run < 5 || began.elapsed() < Duration::from_millis(100));
    least_of(runs.map(|_: usize| {
        let input = prepare();
        timed(|| work(input)).0
    }))
}

/// What some work took of its thread.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spent {
    /// By the clock on the wall.
    pub wall: f64,
    /// The same without the time for which the thread stood in line for a core. Only Linux tells that.
    pub held: f64,
    /// For which the thread ran. It leaves out waiting for the disk or for other threads too.
    pub cpu: f64,
}

fn time_in_line() -> Option<f64> {
    let counts = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    Some(counts.split(' ').nth(1)?.parse::<f64>().ok()? / 1e9)
}

/// What some work takes by each clock.
pub fn spent<T>(work: impl FnOnce() -> T) -> (Spent, T) {
    let (wall, (cpu, in_line, made)) = timed(|| {
        let (before, start) = (time_in_line(), ThreadTime::now());
        let made = work();
        (start.elapsed().as_secs_f64(), time_in_line().zip(before).map_or(0.0, |(now, then)| now - then), made)
    });
    // Some systems count a thread's time in coarse ticks.
    let cpu = cpu.min(wall);
    (Spent { wall, held: (wall - in_line).max(cpu), cpu }, made)
}

/// Megabytes of this process: `VmRSS` now, or `VmHWM` at its peak. Only Linux tells.
pub fn megabytes(measure: &str) -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix(measure)?.strip_prefix(':'))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0 / 1e6)
}
