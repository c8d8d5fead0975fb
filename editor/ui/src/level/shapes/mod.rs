//! What lies off the grid: drawing, selecting and changing the shapes of the active layer.
//!
//! Shapes have no ids. They are selected by their paths, which is also how the inspector edits them.

mod commands;
mod frame;
mod hold;
mod paint;
mod pen;
mod several;

use std::collections::BTreeSet;
use std::ops::Range;

use barrow_engine::path::{Path, Step};
use barrow_engine::{Id, path};
use barrow_project::Level;
use barrow_tiles::{Layer, LayerKind, ShapeLayer, tree};
pub(super) use commands::{Copied, move_to, other_layers, run};
use egui::{Pos2, Rect};
use frame::Frame;
pub(super) use hold::Hold;
pub(super) use paint::{selection, words};
pub(super) use pen::Pen;

use super::Editor;
use super::deed::Deed;
use super::stage::{Lattice, Stage};
use crate::Cx;

/// Places in a layer's list.
type Places = BTreeSet<usize>;

pub(super) fn shapes_of(layer: &Layer) -> Option<&ShapeLayer> {
    if let LayerKind::Shapes(layer) = &layer.kind { Some(layer) } else { None }
}

fn active<'a>(stage: &'a Stage) -> Option<&'a ShapeLayer> {
    shapes_of(stage.active()?)
}

fn list_path(level: &Level, layer: &str) -> Option<Path> {
    Some([level.layer_path(layer)?, path!["kind", 0, "shapes"]].concat())
}

/// The paths of some shapes of a layer.
pub(super) fn paths(level: &Level, layer: &str, places: impl IntoIterator<Item = usize>) -> Vec<Path> {
    let Some(list) = list_path(level, layer) else { return Vec::new() };
    places.into_iter().map(|place| [&list[..], &[place.into()]].concat()).collect()
}

/// The places of the shapes of a layer that some paths lead to.
pub(super) fn places_at(level: &Level, layer: &str, paths: &[Path]) -> Places {
    let shapes = tree::find(&level.layers, layer).and_then(shapes_of);
    let Some((layer, list)) = shapes.zip(list_path(level, layer)) else { return Places::new() };
    let place = |path: &Path| match path.strip_prefix(&list[..])? {
        [Step::Index(place)] if *place < layer.shapes.len() => Some(*place),
        _ => None,
    };
    paths.iter().filter_map(place).collect()
}

/// The selected shapes of the active layer.
pub(super) fn selected(cx: &Cx, stage: &Stage) -> Places {
    places_at(&stage.level, &stage.layer, cx.selected(stage.doc))
}

/// The layer of the shape that a path leads to, and the pixels that it covers.
pub(super) fn find(stage: &Stage, path: &Path) -> Option<(Id, Rect)> {
    stage.list.layers().iter().find_map(|drawn| {
        let (id, layer) = (&drawn.layer.id, shapes_of(&drawn.layer)?);
        let shape = layer.shapes.get(places_at(&stage.level, id, std::slice::from_ref(path)).pop_first()?)?;
        Some((id.clone(), Frame::of(stage.list.art(), Lattice::of(&stage.list, Some(drawn)), layer, shape).bounds()))
    })
}

fn select(cx: &mut Cx, stage: &Stage, places: impl IntoIterator<Item = usize>) {
    cx.select(stage.doc, paths(&stage.level, &stage.layer, places));
}

/// The shapes of a layer, each with its place, unless tools leave it alone. Hidden shapes are among them, or nothing
/// could show them again.
fn frames<'a>(stage: &'a Stage, id: &str) -> impl Iterator<Item = (usize, Frame)> + use<'a> {
    stage.list.layer(id).filter(|drawn| !drawn.locked && !drawn.hidden).into_iter().flat_map(move |drawn| {
        let (layer, lattice) = (shapes_of(&drawn.layer), Lattice::of(&stage.list, Some(drawn)));
        let shapes = layer.into_iter().flat_map(|layer| layer.shapes.iter().map(move |shape| (layer, shape)));
        shapes.map(move |(layer, shape)| Frame::of(stage.list.art(), lattice, layer, shape)).enumerate()
    })
}

/// The smallest shape of a layer under a point.
fn shape_at(stage: &Stage, layer: &str, point: Pos2) -> Option<usize> {
    let margin = 4.0 / stage.view.zoom();
    let under = frames(stage, layer).filter(|(_, frame)| frame.rect.expand(margin).contains(frame.own(point)));
    under.min_by(|a, b| a.1.rect.area().total_cmp(&b.1.rect.area()).then(b.0.cmp(&a.0))).map(|(place, _)| place)
}

/// Selects the topmost shape of any layer under a point, and makes that the active layer. Returns whether there was one.
pub(super) fn pick(cx: &mut Cx, stage: &Stage, editor: &mut Editor, point: Pos2) -> bool {
    let mut layers = stage.list.layers().iter().rev().map(|drawn| &drawn.layer.id);
    let Some((layer, place)) = layers.find_map(|id| Some((id, shape_at(stage, id, point)?))) else { return false };
    editor.layer = layer.clone();
    cx.select(stage.doc, paths(&stage.level, layer, [place]));
    true
}

/// Selects the shapes that lie wholly in a box, if there are any. Returns whether there were.
pub(super) fn lasso(cx: &mut Cx, stage: &Stage, [from, to]: [Pos2; 2], adds: bool) -> bool {
    let inside =
        frames(stage, &stage.layer).filter(|(_, frame)| Rect::from_two_pos(from, to).contains_rect(frame.bounds()));
    let kept = if adds { selected(cx, stage) } else { Places::new() };
    let places: Places = inside.map(|(place, _)| place).chain(kept).collect();
    (!places.is_empty()).then(|| select(cx, stage, places)).is_some()
}

/// The deed of changing the active layer. `change` says which shapes to select then, if others than now.
fn changing(
    stage: &Stage,
    label: &'static str,
    change: impl FnOnce(&mut ShapeLayer) -> Option<Range<usize>>,
) -> Option<Deed> {
    let mut layer = stage.active()?.clone();
    let LayerKind::Shapes(shapes) = &mut layer.kind else { return None };
    let select = change(shapes);
    Some(Deed::Layer(label, Box::new(layer), select))
}

fn remove(layer: &mut ShapeLayer, places: &Places) {
    let mut place = 0..;
    layer.shapes.retain(|_| place.next().is_none_or(|place| !places.contains(&place)));
}

fn deleting(stage: &Stage, label: &'static str, places: &Places) -> Option<Deed> {
    changing(stage, label, |layer| {
        remove(layer, places);
        Some(0..0)
    })
}

/// Moves shapes by some of the level's pixels.
fn moving(stage: &Stage, places: &Places, by: egui::Vec2) -> Option<Deed> {
    let by = stage.level.grid.unproject(by.into());
    changing(stage, "Move", |layer| {
        for (_, shape) in layer.shapes.iter_mut().enumerate().filter(|(place, _)| places.contains(place)) {
            shape.shift(by);
        }
        None
    })
}
