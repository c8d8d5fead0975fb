//! What a frame of the whole editor costs on a level of 1024×1024 cells with 4 layers and 10,000
//! entities, beside one of 128×128 that is as crowded; and what filling, undoing and history cost.

#[path = "../../benches/large/mod.rs"]
mod large;
mod support;

use std::error::Error;
use std::process::ExitCode;
use std::time::Duration;

use barrow_bench::{Report, Target, median, megabytes};
use barrow_engine::grid::Terrain;
use barrow_project::{DocKind, Template};
use barrow_ui::{Editor, Tab};
use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, pos2, vec2};
use support::frame;

const ZOOMS: [f32; 7] = [4.0, 2.0, 1.0, 0.5, 0.25, 0.1, 0.04];
const MIDDLE: Pos2 = pos2(900.0, 480.0);
const FRAMES: usize = 40;

struct Bench(Context, Editor);

impl Bench {
    fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> f64 {
        frame(&self.0, &mut self.1, events.into_iter().collect())
    }

    fn settle(&mut self) {
        (0..3).for_each(|_| _ = self.frame([]));
        while self.1.is_busy() {
            std::thread::sleep(Duration::from_millis(20));
            self.frame([]);
        }
    }

    /// The frame of a key, and the one that shows what it did.
    fn key(&mut self, key: Key, modifiers: Modifiers) -> f64 {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame([event(true), event(false)]) + self.frame([])
    }

    fn button(&mut self, button: PointerButton, pos: Pos2, pressed: bool) -> f64 {
        self.frame([
            Event::PointerMoved(pos),
            Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE },
        ])
    }

    fn look(&mut self, zoom: f32, side: i32) {
        let editors = self.1.workspace_mut().map(|workspace| &mut workspace.views.level.editors);
        let middle = Pos2::new(side as f32, side as f32) * 8.0;
        editors.into_iter().flatten().for_each(|(_, editor)| editor.camera.look_at(middle, Some(zoom)));
        self.settle();
    }

    /// The median frame of a drag.
    fn drag(&mut self, button: PointerButton, way: egui::Vec2) -> f64 {
        let at = |step: usize| MIDDLE + way * (step as f32 / FRAMES as f32 - 0.5);
        self.button(button, at(0), true);
        let time = median((1..=FRAMES).map(|step| self.frame([Event::PointerMoved(at(step))])));
        self.button(button, at(FRAMES), false);
        time
    }
}

/// At each zoom, the milliseconds of a frame while panning and while painting.
fn measure(report: &mut Report, side: i32) -> Result<Vec<[f64; 2]>, Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    let root = home.path().join("project");
    Template::named("keep").ok_or("there is no keep")?.create(&root)?;
    let (ctx, mut editor) = support::open(&root);
    let workspace = editor.workspace_mut().ok_or("the project did not open")?;
    workspace.edit("Add", |project| {
        project.create("wide", barrow_project::Document::Level(large::levels::wide(side, "keep", 1).into()))
    })?;
    workspace.open(Tab::Document(DocKind::Level.id("wide")));
    let mut bench = Bench(ctx, editor);
    bench.settle();
    bench.key(Key::B, Modifiers::NONE);
    let frames = ZOOMS.map(|zoom| {
        bench.look(zoom, side);
        let panning = bench.drag(PointerButton::Middle, vec2(200.0, 100.0));
        bench.look(zoom, side);
        // Long enough for a new cell in most frames, and short enough to stay on the smaller level.
        let painting = bench.drag(PointerButton::Primary, vec2(1.0, 0.6) * (zoom * 16.0 * 44.0).min(1100.0));
        bench.key(Key::Z, Modifiers::COMMAND);
        [panning, painting]
    });

    bench.look(0.25, side);
    let before = megabytes("VmRSS");
    for stroke in 0..100 {
        let from = MIDDLE + vec2(-200.0, stroke as f32 * 4.0 - 200.0);
        bench.button(PointerButton::Primary, from, true);
        bench.button(PointerButton::Primary, from + vec2(400.0, 0.0), false);
    }
    bench.settle();
    let steps = bench.1.workspace().map_or(0, |workspace| workspace.history().undo_labels().len() - 1);
    report.section(format!("{side}×{side}"));
    if let Some((after, before)) = megabytes("VmRSS").zip(before) {
        report.figure(format!("what {steps} strokes of 100 cells add"), after - before, "MB", Target::AtMost(20.0));
    }

    let workspace = bench.1.workspace_mut().ok_or("the project has closed")?;
    workspace.edit("Clear", |project| {
        project.levels.get_mut("wide").ok_or("the level is gone")?.terrain = Terrain::from_fn(side, side, |_| ',');
        Ok(())
    })?;
    bench.key(Key::F, Modifiers::NONE);
    let (mut fill, mut undo) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..4 {
        bench.settle();
        bench.button(PointerButton::Primary, MIDDLE, true);
        let (seconds, _) = barrow_bench::timed(|| {
            bench.button(PointerButton::Primary, MIDDLE, false);
            while bench.1.workspace().is_some_and(barrow_ui::Workspace::holds_input) {
                bench.frame([]);
            }
            bench.frame([])
        });
        fill = fill.min(seconds * 1e3);
        let filled = bench.1.workspace().and_then(|workspace| workspace.project().levels.get("wide"));
        filled.filter(|level| level.terrain.symbols().iter().next().is_none()).ok_or("the fill missed some cells")?;
        undo = undo.min(bench.key(Key::Z, Modifiers::COMMAND));
    }
    report.figure("a fill of the whole map, until it shows", fill, "ms", Target::AtMost(100.0));
    report.figure("its undo", undo, "ms", Target::AtMost(100.0));
    Ok(frames.into())
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut report = Report::new("The level canvas");
    let (small, large) = (measure(&mut report, 128)?, measure(&mut report, 1024)?);
    match megabytes("VmHWM") {
        Some(peak) => report.figure("the benchmark's peak memory", peak, "MB", Target::AtMost(600.0)),
        None => report.skip("memory", "this system does not tell"),
    }
    for ((zoom, large), small) in ZOOMS.into_iter().zip(large).zip(small) {
        for (it, deed) in ["panning", "painting"].into_iter().enumerate() {
            report.figure(
                format!("the median frame while {deed} at {}%", zoom * 100.0),
                large[it],
                "ms",
                Target::AtMost(4.0),
            );
            report.figure("  beside 128×128", large[it] / small[it], "×", Target::AtMost(1.5));
        }
    }
    Ok(report.finish())
}
