//! The speed and the memory of the search. With `compare A B` it instead holds the fast search to the plain one on
//! the random adventures from A up to B, far more than the tests can.

#![allow(dead_code, unused_imports, reason = "it shares the tests' modules")]
#![allow(
    clippy::disallowed_methods,
    clippy::unwrap_used,
    clippy::panic,
    reason = "it measures time, and is no product"
)]

#[path = "../tests/prove/adventures.rs"]
mod adventures;
#[path = "../tests/prove/agreement.rs"]
mod agreement;
#[path = "../tests/prove/plain.rs"]
mod plain;
#[path = "../tests/prove/support.rs"]
mod support;

use std::ops::ControlFlow;
use std::time::Instant;

use barrow_crawl::Game;
use barrow_prove::{Limits, Question, Sweep, Tally, Verdict, prove, prove_project};
use support::{Gates, files, hall, level, project, template};

/// The plain search cannot finish a seed of the depths, so it is stopped here.
const PLAIN_STATES: usize = 100_000;

/// The result, and the least of some times in milliseconds.
fn timed<T>(runs: usize, mut work: impl FnMut() -> T) -> (T, f64) {
    let once = |_| {
        let began = Instant::now();
        (work(), began.elapsed().as_secs_f64() * 1e3)
    };
    (0..runs).map(once).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
}

fn depths() {
    let (depths, limits) = (template("depths"), Limits::default());
    let (mut fast, mut generating) = (0.0, 0.0);
    for seed in 1..=20 {
        let (played, time) = timed(5, || depths.for_seed(seed));
        let game = Game::new(played.content().unwrap().clone(), seed);
        let (proof, proving) = timed(5, || prove(game.content(), game.state(), &limits));
        assert_eq!(proof.verdict, Verdict::Sound);
        (fast, generating) = (fast + proving / 20.0, generating + time / 20.0);
    }
    println!("depths: a seed takes {generating:.2} ms to generate and check, and {fast:.2} ms to prove");
    let game = Game::new(depths.content().unwrap().clone(), 0);
    let (seen, slow) = timed(1, || plain::Plain::new(game.content()).search(game.state(), PLAIN_STATES));
    let end = if seen.is_complete { "finished" } else { "stopped unfinished" };
    println!(
        "  cell by cell: {end} after {} states and {slow:.0} ms, {:.0} times as long (target 100)",
        seen.states,
        slow / fast
    );

    let (sweep, mut tally) =
        (Sweep { compiled: depths, question: Question::default(), pipeline: None }, Tally::default());
    let count = |rows: Vec<_>| {
        rows.iter().for_each(|row| tally.add(row));
        ControlFlow::Continue(())
    };
    let began = Instant::now();
    sweep.run(0..1_000, 2, count).unwrap();
    println!("  {tally} It took {:.2} s on two threads (target 5)", began.elapsed().as_secs_f64());
}

fn halls() {
    for (gates, in_a_row) in
        [Gates::Ask, Gates::Latch, Gates::Follow].into_iter().flat_map(|it| [(it, true), (it, false)])
    {
        let hall = hall(256, 12, gates, in_a_row);
        let (proof, time) = timed(3, || prove_project(&hall, &Limits::default()));
        let (verdict, states, lie) = (proof.verdict, proof.states, if in_a_row { "in a row" } else { "side by side" });
        println!("hall, gates that {gates:?} {lie}: {verdict}, {states} states, {time:.0} ms (target 1000)");
    }
}

/// Forty keys that are all alike and forty doors that each take one: no reduction helps.
fn memory() {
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
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).map_or("unknown", str::trim);
    println!("the default budget: {} Peak memory {peak} (target 1 GB), {:.1} s", proof.explanation, time / 1e3);
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    if let [word, from, to] = &words[..]
        && word == "compare"
    {
        let counts = agreement::compare(from.parse().unwrap()..to.parse().unwrap(), 5_000);
        return counts.iter().for_each(|((fast, plain), count)| println!("{fast:<12}{plain:<12}{count}"));
    }
    let parts = [("memory", memory as fn()), ("depths", depths), ("halls", halls)];
    parts
        .iter()
        .filter(|(name, _)| words.is_empty() || words.iter().any(|word| word == name))
        .for_each(|(_, part)| part());
}
