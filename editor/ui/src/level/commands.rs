//! Carries out the level editor's actions, and brings what was asked for into view.

use barrow_crawl::EntityKind;
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Rect};
use barrow_engine::path::Step;
use barrow_project::editing::{Part, Things};
use egui::{Key, Pos2, Ui};

use super::brush::Brush;
use super::stage::Stage;
use super::{Editor, Tool, Tools, actions, deed, selection, shapes};
use crate::Cx;
use crate::actions::global;
use crate::canvas::to_rect;

/// Deletes things, once the designer has seen what else uses them.
pub(super) fn delete(cx: &mut Cx, stage: &Stage, things: Things) {
    delete_part(cx, stage, Part { things, ..Part::default() });
}

/// [`delete`], with some cells.
pub(super) fn delete_part(cx: &mut Cx, stage: &Stage, part: Part) {
    let things = &part.things;
    let (names, mut ids) = (things.names(&stage.doc.id), cx.ids.clone());
    let label = match &names[..] {
        _ if !part.targets.is_empty() || !part.shapes.is_empty() => "Delete the selection".into(),
        [] => return,
        [name] => format!("Delete {}", name.id),
        _ => format!("Delete {} things", names.len()),
    };
    let change = deed::change(stage, move |edit| edit.clear(&part).and_then(|()| edit.remove(&part.things)));
    cx.delete(label, &names, move |project| change(project, &mut ids));
}

fn switches(cx: &mut Cx, stage: &Stage, tools: &mut Tools) {
    let Tools { tool, brush, shows, all_layers, pasting, .. } = tools;
    let mut take = |action| cx.take(stage.doc, action);
    for (taken, _) in Tool::ALL.iter().filter(|(_, action)| take(action)) {
        (*tool, *pasting) = (*taken, None);
    }
    brush.size += i32::from(take(&actions::LARGER)) - i32::from(take(&actions::SMALLER));
    brush.size = brush.size.clamp(1, Brush::LARGEST);
    let switches = [
        (&actions::HOLLOW, &mut brush.hollow),
        (&actions::RANDOM, &mut brush.random),
        (&actions::STACK, &mut brush.stacks),
        (&actions::ALL_LAYERS, all_layers),
        (&actions::GRID, &mut shows.grid),
        (&actions::LINKS, &mut shows.links),
        (&actions::MINIMAP, &mut shows.minimap),
        (&actions::ANIMATION, &mut shows.animation),
        (&actions::PARALLAX, &mut shows.parallax),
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
    if let Some((layer, pixels)) = shapes::find(stage, &path) {
        if !stage.view.visible().contains_rect(pixels) {
            editor.camera.look_at(pixels.center(), None);
        }
        editor.layer = layer;
        return cx.select(stage.doc, vec![path]);
    }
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
    if cx.take(stage.doc, &actions::LINK) {
        link(cx, stage);
    }
    shapes::run(cx, stage, editor, tools);
    selection::run(cx, stage, editor, tools);
}

/// Each of some levers with each of some doors, if there are both.
pub(super) fn links_of(stage: &Stage, things: &Things) -> Option<Vec<(Id, Id)>> {
    const MOST: usize = 256;
    let of_kind = |test: fn(&EntityKind) -> bool| {
        Vec::from_iter(
            things.entities.iter().filter(|id| stage.level.entities.get(*id).is_some_and(|it| test(&it.kind))),
        )
    };
    let (levers, doors) = (of_kind(|it| it.flag().is_some()), of_kind(|it| matches!(it, EntityKind::Door(_))));
    let pairs = levers.iter().flat_map(|lever| doors.iter().map(|door| ((*lever).clone(), (*door).clone())));
    (1..=MOST).contains(&(levers.len() * doors.len())).then(|| pairs.collect())
}

fn link(cx: &mut Cx, stage: &Stage) {
    let Some(pairs) = links_of(stage, &Things::at(cx.selected(stage.doc))) else {
        return cx.notify(Err("select a lever and the doors that it is to open".into()));
    };
    deed::attempt(cx, stage, "Link levers to doors", move |edit| {
        let results: Vec<_> = pairs.iter().map(|(lever, door)| edit.link(lever, door)).collect();
        // Pairs that are linked already do not stop the others.
        results.into_iter().reduce(Result::or).transpose()
    });
}

/// Escape lets go of what is being drawn or pasted, or else of the selection, or else of the tool. Enter puts it down.
pub(super) fn keys(ui: &Ui, cx: &mut Cx, stage: &Stage, editor: &mut Editor, tools: &mut Tools) {
    let is_free = ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none());
    let is_ours = std::mem::replace(&mut editor.had_keys, is_free && !egui::Popup::is_any_open(ui.ctx())) && is_free;
    let pressed = |key| is_ours && cx.active == Some(stage.doc) && ui.input(|input| input.key_pressed(key));
    let (escape, enter) = (pressed(Key::Escape) && editor.drag.is_none(), pressed(Key::Enter));
    if let Some(pen) = editor.pen.take_if(|_| enter || escape) {
        return if enter {
            pen.finish(cx, stage, editor)
        };
    }
    if enter {
        paste(cx, stage, editor, tools, editor.pointer.unwrap_or(stage.view.visible().center()));
    }
    if escape && tools.pasting.take().is_none() {
        if editor.marked.is_none() && cx.selected(stage.doc).is_empty() {
            tools.tool = Tool::Select;
        }
        editor.marked = None;
        cx.select(stage.doc, Vec::new());
    }
}

/// Puts down what is being pasted, and takes the tool that moves it.
pub(super) fn paste(cx: &mut Cx, stage: &Stage, editor: &mut Editor, tools: &mut Tools, point: Pos2) {
    let Some(clip) = tools.pasting.clone() else { return };
    let mover = if clip.region().is_empty() { Tool::Select } else { Tool::Marquee };
    let pasted = move |tools: &mut Tools| {
        (tools.pasting, tools.tool) = (None, mover);
        // What was cut has now moved, and each further paste is a copy.
        tools.clipboard.iter_mut().for_each(|clip| clip.is_cut = false);
    };
    let deed = deed::Deed::Put("Paste", selection::pasting(stage, &clip, point));
    if deed.is_heavy() {
        deed.commit_later(cx, stage, pasted);
    } else if deed.commit(cx, stage, editor) {
        pasted(tools);
    }
}
