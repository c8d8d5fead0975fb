//! The large project's art: a tileset of 16,384 tiles with hundreds of rules, and an animation of 200 states.

use std::path::Path;

use barrow_engine::text;
use barrow_project::{DocKind, Project};
use barrow_tiles::{Art, Picture, TileId, Tileset};

use super::{Outcome, each, put};

const SIDE: u32 = 2_048;
const STATES: usize = 200;

/// The built-in sheet, repeated.
fn atlas() -> Outcome<Vec<u8>> {
    let sheet = Picture::decode(Art::built_in_files().1)?;
    let pixel = |at: u32| sheet.pixel(at % SIDE % sheet.width(), at / SIDE % sheet.height());
    let rgba = (0..SIDE * SIDE).flat_map(|at| pixel(at).map_or([0; 4], |color| color.0)).collect();
    Ok(Picture::new(SIDE, SIDE, rgba)?.to_png()?)
}

fn tileset() -> Outcome<Tileset> {
    let mut tileset: Tileset = text::read(Art::built_in_files().0).value?;
    let tile = |number: usize| TileId::new(number as u16 % 128, 32 + number as u16 / 128);
    let described = each(2_000, |at| format!(r#"(tile: ({}, {}), class: "c{}"),"#, tile(at).x, tile(at).y, at % 30));
    tileset.image = Some("art/atlas.png".into());
    tileset.tiles.extend(text::read::<Vec<_>>(&format!("[{described}]")).value?);
    tileset.sprites.extend((0..1_000).map(|number| (format!("sprite{number}").into(), tile(number))));
    tileset.groups = tileset.groups.iter().cycle().take(tileset.groups.len() * 4).cloned().collect();
    Ok(tileset)
}

fn graph() -> String {
    let parameters = each(40, |number| format!(r#""p{number}": Bool,"#));
    let states = each(STATES, |number| format!(r#""s{number}": (plays: Clip("c{number}")),"#));
    let transitions = each(3 * STATES, |number| {
        let (from, by) = (number / 3, [1, 7, 31][number % 3]);
        format!(r#"(from: "s{from}", to: "s{}", when: [Is("p{}")]),"#, (from + by) % STATES, number % 40)
    });
    format!(
        r#"Animation(entry: "s0", preview: "crowd", parameters: {{{parameters}}}, states: {{{states}}},
        transitions: [{transitions}])"#
    )
}

fn clips() -> String {
    let clip = |number: usize| {
        let (x, y) = (number / 64 * 512, number % 64 * 32);
        let frames = each(16, |frame| format!("(rect: (x: {}, y: {y}, w: 32, h: 32), ms: 80),", x + frame * 32));
        format!(r#""c{number}": (frames: [{frames}]),"#)
    };
    format!(r#"Clips(art: Sheet(image: "art/atlas.png"), clips: {{{}}})"#, each(STATES, clip))
}

pub fn add(project: &mut Project, root: &Path) -> Outcome {
    std::fs::write(root.join("art/atlas.png"), atlas()?)?;
    project.tilesets.insert("atlas".into(), tileset()?.into());
    put(project, DocKind::Animation, "crowd", &graph())?;
    put(project, DocKind::Clips, "crowd", &clips())
}
