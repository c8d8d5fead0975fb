//! Small puzzles, and a count that shares nothing with the solvers.

use std::collections::BTreeSet;

use barrow_engine::jobs::Progress;
use barrow_engine::rng::Rng;
use barrow_engine::text;
use barrow_hexweb::{Budget, Dir, Node, Piece, Problem, Puzzle, Recipe, Verdict};

pub fn read(nodes: &str, pieces: &str) -> Puzzle {
    text::read(&format!("Puzzle(nodes: [{nodes}], pieces: [{pieces}])")).value.unwrap()
}

pub const PAIR: &str = "(at: (1, 0), arrows: [Down]), (at: (0, 0), arrows: [Up])";

pub fn unique() -> Puzzle {
    read("(0, 0), (0, 1), (1, 0)", PAIR)
}

pub fn twofold() -> Puzzle {
    read("(0, 0), (0, 1), (1, 0), (1, 1)", PAIR)
}

pub fn count(puzzle: &Puzzle) -> u128 {
    Problem::new(puzzle).unwrap().count(Budget::ENDLESS).unwrap()
}

pub fn verdict(puzzle: &Puzzle) -> Verdict {
    Problem::new(puzzle).unwrap().verdict(Budget::ENDLESS)
}

pub fn generated(recipe: &Recipe, seed: u64) -> Puzzle {
    recipe.generate(seed, &Progress::default()).unwrap_or_else(|error| panic!("{recipe:?}, {seed}: {error}"))
}

/// Tries every piece on every node.
pub fn brute_force(puzzle: &Puzzle) -> u128 {
    fn seat(puzzle: &Puzzle, places: &mut Vec<Node>, found: &mut BTreeSet<BTreeSet<(Node, String)>>) {
        let Some(piece) = puzzle.pieces.get(places.len()) else {
            if puzzle.is_solved(places) {
                found.insert(
                    places.iter().zip(&puzzle.pieces).map(|(at, piece)| (*at, piece.arrows.to_string())).collect(),
                );
            }
            return;
        };
        for node in &puzzle.nodes {
            if !places.contains(node) && (!piece.pinned || piece.at == *node) {
                places.push(*node);
                seat(puzzle, places, found);
                places.pop();
            }
        }
    }
    let mut found = BTreeSet::new();
    seat(puzzle, &mut Vec::new(), &mut found);
    found.len() as u128
}

/// Random pairs on some of these nodes, now and then with a pin or a turned arrow.
pub fn random(mut nodes: Vec<Node>, most_pieces: usize, pairs: usize, rng: &mut Rng) -> Puzzle {
    rng.shuffle(&mut nodes);
    let mut puzzle = Puzzle { nodes, pieces: Vec::new() };
    for _ in 0..pairs {
        let (mut more, node, dir) = (puzzle.clone(), *rng.pick(&puzzle.nodes).unwrap(), Dir::ALL[rng.below(6)]);
        if more.toggle_arrow(Default::default(), node, dir, true).is_ok() && more.pieces.len() <= most_pieces {
            puzzle = more;
        }
    }
    let index = rng.below(puzzle.pieces.len());
    match (rng.below(5), puzzle.pieces.get_mut(index)) {
        (0, Some(piece)) => piece.pinned = true,
        (1, Some(piece)) => piece.arrows = piece.arrows.iter().map(Dir::opposite).collect(),
        (_, None) => puzzle.pieces.push(Piece {
            at: puzzle.nodes[0],
            arrows: [Dir::Up].into_iter().collect(),
            ..Piece::default()
        }),
        _ => {}
    }
    puzzle.pieces.iter_mut().for_each(|piece| piece.home = None);
    puzzle
}
