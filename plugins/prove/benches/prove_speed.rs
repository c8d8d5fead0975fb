//! The speed and the memory of the search. With `compare A B` it instead holds the fast search to the plain one on
//! the random adventures from A up to B, far more than the tests can.

#![allow(dead_code, unused_imports, reason = "it shares the tests' modules")]
#![allow(clippy::unwrap_used, clippy::panic, reason = "a benchmark stops at a fault")]

#[path = "../tests/prove/adventures.rs"]
mod adventures;
#[path = "../tests/prove/agreement.rs"]
mod agreement;
#[path = "../tests/prove/plain.rs"]
mod plain;
#[path = "../tests/prove/support.rs"]
mod support;

use std::ops::ControlFlow;
use std::process::ExitCode;

use barrow_bench::{Report, Target, chosen, megabytes};
use barrow_crawl::Game;
use barrow_prove::{Limits, Question, Sweep, Tally, Verdict, prove, prove_project};
use support::{Gates, files, hall, level, project, template};

/// The plain search cannot finish a seed of the depths, so it is stopped here.
const PLAIN_STATES: usize = 100_000;

/// The result, and the least of some times in milliseconds.
fn timed<T>(runs: usize, mut work: impl FnMut() -> T) -> (T, f64) {
    let (seconds, made) = (0..runs).map(|_| barrow_bench::timed(&mut work)).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    (made, seconds * 1e3)
}

fn depths(report: &mut Report) {
    let (depths, limits) = (template("depths"), Limits::default());
    let (mut fast, mut generating) = (0.0, 0.0);
    for seed in 1..=20 {
        let (played, time) = timed(5, || depths.for_seed(seed));
        let game = Game::new(played.content().unwrap().clone(), seed);
        let (proof, proving) = timed(5, || prove(game.content(), game.state(), &limits));
        assert_eq!(proof.verdict, Verdict::Sound);
        (fast, generating) = (fast + proving / 20.0, generating + time / 20.0);
    }
    report.figure_with("one seed of the depths", fast, "ms", Target::None, format!("generated in {generating:.2} ms"));
    let game = Game::new(depths.content().unwrap().clone(), 0);
    let (seen, slow) = timed(1, || plain::Plain::new(game.content()).search(game.state(), PLAIN_STATES));
    let end = if seen.is_complete { "finished" } else { "stopped unfinished" };
    let plain = format!("which is {end} after {} states", seen.states);
    report.figure_with("  beside the cell-by-cell search", slow / fast, "×", Target::AtLeast(100.0), plain);

    let (sweep, mut tally) =
        (Sweep { compiled: depths, question: Question::default(), pipeline: None }, Tally::default());
    let count = |rows: Vec<_>| {
        rows.iter().for_each(|row| tally.add(row));
        ControlFlow::Continue(())
    };
    let (seconds, ()) = barrow_bench::timed(|| sweep.run(0..1_000, 2, count).unwrap());
    report.figure_with("1,000 seeds on two threads, with generation", seconds, "s", Target::AtMost(5.0), tally);
}

fn halls(report: &mut Report) {
    for (gates, in_a_row) in
        [Gates::Ask, Gates::Latch, Gates::Follow].into_iter().flat_map(|it| [(it, true), (it, false)])
    {
        let hall = hall(256, 12, gates, in_a_row);
        let (proof, time) = timed(3, || prove_project(&hall, &Limits::default()));
        let (verdict, states, lie) = (proof.verdict, proof.states, if in_a_row { "in a row" } else { "side by side" });
        let name = format!("the hall, with gates that {gates:?} {lie}");
        report.figure_with(name, time, "ms", Target::AtMost(1000.0), format!("{verdict}, {states} states"));
    }
}

/// Forty keys that are all alike and forty doors that each take one: no reduction helps.
fn memory(report: &mut Report) {
    let pair = |x| {
        format!(
            r#""key{x}": (at: ({x}, 0), kind: Item(item: "key")),
               "door{x}": (at: ({x}, 2), kind: Door(gate: HasItem(item: "key", consumes: true))),"#
        )
    };
    let ends = r#""start": (at: (0, 1), kind: Start), "goal": (at: (2, 3), kind: Goal),"#;
    let entities = (1..=40).map(|number| pair(2 * number)).collect::<String>() + ends;
    let comb = "##".to_owned() + &".#".repeat(40);
    let cellar = project(&files(&[("a", level(&[&comb, &".".repeat(82), &comb, &comb], &entities, ""))], "", ""));
    let (proof, time) = timed(1, || prove_project(&cellar, &Limits::default()));
    let (name, remark) =
        ("peak memory when the default budget runs out", format!("{}, in {time:.0} ms", proof.verdict));
    match megabytes("VmHWM") {
        Some(peak) => report.figure_with(name, peak, "MB", Target::AtMost(1000.0), remark),
        None => report.skip(name, "this system does not tell"),
    }
}

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    if let [word, from, to] = &words[..]
        && word == "compare"
    {
        let counts = agreement::compare(from.parse().unwrap()..to.parse().unwrap(), 5_000);
        counts.iter().for_each(|((fast, plain), count)| println!("{fast:<12}{plain:<12}{count}"));
        return ExitCode::SUCCESS;
    }
    let mut report = Report::new("Proving");
    for (_, part) in chosen([("memory", memory as fn(&mut Report)), ("depths", depths), ("halls", halls)]) {
        part(&mut report);
    }
    report.finish()
}
