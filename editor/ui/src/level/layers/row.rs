//! One layer's row: its name, its switches, its menu, and dragging it to another place.

use barrow_engine::Id;
use barrow_project::editing::Things;
use barrow_project::{DocId, Level};
use barrow_tiles::tree::{self, Place};
use barrow_tiles::{Layer, LayerKind};
use egui::text::{CCursor, CCursorRange};
use egui::{
    Align2, Color32, FontId, Key, Rect, Response, Sense, Stroke, StrokeKind, TextEdit, TextStyle, TextWrapMode, Ui,
    UiBuilder, WidgetInfo, WidgetText, WidgetType, pos2, vec2,
};

use super::super::{Editor, actions, menu};
use super::{changes, edit};
use crate::Cx;
use crate::theme::{Colors, colors, icons};

const HEIGHT: f32 = 24.0;
const SWITCH: f32 = 20.0;

/// A layer that is being dragged.
struct Dragged(Id);

fn look(layer: &Layer, is_folded: bool, colors: Colors) -> (&'static str, Color32, &'static str) {
    match &layer.kind {
        LayerKind::Terrain(terrain) if terrain.cells.is_some() => {
            (icons::MOUNTAINS, colors.weak, "Terrain of its own, with no effect on play")
        }
        LayerKind::Terrain(_) => (icons::MOUNTAINS, colors.consequence, "Terrain, tiled by rules"),
        LayerKind::Tiles(_) => (icons::SQUARES_FOUR, colors.condition, "Painted tiles"),
        LayerKind::Entities => (icons::GHOST, colors.event, "Entities"),
        LayerKind::Areas => (icons::SELECTION, colors.area, "Areas"),
        LayerKind::Image(_) => (icons::IMAGE, colors.warning, "A picture"),
        LayerKind::Shapes(_) => (icons::SHAPES, colors.warning, "Shapes"),
        LayerKind::Group(_) => (if is_folded { icons::FOLDER } else { icons::FOLDER_OPEN }, colors.weak, "A group"),
    }
}

/// A small icon that is a button. Without a colour it shows only under the pointer or the keyboard.
fn switch(ui: &Ui, rect: Rect, icon: &str, name: &str, color: Option<Color32>) -> bool {
    let response = ui.interact(rect, ui.id().with(rect.left() as i32), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    let color = (response.hovered() || response.has_focus()).then_some(colors(ui).text).or(color);
    color.into_iter().for_each(|it| {
        _ = ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon, FontId::proportional(15.0), it)
    });
    response.on_hover_text(name).clicked()
}

/// Takes a layer that is dropped on this row: above it, below it, or into it if it is a group.
fn take_drop(ui: &Ui, cx: &mut Cx, doc: &DocId, level: &Level, layer: &Layer, row: &Response) {
    let dragged = row.dnd_hover_payload::<Dragged>().filter(|dragged| dragged.0 != layer.id);
    let (Some(dragged), Some(pointer)) = (dragged, ui.ctx().pointer_interact_pos()) else { return };
    let Some(here) = tree::place_of(&level.layers, &layer.id) else { return };
    let (part, stroke) = ((pointer.y - row.rect.top()) / HEIGHT, Stroke::new(2.0, colors(ui).accent));
    let to = if matches!(layer.kind, LayerKind::Group(_)) && (0.25..0.8).contains(&part) {
        ui.painter().rect_stroke(row.rect, 4.0, stroke, StrokeKind::Inside);
        Place { group: Some(layer.id.clone()), index: layer.children().len() }
    } else {
        ui.painter().hline(row.rect.x_range(), if part < 0.5 { row.rect.top() } else { row.rect.bottom() }, stroke);
        Place { index: here.index + usize::from(part < 0.5), ..here }
    };
    if row.dnd_release_payload::<Dragged>().is_some() {
        changes::relocate(cx, doc, level, &dragged.0, to);
    }
}

fn name_field(ui: &mut Ui, cx: &mut Cx, doc: &DocId, editor: &mut Editor, layer: &Layer, rect: Rect) {
    let Some((_, typed)) = &mut editor.renaming else { return };
    let is_new = typed.is_none();
    let text = typed.get_or_insert_with(|| layer.label().to_owned());
    let mut field =
        TextEdit::singleline(text).desired_width(rect.width()).show(&mut ui.new_child(UiBuilder::new().max_rect(rect)));
    field.response.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, "Name of the layer"));
    if is_new {
        field.response.request_focus();
        field.state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
        field.state.store(ui.ctx(), field.response.id);
    } else if !field.response.has_focus() {
        let name = text.trim().to_owned();
        if name != layer.label() && !ui.input(|input| input.key_pressed(Key::Escape)) {
            edit(cx, doc, "Rename a layer", layer, |layer| layer.name = name);
        }
        editor.renaming = None;
    }
}

pub(super) fn show(
    ui: &mut Ui,
    cx: &mut Cx,
    doc: &DocId,
    level: &Level,
    editor: &mut Editor,
    layer: &Layer,
    depth: usize,
) {
    let (colors, id, name, is_active) = (colors(ui), &layer.id, layer.label(), editor.layer == layer.id);
    let (rect, row) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click_and_drag());
    row.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_active, format!("The layer {name}")));
    let is_near = row.contains_pointer() || row.has_focus();
    if is_active || is_near || row.dragged() {
        ui.painter().rect_filled(rect, 4.0, if is_active { colors.selected } else { colors.raised });
    }
    let slot = |left: f32| Rect::from_min_size(pos2(left, rect.top()), vec2(SWITCH, HEIGHT));
    let [eye, lock, solo] = [1.0, 2.0, 3.0].map(|place| slot(rect.right() - 2.0 - place * SWITCH));
    let (is_folded, icon_rect) = (editor.folded.contains(id), slot(rect.left() + 3.0 + 12.0 * depth.min(6) as f32));
    let (icon, color, about) = look(layer, is_folded, colors);
    if !matches!(layer.kind, LayerKind::Group(_)) {
        ui.painter().text(icon_rect.center(), Align2::CENTER_CENTER, icon, FontId::proportional(15.0), color);
    } else if switch(ui, icon_rect, icon, &format!("Fold or unfold {name}"), Some(color)) && !editor.folded.remove(id) {
        editor.folded.insert(id.clone());
    }
    let words =
        Rect::from_x_y_ranges(icon_rect.right() + 3.0..=solo.left().max(icon_rect.right() + 4.0), rect.y_range());
    if editor.renaming.as_ref().is_some_and(|(renamed, _)| renamed == id) {
        return name_field(ui, cx, doc, editor, layer, words.with_max_x(rect.right().max(words.right()) - 1.0));
    }
    let galley = WidgetText::from(name).into_galley(ui, Some(TextWrapMode::Truncate), words.width(), TextStyle::Body);
    let at = words.left_center() - vec2(0.0, galley.size().y / 2.0);
    ui.painter().galley(at, galley, if layer.hidden { colors.weak } else { colors.text });

    let (is_solo, lit) = (editor.solo.as_ref() == Some(id), |on: bool| on.then_some(colors.accent));
    let faint = is_near.then_some(colors.weak);
    if switch(ui, solo, icons::TARGET, &format!("Show only {name}"), lit(is_solo).or(faint)) {
        editor.solo = (!is_solo).then(|| id.clone());
    }
    let (icon, verb) = if layer.locked { (icons::LOCK_SIMPLE, "Unlock") } else { (icons::LOCK_SIMPLE_OPEN, "Lock") };
    if switch(ui, lock, icon, &format!("{verb} {name}"), lit(layer.locked).or(faint)) {
        edit(cx, doc, &format!("{verb} a layer"), layer, |layer| layer.locked ^= true);
    }
    let (icon, verb) = if layer.hidden { (icons::EYE_SLASH, "Show") } else { (icons::EYE, "Hide") };
    if switch(ui, eye, icon, &format!("{verb} {name}"), lit(layer.hidden).or(Some(colors.weak))) {
        edit(cx, doc, &format!("{verb} a layer"), layer, |layer| layer.hidden ^= true);
    }

    if row.clicked() || row.secondary_clicked() || row.drag_started() {
        editor.layer = id.clone();
    }
    if row.clicked() {
        cx.select(doc, Vec::from_iter(level.layer_path(id)));
    }
    if row.double_clicked() {
        editor.renaming = Some((id.clone(), None));
    }
    row.dnd_set_drag_payload(Dragged(id.clone()));
    take_drop(ui, cx, doc, level, layer, &row);
    row.on_hover_text(about).context_menu(|ui| {
        let takes_entities =
            matches!(layer.kind, LayerKind::Entities) && !Things::at(cx.selected(doc)).entities.is_empty();
        if takes_entities && menu::item(ui, icons::GHOST, "Move the selected entities here") {
            menu::move_to_layer(cx, doc, id);
        }
        let all = [&actions::RENAME_LAYER, &actions::COPY_LAYER, &actions::LAYER_SETTINGS, &actions::DELETE_LAYER];
        all.into_iter().for_each(|action| menu::action(ui, cx, action));
    });
}
