//! The foot of the palette: the weights of the random brush, and the stamps that were kept.

use barrow_engine::color::Color;
use barrow_engine::grid::{Cell, Rect as Cells};
use barrow_project::KeptStamp;
use barrow_project::editing::{Mark, Stamp};
use barrow_tiles::Quad;
use egui::emath::TSTransform;
use egui::{DragValue, Frame, Rect, ScrollArea, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use super::super::Tools;
use super::super::brush::Brush;
use super::{Page, Panel, swatch, terrain};
use crate::Cx;
use crate::canvas::to_pixels;

/// The most marks whose weights are shown.
const MOST_WEIGHTS: usize = 12;
/// The height of the stamps that show without scrolling.
const TWO_ROWS: f32 = 76.0;

/// Takes up a stamp. With Shift or Ctrl its marks join or leave a random mix instead.
pub(super) fn choose(ui: &Ui, brush: &mut Brush, stamp: Stamp) {
    let mixes = ui.input(|input| input.modifiers.shift || input.modifiers.command);
    let Some(old) = brush.stamp(stamp.is_terrain()).filter(|_| mixes).map(Stamp::marks) else {
        return brush.take_up(stamp);
    };
    let new = stamp.marks();
    let either = old.iter().chain(new).filter(|mark| old.contains(mark) != new.contains(mark));
    let marks: Vec<Mark> = either.cloned().collect();
    if !marks.is_empty() {
        brush.random = true;
        brush.take_up(Stamp::rows(marks.len() as i32, marks));
    }
}

/// Paints a stamp as large as fits. Of a large one, only the corner shows.
fn paint(ui: &Ui, cx: &Cx, kinds: &[(char, String, Color)], stamp: &Stamp, rect: Rect) {
    let cells = Cells::new(0, 0, stamp.size().x.min(24), stamp.size().y.min(24));
    let size = vec2(cells.w as f32, cells.h as f32);
    let (side, mut quads) = ((rect.size() / size).min_elem(), Vec::new());
    for cell in cells.cells() {
        let corner = rect.center() + (vec2(cell.x as f32, cell.y as f32) - size / 2.0) * side;
        let dest = to_pixels(Rect::from_min_size(corner, Vec2::splat(side)));
        match stamp.get(cell) {
            Some(Mark::Symbol(symbol)) => {
                quads.extend(kinds.iter().find(|kind| kind.0 == *symbol).map(|kind| Quad::solid(kind.2, dest)))
            }
            Some(Mark::Tiles(tiles)) => quads.extend(tiles.iter().map(|(tileset, placed)| {
                let paint = cx.art.tile(tileset, placed.tile, 0).unwrap_or_else(|| cx.art.placeholder());
                Quad { flip: placed.flip, ..Quad::new(paint, dest) }
            })),
            None => {}
        }
    }
    cx.textures.paint(ui.painter(), cx.art, &quads, TSTransform::IDENTITY);
}

fn weights(ui: &mut Ui, cx: &Cx, kinds: &[(char, String, Color)], brush: &mut Brush, marks: &[Mark]) {
    ui.weak("Weights");
    for (place, mark) in marks.iter().enumerate().take(MOST_WEIGHTS) {
        ui.allocate_ui(vec2(66.0, 22.0), |ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
            paint(ui, cx, kinds, &mark.clone().into(), rect);
            let mut weight = brush.weight(mark, cx.art);
            let field = ui.add(DragValue::new(&mut weight).range(0.0..=1000.0).speed(0.05).max_decimals(2));
            field.widget_info(|| WidgetInfo::labeled(WidgetType::DragValue, true, format!("Weight {}", place + 1)));
            if field.changed() {
                brush.set_weight(mark, weight);
            }
        });
    }
}

/// The project's stamps as brushes, with what they were made of.
#[derive(Default)]
pub(in crate::level) struct Kept(Vec<KeptStamp>, Vec<Stamp>);

/// Returns the one that was clicked.
fn stamps(
    ui: &mut Ui,
    cx: &mut Cx,
    kinds: &[(char, String, Color)],
    all: &[Stamp],
    held: Option<&Stamp>,
) -> Option<Stamp> {
    let mut chosen = None;
    for (place, stamp) in all.iter().enumerate() {
        let Cell { x, y } = stamp.size();
        let name = format!("Stamp {}, {x} × {y}", place + 1);
        let response = swatch(ui, &name, held == Some(stamp), |ui, rect| paint(ui, cx, kinds, stamp, rect));
        chosen = chosen.or(response.clicked().then(|| stamp.clone()));
        response.context_menu(|ui| {
            if ui.button("Forget the stamp").clicked() {
                cx.edit("Forget a stamp", move |project| {
                    let stamps = &mut project.manifest.stamps;
                    (place < stamps.len()).then(|| drop(stamps.remove(place))).ok_or_else(crate::cx::gone)
                });
            }
        });
    }
    chosen
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, panel: &mut Panel, page: Page) {
    let kinds = terrain::kinds(cx, panel);
    let (Tools { brush, kept, .. }, saved) = (&mut *panel.tools, &cx.project.manifest.stamps);
    if kept.0 != *saved {
        *kept = Kept(saved.clone(), saved.iter().map(KeptStamp::stamp).collect());
    }
    let held = brush.stamp(page == Page::Terrain).cloned();
    let mixed = held.as_ref().map(Stamp::marks).filter(|marks| brush.random && marks.len() > 1);
    if mixed.is_none() && saved.is_empty() {
        return;
    }
    let mut chosen = None;
    egui::Panel::bottom(ui.id().with("mix")).frame(Frame::new().inner_margin(6)).resizable(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        mixed.into_iter().for_each(|marks| _ = ui.horizontal_wrapped(|ui| weights(ui, cx, &kinds, brush, marks)));
        if !saved.is_empty() {
            ScrollArea::vertical().max_height(TWO_ROWS).min_scrolled_height(TWO_ROWS).show(ui, |ui| {
                chosen = ui.horizontal_wrapped(|ui| stamps(ui, cx, &kinds, &kept.1, held.as_ref())).inner;
            });
        }
    });
    if let Some(stamp) = chosen.filter(|stamp| !stamp.marks().is_empty()) {
        let page = if stamp.is_terrain() { Page::Terrain } else { Page::Tiles };
        brush.take_up(stamp);
        panel.ready(cx, page);
    }
}
