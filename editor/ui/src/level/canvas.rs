//! One frame of the canvas: takes the pointer and the actions, then draws the level as the tool would leave it.

use std::time::Duration;

use barrow_engine::Id;
use barrow_engine::grid::Rect as Cells;
use barrow_engine::shared::Shared;
use barrow_project::editing::{Mark, Target, Things};
use barrow_project::{DocId, Level};
use barrow_tiles::{LayerKind, Scene, tree};
use egui::{Painter, Response, Ui};

use super::deed::Deed;
use super::drag::{Drag, Grip};
use super::stage::Stage;
use super::{
    Editor, Tool, Tools, arrows, commands, drag, hand_edits, menu, minimap, overlay, press, resize, shapes, things,
};
use crate::Cx;
use crate::canvas::{Camera, to_rect};
use crate::theme::{OVER_ART, colors};
use crate::widgets::capitalized;

/// A level as a scene. With `solo`, only that layer or group shows.
pub(super) fn scene(cx: &Cx, level: &Level, solo: Option<&Id>) -> Scene {
    let mut scene = Scene { outlines: true, ..cx.project.scene(level, cx.art) };
    if let Some(solo) = solo.and_then(|id| tree::find(&level.layers, id)) {
        tree::for_each_mut(tree::stack_mut(&mut scene.layers), &mut |layer| {
            let holds_it = tree::find(std::slice::from_ref(layer), &solo.id).is_some();
            layer.hidden = !holds_it && (layer.hidden || tree::find(std::slice::from_ref(solo), &layer.id).is_none());
        });
    }
    scene
}

/// What a click would do with the pointer where it is.
fn hovering(ui: &Ui, response: &Response, stage: &Stage, editor: &Editor, tools: &Tools) -> Option<Drag> {
    let is_free =
        !Camera::is_panning(ui, response) && !ui.input(|input| input.modifiers.alt || input.pointer.any_down());
    let point = stage.view.to_world(response.hover_pos().filter(|_| is_free)?);
    let grip = match (tools.tool, stage.kind()?) {
        _ if tools.pasting.is_some() => Grip::Paste,
        (tool, LayerKind::Entities) if tool.paints() => {
            editor.index.entities_at(&stage.list, point).is_empty().then_some(Grip::Place)?
        }
        (Tool::Fill, _) => return None,
        (tool, _) if tool.paints() || tool == Tool::Eraser => press::painting(stage, tool, point, false).ok()?,
        _ => return None,
    };
    Some(Drag { grip, from: point, to: point, is_right: false })
}

fn status(ui: &Ui, cx: &Cx, stage: &Stage, editor: &Editor, tools: &Tools) -> Option<String> {
    let point = editor.drag.as_ref().map(|drag| drag.to).or(editor.pointer)?;
    let cell = stage.lattice().cell_at(point);
    let mut parts = vec![format!("{}, {}", cell.x, cell.y)];
    if let Some([from, to]) = editor.drag.as_ref().map(|drag| drag.cells(stage)) {
        let span = Cells::spanning(from, to);
        parts.push(format!("{} × {}", span.w, span.h));
    }
    let kinds = cx.project.manifest.terrain_kinds();
    let ground = stage.level.terrain.get(stage.cell_of_play(point));
    parts.extend(ground.and_then(|symbol| kinds.get(symbol)).map(|kind| kind.name.to_string()));
    if let Some(Mark::Tiles(tiles)) =
        stage.target().filter(|it| *it != Target::Ground).and_then(|it| it.mark(&stage.level, cell))
    {
        parts.extend(tiles.last().map(|(_, placed)| format!("tile {}", placed.tile)));
    }
    parts.extend(editor.index.area_at(&stage.level, &stage.list, point).map(|id| format!("area {id}")));
    let under = editor.index.entities_at(&stage.list, point);
    parts.extend(under.iter().map(|item| item.id.to_string()));
    let problem = under.iter().find_map(|item| editor.index.problem(&item.id));
    parts.push(problem.map_or_else(|| hint(ui, stage, editor, tools), |problem| capitalized(&problem.message)));
    parts.retain(|part| !part.is_empty());
    Some(parts.join("   ·   "))
}

fn hint(ui: &Ui, stage: &Stage, editor: &Editor, tools: &Tools) -> String {
    if editor.pen.is_some() {
        let back = crate::actions::global::DELETE.hint(ui);
        return format!("Click for the next point, or on an end to finish. Enter finishes, {back} takes a point back.");
    }
    if tools.pasting.is_some() {
        use super::actions::{FLIP_X, FLIP_Y, TURN_RIGHT};
        let [x, y, turn] = [&FLIP_X, &FLIP_Y, &TURN_RIGHT].map(|action| action.hint(ui));
        return format!("Click to paste. {x} and {y} flip, {turn} rotates, Escape cancels.");
    }
    let hint = match (tools.tool, stage.kind()) {
        (Tool::Marquee, _) => "Drag to select, or to move the selection. Shift adds, Alt subtracts.",
        (Tool::Wand, _) => {
            "Click to select what is alike and joined. Ctrl takes it everywhere, Shift adds, Alt subtracts."
        }
        (Tool::Select, Some(LayerKind::Shapes(_))) => {
            "Drag a shape, or a handle of the selected one. Shift adds, and during a drag snaps."
        }
        (Tool::Eraser, Some(LayerKind::Shapes(_))) => "Click a shape to delete it.",
        (Tool::Select, Some(LayerKind::Image(_))) => "Drag the picture to move it.",
        (Tool::Brush, Some(LayerKind::Shapes(_))) if tools.brush.figure.points().is_some() => {
            "Click for each point, or drag for a simple one. Shift snaps to the grid."
        }
        (_, Some(LayerKind::Shapes(_))) => {
            "Drag to draw. The brush draws the palette's shape. Shift snaps to the grid."
        }
        (Tool::Select, _) => "Drag to move. Drag a lever onto a door to link them. Right-click for more.",
        (Tool::Picker, _) => "Click to take up what is there, or drag to take a stamp.",
        (Tool::Eraser, Some(LayerKind::Areas)) => "Drag over an area to cut cells out of it.",
        (Tool::Eraser, _) => "Drag to erase.",
        (_, Some(LayerKind::Entities)) => "Click to place. Drag a lever or a puzzle onto a door to link them.",
        (_, Some(LayerKind::Areas)) => "Drag to draw an area. Shift adds to the selected one.",
        (Tool::Line | Tool::Rectangle | Tool::Ellipse, _) => "Shift keeps it even. The right button erases. Alt picks.",
        _ => "The right button erases. Alt picks.",
    };
    let [ctrl, alt] = crate::actions::modifier_names(ui.ctx());
    hint.replace("Ctrl", &ctrl).replace("Alt", &alt)
}

/// Paints the layers in order, with the entities and the areas where their layers stand.
fn paint_level(
    painter: &Painter,
    cx: &Cx,
    stage: &Stage,
    editor: &mut Editor,
    millis: Option<u64>,
    tags: &mut overlay::Tags,
) {
    let (count, mut painted) = (stage.list.layers().len(), 0);
    for layer in 0..=count {
        let place = Some(layer).filter(|layer| *layer < count);
        let shelf = editor.index.shelves.iter().find(|shelf| shelf.layer == place);
        let has_areas = editor.index.areas_layer == place;
        let is_break = |kind: &LayerKind| matches!(kind, LayerKind::Entities | LayerKind::Areas);
        if stage.list.layers().get(layer).is_none_or(|drawn| is_break(&drawn.layer.kind)) {
            editor.scene.paint(painter, &stage.view, cx.textures, painted..layer, millis.unwrap_or(0));
            painted = layer + 1;
        }
        if has_areas {
            things::areas(painter, stage, &editor.index, tags);
        }
        if let Some(shelf) = shelf {
            things::entities(painter, cx, stage, &editor.index, shelf, millis);
            things::type_names(painter, cx, stage, shelf, tags);
        }
    }
}

pub(super) fn show(
    ui: &mut Ui,
    cx: &mut Cx,
    doc: &DocId,
    level: Shared<Level>,
    editor: &mut Editor,
    tools: &mut Tools,
) {
    let ground = Some(to_rect(level.grid.bounds(level.terrain.rect()))).filter(egui::Rect::is_positive);
    if editor.content.is_none() {
        editor.scene.update(scene(cx, &level, editor.solo.as_ref()));
        editor.index.update(cx, doc, &level, editor.scene.list());
    }
    // A level with no terrain grows as it is painted, and the view must not follow that.
    let painted = || to_rect(editor.scene.list().frame()).union(to_rect(level.grid.bounds(Cells::new(0, 0, 16, 16))));
    let content = *editor.content.insert(ground.or(editor.content).unwrap_or_else(painted));
    let largest_fit = 64.0 / egui::Vec2::from(level.grid.cell_size()).min_elem();
    let (response, view) = editor.camera.show(ui, "Level canvas", content, largest_fit);
    let base = cx.compiled.bases.get(&doc.id).filter(|_| level.generated.is_some());
    let mut stage = Stage { doc, level, base, list: editor.scene.list().clone(), view, layer: editor.layer.clone() };
    let camera = editor.camera;
    if editor.drag.is_none() && !Things::at(cx.selected(doc)).is_empty() {
        editor.marked = None;
    }
    commands::keys(ui, cx, &stage, editor, tools);
    commands::run(cx, &stage, editor, tools);
    resize::show(ui, cx, &stage, editor);
    drag::follow(ui, &response, cx, &stage, editor, tools);
    menu::show(&response, cx, &stage, editor, tools);
    if editor.camera != camera {
        ui.ctx().request_repaint();
    }

    let hover = hovering(ui, &response, &stage, editor, tools).filter(|_| editor.drag.is_none());
    let is_cheap = |drag: &&Drag| !matches!(drag.grip, Grip::Shape { tool: Tool::Fill, .. } | Grip::Stroke { .. });
    let is_square = ui.input(|input| input.modifiers.shift);
    let intent = editor.drag.as_ref().filter(is_cheap).or(hover.as_ref());
    let deed = intent.and_then(|drag| drag.deed(cx, &stage, editor, tools, is_square));
    let preview = deed.as_ref().map(|deed| editor.preview.of(cx, &stage, deed));
    let is_legible = hover.is_none() || tools.pasting.is_some() || stage.lattice().points(&view) >= 8.0;
    let shown = match (&deed, &preview) {
        (Some(Deed::Place(_)), _) => &stage.level,
        (_, Some(Ok(level))) if is_legible => level,
        _ => &stage.level,
    };
    let mut seen = scene(cx, shown, editor.solo.as_ref());
    if tools.shows.parallax {
        seen.look_from(view.visible().center().into());
    }
    editor.scene.update(seen);
    editor.index.update(cx, doc, shown, editor.scene.list());
    stage.list = editor.scene.list().clone();

    let painter = ui.painter_at(view.rect);
    let millis = tools.shows.animation.then(|| ui.input(|input| input.time * 1000.0) as u64);
    millis.into_iter().for_each(|_| ui.ctx().request_repaint_after(Duration::from_millis(50)));
    if level_is_upright(&stage) {
        painter.rect_filled(view.transform * content, 0.0, colors(ui).panel);
    }
    let mut tags = overlay::Tags::default();
    paint_level(&painter, cx, &stage, editor, millis, &mut tags);
    shapes::words(&painter, &stage, &mut tags);
    if editor.scene.is_busy() {
        cx.report_busy();
    }
    if tools.shows.grid {
        overlay::grid(&painter, &stage);
    }
    hand_edits::paint(&painter, cx, &stage, editor, &mut tags);
    let (selected, index) = (Things::at(cx.selected(doc)), &editor.index);
    overlay::outline(&painter, &stage, index, &selected, OVER_ART.accent);
    arrows::paint(&painter, cx, &stage, index, &selected, tools.shows.links && editor.solo.is_none(), &mut tags);
    tags.paint(&painter);
    shapes::selection(&painter, cx, &stage, tools.tool == Tool::Select && editor.drag.is_none());
    if let Some(pen) = &editor.pen {
        pen.paint(&painter, &stage, response.hover_pos().map(|pos| view.to_world(pos)), is_square);
    }
    if let Some(marked) = editor.marked.as_ref().filter(|_| !matches!(deed, Some(Deed::Put(..)))) {
        marked.shape.paint(&painter, &view, OVER_ART.accent, 0.12, 1.5);
    }
    let refusal = preview.and_then(Result::err);
    match (&deed, &editor.drag, response.hover_pos()) {
        (Some(deed), ..) => overlay::deed(&painter, cx, &stage, index, deed, refusal.is_some()),
        (_, Some(drag), _) => overlay::drag(&painter, &stage, index, tools, drag),
        (.., Some(pos)) => {
            let (lattice, color) = (stage.lattice(), OVER_ART.text.gamma_multiply(0.6));
            overlay::cell(&painter, &stage, &lattice, lattice.cell_at(view.to_world(pos)), color);
        }
        _ => {}
    }
    if tools.tool == Tool::Select && editor.drag.is_none() {
        overlay::handles(&painter, &stage, index, &selected);
    }
    if tools.shows.minimap {
        minimap::show(ui, cx, &stage, editor, content);
    }
    if response.hovered() || editor.drag.is_some() {
        let status = refusal.map(|why| capitalized(&why)).or_else(|| status(ui, cx, &stage, editor, tools));
        cx.status(status.unwrap_or_default());
    }
}

/// Whether the level is a plain rectangle on screen, whose extent can be shown by a sheet under it.
fn level_is_upright(stage: &Stage) -> bool {
    stage.level.grid.projection == barrow_tiles::Projection::Orthogonal && !stage.level.terrain.rect().is_empty()
}
