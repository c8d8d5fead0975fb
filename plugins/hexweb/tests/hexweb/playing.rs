//! Moves, the win and hints.

use barrow_hexweb::{Node, Play, Problem, Recipe, Refusal};

use crate::support::*;

#[test]
fn pieces_move_and_swap_until_the_win_latches() {
    let (puzzle, [a, b, c]) = (unique(), [(0, 0), (0, 1), (1, 0)].map(Node::from));
    let mut play = Play::new(&puzzle);
    assert_eq!(play.make_move(&puzzle, b, a), Err(Refusal::NoPiece));
    assert_eq!(play.make_move(&puzzle, a, a), Err(Refusal::SameNode));
    assert_eq!(play.make_move(&puzzle, a, Node::new(7, 7)), Err(Refusal::OffBoard));
    assert_eq!(play, Play::new(&puzzle));
    play.make_move(&puzzle, c, a).unwrap();
    assert_eq!((play.places(), play.is_won()), (&[a, c][..], false));
    play.make_move(&puzzle, c, b).unwrap();
    assert_eq!((play.moves(), play.is_won()), (2, true));
    assert_eq!(play.make_move(&puzzle, b, c), Err(Refusal::Solved));
}

#[test]
fn a_pinned_piece_neither_moves_nor_swaps() {
    let mut puzzle = unique();
    puzzle.pieces[0].pinned = true;
    let [pin, other] = [0, 1].map(|piece| puzzle.pieces[piece].at);
    for (from, to) in [(pin, Node::new(0, 1)), (other, pin)] {
        assert_eq!(Play::new(&puzzle).make_move(&puzzle, from, to), Err(Refusal::Pinned));
    }
}

#[test]
fn following_the_hints_solves_a_puzzle_in_a_move_a_piece_at_most() {
    for seed in 0..30 {
        let puzzle = generated(&Recipe { pins: seed % 2 == 0, ..Recipe::new(16, 12) }, seed);
        let (problem, verdict, mut play) = (Problem::new(&puzzle).unwrap(), verdict(&puzzle), Play::new(&puzzle));
        while let Some(hint) = problem.hint(verdict.solution().unwrap(), &problem.layout(&puzzle, play.places())) {
            play.make_move(&puzzle, hint.from, hint.to).unwrap();
            assert!(play.moves() <= 12);
        }
        assert!(play.is_won());
    }
}
