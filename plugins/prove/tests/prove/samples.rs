//! The samples, and sweeps.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use barrow_crawl::{EntityKind, Status};
use barrow_procgen::passes::RequireSound;
use barrow_project::{Compiled, Project};
use barrow_prove::{Ending, Limits, Question, Row, Stored, Sweep, Tally, Verdict, point_of_no_return, scenario_of};
use barrow_session::{Run, run_scenario};
use barrow_triggers::Condition;

use crate::support::{compiled, template};

fn sweep(compiled: &Arc<Compiled>, seeds: Range<u64>, threads: usize) -> Vec<Row> {
    let (sweep, mut rows) =
        (Sweep { compiled: compiled.clone(), question: Question::default(), pipeline: None }, Vec::new());
    let keep = |batch| {
        rows.extend(batch);
        ControlFlow::Continue(())
    };
    sweep.run(seeds, threads, keep).unwrap();
    rows
}

#[test]
fn the_samples_are_sound_and_their_wins_replay() {
    for name in ["starter", "keep", "depths"] {
        let answer = Question::default().ask(&template(name)).ok().unwrap();
        assert_eq!(answer.proof.verdict, Verdict::Sound, "{name}: {}", answer.proof.explanation);
        assert_eq!(answer.review(&Limits::default()).findings, [], "{name}");
        assert_eq!(answer.replay(answer.proof.win.as_ref().unwrap()), Status::Victory, "{name}");
    }
}

#[test]
fn seeds_of_the_depths_are_sound_and_ranges_run_apart_give_the_rows_of_one_run() {
    let depths = template("depths");
    let rows = sweep(&depths, 0..16, 2);
    assert!(rows.iter().all(|row| row.verdict == Verdict::Sound && row.states < 100), "{rows:#?}");
    assert_eq!(rows[10..], [sweep(&depths, 10..13, 1), sweep(&depths, 13..16, 3)].concat());
}

/// The template, with a pantry that leaves the party its key.
fn mended(trap: &Compiled) -> Project {
    let mut project = trap.project.clone();
    let door = project.levels.get_mut("pantry").unwrap().entities.get_mut("door").unwrap();
    let EntityKind::Door(door) = &mut door.kind else { panic!("it is no door") };
    door.gate = Some(Condition::HasItem { item: "key".into(), consumes: false });
    project
}

fn stored(rows: &[Row]) -> Stored {
    Stored::read(&rows.iter().map(|row| serde_json::to_string(row).unwrap() + "\n").collect::<String>()).unwrap()
}

#[test]
fn a_sweep_groups_failures_by_cause_and_says_what_an_edit_did() {
    let trap = template("trap");
    let (before, mut tally) = (sweep(&trap, 0..24, 2), Tally::default());
    before.iter().for_each(|row| tally.add(row));
    let [cause] = tally.causes()[..] else { panic!("{tally:#?}") };
    assert_eq!(
        cause.explanation,
        "After the Brass key is spent on the door pantry_door, the door vault cannot be opened: nobody carries key."
    );
    assert_eq!(before.iter().filter_map(|row| Some(row.stuck.as_ref()?.len())).min(), Some(cause.steps));
    assert_eq!(tally.count(Verdict::Sound) + cause.seeds.len(), 24);

    let (before, after) = (stored(&before), stored(&sweep(&compiled(&mended(&trap)), 0..24, 2)));
    assert_eq!(Stored::read(&after.write()).as_ref(), Ok(&after));
    assert_eq!(after.since(&before).mended, cause.seeds);
    let told = format!("Of 24 seeds, 24 maps changed, {} broke and 0 mended.", cause.seeds.len());
    assert_eq!(before.since(&after).to_string(), told);
    assert_eq!(before.since(&before).maps, 0);
    assert_eq!(Stored::read("\n{}"), Err("line 2 is not a seed's verdict, from column 2".to_owned()));
}

#[test]
fn a_stuck_line_is_a_test_that_fails_until_the_trap_is_mended_and_its_last_move_is_the_point_of_no_return() {
    let trap = template("trap");
    let proof = Question::default().ask(&trap).ok().unwrap().proof;
    let test = scenario_of(proof.stuck.as_ref().unwrap(), Ending::Stuck, 0);
    let mut run = Run::new(&compiled(&mended(&trap)), 0).unwrap();
    assert_eq!(run_scenario(&test, &mut run), []);
    assert_eq!(point_of_no_return(&run, &Limits::default()), None);

    let mut run = Run::new(&trap, 0).unwrap();
    assert_eq!(run_scenario(&test, &mut run)[0].message, "expected a way to win, but the game can no longer be won");
    let fatal = run.session().turns().iter().next_back().unwrap().frame;
    run_scenario(&barrow_engine::text::read("Scenario(steps: [Wait, Wait, Wait])").value.unwrap(), &mut run);
    let why = "The game can no longer be won. From here, the door vault cannot be opened: nobody carries key.";
    assert_eq!(point_of_no_return(&run, &Limits::default()), Some((fatal, why.to_owned())));
}

#[test]
fn a_pipeline_that_requires_sound_turns_down_maps_that_the_projects_triggers_make_unsound() {
    // The stairs lead down only to a party that has picked up two keys.
    let mut project = template("trap").project.clone();
    let triggers = r#"Triggers(triggers: [
        (id: "count", when: ItemAcquired(item: "key"), repeatable: true, consequences: [AddToFlag(key: "keys", amount: 1)]),
        (id: "curse", when: AreaEntered(level: "cellars", area: "exit"), repeatable: true,
            conditions: [Not(FlagAtLeast(key: "keys", value: 2))], consequences: [PlaceParty(level: "cellars", to: "start")]),
    ])"#;
    project.triggers.insert("curse".into(), barrow_engine::text::read(triggers).value.unwrap());
    let with_exit = project.pipelines["cellars"].arc().as_ref().clone();
    let with_exit = with_exit.then(
        barrow_engine::text::read::<barrow_procgen::passes::GiveRole>(r#"(role: "exit", room: Goal)"#).value.unwrap(),
    );
    let failures = |level: Option<&str>, retries| {
        let pipeline =
            with_exit.clone().then(RequireSound { level: level.map(Into::into), retries, ..Default::default() });
        let sources = project.sources_for(&pipeline);
        let maps = (0..12).map(|seed| pipeline.run_with(seed, &sources, &Default::default()));
        maps.filter_map(|map| map.failure).map(|failure| failure.cause).collect::<Vec<_>>()
    };
    assert_eq!(failures(None, 0), [""; 0]);
    let turned_down = failures(Some("cellars"), 0);
    assert!(
        !turned_down.is_empty() && turned_down.iter().all(|why| why.starts_with("the map is not sound")),
        "{turned_down:?}"
    );
    assert_eq!(failures(Some("cellars"), 30), [""; 0]);
}
