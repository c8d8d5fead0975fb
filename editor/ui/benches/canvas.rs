//! What a frame of the whole editor costs on a level of 1024×1024 cells with 4 layers and 10,000
//! entities, beside one of 128×128 that is as crowded; and what filling, undoing and history cost.

#![allow(clippy::disallowed_methods, reason = "a benchmark reads the clock")]

mod support;

use std::error::Error;
use std::time::Duration;

use barrow_crawl::{Door, Entity, EntityKind};
use barrow_engine::grid::{Cell, Terrain};
use barrow_engine::rng::Rng;
use barrow_project::{DocKind, Level, Template};
use barrow_tiles::{Layer, LayerKind, TileId, TileLayer, tree};
use barrow_ui::{Editor, Tab};
use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, pos2, vec2};
use support::frame;

const ZOOMS: [f32; 7] = [4.0, 2.0, 1.0, 0.5, 0.25, 0.1, 0.04];
const MIDDLE: Pos2 = pos2(900.0, 480.0);
const FRAMES: usize = 40;

fn level(side: i32) -> Level {
    let mut rng = Rng::fork(1, "level");
    let is_wall = |cell: Cell| (cell.x % 11 == 0 || cell.y % 7 == 0) && (cell.x + cell.y) % 5 != 0;
    let terrain = Terrain::from_fn(side, side, |cell| if is_wall(cell) { Terrain::WALL } else { Terrain::FLOOR });
    let mut level = Level { terrain, ..Level::default() };
    for (index, (name, share)) in [("ground", 1.0), ("detail", 0.3), ("top", 0.1)].into_iter().enumerate() {
        let mut tiles = TileLayer::default();
        let placed = tiles.placed("keep", TileId::new(index as u16, 13));
        tiles.rows.update(level.terrain.rect(), |_, _| rng.chance(share).then_some(Some(placed)));
        tree::stack_mut(&mut level.layers).insert(1 + index, Layer::new(name, LayerKind::Tiles(tiles)));
    }
    let mut cells: Vec<Cell> = level.terrain.rect().cells().filter(|cell| !is_wall(*cell)).collect();
    rng.shuffle(&mut cells);
    let kinds = [
        EntityKind::Door(Door::default()),
        EntityKind::Item { item: "potion".into(), quantity: 1 },
        EntityKind::Monsters { monster: "rat".into(), count: Default::default(), guards: None },
        EntityKind::Marker,
    ];
    let entities = cells.into_iter().zip(kinds.iter().cycle()).take((side as usize).pow(2) * 10_000 / (1 << 20));
    let named = entities
        .enumerate()
        .map(|(index, (at, kind))| (format!("e{index}").into(), Entity::new(at, kind.clone()).into()));
    level.entities.extend(named);
    level
}

/// Megabytes of a line of the process's status, where the system has one.
fn megabytes(line: &str) -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.lines().find_map(|it| it.strip_prefix(line)?.split_whitespace().next()?.parse::<f64>().ok());
    kilobytes.map_or(f64::NAN, |kilobytes| kilobytes / 1024.0)
}

/// The milliseconds for which this thread has run, where the system tells.
fn thread_time() -> Option<f64> {
    // The count is brought up to date only when the scheduler runs.
    std::thread::yield_now();
    let counts = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    Some(counts.split(' ').next()?.parse::<f64>().ok()? / 1e6).filter(|time| *time > 0.0)
}

struct Bench(Context, Editor);

impl Bench {
    fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> f64 {
        let before = thread_time();
        let by_the_clock = frame(&self.0, &mut self.1, events.into_iter().collect());
        before.zip(thread_time()).map_or(by_the_clock, |(before, after)| (after - before).min(by_the_clock))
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
        let mut times: Vec<f64> = (1..=FRAMES).map(|step| self.frame([Event::PointerMoved(at(step))])).collect();
        self.button(button, at(FRAMES), false);
        times.sort_by(f64::total_cmp);
        times[FRAMES / 2]
    }
}

/// At each zoom, the milliseconds of a frame while panning and while painting.
fn measure(side: i32) -> Result<Vec<[f64; 2]>, Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    let root = home.path().join("project");
    Template::named("keep").ok_or("there is no keep")?.create(&root)?;
    let (ctx, mut editor) = support::open(&root);
    let workspace = editor.workspace_mut().ok_or("the project did not open")?;
    workspace.edit("Add", |project| project.create("wide", barrow_project::Document::Level(level(side).into())))?;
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
    let before = megabytes("VmRSS:");
    for stroke in 0..100 {
        let from = MIDDLE + vec2(-200.0, stroke as f32 * 4.0 - 200.0);
        bench.button(PointerButton::Primary, from, true);
        bench.button(PointerButton::Primary, from + vec2(400.0, 0.0), false);
    }
    bench.settle();
    let steps = bench.1.workspace().map_or(0, |workspace| workspace.history().undo_labels().len() - 1);
    println!("{side}×{side}: {steps} strokes of 100 cells add {:.1} MB to the process", megabytes("VmRSS:") - before);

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
        fill = fill.min(bench.button(PointerButton::Primary, MIDDLE, false) + bench.frame([]));
        let filled = bench.1.workspace().and_then(|workspace| workspace.project().levels.get("wide"));
        filled.filter(|level| level.terrain.symbols().iter().next().is_none()).ok_or("the fill missed some cells")?;
        undo = undo.min(bench.key(Key::Z, Modifiers::COMMAND));
    }
    println!("{side}×{side}: a fill of the whole map takes {fill:.1} ms, and its undo {undo:.1} ms");
    Ok(frames.into())
}

fn main() -> Result<(), Box<dyn Error>> {
    let (small, large) = (measure(128)?, measure(1024)?);
    println!("The process peaked at {:.0} MB\n", megabytes("VmHWM:"));
    println!("zoom   panning: 1024      128   ratio   painting: 1024      128   ratio");
    for ((zoom, large), small) in ZOOMS.into_iter().zip(large).zip(small) {
        let [panning, painting] =
            [0, 1].map(|it| format!("{:11.2} ms {:5.2} ms {:7.2}", large[it], small[it], large[it] / small[it]));
        println!("{zoom:4.2}  {panning}   {painting}");
    }
    Ok(())
}
