//! What an hour and eight hours of busy play in the depths cost to record, keep, verify and seek in.
//! Times are the least of several runs. With `BARROW_KEEP` set to a folder, the recordings are left there.
#![expect(clippy::unwrap_used, reason = "a benchmark stops at a fault")]

use std::alloc::System;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use barrow_bench::{Report, Target, least, least_of, timed};
use barrow_crawl::{Action, EntityKind, Status};
use barrow_engine::grid::Dir;
use barrow_engine::jobs::Progress;
use barrow_engine::recording::during;
use barrow_engine::rng::Rng;
use barrow_engine::text;
use barrow_project::{Compiled, Folder, Generator, ScenarioStep, compile};
use barrow_session::{Input, Replay, Run, Session, Timeline, read_recording, run_scenario};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const HOUR: u32 = 216_000;

fn timed_frames(frames: Vec<(u16, Vec<Input>)>, mut run: impl FnMut(u16, Vec<Input>)) -> f64 {
    timed(|| frames.into_iter().for_each(|(ticks, inputs)| run(ticks, inputs))).0
}

/// What a restless player does next: fights, or else walks on and sometimes turns, but never onto the goal.
fn next_input(session: &Session, rng: &mut Rng) -> Input {
    let (game, state) = (session.game(), session.game().state());
    let floor = game.floor().unwrap();
    let is_open = |dir: &Dir| {
        let cell = state.at.step(*dir);
        let is_goal = floor.on(cell).any(|(_, entity)| entity.kind == EntityKind::Goal);
        game.content().terrain_kinds().walkable(state.terrain(floor, cell)) && !is_goal
    };
    let ways: Vec<Dir> = Dir::ALL.into_iter().filter(is_open).collect();
    match state.encounter {
        Some(_) if state.party.iter().any(|hero| hero.hp < 20) => {
            Input::Referee(text::read("Heal(to: Party, amount: 30)").value.unwrap())
        }
        Some(_) => Input::Press(Action::Attack),
        None if ways.contains(&session.facing()) && rng.chance(0.8) => Input::Walk(session.facing()),
        None => Input::Walk(*rng.pick(&ways).unwrap()),
    }
}

/// The descent up to its last fight, and then a party that never rests, on ragged frames. Every five
/// minutes the referee puts it at the start of another level.
fn busy_play(depths: &Arc<Compiled>, frames: u32) -> Run {
    let mut descent = barrow_project::Scenario::clone(&depths.project.scenarios["descent"]);
    descent.steps.truncate(descent.steps.iter().rposition(|step| *step == ScenarioStep::Fight).unwrap() + 1);
    let (mut run, mut rng) = (Run::new(depths, descent.seed).unwrap(), Rng::fork(1, "busy"));
    assert_eq!(run_scenario(&descent, &mut run), []);
    let played = run.compiled().clone();
    let mut places = played.generated.keys().cycle().map(|level| {
        let to = played.levels[level].entities.keys().find(|id| matches!(id.as_str(), "start" | "stairs_up")).unwrap();
        Input::Referee(barrow_crawl::Consequence::PlaceParty { level: level.clone(), to: to.clone() })
    });
    while run.session().frames() < frames {
        let input = match run.session() {
            session if session.frames().is_multiple_of(HOUR / 12) => places.next(),
            session => session.is_ready().then(|| next_input(session, &mut rng)),
        };
        run.frame(rng.between(90, 109) as u16, Vec::from_iter(input));
    }
    assert!(run.session().game().state().status == Status::Playing && !run.is_full());
    run
}

/// The time of the frames in a bare session, and in a run that hashes itself and streams to disk. The two
/// take turns every ten seconds of play, so that both meet the same machine.
fn step_times(run: &Run, root: &Path) -> [f64; 2] {
    let (frames, mut times) = (run.frames(), Vec::new());
    for _ in 0..7 {
        let mut recorded = Run::on(run.edition().clone());
        let mut bare = recorded.session().clone();
        recorded.stream_under(root);
        for (stretch, first) in (0..frames.count()).step_by(600).enumerate() {
            let frame = |frame: u32| {
                let inputs = during(&frames.inputs, frame..frame + 1).iter().map(|(_, input)| input.clone());
                (frames.ticks[frame as usize], Vec::from_iter(inputs))
            };
            let given = || Vec::from_iter((first..frames.count().min(first + 600)).map(frame));
            let mut plain = || timed_frames(given(), |ticks, inputs| bare.frame(ticks, &inputs));
            let mut kept = || timed_frames(given(), |ticks, inputs| recorded.frame(ticks, inputs));
            let both = if stretch % 2 == 0 {
                (plain(), kept())
            } else {
                let first = kept();
                (plain(), first)
            };
            times.resize(times.len().max(stretch + 1), (f64::MAX, f64::MAX));
            times[stretch] = (times[stretch].0.min(both.0), times[stretch].1.min(both.1));
        }
        assert_eq!([bare.hash(), recorded.session().hash()], [run.session().hash(); 2]);
    }
    [times.iter().map(|time| time.0).sum(), times.iter().map(|time| time.1).sum()]
}

/// Seconds to verify, bytes of file, bytes that the debugger holds, and seconds for the slowest seek.
fn costs(run: &Run, file: &Path, runs: usize) -> [f64; 4] {
    run.write(file).unwrap();
    let open = || Replay::on_its_own(Arc::new(read_recording(file).unwrap()), &Progress::default()).unwrap();
    let verify = || {
        let mut replay = open();
        replay.finish(&Progress::default());
        assert_eq!((replay.diverged_at(), replay.session().hash()), (None, run.session().hash()));
        replay
    };
    let verifying = least(runs, verify);
    let region = Region::new(HEAP);
    let mut timeline = Timeline::of_replay(&open(), &Progress::default());
    let held = region.change().bytes_allocated - region.change().bytes_deallocated;
    let mut rng = Rng::fork(2, "seeks");
    let seek = |index: u32| {
        // Every other one lands just before a snapshot, where there is the most to run.
        let frame = rng.below(timeline.frames() as usize) as u32;
        let frame = if index.is_multiple_of(2) { frame } else { frame / 600 * 600 + 599 };
        least_of((0..5).map(|_| {
            timeline.seek(u32::MAX);
            timed(|| timeline.seek(frame)).0
        }))
    };
    [verifying, file.metadata().unwrap().len() as f64, held as f64, (0..200).map(seek).fold(0.0, f64::max)]
}

fn main() -> ExitCode {
    let (repository, scratch) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), tempfile::TempDir::new().unwrap());
    let fixture = Arc::new(read_recording(&repository.join("tests/fixtures/story.rec")).unwrap());
    let mut fixture = Replay::on_its_own(fixture, &Progress::default()).unwrap();
    fixture.finish(&Progress::default());
    assert_eq!((fixture.diverged_at(), fixture.session().game().state().status), (None, Status::Victory));

    let project = Folder::open(&repository.join("projects/depths")).unwrap().project();
    let depths = Arc::new(compile(&project, Vec::new(), &Generator::default(), &Progress::default()));
    let folder = std::env::var_os("BARROW_KEEP").map_or(scratch.path().to_owned(), PathBuf::from);
    let run = busy_play(&depths, HOUR);
    let mut report = Report::new("The debugger");
    report.section(format!("an hour is {} frames and {} actions", run.session().frames(), run.session().turns().len()));
    let [bare, recorded] = step_times(&run, scratch.path());
    let (added, step) = (recorded / bare - 1.0, bare / f64::from(HOUR) * 1e9);
    report.figure_with(
        "what recording adds to a step",
        added * 100.0,
        "%",
        Target::AtMost(5.0),
        format!("of {step:.0} ns"),
    );
    let hour = costs(&run, &folder.join("hour.rec"), 5);
    let eight = costs(&busy_play(&depths, 8 * HOUR), &folder.join("eight_hours.rec"), 2);
    let measures = [
        ("reading and verifying", "s", 1.0, [1.0, 8.0]),
        ("the file", "MB", 1e-6, [1.0, 8.0]),
        ("the heap of the timeline", "MB", 1e-6, [200.0, 1600.0]),
        ("the slowest of 200 seeks", "ms", 1e3, [16.0, 16.0]),
    ];
    for (index, (name, unit, scale, [of_one, of_eight])) in measures.into_iter().enumerate() {
        report.figure(format!("{name}, an hour"), hour[index] * scale, unit, Target::AtMost(of_one));
        report.figure("  eight hours", eight[index] * scale, unit, Target::AtMost(of_eight));
    }
    report.finish()
}
