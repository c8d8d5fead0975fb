//! Runs kept as tests, the triggers that no test fires, and play-test maps.

use barrow_project::{PlayFrom, ScenarioStep};
use barrow_session::{Edition, PlayTest, Start, TestResult, accept_outcomes, keep_run, untested_triggers};

use super::*;

fn failures(scenario: &Scenario, on: &Arc<Compiled>) -> Vec<String> {
    let failures = run_scenario(scenario, &mut Run::new(on, scenario.seed).unwrap());
    failures.into_iter().map(|failure| format!("{}: {}", failure.step, failure.message)).collect()
}

#[test]
fn a_kept_run_reads_as_its_deeds_and_outcomes_without_the_bumps_into_walls() {
    let run = played(&hall(), "Move(North), Move(East), Idle(99), Walk(East, 2), Move(North), Use, Walk(East, 4)");
    let expected = r#"Move(East), Expect(Carries(item: "key", count: 1)), Walk(East, 2), Use, Expect(Fired("raise")),
        Expect(Door(level: "hall", door: "gate", open: true)), Expect(Journal("It rises.")), Walk(East, 4), Expect(Victory),
        Expect(On(level: "hall", at: (8, 1))), Expect(Holds(FlagEquals(key: "count", value: 2))),
        Expect(Holds(FlagEquals(key: "pulled", value: true))), Expect(Carries(item: "key", count: 1)),
        Expect(Hud("Victory")), Expect(NothingDropped)"#;
    assert_eq!(keep_run(&run, &hall()).unwrap(), (script(expected), true));
}

#[test]
fn a_kept_run_outlives_harmless_edits_and_fails_first_where_a_harmful_one_tells() {
    let rats = r#"Referee(SpawnMonsters(monster: "rat", count: 2)), Attack, Attack, Fight"#;
    let (kept, _) = keep_run(&played(&hall(), &format!("{rats}, {TO_THE_GOAL}")), &hall()).unwrap();
    let harmless = edited(&hall(), |project| {
        project.manifest.monsters.get_mut("rat").unwrap().hp = 20;
        project.levels.get_mut("hall").unwrap().terrain.set((2, 2).into(), '#');
    });
    assert_eq!((&kept.steps[1], failures(&kept, &harmless)), (&ScenarioStep::Fight, vec![]));
    let failed = failures(&kept, &moved(&hall(), "key", (2, 2)));
    assert_eq!(failed[0], "3: expected 1 of key, but the party carries 0");
}

#[test]
fn accepting_the_outcome_restates_what_it_can_and_keeps_what_passes() {
    let before = r#"Move(East), Expect(Carries(item: "key", count: 1)), Expect(Playing), Expect(Journal("It rises.")),
        Expect(Fired("raise")), Expect(Fired("gone")), Expect(On(level: "hall", at: (9, 9)))"#;
    let after = r#"Move(East), Expect(Carries(item: "key", count: 0)), Expect(Playing),
        Expect(NotFired("raise")), Expect(On(level: "hall", at: (2, 1)))"#;
    let project = moved(&hall(), "key", (2, 2));
    assert_eq!(accept_outcomes(&project, &script(before)).unwrap(), script(after));
    assert_eq!(failures(&script(after), &project), [""; 0]);

    let before = r#"Expect(Holds(HasItem(item: "key")))"#;
    let after = before.replace(r#"HasItem(item: "key")"#, r#"Not(HasItem(item: "key"))"#);
    assert_eq!(accept_outcomes(&project, &script(before)).unwrap(), script(&after));
    let walled_in = edited(&hall(), |project| {
        let hall = project.levels.get_mut("hall").unwrap();
        [(2, 1), (1, 2)].into_iter().for_each(|at| hall.terrain.set(at.into(), '#'));
        hall.entities.remove("key");
    });
    let guard = script("Expect(Winnable)");
    assert_eq!((failures(&guard, &walled_in).len(), accept_outcomes(&walled_in, &guard).unwrap()), (1, guard));
}

#[test]
fn the_story_of_the_keep_is_kept_with_its_refusal_and_its_dropped_consequence() {
    let (story, mut run) = (keep().project.scenarios["story"].clone(), Run::new(&keep(), 1).unwrap());
    assert_eq!(run_scenario(&story, &mut run), []);
    let (kept, is_faithful) = keep_run(&run, &keep()).unwrap();
    let written = text::write(&kept).unwrap();
    assert!(is_faithful && failures(&kept, &keep()).is_empty() && !written.contains("NothingDropped"), "{written}");
    assert!(
        written.contains(r#"Refused("gate_refused")"#) && written.contains(r#"Dropped(trigger: "ambush""#),
        "{written}"
    );
}

#[test]
fn a_run_from_a_chosen_cell_is_kept_and_recorded_with_its_start() {
    let from =
        PlayFrom { level: "hall".into(), at: (4, 1).into(), items: [("key".into(), 2)].into(), ..PlayFrom::default() };
    let mut run = Run::on(Edition::new(&hall(), Start { from: Some(from), ..Start::new(0) }).unwrap());
    play(&mut run, "Use, Walk(East, 4), Expect(Victory)");
    let (kept, is_faithful) = keep_run(&run, &hall()).unwrap();
    assert!(is_faithful && failures(&kept, &hall()).is_empty() && kept.steps[0].start().is_some());
    assert_eq!(finished(Replay::new(recorded(&run), &hall()).unwrap()).diverged_at(), None);
    let late = script(r#"Use, StartAt(level: "hall", at: (4, 1))"#);
    assert_eq!(failures(&late, &hall()), ["1: StartAt must be the first step"]);
}

#[test]
fn a_trigger_is_untested_until_it_or_a_stamped_copy_of_it_has_fired() {
    let untested = |fired: &str| {
        untested_triggers(&hall(), &[TestResult { fired: [fired.into()].into(), ..TestResult::default() }])
    };
    assert_eq!(
        [untested("raise"), untested("crypt_vault_never"), untested("praise")],
        [&["never"][..], &["raise"], &["raise", "never"]]
    );
}

#[test]
fn a_play_test_has_the_route_the_time_on_each_cell_and_the_place_of_the_defeat() {
    let file = tempfile::TempDir::new().unwrap();
    let path = file.path().join("lost.rec");
    played(&hall(), "Walk(East, 2), Idle(120), Move(West), Referee(Lose), Idle(600)").write(&path).unwrap();
    let test = PlayTest::read(&path, &Progress::default()).unwrap();
    let mut map = test.on("hall", &hall()).unwrap().clone();
    map.add(&map.clone());
    let cells: Vec<_> = map.cells.values().map(|it| (it.runs, it.visits, it.seconds.round(), it.defeats)).collect();
    assert_eq!(cells, [(2, 2, 0.0, 0), (2, 4, 1.0, 2), (2, 2, 4.0, 0)]);
    assert_eq!((map.runs, Vec::from_iter(map.steps.into_values())), (2, vec![2, 4]));
}

#[test]
fn a_kept_run_pauses_only_where_a_timer_makes_that_matter() {
    let run = played(&slow_hall(), "Idle(50), Walk(East, 3), Use, Idle(400), Walk(East, 4), Expect(Victory)");
    let (kept, is_faithful) = keep_run(&run, &slow_hall()).unwrap();
    let pauses: Vec<_> = kept.steps.iter().filter(|step| matches!(step, ScenarioStep::Idle(_))).collect();
    assert!(is_faithful && failures(&kept, &slow_hall()).is_empty());
    assert!(matches!(pauses[..], [ScenarioStep::Idle(110..=120)]), "{pauses:?}");
}

#[test]
fn what_was_played_between_a_save_and_loading_it_is_not_kept() {
    let mut run = played(&hall(), "Walk(East, 3)");
    let save = Arc::new(run.session().save());
    play(&mut run, "Move(South), Referee(Lose)");
    run.step(vec![barrow_session::Input::Load(save)]);
    play(&mut run, "Use, Walk(East, 4), Expect(Victory)");
    assert_eq!(keep_run(&run, &hall()).unwrap(), keep_run(&played(&hall(), TO_THE_GOAL), &hall()).unwrap());
}
