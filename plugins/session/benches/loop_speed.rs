//! What timers, props and plates add to a step, beside the same game without them. Each figure is the least of several runs.
#![expect(clippy::unwrap_used, reason = "a benchmark stops at a fault")]

use std::hint::black_box;
use std::process::ExitCode;

use barrow_bench::{Report, Target, least_of, timed};
use barrow_crawl::Consequence;
use barrow_engine::grid::Dir;
use barrow_engine::jobs::Progress;
use barrow_project::{Generator, Project, compile};
use barrow_session::{Input, Session};

/// A field of 256 by 256 cells, whose top row is clear but for `first`, with so many props and plates further down.
fn field(first: &str, props: usize, plates: usize) -> Session {
    let at = |n: usize| format!("({}, {})", n % 250, 4 + n / 250);
    let props = (0..props).map(|n| format!(r#""p{n}": (at: {}, kind: Prop()),"#, at(n)));
    let plates = (0..plates).map(|n| format!(r#""q{n}": (at: {}, kind: Plate(flag: "f{n}")),"#, at(50_000 + n)));
    let (rows, things) = (format!("\"{}\",", ".".repeat(256)).repeat(256), props.chain(plates).collect::<String>());
    let level =
        format!(r#"Level(terrain: [{rows}], entities: {{"start": (at: (0, 0), kind: Start), {first} {things}}})"#);
    let manifest = r#"Project(format: 1, start: "a", party: [(name: "Ada")])"#.to_owned();
    let project =
        Project::from_texts(&[("project.ron".into(), manifest), ("levels/a.level.ron".into(), level)]).unwrap();
    Session::new(
        compile(&project, Vec::new(), &Generator::default(), &Progress::default()).content().unwrap().clone(),
        0,
        60,
    )
}

/// Nanoseconds a step, of a party that stands or walks up and down.
fn step(session: &Session, steps: usize, walks: bool) -> f64 {
    let time = |_| {
        let mut session = session.clone();
        let run = || {
            for step in 0..steps {
                let press = (walks && step % 8 == 0).then_some(Input::Walk([Dir::East, Dir::West][step / 8 % 2]));
                session.frame(100, &press);
            }
            black_box(&session);
        };
        timed(run).0
    };
    least_of((0..101).map(time)) * 1e9 / steps as f64
}

fn main() -> ExitCode {
    const STEPS: usize = 4_000;
    let (bare, mut timed) = (field("", 0, 0), field("", 0, 0));
    for n in 0..1_000 {
        let start = Consequence::StartTimer { timer: format!("t{n}").into(), seconds: 3_600, ms: 0 };
        timed.frame(100, &[Input::Referee(start)]);
    }
    let (idle, walking) = (step(&bare, STEPS, false), step(&bare, STEPS, true));
    let mut report = Report::new("Timers and props: one fixed step");
    report.figure("no props and no timers, standing", idle, "ns", Target::None);
    report.figure("  walking", walking, "ns", Target::None);
    for (name, session) in [("1,000 timers", timed), ("10,000 props at rest, 100 plates", field("", 10_000, 100))] {
        report.figure(format!("{name}, standing"), step(&session, STEPS, false) / idle, "×", Target::AtMost(3.0));
        report.figure("  walking", step(&session, STEPS, true) / walking, "×", Target::AtMost(3.0));
    }
    for props in [0, 10_000] {
        let mut rolling = field(r#""boulder": (at: (1, 0), kind: Prop(travel: 32)),"#, props, 1);
        rolling.frame(100, &[Input::Walk(Dir::East)]);
        let name = format!("a boulder rolling among {props} at rest");
        report.figure(name, step(&rolling, 120, false) / 1e3, "µs", Target::None);
    }
    report.finish()
}
