//! How fast a project of many levels opens, and saves one edit. Each figure is the least of several runs.
#![expect(clippy::unwrap_used, reason = "a benchmark stops at a fault")]

use std::path::Path;
use std::process::ExitCode;

use barrow_bench::{Report, Target, least};
use barrow_engine::grid::{Cell, Terrain};
use barrow_engine::jobs::Progress;
use barrow_engine::rng::Rng;
use barrow_engine::{disk, text};
use barrow_project::{Folder, Generator, Template, compile};

const SIZE: (usize, usize) = (64, 48);

/// A level with a row of doors, two layers of painted tiles, 30 other entities, and stairs to the next.
fn level(number: usize, count: usize) -> String {
    let mut rng = Rng::fork(number as u64, "level");
    let mut rows = |row: &mut dyn FnMut(&mut Rng, usize) -> String| {
        String::from_iter((0..SIZE.1).map(|y| format!("\"{}\",", row(&mut rng, y))))
    };
    let terrain = rows(&mut |rng, y| (0..SIZE.0).map(|_| if y > 3 && rng.below(5) == 0 { '#' } else { '.' }).collect());
    let layers = [1, 8].map(|one_in| {
        let tiles = rows(&mut |rng, y| {
            let tile = |x| (rng.below(one_in) == 0).then(|| format!(" @{x} {},{}", rng.below(8), rng.below(8)));
            format!("{y}:{}", String::from_iter((0..SIZE.0).filter_map(tile)))
        });
        format!(r#"(id: "tiles{one_in}", kind: Tiles(tilesets: ["keep"], rows: [{tiles}])),"#)
    });
    let kinds = [r#"Item(item: "crank")"#, "Door(stuck: true)", "Marker", r#"Monsters(monster: "goblin", count: 2)"#];
    let entities = (0..40).map(|at| format!(r#""e{at}": (at: ({at}, 1), kind: {}),"#, kinds[at % 4]));
    let (entities, layers, next) = (String::from_iter(entities), layers.concat(), (number + 1) % count);
    let source = format!(
        r#"Level(dungeon: "keep", terrain: [{terrain}], layers: [{layers} (id: "things", kind: Entities)],
        entities: {{{entities} "on": (at: (0, 0), kind: Stairs(level: "l{next}", to: "on"))}})"#
    );
    text::write(&barrow_project::DocKind::Level.read(&source).value.unwrap()).unwrap()
}

/// Prints how long it takes to read and check a project, and to save one edit, and returns the first in seconds.
fn measure(report: &mut Report, root: &Path, count: usize, [to_open, to_save]: [Target; 2]) -> f64 {
    Template::named("keep").unwrap().create(root).unwrap();
    let texts: Vec<String> = (0..count).map(|number| level(number, count)).collect();
    for (number, text) in texts.iter().enumerate() {
        std::fs::write(root.join(format!("levels/l{number}.level.ron")), text).unwrap();
    }
    let read = least(5, || Folder::open(root).unwrap());
    let open = least(5, || {
        let folder = Folder::open(root).unwrap();
        let compiled = compile(&folder.project(), folder.findings(), &Generator::default(), &Progress::default());
        assert!(compiled.content().is_some(), "{:?}", compiled.findings.first());
        (folder, compiled)
    });
    let (mut folder, mut x) = (Folder::open(root).unwrap(), 0);
    let mut project = folder.project();
    let save = least(9, || {
        x += 1;
        project.levels.get_mut("l0").unwrap().terrain.set(Cell::new(x, 3), Terrain::WALL);
        assert_eq!(folder.save(&project).unwrap(), 1);
    });
    let bare = least(9, || disk::write(&root.join("bare"), texts[0].as_bytes()).unwrap());
    let megabytes = texts.iter().map(String::len).sum::<usize>() as f64 / 1e6;
    let reading = format!("{megabytes:.1} MB, read in {:.1} ms", read * 1e3);
    report.figure_with(format!("open {count} levels"), open * 1e3, "ms", to_open, reading);
    report.figure_with("  save one edit", save * 1e3, "ms", to_save, format!("{:.1} times a bare write", save / bare));
    open
}

fn main() -> ExitCode {
    let mut report = Report::new("Opening and saving");
    for (count, targets) in [(600, [500.0, 20.0].map(Target::AtMost)), (4_900, [Target::None; 2])] {
        let [few, many] = [(count / 10, [Target::None; 2]), (count, targets)]
            .map(|(count, targets)| measure(&mut report, tempfile::tempdir().unwrap().path(), count, targets));
        report.figure("  opening, beside a tenth of the levels", many / few, "×", Target::AtMost(12.0));
    }
    report.finish()
}
