//! Playing, editing meanwhile, and looking into a long recording.

use std::time::{Duration, Instant};

use barrow_bench::Target;
use barrow_ui::Tab;
use barrow_ui::actions::global;
use egui::{Event, Key, Modifiers, vec2};

use crate::documents::open;
use crate::large::{Outcome, RECORDING};
use crate::levels::{an_entity, level};
use crate::seat::Seat;

const TABS: [Tab; 7] = [Tab::Events, Tab::State, Tab::Referee, Tab::Why, Tab::Timeline, Tab::PlayTests, Tab::Compare];

/// Presses F5, and prints how long it is until the game has run a frame.
fn start(seat: &mut Seat, name: &str) -> Outcome {
    let mut waited = 0.0;
    seat.step(name, |seat| {
        let began = Instant::now();
        seat.with_editor(|editor| editor.run(&global::PLAY));
        while seat.workspace()?.play.session().is_none_or(|session| session.frames() == 0) {
            seat.workspace()?.play.is_on().then_some(()).ok_or("the game did not start")?;
            std::thread::sleep(Duration::from_millis(1));
            seat.frame([]);
        }
        waited = began.elapsed().as_secs_f64();
        Ok(())
    })?;
    seat.report.figure("  until the first played frame", waited * 1e3, "ms", Target::AtMost(100.0));
    Ok(())
}

fn walk(seat: &mut Seat) -> Outcome {
    for key in [Key::ArrowUp, Key::ArrowLeft, Key::ArrowDown, Key::ArrowRight] {
        for pressed in [true, false] {
            seat.frame([Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }]);
            seat.frames(if pressed { 40 } else { 1 });
        }
    }
    Ok(())
}

/// Shows the project's recording, and waits for it.
pub fn replay(seat: &mut Seat) -> Outcome {
    let file = seat.workspace()?.folder().root().join(RECORDING);
    seat.with_editor(|editor| editor.dropped(&file));
    seat.settle();
    seat.act("Go to the last frame")
}

pub fn play(seat: &mut Seat) -> Outcome {
    seat.report.section("play");
    let doc = level(seat, false)?;
    start(seat, "F5")?;
    seat.step("walk", walk)?;
    seat.step("see as the referee", |seat| seat.act("See as the referee").and_then(|()| walk(seat)))?;
    seat.act("See as the referee")?;
    seat.edit("edit during play", |seat| {
        an_entity(seat, &doc)?;
        seat.act("Move the selection left")?;
        seat.with(|workspace| workspace.open(Tab::Play));
        Ok(())
    })?;
    seat.step("simulate the run again", |seat| seat.act("Simulate the run again"))?;
    seat.step("save the recording", |seat| seat.act("Save the recording"))?;
    seat.step("stop", |seat| seat.act("Play or stop"))?;
    an_entity(seat, &doc)?;
    seat.settle();
    seat.with_editor(|editor| editor.run(&global::UNDO));
    start(seat, "F5 at once after an edit")?;
    seat.act("Play or stop")?;
    seat.settle();

    seat.report.section("a long recording");
    seat.step("open it, and go to its end", replay)?;
    seat.step("scrub the timeline", |seat| {
        let tracks = seat.rect("Tracks")?;
        seat.drag(tracks.left_top() + vec2(tracks.width() * 0.1, 6.0), vec2(tracks.width() * 0.8, 0.0));
        Ok(())
    })?;
    seat.step("search the timeline", |seat| {
        let field = seat.rect("Search the timeline")?;
        seat.click(field.center());
        seat.type_text("door");
        seat.key(Key::Enter);
        Ok(())
    })?;
    seat.key(Key::Escape);
    seat.step("run backwards", |seat| seat.act("Run backwards").map(|()| seat.frames(60)))?;
    seat.act("Go to the last frame")?;
    for tab in TABS {
        open(seat, &format!("the tab {}", tab.title()), tab)?;
    }
    seat.step("ask why, from the palette", |seat| {
        seat.run(&global::PALETTE);
        seat.type_text("why: t");
        seat.key(Key::Enter);
        Ok(())
    })?;
    seat.step("seek with all those open", |seat| {
        ["Go to the first frame", "Next event", "Go to the last frame", "Previous event", "Step back"]
            .into_iter()
            .try_for_each(|title| seat.act(title))
    })?;
    seat.step("stop", |seat| seat.act("Play or stop"))
}
