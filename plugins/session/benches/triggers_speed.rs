//! How fast triggers fire, are checked and are replayed. Each figure is the least of several runs.
#![expect(clippy::unwrap_used, reason = "a benchmark stops at a fault")]

use std::process::ExitCode;
use std::sync::Arc;

use barrow_bench::{Report, Target, least};
use barrow_crawl::{Action, Consequence, Game, Status};
use barrow_engine::grid::Dir;
use barrow_engine::jobs::Progress;
use barrow_project::{Compiled, Generator, Project, compile};
use barrow_session::{Input, Replay, Run};
use barrow_triggers::FlagValue;

fn project(triggers: impl Iterator<Item = String>) -> Project {
    let level = r#"Level(dungeon: "d", terrain: ["....", "...."], areas: {"hall": (rects: [(x: 1, y: 0, w: 1, h: 1)])},
        entities: {"start": (at: (0, 0), kind: Start), "goal": (at: (3, 1), kind: Goal)})"#;
    let files = [
        ("project.ron", r#"Project(format: 1, start: "a", party: [(name: "Ada")], flags: {"on": true})"#.to_owned()),
        ("levels/a.level.ron", level.to_owned()),
        ("triggers/t.triggers.ron", format!("Triggers(triggers: [{}])", triggers.collect::<Vec<_>>().join(","))),
    ];
    Project::from_texts(&files.map(|(file, text)| (file.to_owned(), text))).unwrap()
}

fn checked(project: &Project) -> Arc<Compiled> {
    Arc::new(compile(project, Vec::new(), &Generator::default(), &Progress::default()))
}

/// Seconds for a write that fires one of so many triggers. The writes go round ten flags, or round all.
fn write(triggers: usize, flags: usize) -> f64 {
    const WRITES: usize = 50_000;
    let each =
        (0..triggers).map(|n| format!(r#"(id: "t{n}", when: FlagSet(key: "f{n}", value: true), repeatable: true)"#));
    let compiled = checked(&project(each));
    let set = |n: usize| Consequence::SetFlag {
        key: format!("f{}", n * triggers / flags).into(),
        value: FlagValue::Bool(true),
    };
    let writes: Vec<_> = (0..flags).map(set).collect();
    let run = || {
        let mut game = Game::new(compiled.content().unwrap().clone(), 0);
        writes.iter().cycle().take(WRITES).for_each(|write| assert_eq!(game.referee(write).unwrap().len(), 2));
        game
    };
    least(15, run) / WRITES as f64
}

/// A trigger in a chain of four that starts in the hall.
fn link(n: usize) -> String {
    let when = match n % 4 {
        0 => r#"AreaEntered(level: "a", area: "hall")"#.to_owned(),
        _ => format!(r#"FlagSet(key: "f{}")"#, n - 1),
    };
    let then =
        if n % 4 == 3 { "GrantCoins(amount: 1)".to_owned() } else { format!(r#"AddToFlag(key: "f{n}", amount: 1)"#) };
    format!(
        r#"(id: "t{n}", when: {when}, repeatable: true, conditions: [FlagEquals(key: "on", value: true)], consequences: [{then}])"#
    )
}

/// How many times real time ten minutes verify in, in which the party never rests and every other step fires 20 triggers.
fn replay() -> f64 {
    let compiled = checked(&project((0..20).map(link)));
    let (mut run, mut moves) = (Run::new(&compiled, 1).unwrap(), [Dir::East, Dir::West].into_iter().cycle());
    while run.session().millis() < 600_000 {
        let press = run.session().is_ready().then(|| moves.next()).flatten();
        run.step(press.map(|dir| Input::Press(Action::Move(dir))).into_iter().collect());
    }
    let recording = Arc::new(run.recording().unwrap());
    let verify = || {
        let mut replay = Replay::new(recording.clone(), &compiled).unwrap();
        replay.finish(&Progress::default());
        assert_eq!((replay.diverged_at(), replay.session().game().state().status), (None, Status::Playing));
        replay
    };
    600.0 / least(7, verify)
}

fn main() -> ExitCode {
    let (few, many, spread) = (write(10, 10), write(10_000, 10), write(10_000, 10_000));
    let mut report = Report::new("Triggers");
    report.figure(
        "millions of flag writes a second that fire one of 10 triggers",
        1e-6 / few,
        "",
        Target::AtLeast(1.0),
    );
    report.figure("  their cost among 10,000", many / few, "×", Target::AtMost(2.0));
    report.figure("  going round all 10,000", spread / few, "×", Target::None);
    let large = project((0..5_000).map(link));
    assert_eq!(checked(&large).findings, []);
    let check = least(9, || checked(&large));
    report.figure("checking 5,000 triggers", check * 1e3, "ms", Target::AtMost(100.0));
    report.figure("verifying busy play, beside real time", replay(), "×", Target::None);
    report.finish()
}
