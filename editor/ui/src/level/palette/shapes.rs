//! The palette's page of shapes: what the brush draws on a layer of shapes, and those that the active one has.

use std::mem::discriminant;

use barrow_engine::color::Color;
use barrow_tiles::{Figure, Shape, TextStyle, tree};
use egui::{Align2, FontId, Frame, Margin, Ui};

use super::{Page, Panel, swatch, tiles};
use crate::Cx;
use crate::level::{Tool, shapes};
use crate::theme::{colors, icons};
use crate::widgets::{filter_field, list_row};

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

/// What a shape is called: by its name, its words, or its kind.
fn called(shape: &Shape) -> &str {
    match &shape.figure {
        _ if !shape.name.is_empty() => &shape.name,
        Figure::Text { text, .. } => text.lines().next().unwrap_or("Text"),
        Figure::Rectangle => "Rectangle",
        Figure::Ellipse => "Ellipse",
        Figure::Capsule => "Capsule",
        Figure::Point => "Point",
        Figure::Polygon(_) => "Polygon",
        Figure::Line(_) => "Line",
        Figure::Tile { .. } => "Tile",
    }
}

/// The active layer's shapes, the newest first.
fn list(ui: &mut Ui, cx: &mut Cx, panel: &mut Panel) {
    let Panel { doc, level, editor, tools } = panel;
    let layer = tree::find(&level.layers, &editor.layer).and_then(shapes::shapes_of);
    let Some(layer) = layer.filter(|layer| !layer.shapes.is_empty()) else { return };
    let field = |ui: &mut Ui| filter_field(ui, &mut editor.shapes_filter, "Filter the shapes", f32::INFINITY);
    Frame::new().inner_margin(Margin::symmetric(6, 0)).show(ui, field);
    let filter = editor.shapes_filter.trim().to_lowercase();
    let fits = |shape: &Shape| [called(shape), &shape.class].iter().any(|it| it.to_lowercase().contains(&filter));
    let listed = Vec::from_iter(layer.shapes.iter().enumerate().rev().filter(|(_, it)| filter.is_empty() || fits(it)));
    let (selected, figures, colors) =
        (shapes::places_at(level, &editor.layer, cx.selected(doc)), figures(), colors(ui));
    crate::panels::rows(ui, listed.len(), |ui, row| {
        let (place, shape) = listed[row];
        let kind = figures.iter().find(|(.., figure)| discriminant(figure) == discriminant(&shape.figure));
        let color = if shape.hidden { colors.weak } else { colors.text };
        let parts =
            [(kind.map_or("", |kind| kind.1), colors.weak), (called(shape), color), (&shape.class, colors.weak)];
        let name = format!("Shape {}, {}", place + 1, called(shape));
        if !list_row(ui, selected.contains(&place), &name, &parts).clicked() {
            return;
        }
        tools.tool = Tool::Select;
        if ui.input(|input| input.modifiers.shift || input.modifiers.command) {
            cx.select(doc, shapes::paths(level, &editor.layer, &selected ^ &[place].into()));
        } else {
            shapes::paths(level, &editor.layer, [place]).into_iter().for_each(|path| cx.reveal(doc.clone(), path));
        }
    });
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
    } else {
        list(ui, cx, panel);
    }
}
