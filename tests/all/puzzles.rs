//! Hex puzzles in checks, on the command line, and in the game.

use std::sync::Arc;

use barrow_crawl::{Action, EntityKind};
use barrow_engine::diagnostic::Severity;
use barrow_engine::grid::Dir;
use barrow_engine::jobs::Progress;
use barrow_engine::meta::Names;
use barrow_engine::text;
use barrow_hexweb::Node;
use barrow_project::{Bindings, Key};
use barrow_project::{Name, Project, Scenario};
use barrow_session::{Controls, Input, Replay, Run, run_scenario};

use crate::support::*;

const VAULT: &str =
    "Puzzle(nodes: [(0, 0), (0, 1), (1, 0)], pieces: [(at: (1, 0), arrows: [Down]), (at: (0, 0), arrows: [Up])])";
const FILE: &str = "puzzles/vault.puzzle.ron";

fn twofold() -> String {
    VAULT.replace("(1, 0)],", "(1, 0), (1, 5), (1, 6)],")
}

/// A puzzle at (2, 1), before a door that asks for its flag.
fn with_puzzle(puzzle: &str, triggers: &str) -> Project {
    let entities = r#""lock": (at: (2, 1), kind: Puzzle(puzzle: "vault", flag: "solved")),
        "door": (at: (3, 1), kind: Door(gate: FlagEquals(key: "solved", value: true))), "goal": (at: (4, 1), kind: Goal)"#;
    let triggers = format!("Triggers(triggers: [{triggers}])");
    project(&[("levels/a.level.ron", &corridor(entities, "")), (FILE, puzzle), ("triggers/t.triggers.ron", &triggers)])
}

#[test]
fn a_puzzle_with_no_solution_is_an_error_and_an_ambiguous_one_a_warning() {
    let findings = |puzzle: &str| {
        let all = compiled(&with_puzzle(puzzle, "")).findings.clone();
        all.into_iter().filter(|found| found.file == FILE).map(|found| (found.severity, found.code)).collect::<Vec<_>>()
    };
    assert_eq!(findings(VAULT), []);
    assert_eq!(findings(&VAULT.replace("Down", "Up")), [(Severity::Error, "no_solution")]);
    assert_eq!(findings(&VAULT.replace("Down", "")), [(Severity::Error, "no_arrows")]);
    assert_eq!(findings(&twofold()), [(Severity::Warning, "ambiguous_puzzle")]);
    assert_eq!(findings(&VAULT.replace("at: (0, 0)", "at: (0, 1)")), [(Severity::Warning, "easy_start")]);
}

#[test]
fn an_entity_must_name_a_puzzle_that_exists_and_follows_its_renaming() {
    let mut project = with_puzzle(VAULT, "");
    assert_eq!(project.rename(&Name::new(Names::Puzzle, None, "vault"), "safe"), Ok(1));
    assert!(compiled(&project).content().is_some());
    project.puzzles.clear();
    assert_eq!(compiled(&project).findings[0].code, "unknown_puzzle");
    project.levels.get_mut("a").unwrap().entities.get_mut("lock").unwrap().kind =
        text::read(r#"Puzzle(flag: "solved")"#).value.unwrap();
    assert_eq!(compiled(&project).findings[0].message, "no puzzle is chosen");
}

#[test]
fn hex_count_counts_each_file_and_goes_on_past_one_that_is_no_puzzle() {
    let copy = Copy::of("starter");
    let files = [VAULT.to_owned(), VAULT.replace("at: (1, 0)", "at: (9, 9)"), twofold()];
    let paths = ["a", "b", "c"].map(|name| copy.path(&format!("{name}.puzzle.ron")));
    paths.iter().zip(files).for_each(|(path, text)| std::fs::write(path, text).unwrap());
    assert_eq!(barrow(&["hex", "count", &paths[2]]).out, format!("{}: 2 solutions\n", paths[2]));
    let ran = barrow(&["hex", "count", "--json", &paths[0], &paths[1], &paths[2]]);
    assert_eq!(ran.json().iter().map(|line| line["solutions"].as_u64().unwrap()).collect::<Vec<_>>(), [1, 2]);
    assert!(ran.status == 2 && ran.messages.contains("the piece at (9, 9) is off the board"), "{}", ran.messages);
}

#[test]
fn hex_generate_prints_puzzles_that_count_as_unique_or_says_why_it_cannot() {
    let generate = |words: &str| barrow(&format!("hex generate {words}").split(' ').collect::<Vec<_>>());
    let three = generate("--nodes 12 --pieces 9 --seed 5 --count 3 --json").json();
    assert_eq!((three.len(), three[0]["nodes"].as_array().unwrap().len()), (3, 12));
    assert_eq!(three[2], generate("--nodes 12 --pieces 9 --seed 7 --json").json()[0]);
    let copy = Copy::of("starter");
    copy.write(FILE, &generate("--nodes 64 --pieces 20 --pins").out);
    assert_eq!(barrow(&["hex", "count", "--json", &copy.path(FILE)]).json()[0]["solutions"], 1);
    let sparse = generate("--nodes 19 --pieces 3");
    assert!(sparse.status == 2 && sparse.out.is_empty() && sparse.messages.contains("--pins"));
}

#[test]
fn solving_a_puzzle_writes_its_flag_once_and_leaving_keeps_its_pieces() {
    let trigger = r#"(id: "solved", when: PuzzleSolved(level: "a", entity: "lock"), repeatable: true)"#;
    let mut game = begin(&with_puzzle(VAULT, trigger), 1);
    assert_eq!(play(&mut game, "LeavePuzzle; Move(East); MovePiece((0, 0), (0, 1)); Use"), "no_puzzle ok no_puzzle ok");
    let round = game.state().round;
    assert_eq!(
        play(
            &mut game,
            "Move(West); MovePiece((0, 1), (0, 0)); MovePiece((0, 0), (5, 5)); MovePiece((0, 0), (0, 1)); LeavePuzzle"
        ),
        "puzzle_open no_piece bad_node ok ok"
    );
    assert_eq!((game.state().round, fired(&game)), (round, String::new()));
    assert_eq!(
        play(&mut game, "Open(East); Use; MovePiece((1, 0), (0, 0)); Use; Open(East)"),
        "gate_refused ok ok already_solved ok"
    );
    assert_eq!(fired(&game), "solved");
}

#[test]
fn a_fight_or_a_teleport_closes_an_open_puzzle() {
    for consequence in [r#"SpawnMonsters(monster: "goblin", count: 1)"#, r#"PlaceParty(level: "a", to: "start")"#] {
        let mut game = begin(&with_puzzle(VAULT, ""), 1);
        assert_eq!(play(&mut game, &format!("Move(East); Use; {consequence}")), "ok ok ok");
        assert_eq!(game.state().puzzle, None);
    }
}

fn settle(run: &mut Run, inputs: Vec<Input>) {
    run.step(inputs);
    (0..60).for_each(|_| run.step(Vec::new()));
}

#[test]
fn keys_and_the_pointer_play_the_board_and_the_recording_replays() {
    let mut run = Run::new(&compiled(&with_puzzle(VAULT, "")), 1).unwrap();
    let (mut controls, board) = (Controls::default(), |run: &Run| run.session().hud().board);
    let mut press = |run: &mut Run, keys: &[&str]| {
        for control in keys.iter().flat_map(|key| Bindings::default().controls_of(Key::named(key).unwrap()).next()) {
            [true, false].into_iter().for_each(|down| controls.control(control, down));
        }
        settle(run, controls.take());
    };
    press(&mut run, &["D", "E", "Escape"]);
    assert_eq!(board(&run), None);
    press(&mut run, &["E", "ArrowUp", "Enter", "ArrowDown"]);
    assert!(board(&run).unwrap().pieces.iter().any(|piece| piece.lifted && piece.at == Node::new(0, 1)));
    press(&mut run, &["Space"]);
    assert_eq!(board(&run).map(|board| (board.moves, board.solved)), Some((1, false)));

    let (view, screen) = (board(&run).unwrap(), [800.0, 600.0]);
    for (node, down) in [((1, 0), true), ((0, 0), true), ((0, 0), false)] {
        let [x, y] = view.placing().centre(node.into());
        controls.pointer(view.node_under(screen, [400.0 + 600.0 * x, 300.0 + 600.0 * y]), down);
    }
    settle(&mut run, controls.take());
    assert!(board(&run).unwrap().solved);
    settle(&mut run, vec![Input::Walk(Dir::East)]);
    assert_eq!(board(&run), None);

    let mut replay = Replay::new(Arc::new(run.recording().unwrap()), run.compiled()).unwrap();
    replay.finish(&Progress::default());
    assert_eq!((replay.diverged_at(), replay.session().hash()), (None, run.session().hash()));
    let moves = replay
        .session()
        .turns()
        .iter()
        .filter(|turn| matches!(turn.deed, barrow_session::Deed::Act(Action::MovePiece(..))));
    assert_eq!(moves.count(), 2);
}

#[test]
fn a_scenario_moves_pieces_or_solves_the_whole_puzzle() {
    for steps in ["MovePiece((0, 0), (0, 1)), MovePiece((1, 0), (0, 0))", "LeavePuzzle, Use, SolvePuzzle"] {
        let source =
            format!("Scenario(steps: [Move(East), Use, {steps}, Open(East), Move(East), Move(East), Expect(Victory)])");
        let scenario: Scenario = text::read(&source).value.unwrap();
        assert_eq!(run_scenario(&scenario, &mut Run::new(&compiled(&with_puzzle(VAULT, "")), 1).unwrap()), []);
    }
}

#[test]
fn every_door_that_the_pass_locks_has_a_fresh_unique_puzzle_on_its_near_side() {
    let pipeline = "Pipeline(size: (60, 40), passes: [(pass: Partition()), (pass: CarveRooms()), (pass: Connect()),
        (pass: SpanningTree()), (pass: CarveCorridors()), (pass: Doors()), (pass: StartAndGoal()), (pass: PuzzleLocks(count: 3))])";
    let mut boards = std::collections::BTreeSet::new();
    for seed in 0..12 {
        let level = format!(r#"Level(dungeon: "d", generated: (pipeline: "p", seed: {seed}))"#);
        let compiled = compiled(&project(&[("levels/a.level.ron", &level), ("pipelines/p.pipeline.ron", pipeline)]));
        assert!(compiled.content().is_some(), "{:?}", compiled.findings);
        // Walks everywhere that it can, and solves each puzzle that it comes to.
        let map = &compiled.generated["a"];
        let (mut reached, mut solved) = (vec![map.entities["start"].at], Vec::new());
        let mut next = 0;
        while let Some(at) = reached.get(next).copied() {
            next += 1;
            for entity in map.entities.values().filter(|entity| entity.at == at) {
                if let EntityKind::Puzzle { flag, board: Some(board), .. } = &entity.kind {
                    assert_eq!(
                        barrow_hexweb::Problem::new(board).unwrap().count(barrow_hexweb::Budget::ENDLESS),
                        Some(1)
                    );
                    assert!(boards.insert(barrow_hexweb::Puzzle::clone(board)));
                    solved.push(flag.clone());
                }
            }
            for cell in at.neighbours().into_iter().filter(|cell| map.tiles.floor().contains(*cell)) {
                let mut gates =
                    map.entities.values().filter(|entity| entity.at == cell).filter_map(|entity| entity.kind.gate());
                let is_open = gates.all(|gate| solved.iter().any(|flag| gate.to_string().contains(flag.as_str())));
                if is_open && !reached.contains(&cell) {
                    reached.push(cell);
                }
            }
        }
        assert_eq!(reached.len(), map.tiles.floor().len());
        assert_eq!(solved.len(), map.entities.values().filter(|entity| entity.kind.gate().is_some()).count());
    }
    assert!(boards.len() > 24);
}

#[test]
fn the_vault_of_the_keep_opens_to_its_puzzle() {
    let source = r#"Scenario(steps: [
        Referee(PlaceParty(level: "gatehouse", to: "vault_lock")), Open(South), Expect(Refused("gate_refused")),
        Use, SolvePuzzle, Open(South), Move(South), Move(South), Move(East), Expect(Holds(HasItem(item: "silver")))])"#;
    let keep = compiled(&Copy::of("keep").open().project());
    assert_eq!(run_scenario(&text::read(source).value.unwrap(), &mut Run::new(&keep, 1).unwrap()), []);
}
