//! Recordings, timelines, edits during play, and runs as tests.

mod editing;
mod keeping;
mod rewinding;
mod streaming;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use barrow_engine::jobs::Progress;
use barrow_engine::text;
use barrow_project::{Compiled, Folder, Generator, Project, Scenario, compile};
use barrow_session::{Recording, Replay, Run, run_scenario};

fn compiled(project: &Project) -> Arc<Compiled> {
    Arc::new(compile(project, Vec::new(), &Generator::default(), &Progress::default()))
}

fn keep() -> Arc<Compiled> {
    static KEEP: LazyLock<Arc<Compiled>> = LazyLock::new(|| {
        compiled(&Folder::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../projects/keep")).unwrap().project())
    });
    KEEP.clone()
}

/// A hall from (1, 1) to (8, 1) with a key, a lever and a locked door that a trigger opens, and the goal behind that.
fn hall() -> Arc<Compiled> {
    let files = [
        (
            "project.ron",
            r#"Project(format: 1, start: "hall", party: [(name: "Ada", hp: 50)], flags: {"pulled": false, "count": 0},
            items: {"key": (name: "Key")}, monsters: {"rat": (hp: 9, damage: 1)})"#,
        ),
        (
            "levels/hall.level.ron",
            r###########"Level(dungeon: "d", terrain: ["##########", "#........#", "#....#####", "##########"], entities: {
                "start": (at: (1, 1), kind: Start), "key": (at: (2, 1), kind: Item(item: "key")),
                "lever": (at: (4, 1), kind: Lever(flag: "pulled")), "gate": (at: (6, 1), kind: Door(locked: true)),
                "goal": (at: (8, 1), kind: Goal)})"###########,
        ),
        (
            "triggers/main.triggers.ron",
            r#"Triggers(triggers: [
                (id: "raise", when: FlagSet(key: "pulled", value: true), conditions: [HasItem(item: "key")], journal: "It rises.",
                 consequences: [AddToFlag(key: "count", amount: 1), SetDoorState(level: "hall", door: "gate", open: true),
                    AddToFlag(key: "count", amount: 1)]),
                (id: "never", when: FlagSet(key: "count", value: 9))])"#,
        ),
    ];
    compiled(&Project::from_texts(&files.map(|(file, text)| (file.to_owned(), text.to_owned()))).unwrap())
}

const TO_THE_GOAL: &str = "Walk(East, 3), Use, Walk(East, 4)";

fn edited(from: &Compiled, edit: impl FnOnce(&mut Project)) -> Arc<Compiled> {
    let mut project = from.project.clone();
    edit(&mut project);
    compiled(&project)
}

/// The hall, in which the lever starts a timer of two seconds, and it is the timer's end that opens the door.
fn slow_hall() -> Arc<Compiled> {
    let triggers = r#"Triggers(triggers: [
        (id: "wind", when: FlagSet(key: "pulled"), consequences: [StartTimer(timer: "winch", seconds: 2)]),
        (id: "raise", when: TimerEnded(timer: "winch"), consequences: [SetDoorState(level: "hall", door: "gate", open: true)])])"#;
    edited(&hall(), |project| {
        project.put(&"main".into(), barrow_project::DocKind::Triggers.read(triggers).value.unwrap())
    })
}

fn moved(from: &Compiled, entity: &str, to: (i32, i32)) -> Arc<Compiled> {
    edited(from, |project| project.levels.get_mut("hall").unwrap().entities.get_mut(entity).unwrap().at = to.into())
}

fn script(steps: &str) -> Scenario {
    text::read(&format!("Scenario(steps: [{steps}])")).value.unwrap()
}

fn play(run: &mut Run, steps: &str) {
    assert_eq!(run_scenario(&script(steps), run), []);
}

fn played(on: &Arc<Compiled>, steps: &str) -> Run {
    let mut run = Run::new(on, 0).unwrap();
    play(&mut run, steps);
    run
}

/// A run's recording, by way of its file's bytes.
fn recorded(run: &Run) -> Arc<Recording> {
    Arc::new(Recording::from_bytes(&run.recording().unwrap().to_bytes().unwrap()).unwrap())
}

fn finished(mut replay: Replay) -> Replay {
    replay.finish(&Progress::default());
    replay
}

fn replayed(recording: Arc<Recording>) -> Replay {
    finished(Replay::on_its_own(recording, &Progress::default()).unwrap())
}
