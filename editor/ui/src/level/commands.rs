//! Carries out the level editor's actions, and brings what was asked for into view.

use barrow_engine::grid::{Cell, Rect};
use barrow_engine::path::Step;
use barrow_project::editing::{Things, Turn};
use egui::Pos2;

use super::brush::Brush;
use super::stage::Stage;
use super::{Editor, Tool, Tools, actions, deed};
use crate::Cx;
use crate::actions::global;
use crate::canvas::to_rect;

/// Deletes things, once the designer has seen what else uses them.
pub(super) fn delete(cx: &mut Cx, stage: &Stage, mut things: Things) {
    let own = cx.project.levels.get(&stage.doc.id).map(|level| &level.entities);
    let count = things.entities.len();
    things.entities.retain(|id| own.is_some_and(|own| own.contains_key(id)));
    if things.entities.len() < count {
        cx.notify(Err("entities that come from the pipeline cannot be deleted: bake the level first".into()));
    }
    let (names, mut ids) = (things.names(&stage.doc.id), cx.ids.clone());
    let label = match &names[..] {
        [] => return,
        [name] => format!("Delete {}", name.id),
        _ => format!("Delete {} things", names.len()),
    };
    let change = deed::change(stage, move |edit| edit.remove(&things));
    cx.delete(label, &names, move |project| change(project, &mut ids));
}

fn switches(cx: &mut Cx, stage: &Stage, tools: &mut Tools) {
    let Tools { tool, brush, shows, .. } = tools;
    let mut take = |action| cx.take(stage.doc, action);
    *tool = Tool::ALL.iter().filter(|(_, action)| take(action)).fold(*tool, |_, (tool, _)| *tool);
    brush.size += i32::from(take(&actions::LARGER)) - i32::from(take(&actions::SMALLER));
    brush.size = brush.size.clamp(1, Brush::LARGEST);
    let switches = [
        (&actions::HOLLOW, &mut brush.hollow),
        (&actions::RANDOM, &mut brush.random),
        (&actions::STACK, &mut brush.stacks),
        (&actions::GRID, &mut shows.grid),
        (&actions::LINKS, &mut shows.links),
        (&actions::MINIMAP, &mut shows.minimap),
        (&actions::ANIMATION, &mut shows.animation),
    ];
    switches.into_iter().for_each(|(action, on)| *on ^= take(action));
}

fn zooming(cx: &mut Cx, stage: &Stage, editor: &mut Editor) {
    // The zooms that keys stop at keep pixel art even.
    let stops =
        || (-9..=6).flat_map(|power| [1.0, 1.5].map(|part| part * 2f32.powi(power))).filter(|zoom| *zoom != 1.5);
    let zoom = stage.view.zoom();
    let wanted = [
        (&actions::ZOOM_IN, stops().find(|stop| *stop > zoom * 1.01)),
        (&actions::ZOOM_OUT, stops().rfind(|stop| *stop < zoom * 0.99)),
        (&actions::ACTUAL_SIZE, Some(1.0)),
    ];
    for (_, zoom) in wanted.into_iter().filter(|(action, _)| cx.take(stage.doc, action)) {
        editor.camera.look_at(stage.view.visible().center(), zoom);
    }
    if cx.take(stage.doc, &global::ZOOM_TO_FIT) {
        editor.camera.fit();
        editor.content = None;
    }
}

fn reveal(cx: &mut Cx, stage: &Stage, editor: &mut Editor) {
    let Some(path) = cx.take_reveal(stage.doc) else { return };
    let things = Things::at(std::slice::from_ref(&path));
    let cells = match &path[..] {
        [Step::Name(name), Step::Index(row)] if name == "terrain" => {
            Rect::new(0, *row as i32, stage.level.terrain.rect().w, 1)
        }
        _ => things.bounds(&stage.level),
    };
    let pixels = to_rect(stage.level.grid.bounds(cells));
    let legible = (stage.ground().points(&stage.view) < 12.0).then(|| {
        let cell = egui::Vec2::from(stage.level.grid.cell_size());
        (stage.view.rect.size() / (pixels.size() + cell * 8.0)).min_elem().min(32.0 / cell.min_elem())
    });
    if !cells.is_empty() && (legible.is_some() || !stage.view.visible().contains_rect(pixels)) {
        editor.camera.look_at(pixels.center(), legible);
    }
    cx.select(stage.doc, things.paths());
}

/// The cell that "Play from the cursor" means: under the pointer, or else in the middle of the view.
fn cursor(stage: &Stage, pointer: Option<Pos2>) -> Cell {
    stage.cell_of_play(pointer.unwrap_or(stage.view.visible().center()))
}

pub(super) fn run(cx: &mut Cx, stage: &Stage, editor: &mut Editor, tools: &mut Tools) {
    switches(cx, stage, tools);
    zooming(cx, stage, editor);
    reveal(cx, stage, editor);
    if cx.take(stage.doc, &actions::PLAY_FROM_CURSOR) {
        cx.play_from(&stage.doc.id, cursor(stage, editor.pointer));
    }
    if cx.take(stage.doc, &global::DELETE) {
        delete(cx, stage, Things::at(cx.selected(stage.doc)));
    }
    let turns = [
        (&actions::FLIP_X, Turn::MirrorX),
        (&actions::FLIP_Y, Turn::MirrorY),
        (&actions::TURN_RIGHT, Turn::Right),
        (&actions::TURN_LEFT, Turn::Left),
    ];
    for (action, turn) in turns {
        let stamp = stage.target().and_then(|target| tools.brush.stamp(target.is_terrain()));
        if let Some(turned) = stamp.filter(|_| cx.take(stage.doc, action)).map(|stamp| stamp.turned(turn)) {
            tools.brush.take_up(turned);
        }
    }
}
