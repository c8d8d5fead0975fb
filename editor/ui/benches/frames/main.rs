//! The slowest frame of each thing that a designer does, in the whole editor, on a small project and a large one.
//!
//! After `--`, name projects and parts to run only those, as in `large levels`. With `BARROW_SLOW_FRAMES=10`, it prints
//! when each frame of over 10 ms began, for a profiler.

mod debugging;
mod documents;
mod every_action;
#[path = "../../../benches/large/mod.rs"]
mod large;
mod levels;
mod seat;
#[path = "../support/mod.rs"]
mod support;

use std::process::ExitCode;

use barrow_bench::{Report, chosen};
use large::Outcome;
use seat::Seat;

type Part = fn(&mut Seat) -> Outcome;

const PARTS: [(&str, Part); 7] = [
    ("panels", documents::panels),
    ("levels", levels::painted),
    ("generated", levels::generated),
    ("documents", documents::editing),
    ("files", documents::files),
    ("play", debugging::play),
    ("actions", every_action::all),
];

fn main() -> Outcome<ExitCode> {
    let mut report = Report::new("Frames: the slowest of each action, at 1920×1080");
    for (name, make) in chosen(large::PROJECTS) {
        let home = tempfile::tempdir()?;
        let root = home.path().join("project");
        make(&root)?;
        report.section(format!("the {name} project"));
        let mut seat = Seat::new(home.path(), &mut report);
        // The first frames load the fonts, which is part of start-up.
        seat.frames(3);
        seat.step("open the project", |seat| {
            seat.with_editor(|editor| editor.open(&root));
            Ok(())
        })?;
        for (part, run) in chosen(PARTS) {
            if let Err(why) = run(&mut seat) {
                seat.report.fail(part, why);
            }
            seat.key(egui::Key::Escape);
            every_action::take_back(&mut seat)?;
            seat.settle();
        }
        seat.step("close the project", |seat| {
            seat.act("Save")?;
            seat.settle();
            seat.act("Close project")
        })?;
    }
    Ok(report.finish())
}
