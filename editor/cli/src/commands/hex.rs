//! `barrow hex count` and `barrow hex generate`.

use std::path::{Path, PathBuf};

use barrow_engine::jobs::Progress;
use barrow_engine::text;
use barrow_hexweb::{Arrows, Budget, Difficulty, Node, Problem, Recipe};
use barrow_project::{DocKind, Document, puzzle_faults};
use serde::Serialize;

use super::Alone;
use crate::output::{Output, Stop, Verdict, counted, message, report};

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
    },
    /// Print puzzles with exactly one solution, on symmetric boards, one a line.
    Generate(Wanted),
}

#[derive(clap::Args)]
struct Wanted {
    /// The size of the board, at most 64.
    #[arg(long, value_name = "N")]
    nodes: usize,
    /// Fewer than nodes.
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
    /// easy, medium or hard. Any, unless given.
    #[arg(long, value_parser = difficulty)]
    difficulty: Option<Difficulty>,
}

fn difficulty(word: &str) -> Result<Difficulty, &'static str> {
    Difficulty::ALL.into_iter().find(|difficulty| difficulty.name() == word).ok_or("it is easy, medium or hard")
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

fn count_one(path: &Path) -> Result<(String, u128), Stop> {
    let (file, document) = Alone::read(DocKind::Puzzle, path)?;
    let faults = if let Document::Puzzle(puzzle) = &document { puzzle_faults(&file.file, puzzle) } else { Vec::new() };
    report(&file.locate(&faults));
    let problem = if let Document::Puzzle(puzzle) = &document { Problem::new(puzzle).ok() } else { None };
    let solutions = problem.and_then(|problem| problem.count(Budget::ENDLESS));
    let failed = || Stop::Failed(format!("{} is not a puzzle: it has {}", file.file, counted(faults.len(), "error")));
    Ok((file.file.clone(), solutions.ok_or_else(failed)?))
}

/// A file that is no puzzle does not keep the others from being counted.
fn count(files: &[PathBuf], out: &mut Output) -> Result<Verdict, Stop> {
    let mut failure = None;
    for path in files {
        match count_one(path) {
            Ok((file, solutions)) => {
                out.line(format_args!("{file}: {solutions} solution{}", if solutions == 1 { "" } else { "s" }))?;
                out.object(&Count { file: &file, solutions })?;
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
    }
    Ok(Verdict::Yes)
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Verdict, Stop> {
    match arguments.command {
        Command::Count { files } => count(&files, out),
        Command::Generate(wanted) => generate(wanted, out),
    }
}
