//! Checking and generating beside egui-hexweb 0.6 on one thread, and the sizes beyond its reach.
//!
//! With `BARROW` set to a release build of the program, it also times `barrow hex generate`.

#[path = "../tests/hexweb/peer.rs"]
mod peer;

use std::hint::black_box;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use barrow_engine::jobs::Progress;
use barrow_hexweb::{Budget, Problem, Puzzle, Recipe, Shape, Verdict, shapes};
use egui_hexweb::HexwebGame;

const SEEDS: u64 = 40;

/// The least time of `runs`, in microseconds, for one of `batch` calls.
#[expect(clippy::disallowed_methods, reason = "a benchmark measures time")]
fn least<R>(runs: u32, batch: u32, mut work: impl FnMut() -> R) -> f64 {
    let run = |_| {
        let start = Instant::now();
        (0..batch).for_each(|_| drop(black_box(work())));
        start.elapsed().as_secs_f64() * 1e6 / f64::from(batch)
    };
    (0..runs).map(run).fold(f64::MAX, f64::min)
}

fn mean(times: impl Iterator<Item = f64>) -> f64 {
    times.sum::<f64>() / SEEDS as f64
}

fn race(name: &str, nodes: usize, ours: f64, theirs: f64, target: f64) -> bool {
    println!("{name:<26}{nodes:>3} nodes{ours:>10.2} µs{theirs:>10.1} µs{:>8.0}x   target {target}x", theirs / ours);
    theirs / ours >= target
}

fn within(name: &str, times: impl Iterator<Item = f64>, target: f64) -> bool {
    let mut times: Vec<f64> = times.map(|time| time / 1e3).collect();
    times.sort_by(f64::total_cmp);
    let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
    println!("{name:<52} median{median:>8.2} ms, worst{worst:>8.2} ms   target {target} ms");
    median <= target
}

fn beside_peer(nodes: usize, pieces: usize, target: f64) -> bool {
    let games: Vec<_> = (0..SEEDS).map(|seed| peer::game(nodes, pieces, seed)).collect();
    let problems: Vec<_> = games.iter().filter_map(|game| Problem::new(&peer::puzzle(game)).ok()).collect();
    assert!(problems.iter().map(|problem| problem.count_up_to(2, Budget::ENDLESS)).eq([Some(1); SEEDS as usize]));
    let ours = mean(problems.iter().map(|problem| least(9, 50, || black_box(problem).count_up_to(2, Budget::ENDLESS))));
    let theirs = mean(games.iter().map(|game| least(5, 1, || game.solution_count(2))));
    let mut met = race("uniqueness check", nodes, ours, theirs, target);

    // Each side draws a symmetric board and makes a puzzle on it.
    let (recipe, progress) = (Recipe::new(nodes, pieces), Progress::default());
    let ours = mean((0..SEEDS).map(|seed| least(9, 5, || recipe.generate(seed, &progress))));
    let theirs = mean((0..SEEDS).map(|seed| least(3, 1, || peer::game(nodes, pieces, seed))));
    let given_a_board = mean((0..SEEDS).map(|seed| {
        let params = peer::params(nodes, pieces, seed);
        least(3, 1, || HexwebGame::random(params.clone(), seed))
    }));
    race("  the peer given its board", nodes, ours, given_a_board, 1.0);
    met &= race("generation", nodes, ours, theirs, 200.0);
    if let Some(program) = std::env::var_os("BARROW") {
        let mut command = Command::new(program);
        command.args(format!("hex generate --json --nodes {nodes} --pieces {pieces} --count 2000").split(' '));
        let run = || assert!(command.stdout(Stdio::null()).status().is_ok_and(|status| status.success()));
        met &= race("barrow hex generate", nodes, least(9, 1, run) / 2000.0, theirs, 200.0);
    }
    met
}

/// The time of a verdict that is not told the solved layout.
fn verdict_time(mut puzzle: Puzzle) -> f64 {
    puzzle.pieces.iter_mut().for_each(|piece| (piece.home, piece.pinned) = (None, false));
    least(2, 1, || {
        let verdict = Problem::new(&puzzle).map(|problem| problem.verdict(Budget::ENDLESS));
        assert!(matches!(verdict, Ok(Verdict::Unique(_) | Verdict::Ambiguous(..))));
    })
}

fn beyond_peer(name: &str, shape: impl Fn(u8) -> Shape) -> bool {
    let progress = Progress::default();
    let recipe = |radius, pieces, pins| Recipe { shape: shape(radius), pins, ..Recipe::new(0, pieces) };
    let made = |recipe: Recipe| (0..SEEDS).filter_map(move |seed| recipe.generate(seed, &Progress::default()).ok());
    let making = |recipe: Recipe| {
        let time = |seed| least(2, 1, || assert!(recipe.generate(seed, &progress).is_ok()));
        (0..SEEDS).map(time).collect::<Vec<_>>().into_iter()
    };
    let mut met = true;
    for pieces in [24, 28, 33] {
        let name = format!("{name} of 37, {pieces} pieces");
        met &= within(&format!("{name}: verdict, unique"), made(recipe(3, pieces, false)).map(verdict_time), 16.0);
        met &= within(&format!("{name}: verdict, unrepaired"), made(recipe(3, pieces, true)).map(verdict_time), 16.0);
        met &= within(&format!("{name}: generate"), making(recipe(3, pieces, false)), 50.0);
    }
    met & within(&format!("{name} of 61, 50 pieces: generate with pins"), making(recipe(4, 50, true)), 1000.0)
}

fn main() -> ExitCode {
    let met = [
        beside_peer(8, 6, 10.0),
        beside_peer(12, 9, 50.0),
        beside_peer(16, 12, 1000.0),
        beyond_peer("hexagon", |radius| Shape::Given(shapes::hexagon(radius))),
        beyond_peer("symmetric", |radius| Shape::Symmetric(shapes::hexagon(radius).len())),
    ];
    if met.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
