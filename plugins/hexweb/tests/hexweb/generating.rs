//! Generated puzzles and their boards.

use barrow_engine::hash;
use barrow_engine::jobs::Progress;
use barrow_engine::rng::Rng;
use barrow_hexweb::{Difficulty, Nearness, Node, Problem, Recipe, Shape, View, shapes};

use crate::support::*;

fn pinned(nodes: usize, pieces: usize) -> Recipe {
    Recipe { pins: true, ..Recipe::new(nodes, pieces) }
}

#[test]
fn a_generated_puzzle_is_unique_reproducible_and_more_than_one_move_from_solved() {
    let plain = [(8, 6), (9, 5), (12, 9), (16, 8), (16, 12), (16, 15), (19, 15), (37, 30)];
    let plain = plain.map(|(nodes, pieces)| Recipe::new(nodes, pieces));
    for recipe in plain.into_iter().chain([pinned(16, 5), pinned(61, 50), pinned(64, 63), pinned(64, 10)]) {
        for seed in 0..if recipe.pieces > 20 { 2 } else { 20 } {
            let mut puzzle = generated(&recipe, seed);
            assert_eq!(puzzle, generated(&recipe, seed));
            assert_ne!(puzzle, generated(&recipe, seed + 100));
            assert_eq!(
                (Shape::Symmetric(puzzle.nodes.len()), puzzle.pieces.len()),
                (recipe.shape.clone(), recipe.pieces)
            );
            assert!(puzzle.pieces.iter().all(|piece| piece.arrows.len() >= 2 && (recipe.pins || !piece.pinned)));
            assert!(puzzle.is_solved(&puzzle.places(View::Solved)));
            puzzle.pieces.iter_mut().for_each(|piece| piece.home = None);
            assert_eq!(count(&puzzle), 1, "{puzzle:?}");
            let problem = Problem::new(&puzzle).unwrap();
            assert_eq!(problem.nearness(&problem.layout(&puzzle, &puzzle.starts())), Nearness::Far);
        }
    }
}

#[test]
fn small_generated_puzzles_are_unique_by_brute_force() {
    (0..10).for_each(|seed| assert_eq!(brute_force(&generated(&Recipe::new(7, 5), seed)), 1));
}

#[test]
fn a_seed_keeps_its_puzzle() {
    // Recordings of generated levels rest on this.
    let recipes = [Recipe::new(8, 6), Recipe::new(16, 12), pinned(24, 18)];
    assert_eq!(hash::of(&recipes.map(|recipe| generated(&recipe, 1))), 1_496_472_037_165_610_577);
}

#[test]
fn a_symmetric_board_is_its_own_mirror_image() {
    let mut rng = Rng::fork(1, "boards");
    for count in (3..=64).cycle().take(300) {
        let mut nodes = shapes::symmetric(count, &mut rng);
        nodes.sort();
        nodes.dedup();
        assert_eq!(nodes.len(), count);
        assert!(
            [Node::mirrored, Node::flipped].iter().any(|image| nodes.iter().all(|node| nodes.contains(&image(*node))))
        );
    }
    assert_eq!([1, 2, 3, 4].map(|radius| shapes::hexagon(radius).len()), [7, 19, 37, 61]);
}

#[test]
fn it_has_the_shape_the_arrows_and_the_difficulty_that_were_asked_for() {
    for wanted in Difficulty::ALL {
        let shape = Shape::Given(shapes::hexagon(2));
        let puzzle = generated(&Recipe { shape, arrows: (1, 3), difficulty: Some(wanted), ..pinned(0, 13) }, 3);
        assert_eq!(puzzle.nodes, shapes::hexagon(2));
        assert!(puzzle.pieces.iter().all(|piece| piece.arrows.len() <= 3));
        let reasoning = Problem::new(&puzzle).unwrap().reason(verdict(&puzzle).solution().unwrap());
        assert_eq!(reasoning.difficulty(), wanted);
        assert_eq!(reasoning.0.len() + puzzle.pieces.iter().filter(|piece| piece.pinned).count(), 19);
    }
}

#[test]
fn where_there_is_no_unique_puzzle_that_is_an_error_which_suggests_pins() {
    let error = |recipe: Recipe| recipe.generate(0, &Progress::default()).unwrap_err().to_string();
    assert!(error(Recipe::new(19, 3)).contains("allow pins"));
    assert!(error(Recipe::new(65, 9)).contains("limit of 64"));
    assert!(error(Recipe::new(8, 8)).contains("no free node"));
    assert!(error(Recipe::new(8, 2)).contains("more pieces"));
    assert!(error(Recipe { arrows: (3, 2), ..Recipe::new(8, 6) }).contains("1 to 6 arrows"));
}
