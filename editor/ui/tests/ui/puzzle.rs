//! The puzzle editor, by real clicks, drags and keys.

use barrow_crawl::EntityKind;
use barrow_engine::jobs::Progress;
use barrow_engine::text;
use barrow_hexweb::{Budget, Nearness, Node, Problem, Puzzle, Recipe, View};
use barrow_project::{DocKind, ScenarioStep, compile};
use barrow_session::{Run, run_scenario};
use egui::{Key, Modifiers, PointerButton, Pos2};

use crate::driver::Driver;

/// An upright pair, with one place for it.
const UNIQUE: &str =
    "Puzzle(nodes: [(0, 0), (0, 1), (1, 0)], pieces: [(at: (1, 0), arrows: [Down]), (at: (0, 0), arrows: [Up])])";

fn on(puzzle: Puzzle) -> Driver {
    let mut driver = Driver::on("starter");
    driver.arrange(|project| _ = project.puzzles.insert("lock".into(), puzzle.into()));
    driver.open(DocKind::Puzzle.id("lock"));
    driver
}

fn on_text(source: &str) -> Driver {
    on(text::read(source).value.unwrap())
}

fn puzzle(driver: &Driver) -> Puzzle {
    Puzzle::clone(&driver.project().puzzles["lock"])
}

fn solutions(driver: &Driver) -> u128 {
    Problem::new(&puzzle(driver)).unwrap().count(Budget::ENDLESS).unwrap()
}

fn at(driver: &Driver, node: impl Into<Node>) -> Pos2 {
    driver.rect(&format!("Node {}", node.into())).center()
}

/// On the side of `from` that faces `to`.
fn edge(driver: &Driver, from: (i32, i32), to: (i32, i32)) -> Pos2 {
    at(driver, from).lerp(at(driver, to), 0.42)
}

fn drag(driver: &mut Driver, from: impl Into<Node>, to: impl Into<Node>) {
    driver.drag(at(driver, from), at(driver, to));
}

#[test]
fn a_puzzle_is_drawn_from_an_empty_board_with_a_verdict_after_each_edit() {
    let mut driver = Driver::on("starter");
    driver.palette("New puzzle");
    driver.click("An empty board");
    driver.fill("Name", "lock");
    assert!(driver.sees("The puzzle has no pieces"));
    driver.click_at(edge(&driver, (0, 0), (0, 1)));
    assert!(driver.sees("4 solutions") && driver.sees("The start is already solved."));
    driver.click_at(edge(&driver, (0, 0), (0, -1)));
    assert!(driver.sees("Exactly one solution"));

    driver.holding(Modifiers::SHIFT, |driver| driver.click_at(edge(driver, (0, 0), (1, 0))));
    assert!(driver.sees("No solution") && driver.sees("1 RightDown arrow but 0 LeftUp."));
    driver.click_at(edge(&driver, (1, 0), (0, 0)));
    assert_eq!((solutions(&driver), puzzle(&driver).pieces.len()), (1, 4));
    driver.click_with(PointerButton::Secondary, at(&driver, (1, 0)));
    assert_eq!((solutions(&driver), puzzle(&driver).pieces.len()), (1, 3));

    driver.click("Scramble");
    let (scrambled, problem) = (puzzle(&driver), Problem::new(&puzzle(&driver)).unwrap());
    assert_eq!(problem.nearness(&problem.layout(&scrambled, &scrambled.starts())), Nearness::Far);
    assert!(scrambled.is_solved(&scrambled.places(View::Solved)) && !driver.sees("The start is"));
    driver.ctrl(Key::S);
    assert_eq!(*driver.on_disk().puzzles["lock"], scrambled);
}

#[test]
fn the_verdict_is_there_on_the_first_frame_that_shows_an_edit() {
    let mut driver = on_text(UNIQUE);
    let place = edge(&driver, (0, 0), (0, 1));
    driver.button(PointerButton::Primary, place, true);
    driver.button(PointerButton::Primary, place, false);
    driver.harness.step();
    assert!(
        puzzle(&driver).pieces.is_empty() && !driver.sees("Exactly one solution") && driver.sees("Not a puzzle yet")
    );
}

#[test]
fn a_large_board_is_still_searching_until_its_job_answers() {
    let is_slow = |puzzle: &Puzzle| Problem::new(puzzle).unwrap().count_up_to(2, Budget::FRAME).is_none();
    let made = |seed| Recipe { pins: true, ..Recipe::new(48, 40) }.generate(seed, &Progress::default()).unwrap();
    let mut unpinned = (0..20).map(made).map(|mut puzzle| {
        puzzle.pieces.iter_mut().for_each(|piece| (piece.home, piece.pinned) = (None, false));
        puzzle
    });
    let slow = unpinned.find(is_slow).unwrap();
    let mut driver = on_text(UNIQUE);
    let replace = |project: &mut barrow_project::Project| {
        project.puzzles.insert("lock".into(), slow.into());
        Ok(())
    };
    driver.harness.state_mut().workspace_mut().unwrap().edit("Replace", replace).unwrap();
    driver.harness.step();
    assert!(driver.sees("Still searching") && !driver.sees("Exactly one solution"));
    driver.ctrl(Key::Z);
    assert!(driver.sees("Exactly one solution"));
}

#[test]
fn nodes_are_drawn_in_mirror_image_and_a_stroke_is_one_undo_step() {
    let mut driver = on_text(UNIQUE);
    driver.click("Draw nodes in mirror image");
    let steps = driver.undo_steps();
    drag(&mut driver, (2, -1), (2, 0));
    let added = [(-2, 1), (-2, 2), (2, -1), (2, 0)].map(Node::from);
    assert!(added.iter().all(|node| puzzle(&driver).nodes.contains(node)));
    assert_eq!((puzzle(&driver).nodes.len(), driver.undo_steps()), (7, steps + 1));
    assert!(driver.sees("3 solutions"));
    driver.click_at(at(&driver, (2, 0)));
    assert_eq!((puzzle(&driver).nodes.len(), solutions(&driver)), (5, 1));
    driver.click("Board");
    driver.click("Hexagon of 61 nodes");
    for node in [(0, -5), (0, 5), (1, -5)] {
        driver.click_at(at(&driver, node));
    }
    assert_eq!(puzzle(&driver).nodes.len(), 63);
    assert!(driver.editor().news().unwrap().as_ref().unwrap_err().contains("limit of 64"));
}

#[test]
fn the_start_and_the_solved_layout_are_edited_apart_and_a_pin_joins_them() {
    let mut driver = on_text(UNIQUE);
    driver.click("Start");
    drag(&mut driver, (0, 0), (0, 1));
    assert!(driver.sees("The start is one move from solved."));
    driver.begin_drag(at(&driver, (0, 1)), at(&driver, (0, 0)));
    driver.key(Key::Escape);
    driver.release(at(&driver, (0, 0)));
    assert_eq!(puzzle(&driver).starts(), [(1, 0), (0, 1)].map(Node::from));
    driver.click("Solved layout");
    driver.click("Pin pieces");
    driver.click_at(at(&driver, (0, 0)));
    assert!(puzzle(&driver).pieces[0].pinned && driver.sees("The start is already solved."));
}

#[test]
fn the_keyboard_edits_arrows_and_removes_pieces() {
    let mut driver = on_text(UNIQUE);
    driver.key(Key::ArrowDown);
    driver.key(Key::D);
    assert!(driver.sees("The board has no free node"));
    driver.key(Key::ArrowRight);
    driver.key(Key::Delete);
    assert_eq!((puzzle(&driver).pieces.len(), solutions(&driver)), (2, 1));
}

/// A puzzle that arrows can repair: a generated one, less some pair.
fn repairable() -> Puzzle {
    let whole = Recipe::new(12, 10).generate(1, &Progress::default()).unwrap();
    let pairs = whole.pieces.iter().flat_map(|piece| piece.arrows.iter().map(|dir| (piece.home.unwrap(), dir)));
    let mut puzzle = whole.clone();
    for (node, dir) in pairs.filter(|(_, dir)| *dir < barrow_hexweb::Dir::Down) {
        puzzle.toggle_arrow(View::Solved, node, dir, true).unwrap();
        if Problem::new(&puzzle).unwrap().count(Budget::ENDLESS) > Some(1) {
            break;
        }
    }
    puzzle
}

#[test]
fn two_solutions_are_shown_and_the_chosen_one_is_made_the_only_one() {
    let mut driver = on(repairable());
    assert!(driver.sees(&format!("{} solutions", solutions(&driver))) && driver.sees("lit nodes"));
    assert!(driver.rect("First solution").right() <= driver.rect("Second solution").left());
    let first = puzzle(&driver).homes();
    driver.click("Second solution");
    let second = puzzle(&driver).homes();
    assert_ne!(first, second);
    driver.click("Make unique");
    assert!(solutions(&driver) > 1 && driver.sees("The solved layout shows where."));
    driver.click("Apply");
    assert!(driver.sees("Exactly one solution") && driver.sees("DIFFICULTY"));
    assert_eq!((solutions(&driver), puzzle(&driver).homes()), (1, second));
    driver.ctrl(Key::Z);
    assert!(solutions(&driver) > 1 && !driver.sees("Exactly one solution"));
}

#[test]
fn a_trial_has_undo_reset_hints_and_a_latched_win_and_edits_nothing() {
    let mut driver = on_text(UNIQUE);
    let (before, steps) = (puzzle(&driver), driver.undo_steps());
    driver.click("Try it");
    drag(&mut driver, (1, 0), (0, 0));
    assert!(driver.sees("1 move so far"));
    driver.ctrl(Key::Z);
    assert!(driver.sees("0 moves so far"));
    driver.click("Hint");
    assert!(driver.sees("The piece at (1, 0) goes to (0, 0).") || driver.sees("The piece at (0, 0) goes to (0, 1)."));
    drag(&mut driver, (0, 0), (0, 1));
    // The cursor appears on the first node, goes to the piece, and carries it back there.
    for key in [Key::ArrowUp, Key::ArrowRight, Key::Enter, Key::ArrowUp, Key::Enter] {
        driver.key(key);
    }
    assert!(driver.sees("It took 2 moves."));
    drag(&mut driver, (0, 0), (1, 0));
    driver.ctrl(Key::Z);
    assert!(driver.sees("It took 2 moves."));
    driver.click("Reset");
    assert!(driver.sees("0 moves so far"));
    assert_eq!((puzzle(&driver), driver.undo_steps()), (before, steps));
}

#[test]
fn the_gallery_has_the_puzzles_of_the_command_line_and_says_why_it_has_none() {
    let mut driver = on_text(UNIQUE);
    driver.click("Generate");
    driver.fill("Pieces", "12");
    assert!(driver.sees("The board has no free node"));
    driver.fill("Nodes", "16");
    driver.click("Use the puzzle of seed 3");
    assert_eq!(puzzle(&driver), Recipe::new(16, 12).generate(3, &Progress::default()).unwrap());
    assert!(driver.sees("Exactly one solution"));
}

#[test]
fn an_ambiguous_puzzle_is_repaired_and_put_on_a_door_in_one_undo_step() {
    let mut driver = Driver::on("keep");
    driver.arrange(|project| _ = project.puzzles.insert("lock".into(), repairable().into()));
    driver.open(DocKind::Puzzle.id("lock"));
    driver.click("Make unique");
    driver.click("Apply");
    let before = driver.project().clone();
    driver.click("Put on a door");
    driver.enter("stair_door");

    let entities = &driver.project().levels["gatehouse"].entities;
    let is_ours = |kind: &EntityKind| matches!(kind, EntityKind::Puzzle { puzzle: Some(id), .. } if id == "lock");
    let placed = entities.values().find(|entity| is_ours(&entity.kind)).unwrap();
    assert_eq!((placed.at.x, placed.at.y), (14, 3));
    assert!(matches!(&entities["stair_door"].kind, EntityKind::Door(door) if door.locked));

    // The story goes on as before, once the party has solved it.
    let mut project = driver.project().clone();
    let steps = &mut project.scenarios.get_mut("story").unwrap().steps;
    let door = steps.iter().position(|step| *step == ScenarioStep::Open(barrow_engine::grid::Dir::East)).unwrap();
    steps.splice(door..=door, [ScenarioStep::Use, ScenarioStep::SolvePuzzle]);
    let compiled = compile(&project, Vec::new(), &Default::default(), &Progress::default()).into();
    let story = &project.scenarios["story"];
    assert_eq!(run_scenario(story, &mut Run::new(&compiled, story.seed).unwrap()), []);
    driver.ctrl(Key::Z);
    assert_eq!(*driver.project(), before);
}
