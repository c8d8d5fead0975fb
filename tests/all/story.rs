//! The keep's story, and random play of the keep.

use std::sync::Arc;

use barrow_crawl::{Action, Command, Event, Game, Source, Status};
use barrow_engine::grid::Dir;
use barrow_engine::rng::Rng;
use barrow_engine::text;
use barrow_project::{Compiled, templates};
use barrow_session::{Input, Run, run_scenario, run_tests};

use crate::support::{Copy, compiled};

fn keep() -> Arc<Compiled> {
    compiled(&Copy::of("keep").open().project())
}

fn story() -> Game {
    let keep = keep();
    let scenario = &keep.project.scenarios["story"];
    let mut run = Run::new(&keep, scenario.seed).unwrap();
    assert_eq!(run_scenario(scenario, &mut run), []);
    run.session().game().clone()
}

fn bytes(game: &Game) -> (String, String) {
    (text::write(game.log()).unwrap(), text::write(game.state()).unwrap())
}

#[test]
fn every_template_has_no_finding_and_passes_its_own_tests() {
    for template in templates() {
        let copy = Copy::of(template.name);
        let (folder, compiled) = (copy.open(), compiled(&copy.open().project()));
        assert_eq!((folder.findings(), compiled.findings.clone()), (vec![], vec![]), "{}", template.name);
        let results = run_tests(&folder, &compiled, &Default::default()).unwrap();
        assert!(results.iter().all(|result| result.failures.is_empty()), "{results:#?}");
        assert_eq!(results.is_empty(), template.name == "empty", "a test there would fail with the first wall");
    }
}

#[test]
fn the_story_replayed_with_no_listeners_gives_byte_equal_logs_and_state() {
    let game = story();
    assert_eq!(game.state().status, Status::Victory);
    assert_eq!(bytes(&Game::replay(game.content().clone(), 1, game.log().iter()).unwrap()), bytes(&game));
}

#[test]
fn one_pull_of_the_lever_holds_the_portcullis_and_the_journal_line() {
    let (story, mut pulls) = (story(), 0);
    let mut game = Game::new(story.content().clone(), 1);
    for entry in story.log().iter().filter(|entry| entry.source == Source::Player) {
        let chain = game.issue(Source::Player, entry.command.clone()).unwrap();
        if entry.command == Command::Act(Action::Use)
            && entry.events.iter().all(|event| !matches!(event, Event::Arrived { .. }))
        {
            let events: Vec<_> = game.events(chain).collect();
            assert!(
                matches!(events[..], [Event::Happened(_), Event::Happened(_), Event::Fired { .. }, Event::DoorChanged { state, .. }, .., Event::Journal(_)] if state.open),
                "{events:?}"
            );
            pulls += 1;
        }
    }
    assert_eq!(pulls, 1);
}

#[test]
fn a_loaded_save_equals_the_replay_up_to_it_and_goes_on_to_the_same_end() {
    let story = story();
    let outside: Vec<_> = story.log().iter().enumerate().filter(|(_, entry)| entry.source == Source::Player).collect();
    for from in (0..outside.len()).step_by(5) {
        let replayed = Game::replay(story.content().clone(), 1, story.log().iter().take(outside[from].0)).unwrap();
        let mut loaded = Game::new(story.content().clone(), 99);
        loaded.issue(Source::Player, Command::Restore(crate::support::through_text(replayed.state()))).unwrap();
        assert_eq!(loaded.state(), replayed.state());
        outside[from..].iter().for_each(|(_, entry)| _ = loaded.issue(Source::Player, entry.command.clone()).unwrap());
        assert_eq!(loaded.state(), story.state());
    }
}

#[test]
fn random_play_never_panics_and_never_shows_the_player_any_wiring() {
    let mut project = keep().project.clone();
    project
        .triggers
        .get_mut("keep")
        .unwrap()
        .triggers
        .iter_mut()
        .for_each(|trigger| trigger.fired = Some("for the referee".into()));
    let keep = compiled(&project);
    let wiring = [
        "lever_pulled",
        "raise_portcullis",
        "ambush",
        "approach",
        "find_treasury",
        "guardroom",
        "drawbridge",
        "hidden_door",
        "referee",
        "ropped",
        "encounter_in_progress",
    ];
    let places: Vec<_> =
        keep.levels.iter().flat_map(|(level, doc)| doc.entities.keys().map(move |id| (level, id))).collect();
    let mut fired = std::collections::BTreeSet::new();
    for seed in 0..16 {
        let (mut rng, mut run) = (Rng::fork(seed, "monkey"), Run::new(&keep, seed).unwrap());
        for _ in 0..300 {
            let (dir, (level, to)) = (Dir::ALL[rng.below(4)], places[rng.below(places.len())]);
            let actions = [
                Action::Open(dir),
                Action::Force(dir),
                Action::Use,
                Action::Search,
                Action::Attack,
                Action::Attack,
                Action::Flee,
                Action::Wait,
            ];
            let input = match rng.below(20) {
                0 | 1 => Input::Referee(barrow_crawl::Consequence::PlaceParty { level: level.clone(), to: to.clone() }),
                2..11 => Input::Walk(dir),
                _ => Input::Press(actions[rng.below(actions.len())]),
            };
            // After a teleport it uses what it stands on, or it would seldom find the lever.
            let then_use = matches!(input, Input::Referee(_)).then_some(Input::Press(Action::Use));
            run.frame(1_500, [input].into_iter().chain(then_use).collect());
            let seen = text::write_line(&run.session().hud()).unwrap();
            assert_eq!(wiring.iter().find(|word| seen.contains(**word)), None, "{seen}");
        }
        let game = run.session().game();
        assert_eq!(bytes(&Game::replay(game.content().clone(), seed, game.log().iter()).unwrap()), bytes(game));
        fired.extend(game.state().fired.iter().cloned());
    }
    assert!(
        fired.contains("ambush") && fired.contains("raise_portcullis"),
        "the play must reach the wiring: {fired:?}"
    );
}
