//! The selected rule's pattern, which is painted with kinds of terrain, and the options that go with it.

use barrow_engine::grid::Cell;
use barrow_tiles::{Match, Pattern, Rule};
use egui::{DragValue, PointerButton, Rect, Sense, Sides, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use super::super::Open;
use super::Place;
use super::kinds::Kinds;
use crate::Cx;
use crate::theme::{colors, icons};
use crate::widgets::{combo_box, icon_toggle, named};

/// What the pattern is painted with.
#[derive(Default)]
pub(super) struct Brush {
    /// The chosen kind of terrain.
    pub symbol: Option<char>,
    /// What the drag under way gives each cell.
    stroke: Option<Match>,
}

/// Some symbols with one more, or without it if they have it.
pub(super) fn toggled(symbols: &str, symbol: char) -> String {
    if symbols.contains(symbol) { symbols.replace(symbol, "") } else { format!("{symbols}{symbol}") }
}

/// What a click makes of a cell: "is", then "is not", then "anything". With `joins`, the kind is added
/// to those of the cell, or taken out of them.
fn clicked(wanted: &Match, symbol: char, joins: bool) -> Match {
    match wanted {
        Match::Is(symbols) if joins => Match::Is(toggled(symbols, symbol)),
        Match::Not(symbols) if joins => Match::Not(toggled(symbols, symbol)),
        Match::Is(symbols) if symbols.contains(symbol) => Match::Not(symbols.clone()),
        Match::Not(symbols) if symbols.contains(symbol) => Match::Any,
        _ => Match::Is(symbol.into()),
    }
}

/// What a right click makes of a cell: "is not" where it asks nothing, and else "anything".
fn right_clicked(wanted: &Match, symbol: char) -> Match {
    if *wanted == Match::Any { Match::Not(symbol.into()) } else { Match::Any }
}

fn size(ui: &mut Ui, cx: &mut Cx, open: Open, place: Place, rule: &Rule) {
    let (mut radius, title) = (rule.pattern.radius(), |radius: i32| format!("{0} × {0}", 2 * radius + 1));
    let combo = combo_box("size").width(60.0).selected_text(title(radius));
    let combo = combo.show_ui(ui, |ui| {
        (0..=Pattern::RADIUS).for_each(|choice| _ = ui.selectable_value(&mut radius, choice, title(choice)))
    });
    combo.response.widget_info(|| WidgetInfo::labeled(WidgetType::ComboBox, true, "Size of the pattern"));
    if radius != rule.pattern.radius() {
        place.edit_rule(cx, open, "Resize a pattern", move |rule| rule.pattern = rule.pattern.resized(radius));
    }
}

/// The options that are changed most. The inspector has them all.
fn options(ui: &mut Ui, cx: &mut Cx, open: Open, place: Place, rule: &Rule) {
    type Flag = fn(&mut Rule) -> &mut bool;
    let flags: [(_, _, _, _, Flag); 3] = [
        (
            icons::FLIP_HORIZONTAL,
            "Mirror left to right",
            "Also tries the pattern mirrored left to right",
            rule.flip_x,
            |rule| &mut rule.flip_x,
        ),
        (icons::FLIP_VERTICAL, "Mirror top to bottom", "Also tries the pattern upside down", rule.flip_y, |rule| {
            &mut rule.flip_y
        }),
        (
            icons::STACK_SIMPLE,
            "Stack on later rules",
            "Later rules may draw underneath, in the same cell",
            rule.stack,
            |rule| &mut rule.stack,
        ),
    ];
    for (icon, name, about, on, flag) in flags {
        if icon_toggle(ui, icon, name, on).on_hover_text(about).clicked() {
            place.edit_rule(cx, open, name, move |rule| *flag(rule) ^= true);
        }
    }
    ui.weak("Chance");
    let mut percent = rule.chance * 100.0;
    let field = ui.add(
        DragValue::new(&mut percent)
            .range(0.0..=100.0)
            .clamp_existing_to_range(false)
            .max_decimals(1)
            .speed(0.5)
            .suffix("%"),
    );
    let field = named(field, "Chance in percent");
    if field.changed() && percent.is_finite() {
        place.edit_rule(cx, open, "Set chance", move |rule| rule.chance = percent / 100.0);
    }
}

impl Brush {
    /// Draws the cells. Returns one that is to change, with what it is to ask.
    fn grid(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx,
        kinds: &Kinds,
        pattern: &Pattern,
        symbol: char,
    ) -> Option<(Cell, Match)> {
        let (colors, count) = (colors(ui), pattern.rect().w as f32);
        let side = (ui.available_width().min(count * 22.0 + 78.0) / count).floor().min(48.0);
        let (_, room) = ui.allocate_space(vec2(ui.available_width(), side * count));
        let (pointer, is_down, joins) =
            ui.input(|input| (input.pointer.interact_pos(), input.pointer.any_down(), input.modifiers.shift));
        self.stroke = self.stroke.take().filter(|_| is_down && !cx.drag_is_cancelled());
        let mut change = None;
        for at in pattern.rect().cells() {
            let (rect, wanted) = (
                Rect::from_center_size(room.center() + vec2(at.x as f32, at.y as f32) * side, Vec2::splat(side)),
                pattern.get(at),
            );
            let cell = ui.interact(rect, ui.id().with((at.x, at.y)), Sense::click_and_drag());
            let words = || kinds.describe(wanted);
            cell.widget_info(|| WidgetInfo {
                current_text_value: Some(words()),
                ..WidgetInfo::labeled(WidgetType::Button, true, format!("Pattern cell {at}"))
            });
            kinds.paint(ui.painter(), colors, rect.shrink(1.5), wanted);
            if cell.hovered() || cell.has_focus() {
                ui.painter().rect_stroke(rect, 3.0, (2.0, colors.text), StrokeKind::Inside);
                cx.status(format!("This cell asks for: {}", words()));
            } else if at == Cell::default() {
                ui.painter().rect_stroke(rect, 3.0, (2.0, colors.accent), StrokeKind::Inside);
            }
            if cell.clicked() || cell.drag_started_by(PointerButton::Primary) {
                change = Some((at, clicked(wanted, symbol, joins)));
            } else if cell.secondary_clicked() || cell.drag_started_by(PointerButton::Secondary) {
                change = Some((at, right_clicked(wanted, symbol)));
            } else if change.is_none() && pointer.is_some_and(|pointer| rect.contains(pointer)) {
                change = self.stroke.clone().filter(|stroke| stroke != wanted).map(|stroke| (at, stroke));
            }
            if cell.drag_started() {
                self.stroke = change.clone().map(|(_, stroke)| stroke);
                ui.ctx().request_repaint();
            }
        }
        change
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, open: Open, kinds: &Kinds, place: Place, rule: &Rule) {
        ui.set_max_width(ui.available_width());
        let title = |ui: &mut Ui| ui.label(place.title(open.tileset));
        Sides::new().height(22.0).shrink_left().truncate().show(ui, title, |ui| size(ui, cx, open, place, rule));
        let symbol = self.symbol.unwrap_or_else(|| kinds.first());
        if let Some((at, wanted)) = self.grid(ui, cx, kinds, &rule.pattern, symbol) {
            place.edit_rule(cx, open, "Paint a pattern", move |rule| rule.pattern.set(at, wanted));
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            for kind in kinds.all() {
                if kind.chip(ui, "Paint with", kind.symbol == symbol).clicked() {
                    self.symbol = Some(kind.symbol);
                }
            }
        });
        let hint =
            "Clicks go from “is” to “is not” to “anything”, and Shift adds a kind. More options are in the inspector.";
        ui.label(egui::RichText::new(hint).small().weak());
        ui.horizontal_wrapped(|ui| options(ui, cx, open, place, rule));
    }
}
