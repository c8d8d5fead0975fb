//! The palette's page of shapes: what the brush draws on a layer of shapes.

use std::mem::discriminant;

use barrow_engine::color::Color;
use barrow_tiles::{Figure, TextStyle};
use egui::{Align2, FontId, Frame, Ui};

use super::{Page, Panel, swatch, tiles};
use crate::Cx;
use crate::theme::{colors, icons};

fn figures() -> [(&'static str, &'static str, Figure); 8] {
    let (set, tile, flip) = Default::default();
    let style = TextStyle { color: Some(Color::WHITE), ..TextStyle::default() };
    [
        ("Rectangle shape", icons::RECTANGLE, Figure::Rectangle),
        ("Ellipse shape", icons::CIRCLE, Figure::Ellipse),
        ("Capsule", icons::PILL, Figure::Capsule),
        ("Point", icons::MAP_PIN, Figure::Point),
        ("Polygon", icons::POLYGON, Figure::Polygon(Vec::new())),
        ("Open line", icons::LINE_SEGMENTS, Figure::Line(Vec::new())),
        ("Text", icons::TEXT_T, Figure::Text { text: "Text".into(), style }),
        ("Loose tile", icons::IMAGE_SQUARE, Figure::Tile { set, tile, flip }),
    ]
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, panel: &mut Panel) {
    let row = |ui: &mut Ui| {
        for (name, icon, figure) in figures() {
            let is_lit = discriminant(&figure) == discriminant(&panel.tools.brush.figure);
            let paint = |ui: &Ui, rect: egui::Rect| {
                let font = FontId::proportional(20.0);
                ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon, font, colors(ui).text);
            };
            if swatch(ui, name, is_lit, paint).clicked() {
                panel.tools.brush.figure = figure;
                panel.ready(cx, Page::Shapes);
            }
        }
    };
    Frame::new().inner_margin(6).show(ui, |ui| ui.horizontal_wrapped(row));
    if matches!(panel.tools.brush.figure, Figure::Tile { .. }) {
        tiles::show(ui, cx, panel);
    }
}
