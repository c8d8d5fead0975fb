//! Edits, repairs and scrambles.

use barrow_engine::rng::Rng;
use barrow_hexweb::{Budget, Dir, Means, Nearness, Node, Problem, Proposal, Puzzle, Recipe, Verdict, View, shapes};

use crate::support::*;

fn repair(puzzle: &Puzzle, means: Means) -> Option<Proposal> {
    Problem::new(puzzle).unwrap().make_unique(puzzle, verdict(puzzle).solution().unwrap(), means, Budget::ENDLESS)
}

fn nearness(puzzle: &Puzzle) -> Nearness {
    let problem = Problem::new(puzzle).unwrap();
    problem.nearness(&problem.layout(puzzle, &puzzle.starts()))
}

#[test]
fn a_figure_that_can_shift_takes_one_pin_and_no_arrows_will_do() {
    assert_eq!(repair(&twofold(), Means::Arrows), None);
    let proposal = repair(&twofold(), Means::Pins).unwrap();
    assert_eq!((proposal.fixes.len(), brute_force(&proposal.puzzle)), (1, 1));
}

#[test]
fn a_repair_leaves_one_solution_and_has_no_needless_pin() {
    let (mut rng, mut by_arrows) = (Rng::fork(3, "repair"), 0);
    for _ in 0..60 {
        let puzzle = random(shapes::symmetric(12, &mut rng), 10, 30, &mut rng);
        if !matches!(verdict(&puzzle), Verdict::Ambiguous(..)) {
            continue;
        }
        if let Some(proposal) = repair(&puzzle, Means::Arrows) {
            let arrows = |puzzle: &Puzzle| puzzle.pieces.iter().map(|piece| piece.arrows.len()).sum::<usize>();
            assert_eq!(arrows(&proposal.puzzle), arrows(&puzzle) + 2 * proposal.fixes.len());
            assert_eq!(count(&proposal.puzzle), 1);
            by_arrows += 1;
        }
        let pinned = repair(&puzzle, Means::Pins).unwrap().puzzle;
        assert_eq!(count(&pinned), 1);
        for piece in
            (0..puzzle.pieces.len()).filter(|piece| pinned.pieces[*piece].pinned != puzzle.pieces[*piece].pinned)
        {
            let mut fewer = pinned.clone();
            fewer.pieces[piece].pinned = false;
            assert!(count(&fewer) > 1);
        }
    }
    assert!(by_arrows > 5);
}

#[test]
fn a_scramble_is_far_from_solved_and_leaves_pins_and_the_solved_layout() {
    let before = generated(&Recipe { pins: true, ..Recipe::new(16, 6) }, 1);
    let mut puzzle = before.clone();
    puzzle.scramble(5).unwrap();
    assert_ne!(puzzle.starts(), before.starts());
    assert_eq!((nearness(&puzzle), puzzle.homes(), count(&puzzle)), (Nearness::Far, before.homes(), 1));
}

#[test]
fn a_start_that_is_solved_or_one_move_away_is_known() {
    let mut puzzle = unique();
    assert_eq!(nearness(&puzzle), Nearness::Far);
    puzzle.move_piece(View::Start, Node::new(0, 0), Node::new(0, 1)).unwrap();
    assert_eq!(nearness(&puzzle), Nearness::OneMove);
    puzzle.move_piece(View::Start, Node::new(1, 0), Node::new(0, 0)).unwrap();
    assert_eq!(nearness(&puzzle), Nearness::Solved);
    puzzle.toggle_pin(View::Start, Node::new(0, 0)).unwrap();
    assert!(puzzle.scramble(0).unwrap_err().contains("within one move"));
}

#[test]
fn no_run_of_edits_strands_a_piece_in_either_layout() {
    let (mut rng, mut puzzle, nodes) = (Rng::fork(4, "edits"), Puzzle::starter(), shapes::hexagon(2));
    assert_eq!(count(&puzzle), 1);
    for _ in 0..3_000 {
        let (view, dir) = ([View::Solved, View::Start][rng.below(2)], Dir::ALL[rng.below(6)]);
        let (mut edited, [a, b]) = (puzzle.clone(), [(); 2].map(|()| *rng.pick(&nodes).unwrap()));
        let result = match rng.below(9) {
            0 | 1 => edited.add_node(a),
            2 => {
                edited.remove_node(view, a);
                Ok(())
            }
            3 => {
                edited.remove_piece(view, a);
                Ok(())
            }
            4 => edited.move_piece(view, a, b),
            5 => edited.toggle_pin(view, a),
            kind => edited.toggle_arrow(view, a, dir, kind > 6),
        };
        if result.is_ok() {
            puzzle = edited;
        }
        let stranded = |code| matches!(code, "piece_off_board" | "shared_node" | "repeated_node");
        assert!(!puzzle.faults().iter().any(|fault| stranded(fault.code())), "{puzzle:?}");
        assert!(puzzle.homes().is_some(), "{puzzle:?}");
    }
}
