//! A puzzle must be well formed and have a solution, and should have only one.

use barrow_engine::diagnostic::{Diagnostic, Place};
use barrow_engine::jobs::Progress;
use barrow_engine::path::Path;
use barrow_engine::shared::Shared;
use barrow_engine::{Id, path};
use barrow_hexweb::{Budget, Fault, Nearness, Problem, Puzzle, Verdict};
use rayon::prelude::*;

use crate::{DocKind, Generator, Project};

/// What keeps a document from being a puzzle, as findings about its file.
pub fn puzzle_faults(file: &str, puzzle: &Puzzle) -> Vec<Diagnostic> {
    let finding =
        |fault: Fault| Diagnostic::error(fault.code(), file, fault.path(), fault.to_string()).help(fault.help());
    puzzle.faults().into_iter().map(finding).collect()
}

fn findings(file: &str, puzzle: &Puzzle, progress: &Progress) -> Vec<Diagnostic> {
    let Ok(problem) = Problem::new(puzzle) else { return puzzle_faults(file, puzzle) };
    let warning = |code, message: &str| Diagnostic::warning(code, file, path!["pieces"], message);
    let verdict = match problem.verdict(Budget::CHECK.until(progress)) {
        Verdict::Unique(_) => None,
        Verdict::Unsolvable(cause) => Some(Diagnostic::error(
            "no_solution",
            file,
            path!["pieces"],
            format!("the puzzle has no solution: {cause}"),
        )),
        Verdict::Ambiguous(..) => {
            let count = problem.count(Budget::FRAME).map_or("several".to_owned(), |count| count.to_string());
            let finding = warning("ambiguous_puzzle", &format!("the puzzle has {count} solutions"));
            Some(finding.help("add arrow pairs or pins; Make unique in the editor proposes some"))
        }
        Verdict::Unknown(found) => {
            let question = if found.is_some() { "only one solution" } else { "a solution" };
            let finding =
                warning("undecided_puzzle", &format!("the check could not tell whether the puzzle has {question}"));
            Some(finding.help("pin some pieces, or let `barrow hex count` search for longer"))
        }
    };
    let start = match problem.nearness(&problem.layout(puzzle, &puzzle.starts())) {
        Nearness::Solved => Some("the puzzle starts solved"),
        Nearness::OneMove => Some("the puzzle starts one move from solved"),
        Nearness::Far => None,
    };
    verdict.into_iter().chain(start.map(|start| warning("easy_start", start).help("scramble it"))).collect()
}

/// The findings of an entity that names no puzzle, and so must have one of its own.
pub(super) fn own_board(file: &str, place: Path, board: Option<&Puzzle>) -> Vec<Diagnostic> {
    let Some(board) = board else {
        return vec![Diagnostic::error("unknown_puzzle", file, place, "no puzzle is chosen")];
    };
    let at_entity = |finding: Diagnostic| Diagnostic { place: Place::Value(place.clone()), ..finding };
    findings(file, board, &Progress::default()).into_iter().map(at_entity).collect()
}

/// The findings of every puzzle.
pub(crate) fn check(project: &Project, generator: &Generator, progress: &Progress) -> Vec<Diagnostic> {
    let of_one = |(id, puzzle): (&Id, &Shared<Puzzle>)| {
        let file = || DocKind::Puzzle.id(id.clone()).file();
        generator.verdicts.answer(id, puzzle.clone(), progress, |puzzle| findings(&file(), puzzle, progress))
    };
    project.puzzles.par_iter().flat_map_iter(of_one).collect()
}
