//! Making a group of rules from a template: the kind of terrain, and the block's place on the sheet.

use std::sync::Arc;

use barrow_engine::grid::{Cell, Rect as Cells};
use barrow_tiles::{Art, RuleGroup, Template, TileId, Tileset};
use egui::{Color32, DragValue, Key, PointerButton, Rect, StrokeKind, Ui, vec2};

use super::super::Open;
use super::super::board::Board;
use super::super::sheet::{Sheet, SheetView};
use super::kinds::Kinds;
use super::{Place, edits};
use crate::Cx;
use crate::canvas::Camera;
use crate::theme::{OVER_ART, colors};
use crate::widgets::{enabled, labelled, primary_button, scrolling, section};

#[derive(Clone, PartialEq)]
struct Choices {
    template: Template,
    symbol: char,
    /// The other kinds that it joins without an edge.
    joins: String,
    /// The block's top left tile.
    origin: TileId,
}

/// A template that is being placed.
pub(super) struct Draft {
    choices: Choices,
    tried: Option<Tried>,
}

/// The art with a template applied, and what that was made of.
struct Tried {
    choices: Choices,
    /// The place of the new group.
    index: usize,
    before: Art,
    after: Art,
}

impl Choices {
    fn group(&self, name: barrow_engine::Id) -> RuleGroup {
        RuleGroup { name, rules: self.template.rules(self.origin, self.symbol, &self.joins), ..RuleGroup::default() }
    }

    /// The last column and row at which the block can begin, if it fits on the sheet at all.
    fn last_origin(&self, board: &Board) -> Option<TileId> {
        let (w, h) = self.template.size();
        Some(TileId::new(
            (board.cells.w - i32::from(w)).try_into().ok()?,
            (board.cells.h - i32::from(h)).try_into().ok()?,
        ))
    }
}

/// Draws where the terrain is expected to be in each tile of the block.
fn expected_layout(sheet: &Sheet, choices: &Choices, fits: bool) {
    let color = if fits { OVER_ART.accent } else { OVER_ART.error };
    let on_screen = |x: u16, y: u16| {
        sheet.view.transform
            * sheet.board.in_sheet(TileId::new(choices.origin.x.saturating_add(x), choices.origin.y.saturating_add(y)))
    };
    for (tile, mask) in choices.template.masks() {
        let rect = on_screen(tile.x, tile.y);
        for at in Cells::new(-1, -1, 3, 3).cells() {
            let span = |index: i32| [(0.0, 0.25), (0.25, 0.75), (0.75, 1.0)][(index + 1) as usize];
            let ((left, right), (top, bottom)) = (span(at.x), span(at.y));
            let part = Rect::from_min_max(rect.lerp_inside(vec2(left, top)), rect.lerp_inside(vec2(right, bottom)));
            let fill = if choices.template.covers(mask, at) {
                color.gamma_multiply(0.45)
            } else {
                Color32::from_black_alpha(150)
            };
            sheet.painter.rect_filled(part, 0.0, fill);
        }
    }
    let (w, h) = choices.template.size();
    sheet.painter.rect_stroke(on_screen(0, 0).union(on_screen(w - 1, h - 1)), 0.0, (2.0, color), StrokeKind::Outside);
}

impl Draft {
    pub fn new(symbol: char) -> Self {
        Self {
            choices: Choices { template: Template::Sides16, symbol, joins: String::new(), origin: TileId::default() },
            tried: None,
        }
    }

    /// The tileset's art as it would be with the new group, for the preview.
    pub fn art(&mut self, art: &Art, open: Open, selected: Option<Place>) -> Art {
        let index = selected.map_or(0, |place| place.group);
        self.tried
            .take_if(|tried| !(tried.choices == self.choices && tried.index == index && tried.before.is_same(art)));
        let tried = self.tried.get_or_insert_with(|| {
            let mut tileset = Tileset::clone(open.tileset);
            tileset.groups.insert(index, self.choices.group(Default::default()));
            Tried {
                choices: self.choices.clone(),
                index,
                before: art.clone(),
                after: art.only(&open.doc.id, Arc::new(tileset)),
            }
        });
        tried.after.clone()
    }

    fn fields(&mut self, ui: &mut Ui, board: &Board, kinds: &Kinds) {
        ui.set_max_width(ui.available_width());
        let choices = &mut self.choices;
        Template::ALL
            .into_iter()
            .for_each(|template| _ = ui.radio_value(&mut choices.template, template, template.label()));
        for (title, is_own) in [("Draws", true), ("Also joins", false)] {
            section(ui, title);
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
                for kind in kinds.all() {
                    if is_own && kind.chip(ui, title, kind.symbol == choices.symbol).clicked() {
                        choices.symbol = kind.symbol;
                    } else if !is_own
                        && kind.symbol != choices.symbol
                        && kind.chip(ui, title, choices.joins.contains(kind.symbol)).clicked()
                    {
                        choices.joins = super::pattern::toggled(&choices.joins, kind.symbol);
                    }
                }
            });
        }
        let last = choices.last_origin(board);
        ui.horizontal(|ui| {
            let (origin, last) = (&mut choices.origin, last.unwrap_or_default());
            for (label, index, last) in [("Column", &mut origin.x, last.x), ("Row", &mut origin.y, last.y)] {
                labelled(ui, label, |ui| ui.add(DragValue::new(index).range(0..=last).speed(0.05)));
            }
        });
        match (last, choices.template.size()) {
            (Some(_), _) => ui.label(
                egui::RichText::new("Drag the block onto your tiles: its shapes show where the terrain should be.")
                    .small()
                    .weak(),
            ),
            (None, (w, h)) => {
                ui.colored_label(colors(ui).error, format!("It needs a sheet of at least {w} × {h} tiles."))
            }
        };
    }

    /// Returns whether the draft is done with, applied or not.
    pub fn controls(&mut self, ui: &mut Ui, cx: &mut Cx, open: Open, kinds: &Kinds, selected: Option<Place>) -> bool {
        let board = Board::new(open, cx.art);
        let fits = self.choices.last_origin(&board).is_some();
        // The buttons stay in view, however many kinds of terrain there are.
        let foot = egui::Panel::bottom("the template's buttons").frame(egui::Frame::new().inner_margin(8));
        let buttons = |ui: &mut Ui| {
            (enabled(ui, fits, |ui| primary_button(ui, "Add the rules")).inner.clicked(), ui.button("Cancel").clicked())
        };
        let (add, cancel) = foot.resizable(false).show(ui, |ui| ui.horizontal(buttons).inner).inner;
        scrolling(ui, |ui| self.fields(ui, &board, kinds));
        if add {
            let name = edits::free_name(open.tileset, &kinds.name(self.choices.symbol).to_lowercase());
            edits::add_group(cx, open, "Add rules from a template", selected, self.choices.group(name));
        }
        add || cancel || (!cx.drag_is_cancelled() && ui.input(|input| input.key_pressed(Key::Escape)))
    }

    /// The sheet, on which a click puts the block's corner and a drag moves the block.
    pub fn place(&mut self, ui: &mut Ui, cx: &mut Cx, open: Open, view: &mut SheetView) {
        let (sheet, choices) = (view.show(ui, cx, open), &mut self.choices);
        let (response, last) = (&sheet.response, choices.last_origin(&sheet.board));
        let cell_at =
            |at| sheet.board.tile_at(sheet.view.to_world(at)).map(|tile| Cell::new(tile.x.into(), tile.y.into()));
        if response.drag_started() || response.clicked() {
            let (origin, (w, h)) =
                (Cell::new(choices.origin.x.into(), choices.origin.y.into()), choices.template.size());
            let held = ui.input(|input| input.pointer.press_origin()).and_then(cell_at).map(|cell| cell - origin);
            let held = held.filter(|held| response.dragged() && Cells::new(0, 0, w.into(), h.into()).contains(*held));
            ui.data_mut(|data| data.insert_temp(response.id, held.unwrap_or_default()));
        }
        let is_placing =
            (response.clicked() || response.dragged_by(PointerButton::Primary)) && !Camera::is_panning(ui, response);
        if let Some((cell, last)) = response.interact_pointer_pos().filter(|_| is_placing).and_then(cell_at).zip(last) {
            let corner = cell - ui.data(|data| data.get_temp::<Cell>(response.id)).unwrap_or_default();
            choices.origin =
                TileId::new(corner.x.clamp(0, last.x.into()) as u16, corner.y.clamp(0, last.y.into()) as u16);
            ui.ctx().request_repaint();
        }
        expected_layout(&sheet, choices, last.is_some());
    }
}
