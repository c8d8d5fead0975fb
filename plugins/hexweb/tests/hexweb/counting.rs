//! Counts, verdicts and causes.

use barrow_engine::jobs::Progress;
use barrow_engine::rng::Rng;
use barrow_hexweb::{Budget, Dir, Node, Piece, Problem, Puzzle, Recipe, Verdict, shapes};

use crate::peer;
use crate::support::*;

fn cause(puzzle: &Puzzle) -> String {
    assert_eq!(count(puzzle), 0);
    let Verdict::Unsolvable(cause) = verdict(puzzle) else { panic!("it has no solution") };
    cause.to_string()
}

#[test]
fn hand_built_boards_have_no_one_and_two_solutions() {
    assert_eq!(cause(&read("(0, 0), (1, 0), (2, 0)", PAIR)), "a piece with the arrows Up fits on no node");
    assert!(matches!(verdict(&unique()), Verdict::Unique(_)));
    assert_eq!((count(&unique()), count(&twofold())), (1, 2));
    let Verdict::Ambiguous(a, b) = verdict(&twofold()) else { panic!("a shifted figure is another solution") };
    assert_eq!(Problem::new(&twofold()).unwrap().board().differences(&a, &b).len(), 4);
}

#[test]
fn swapping_twins_is_no_second_solution_and_figures_need_not_touch() {
    let pieces = format!("{PAIR}, (at: (0, 1), arrows: [Down]), (at: (5, 0), arrows: [Up])");
    assert_eq!(count(&read("(0, 0), (0, 1), (1, 0), (5, 0), (5, 1)", &pieces)), 1);
}

#[test]
fn plain_causes_are_named() {
    let nodes = "(0, 0), (0, 1), (1, 0), (1, 1)";
    assert_eq!(cause(&read(nodes, &format!("{PAIR}, (at: (0, 1), arrows: [Up])"))), "2 Up arrows but 1 Down");
    assert_eq!(
        cause(&read(nodes, &PAIR.replace("[Up]", "[Up], pinned: true"))),
        "nothing can answer the Up arrow of the pinned piece at (0, 0)"
    );
}

#[test]
fn random_small_boards_agree_with_brute_force() {
    let (mut rng, mut seen) = (Rng::fork(1, "small"), [0; 3]);
    for _ in 0..300 {
        let mut nodes = shapes::hexagon(1);
        nodes.push(Node::new(2, -1));
        nodes.remove(rng.below(8));
        let mut puzzle = random(nodes, 5, 4 + rng.below(12), &mut rng);
        let expected = brute_force(&puzzle);
        seen[expected.min(2) as usize] += 1;
        for _ in 0..2 {
            assert_eq!(count(&puzzle), expected, "{puzzle:?}");
            let said = match verdict(&puzzle) {
                Verdict::Unsolvable(_) => 0,
                Verdict::Unique(_) => 1,
                Verdict::Ambiguous(a, b) if a != b => 2,
                other => panic!("{other:?}"),
            };
            assert_eq!(said, expected.min(2), "{puzzle:?}");
            // Nodes that no piece can use change nothing, except that a board so large has another solver.
            puzzle
                .nodes
                .extend((0..20).map(|index| Node::new(100 * puzzle.nodes.len() as i32, 2 * index)).collect::<Vec<_>>());
        }
    }
    assert!(seen.iter().all(|times| *times > 10), "{seen:?}");
}

#[test]
fn both_solvers_agree_on_crowded_boards() {
    let mut rng = Rng::fork(2, "crowded");
    for _ in 0..200 {
        let mut puzzle = random(shapes::hexagon(2), 17, 20 + rng.below(60), &mut rng);
        let scanned = count(&puzzle);
        puzzle.nodes.push(Node::new(9, 9));
        assert_eq!(count(&puzzle), scanned, "{puzzle:?}");
    }
}

#[test]
fn it_agrees_with_egui_hexweb_on_that_crates_puzzles() {
    for (nodes, pieces) in [(8, 6), (10, 7), (12, 9), (14, 11), (16, 12), (16, 5)] {
        for seed in 0..4 {
            let game = peer::game(nodes, pieces, seed);
            assert_eq!(count(&peer::puzzle(&game)), game.solution_count(10_000) as u128, "{nodes}, {pieces}, {seed}");
        }
    }
}

/// Upright pairs on 64 nodes in one column.
fn dominoes(pairs: i32) -> Puzzle {
    let piece = |r: i32| Piece {
        at: Node::new(0, r),
        arrows: [[Dir::Up, Dir::Down][r as usize % 2]].into_iter().collect(),
        ..Piece::default()
    };
    Puzzle { nodes: (0..64).map(|r| Node::new(0, r)).collect(), pieces: (0..2 * pairs).map(piece).collect() }
}

#[test]
fn solutions_too_many_to_visit_are_counted_exactly_on_64_nodes() {
    // 16 pairs and 32 free nodes in any order: 48 choose 16.
    assert_eq!(count(&dominoes(16)), 2_254_848_913_647);
    assert_eq!(count(&dominoes(1)), 63);
}

#[test]
fn a_search_that_is_cut_short_never_says_unique() {
    let puzzle = generated(&Recipe::new(37, 30), 1);
    let (problem, progress) = (Problem::new(&puzzle).unwrap(), Progress::default());
    assert!(matches!(problem.verdict(Budget::of(100)), Verdict::Unknown(Some(_))));
    assert_eq!(problem.count(Budget::of(100)), None);
    progress.cancel();
    assert!(matches!(problem.verdict(Budget::ENDLESS.until(&progress)), Verdict::Unknown(_)));
    assert_eq!(problem.count(Budget::ENDLESS.until(&progress)), None);
}

#[test]
fn coordinates_at_the_end_of_the_numbers_do_not_wrap() {
    let pieces = "(at: (0, 2147483647), arrows: [Down]), (at: (0, -2147483648), arrows: [Up])";
    assert_eq!(count(&read("(0, 2147483647), (0, -2147483648), (2147483647, 0)", pieces)), 0);
}
