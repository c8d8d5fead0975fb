//! What animators add to verifying an hour of play: the keep with its animations, against the keep without.
#![expect(clippy::unwrap_used, reason = "a benchmark stops at a fault")]

use std::process::ExitCode;
use std::sync::Arc;

use barrow_bench::{Report, Target, least};
use barrow_crawl::{Action, Status};
use barrow_engine::grid::Dir;
use barrow_engine::jobs::Progress;
use barrow_engine::rng::Rng;
use barrow_engine::text;
use barrow_project::{Folder, Generator, Project, compile};
use barrow_session::{Input, Replay, Run};

/// The least seconds that it takes to verify an hour in the gatehouse, in which the party never rests.
fn verify_an_hour(project: &Project) -> f64 {
    let compiled = Arc::new(compile(project, Vec::new(), &Generator::default(), &Progress::default()));
    let (mut run, mut rng) = (Run::new(&compiled, 1).unwrap(), Rng::fork(1, "walk"));
    run.step(vec![Input::Referee(text::read(r#"PlaceParty(level: "gatehouse", to: "way_out")"#).value.unwrap())]);
    while run.session().millis() < 3_600_000 {
        let is_fighting = run.session().game().state().encounter.is_some();
        let press = || if is_fighting { Input::Press(Action::Attack) } else { Input::Walk(Dir::ALL[rng.below(4)]) };
        run.step(run.session().is_ready().then(press).into_iter().collect());
    }
    let recording = Arc::new(run.recording().unwrap());
    least(5, || {
        let mut replay = Replay::new(recording.clone(), &compiled).unwrap();
        replay.finish(&Progress::default());
        assert_eq!((replay.diverged_at(), replay.session().game().state().status), (None, Status::Playing));
        replay
    })
}

fn main() -> ExitCode {
    let mut project =
        Folder::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../projects/keep").as_ref()).unwrap().project();
    project.manifest.party.iter_mut().for_each(|member| member.hp = 10_000);
    let animated = verify_an_hour(&project);
    project.animations = Default::default();
    let plain = verify_an_hour(&project);
    let mut report = Report::new("Animated play");
    let beside = format!("{:.2} times that without animators", animated / plain);
    report.figure_with("verifying an hour in the keep", animated, "s", Target::AtMost(1.0), beside);
    report.finish()
}
