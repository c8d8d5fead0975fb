//! `barrow shot` beside Tiled's tmxrasterizer, as whole programs, on the same map of 256×256 cells.

#![allow(clippy::disallowed_methods, reason = "a benchmark reads the clock")]

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use barrow_engine::rng::Rng;
use barrow_project::{Folder, Level, Template};
use barrow_tiles::{Layer, LayerKind, Picture, TileId, TileLayer};

const SIDE: i32 = 256;
const RUNS: usize = 7;

/// Writes the map as the level `big` and as `big.tmx`: random ground, and a sprite on one cell in seven.
fn write_maps(root: &Path) -> Result<(), Box<dyn Error>> {
    let (mut rng, mut level) = (Rng::fork(1, "shot"), Level::default());
    let mut tmx = format!(
        r#"<map orientation="orthogonal" width="{SIDE}" height="{SIDE}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="keep" tilewidth="16" tileheight="16"><image source="art/keep.png"/></tileset>"#
    );
    for (name, one_in, first_row, rows) in [("ground", 1, 0, 6), ("things", 7, 11, 2)] {
        let (mut layer, mut gids) = (TileLayer::default(), Vec::new());
        for cell in barrow_engine::grid::Rect::new(0, 0, SIDE, SIDE).cells() {
            let tile =
                (rng.below(one_in) == 0).then(|| TileId::new(rng.below(16) as u16, first_row + rng.below(rows) as u16));
            let placed = tile.map(|tile| layer.placed("keep", tile));
            layer.rows.set(cell, placed);
            gids.push(tile.map_or(0, |tile| tile.index(16) + 1).to_string());
        }
        level.layers.push(Layer::new(name, LayerKind::Tiles(layer)));
        tmx +=
            &format!(r#"<layer width="{SIDE}" height="{SIDE}"><data encoding="csv">{}</data></layer>"#, gids.join(","));
    }
    fs::write(root.join("big.tmx"), tmx + "</map>")?;
    let mut folder = Folder::open(root)?;
    let mut project = folder.project();
    project.levels.insert("big".into(), level.into());
    folder.save(&project)?;
    Ok(())
}

/// The least time of some runs in milliseconds, and the picture that was written.
fn measure(root: &Path, program: &str, words: &[&str]) -> Result<(f64, Picture), Box<dyn Error>> {
    let mut least = f64::INFINITY;
    for _ in 0..RUNS {
        let start = Instant::now();
        let ran = Command::new(program)
            .args(words)
            .arg("out.png")
            .current_dir(root)
            .env("QT_QPA_PLATFORM", "offscreen")
            .output();
        let ran = ran.map_err(|error| format!("cannot run {program}: {error}"))?;
        if !ran.status.success() {
            return Err(format!("{program}: {}", String::from_utf8_lossy(&ran.stderr)).into());
        }
        least = least.min(start.elapsed().as_secs_f64() * 1e3);
    }
    let png = fs::read(root.join("out.png"))?;
    println!("{least:6.0} ms  {:4.1} MB  {program}", png.len() as f64 / 1e6);
    Ok((least, Picture::decode(&png)?))
}

fn main() -> Result<(), Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    let root = home.path().join("project");
    Template::named("keep").ok_or("there is no keep")?.create(&root)?;
    write_maps(&root)?;
    let (ours, picture) =
        measure(&root, env!("CARGO_BIN_EXE_barrow"), &["shot", ".", "--level", "big", "--art-only", "--out"])?;
    let (theirs, reference) = measure(&root, "tmxrasterizer", &["big.tmx"])?;
    let difference = picture.rgba().iter().zip(reference.rgba()).map(|(ours, theirs)| ours.abs_diff(*theirs)).max();
    let difference = difference.filter(|_| picture.rect() == reference.rect()).ok_or("the pictures differ in size")?;
    println!("{:.1} times as fast; no channel of any pixel differs by more than {difference}", theirs / ours);
    Ok(())
}
