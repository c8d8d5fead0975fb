//! What a press on the canvas begins, by the tool, the layer and what is under the pointer.

use barrow_crawl::Entity;
use barrow_engine::grid::{Cell, Rect};
use barrow_project::editing::{Region, Things};
use barrow_tiles::LayerKind;
use egui::{Modifiers, Pos2};

use super::drag::{Drag, Grip};
use super::index::Index;
use super::stage::Stage;
use super::{Editor, Tool, Tools, selection, shapes};
use crate::Cx;

/// How near on screen the pointer must be to a handle.
pub(super) const REACH: f32 = 7.0;

/// The four corner cells of a rectangle, each with the one opposite.
fn corner_cells(rect: Rect) -> [(Cell, Cell); 4] {
    let (left, top, right, bottom) = (rect.x, rect.y, rect.right().saturating_sub(1), rect.bottom().saturating_sub(1));
    let corners = [(left, top), (right, top), (right, bottom), (left, bottom)].map(Cell::from);
    std::array::from_fn(|corner| (corners[corner], corners[(corner + 2) % 4]))
}

/// The handles of the one selected area: where each is on screen, and what dragging it does.
pub(super) fn handles(stage: &Stage, index: &Index, selected: &Things) -> Vec<(Pos2, Grip)> {
    let only = selected.areas.first().filter(|_| selected.areas.len() == 1 && selected.entities.is_empty());
    let Some((id, area)) = only.and_then(|id| stage.level.areas.get_key_value(id)) else { return Vec::new() };
    let mut handles = Vec::new();
    for (place, rect) in area.rects.iter().enumerate().take(16) {
        for (corner, (cell, from)) in corner_cells(*rect).into_iter().enumerate() {
            let (outline, mut rest) = (index.areas_lattice.outline(cell), area.rects.clone());
            rest.remove(place);
            let at = stage.view.transform * outline[corner * outline.len() / 4];
            handles.push((at, Grip::Area { id: Some(id.clone()), rest, from, cuts: false, corner: Some(cell) }));
        }
    }
    handles
}

/// What the brush would place under a point.
pub(super) fn entity_at(stage: &Stage, tools: &Tools, point: Pos2) -> Entity {
    let is_first = stage.list.entities_layer(Some(&stage.layer)) == stage.list.entities_layer(None);
    let layer = (!is_first).then(|| stage.layer.clone());
    Entity { at: stage.lattice().cell_at(point), layer, ..tools.brush.entity.clone() }
}

/// Whether the right button erases here, and so opens no menu.
pub(super) fn right_button_erases(stage: &Stage, tools: &Tools) -> bool {
    (tools.tool.paints() || tools.tool == Tool::Eraser) && tools.pasting.is_none() && stage.target().is_some()
}

/// What a tool does on a terrain or a tile layer.
pub(super) fn painting(stage: &Stage, tool: Tool, point: Pos2, erases: bool) -> Result<Grip, String> {
    let (target, last) = (stage.paintable()?, stage.lattice().cell_at(point));
    Ok(match tool {
        Tool::Brush | Tool::Eraser => {
            Grip::Stroke { target, last, covered: Region::default(), erases: erases || tool == Tool::Eraser }
        }
        tool => Grip::Shape { tool, target, erases },
    })
}

fn selecting(cx: &mut Cx, stage: &Stage, editor: &Editor, point: Pos2, adds: bool) -> Option<Grip> {
    let (mut selected, index) = (Things::at(cx.selected(stage.doc)), &editor.index);
    let on_screen = stage.view.transform * point;
    if let Some((_, grip)) = handles(stage, index, &selected).into_iter().find(|(at, _)| at.distance(on_screen) < REACH)
    {
        return Some(grip);
    }
    let under = index.entities_at(&stage.list, point);
    let entity = under.iter().find(|item| selected.entities.contains(&item.id)).or(under.first()).map(|item| &item.id);
    let on_areas = matches!(stage.kind(), Some(LayerKind::Areas));
    let area = index.area_at(&stage.level, &stage.list, point).filter(|id| on_areas || selected.areas.contains(*id));
    let (id, one, set) = match (entity, area) {
        (Some(id), _) => (id, Things::entity(id), &mut selected.entities),
        (_, Some(id)) => (id, Things::area(id), &mut selected.areas),
        _ => return Some(Grip::Lasso { kept: if adds { selected } else { Things::default() } }),
    };
    let was_selected = set.contains(id);
    if adds {
        let _changed = set.remove(id) || set.insert(id.clone());
        cx.select(stage.doc, selected.paths());
        return None;
    }
    // A click on the one selected entity of a crowded cell goes on to the next.
    let is_alone = was_selected && selected == one;
    let next = under.iter().cycle().take(2 * under.len()).skip_while(|item| item.id != *id).nth(1).filter(|_| is_alone);
    let on_click = next.map_or_else(|| one.clone(), |item| Things::entity(&item.id));
    let things = if was_selected { selected } else { one };
    cx.select(stage.doc, things.paths());
    Some(Grip::Things { things, on_click })
}

fn drawing_area(cx: &Cx, stage: &Stage, editor: &Editor, tool: Tool, point: Pos2, adds: bool) -> Option<Grip> {
    let (selected, cuts) = (Things::at(cx.selected(stage.doc)).areas, tool == Tool::Eraser);
    let under = editor.index.area_at(&stage.level, &stage.list, point).filter(|_| cuts);
    let id = under.or(selected.first().filter(|_| adds || cuts));
    let rest = id.and_then(|id| stage.level.areas.get(id)).map(|area| area.rects.clone()).unwrap_or_default();
    let from = editor.index.areas_lattice.cell_at(point);
    (id.is_some() || !cuts).then(|| Grip::Area { id: id.cloned(), rest, from, cuts, corner: None })
}

/// Begins a drag, or says why the tool does nothing here.
pub(super) fn begin(
    cx: &mut Cx,
    stage: &Stage,
    editor: &mut Editor,
    tools: &mut Tools,
    (point, is_right, modifiers): (Pos2, bool, Modifiers),
) -> Result<Option<Drag>, String> {
    let adds = modifiers.shift || modifiers.command;
    let is_crowded = !editor.index.entities_at(&stage.list, point).is_empty();
    let is_marked = editor.marked.as_ref().is_some_and(|marked| marked.region.contains(marked.lattice.cell_at(point)));
    let grip = match (tools.tool, stage.kind()) {
        (tool, _) if is_right => {
            right_button_erases(stage, tools).then(|| painting(stage, tool, point, true)).transpose()?
        }
        _ if tools.pasting.is_some() => Some(Grip::Paste),
        _ if editor.pen.is_some() => Some(Grip::Loose(shapes::Hold::NextPoint)),
        (Tool::Select | Tool::Marquee | Tool::Wand, _) if is_marked && !adds && !modifiers.alt => {
            let drag = move |placing| Drag { grip: Grip::Lifted(placing), from: point, to: point, is_right };
            selection::lift((cx, stage, editor, tools), drag, |drag, _, _, editor| editor.drag = Some(drag));
            return Ok(editor.drag.take());
        }
        (Tool::Marquee | Tool::Wand, _) => {
            let (lattice, cuts) = (selection::scope(stage, tools).0, modifiers.alt);
            let kept = editor.marked.take().filter(|marked| marked.lattice == lattice && (modifiers.shift || cuts));
            let kept = kept.map(|marked| marked.region).unwrap_or_default();
            Some(Grip::Cells { kept, cuts, is_wand: tools.tool == Tool::Wand, everywhere: modifiers.command })
        }
        (Tool::Select, kind) => {
            let picture =
                stage.list.layer(&stage.layer).filter(|_| matches!(kind, Some(LayerKind::Image(_))) && !is_crowded);
            editor.marked = None;
            if let Some(hold) = shapes::Hold::at(cx, stage, point, adds) {
                Some(Grip::Loose(hold))
            } else if picture.is_some_and(|it| !it.locked && crate::canvas::to_rect(it.extent()).contains(point)) {
                cx.select(stage.doc, Vec::from_iter(stage.level.layer_path(&stage.layer)));
                Some(Grip::Picture)
            } else {
                selecting(cx, stage, editor, point, adds)
            }
        }
        (tool, Some(LayerKind::Shapes(_))) if tool != Tool::Picker => {
            stage.check_open()?;
            shapes::Hold::with_tool(stage, tool, &tools.brush, point)?.map(Grip::Loose)
        }
        (tool, _) if tool == Tool::Picker || modifiers.alt => Some(Grip::Pick),
        (Tool::Eraser, Some(LayerKind::Entities)) => {
            stage.check_open().map(|()| Some(Grip::Wipe(Things::default())))?
        }
        // So that a lever can be linked as soon as it is placed.
        (_, Some(LayerKind::Entities)) if is_crowded && !adds => selecting(cx, stage, editor, point, false),
        (_, Some(LayerKind::Entities)) => stage.check_open().map(|()| Some(Grip::Place))?,
        (tool, Some(LayerKind::Areas)) => {
            stage.check_open().map(|()| drawing_area(cx, stage, editor, tool, point, adds))?
        }
        (tool, _) => Some(painting(stage, tool, point, false)?),
    };
    Ok(grip.map(|grip| Drag { grip, from: point, to: point, is_right }))
}
