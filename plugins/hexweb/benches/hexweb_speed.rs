//! Checking and generating beside egui-hexweb 0.6 on one thread, and the sizes beyond its reach.
//!
//! Where the program has been built beside it, it also times `barrow hex generate`.

#[path = "../tests/hexweb/peer.rs"]
mod peer;

use std::hint::black_box;
use std::process::{Command, ExitCode, Stdio};

use barrow_bench::{Report, Target, median};
use barrow_engine::jobs::Progress;
use barrow_hexweb::{Budget, Problem, Puzzle, Recipe, Shape, Verdict, shapes};
use egui_hexweb::HexwebGame;

const SEEDS: u64 = 40;

/// The least time of `runs`, in microseconds, for one of `batch` calls.
fn least<R>(runs: usize, batch: u32, mut work: impl FnMut() -> R) -> f64 {
    barrow_bench::least(runs, || (0..batch).for_each(|_| drop(black_box(work())))) * 1e6 / f64::from(batch)
}

fn mean(times: impl Iterator<Item = f64>) -> f64 {
    times.sum::<f64>() / SEEDS as f64
}

fn race(report: &mut Report, name: &str, [ours, theirs]: [f64; 2], target: Target) {
    report.figure_with(name, theirs / ours, "×", target, format!("{ours:.2} µs against {theirs:.1} µs"));
}

fn within(report: &mut Report, name: &str, times: impl Iterator<Item = f64>, target: f64) {
    let times: Vec<f64> = times.map(|time| time / 1e3).collect();
    let worst = format!("the worst seed takes {:.2} ms", times.iter().copied().fold(0.0, f64::max));
    report.figure_with(name, median(times), "ms", Target::AtMost(target), worst);
}

fn beside_peer(report: &mut Report, nodes: usize, pieces: usize, target: f64) {
    report.section(format!("{nodes} nodes"));
    let games: Vec<_> = (0..SEEDS).map(|seed| peer::game(nodes, pieces, seed)).collect();
    let problems: Vec<_> = games.iter().filter_map(|game| Problem::new(&peer::puzzle(game)).ok()).collect();
    assert!(problems.iter().map(|problem| problem.count_up_to(2, Budget::ENDLESS)).eq([Some(1); SEEDS as usize]));
    let ours = mean(problems.iter().map(|problem| least(9, 50, || black_box(problem).count_up_to(2, Budget::ENDLESS))));
    let theirs = mean(games.iter().map(|game| least(5, 1, || game.solution_count(2))));
    race(report, "uniqueness check", [ours, theirs], Target::AtLeast(target));

    // Each side draws a symmetric board and makes a puzzle on it.
    let (recipe, progress) = (Recipe::new(nodes, pieces), Progress::default());
    let ours = mean((0..SEEDS).map(|seed| least(9, 5, || recipe.generate(seed, &progress))));
    let theirs = mean((0..SEEDS).map(|seed| least(3, 1, || peer::game(nodes, pieces, seed))));
    let given_a_board = mean((0..SEEDS).map(|seed| {
        let params = peer::params(nodes, pieces, seed);
        least(3, 1, || HexwebGame::random(params.clone(), seed))
    }));
    race(report, "generation", [ours, theirs], Target::AtLeast(200.0));
    race(report, "  with the peer given its board", [ours, given_a_board], Target::None);
    let Some(program) = barrow_bench::program() else {
        return report.skip("barrow hex generate", barrow_bench::NO_PROGRAM);
    };
    let mut command = Command::new(program);
    command.args(format!("hex generate --json --nodes {nodes} --pieces {pieces} --count 2000").split(' '));
    let run = || assert!(command.stdout(Stdio::null()).status().is_ok_and(|status| status.success()));
    race(report, "barrow hex generate", [least(9, 1, run) / 2000.0, theirs], Target::AtLeast(200.0));
}

/// The time of a verdict that is not told the solved layout.
fn verdict_time(mut puzzle: Puzzle) -> f64 {
    puzzle.pieces.iter_mut().for_each(|piece| (piece.home, piece.pinned) = (None, false));
    least(2, 1, || {
        let verdict = Problem::new(&puzzle).map(|problem| problem.verdict(Budget::ENDLESS));
        assert!(matches!(verdict, Ok(Verdict::Unique(_) | Verdict::Ambiguous(..))));
    })
}

fn beyond_peer(report: &mut Report, name: &str, shape: impl Fn(u8) -> Shape) {
    report.section(format!("{name} boards, the median seed"));
    let progress = Progress::default();
    let recipe = |radius, pieces, pins| Recipe { shape: shape(radius), pins, ..Recipe::new(0, pieces) };
    let made = |recipe: Recipe| (0..SEEDS).filter_map(move |seed| recipe.generate(seed, &Progress::default()).ok());
    let making = |recipe: Recipe| {
        let time = |seed| least(2, 1, || assert!(recipe.generate(seed, &progress).is_ok()));
        (0..SEEDS).map(time).collect::<Vec<_>>().into_iter()
    };
    for pieces in [24, 28, 33] {
        let name = format!("37 nodes, {pieces} pieces");
        within(report, &format!("{name}: verdict, unique"), made(recipe(3, pieces, false)).map(verdict_time), 16.0);
        within(report, &format!("{name}: verdict, unrepaired"), made(recipe(3, pieces, true)).map(verdict_time), 16.0);
        within(report, &format!("{name}: generate"), making(recipe(3, pieces, false)), 50.0);
    }
    within(report, "61 nodes, 50 pieces: generate with pins", making(recipe(4, 50, true)), 1000.0);
}

fn main() -> ExitCode {
    let mut report = Report::new("Hex puzzles, beside egui-hexweb");
    for (nodes, pieces, target) in [(8, 6, 10.0), (12, 9, 50.0), (16, 12, 1000.0)] {
        beside_peer(&mut report, nodes, pieces, target);
    }
    beyond_peer(&mut report, "hexagonal", |radius| Shape::Given(shapes::hexagon(radius)));
    beyond_peer(&mut report, "symmetric", |radius| Shape::Symmetric(shapes::hexagon(radius).len()));
    report.finish()
}
