//! `barrow hex count` and `barrow hex generate`.

use std::path::{Path, PathBuf};

use barrow_engine::jobs::Progress;
use barrow_engine::text;
use barrow_hexweb::{Arrows, Budget, Difficulty, Node, Problem, Puzzle, Recipe};
use barrow_project::{DocKind, puzzle_faults};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;

use crate::output::{Output, Stop, Verdict, counted, message, report};
use crate::reading::Alone;

const MILLION: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Print the exact number of solutions of each puzzle.
    Count {
        /// Files that end in .puzzle.ron. They need not be in a project.
        #[arg(required = true, value_name = "PUZZLE")]
        files: Vec<PathBuf>,
        /// Millions of steps to spend on each puzzle before giving up.
        #[arg(long, value_name = "N", default_value_t = 20_000)]
        budget: u64,
    },
    /// Print puzzles with exactly one solution, on symmetric boards, one a line.
    Generate(Wanted),
}

#[derive(clap::Args)]
struct Wanted {
    /// The size of the board, at most 64.
    #[arg(long, value_name = "N")]
    nodes: usize,
    /// How many pieces, which must be fewer than nodes.
    #[arg(long, value_name = "P")]
    pieces: usize,
    /// The seed of the first puzzle. Each further one has the next.
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How many puzzles.
    #[arg(long, value_name = "C", default_value_t = 1)]
    count: u64,
    /// Make them unique by pinning pieces, which sparse and very large boards need.
    #[arg(long)]
    pins: bool,
    /// The fewest arrows of a piece.
    #[arg(long, value_name = "N", default_value_t = Recipe::ARROWS.0)]
    min_arrows: usize,
    /// The most arrows of a piece, before repair adds any.
    #[arg(long, value_name = "N", default_value_t = Recipe::ARROWS.1)]
    max_arrows: usize,
    /// How hard they are to solve. Any, unless given.
    #[arg(long, value_parser = difficulties())]
    difficulty: Option<Difficulty>,
}

fn difficulties() -> impl TypedValueParser<Value = Difficulty> {
    PossibleValuesParser::new(Difficulty::ALL.map(Difficulty::name))
        .try_map(|word| Difficulty::ALL.into_iter().find(|it| it.name() == word).ok_or("there is no such difficulty"))
}

#[derive(Serialize)]
struct Count<'a> {
    file: &'a str,
    solutions: u128,
}

#[derive(Serialize)]
struct Generated<'a> {
    seed: u64,
    nodes: &'a [Node],
    pieces: Vec<Piece>,
}

#[derive(Serialize)]
struct Piece {
    at: Node,
    arrows: Arrows,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pinned: bool,
}

fn count_one(path: &Path, budget: u64) -> Result<u128, Stop> {
    let (file, puzzle) = Alone::read::<Puzzle>(DocKind::Puzzle, path)?;
    let faults = puzzle_faults(&file.file, &puzzle);
    report(&file.locate(&faults));
    let problem = Problem::new(&puzzle).map_err(|_| {
        Stop::Failed(format!("{} is not a puzzle: it has {}", file.file, counted(faults.len(), "error")))
    })?;
    problem.count(Budget::of(budget.saturating_mul(MILLION))).ok_or_else(|| {
        let help = "give a larger --budget, or pin some pieces";
        Stop::Failed(format!("{} was not counted within {budget} million steps: {help}", file.file))
    })
}

/// A file that fails does not keep the others from being counted.
fn count(files: &[PathBuf], budget: u64, out: &mut Output) -> Result<Verdict, Stop> {
    let mut failure = None;
    for path in files {
        match count_one(path, budget) {
            Ok(solutions) => {
                let file = path.to_string_lossy();
                out.line(format_args!("{file}: {solutions} solution{}", if solutions == 1 { "" } else { "s" }))?;
                out.object(&Count { file: &file, solutions })?;
                out.flush()?;
            }
            Err(stop) => {
                if let Some(Stop::Failed(earlier)) = failure.replace(stop) {
                    message(format_args!("error: {earlier}"));
                }
            }
        }
    }
    failure.map_or(Ok(Verdict::Yes), Err)
}

fn generate(wanted: Wanted, out: &mut Output) -> Result<Verdict, Stop> {
    let Wanted { nodes, pieces, seed: first, count, pins, min_arrows, max_arrows, difficulty } = wanted;
    let recipe = Recipe { arrows: (min_arrows, max_arrows), difficulty, pins, ..Recipe::new(nodes, pieces) };
    recipe.check()?;
    let progress = Progress::default();
    for seed in (0..count).map(|index| first.wrapping_add(index)) {
        let puzzle = recipe.generate(seed, &progress).map_err(|error| {
            let flag = if error == barrow_hexweb::GenerateError::Ambiguous && !pins { " (see --pins)" } else { "" };
            Stop::Failed(format!("seed {seed}: {error}{flag}"))
        })?;
        if out.json {
            let pieces =
                puzzle.pieces.iter().map(|piece| Piece { at: piece.at, arrows: piece.arrows, pinned: piece.pinned });
            out.object(&Generated { seed, nodes: &puzzle.nodes, pieces: pieces.collect() })?;
        } else {
            out.line(text::write_line(&puzzle)?)?;
        }
        if out.is_terminal() {
            out.flush()?;
        }
    }
    Ok(Verdict::Yes)
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Verdict, Stop> {
    match arguments.command {
        Command::Count { files, budget } => count(&files, budget, out),
        Command::Generate(wanted) => generate(wanted, out),
    }
}
