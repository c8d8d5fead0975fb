//! Finding and rearranging a level's layers. An empty list means the default stack; whatever changes
//! a list writes that stack out first.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use barrow_engine::grid::{Cell, Rect};
use barrow_engine::{Id, limits};

use crate::{Grid, Layer, LayerKind, TerrainLayer};

static DEFAULT: LazyLock<[Layer; 3]> = LazyLock::new(|| {
    [
        Layer::new("terrain", LayerKind::Terrain(TerrainLayer::default())),
        Layer::new("areas", LayerKind::Areas),
        Layer::new("entities", LayerKind::Entities),
    ]
});

/// Why the layers cannot be changed that way. Nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TreeError {
    /// No layer has the id.
    #[error("there is no layer `{0}`")]
    Unknown(Id),
    /// Another layer has the id.
    #[error("there is more than one layer `{0}`")]
    Taken(Id),
    /// Only a group holds layers, and never itself.
    #[error("`{0}` is not a group that can hold this layer")]
    NotAGroup(Id),
    /// An empty list would mean the default stack.
    #[error("a level keeps at least one layer")]
    Last,
    /// Too many layers.
    #[error("a level is limited to {} layers", limits::LAYERS)]
    TooMany,
    /// Too many groups within groups.
    #[error("groups are limited to {NESTING} deep")]
    TooDeep,
}

/// How deep groups can lie in one another, which keeps a level within what a file may nest.
pub const NESTING: usize = 24;

/// A place in the tree.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The group, or `None` for the level itself.
    pub group: Option<Id>,
    /// How many layers lie below it there. Any larger number means the top.
    pub index: usize,
}

impl Place {
    /// Above all other layers.
    pub const TOP: Self = Self { group: None, index: usize::MAX };
}

/// The layers that a level's list means: itself, or the default stack.
pub fn stack(layers: &[Layer]) -> &[Layer] {
    if layers.is_empty() { &*DEFAULT } else { layers }
}

/// The list, with the default stack written out if it was empty.
pub fn stack_mut(layers: &mut Vec<Layer>) -> &mut Vec<Layer> {
    if layers.is_empty() {
        layers.extend_from_slice(&*DEFAULT);
    }
    layers
}

/// Every layer with the number of groups around it, bottom first, a group before what it holds.
pub fn walk(layers: &[Layer]) -> impl Iterator<Item = (usize, &Layer)> {
    let mut open = vec![stack(layers).iter()];
    std::iter::from_fn(move || {
        loop {
            if let Some(layer) = open.last_mut()?.next() {
                open.push(layer.children().iter());
                return Some((open.len() - 2, layer));
            }
            open.pop();
        }
    })
}

/// Calls `visit` on every layer that is written in the list.
pub fn for_each_mut(layers: &mut [Layer], visit: &mut impl FnMut(&mut Layer)) {
    for layer in layers {
        visit(layer);
        if let LayerKind::Group(group) = &mut layer.kind {
            for_each_mut(&mut group.layers, visit);
        }
    }
}

/// A layer by its id.
pub fn find<'a>(layers: &'a [Layer], id: &str) -> Option<&'a Layer> {
    walk(layers).map(|(_, layer)| layer).find(|layer| layer.id == id)
}

/// A layer by its id, to change.
pub fn find_mut<'a>(layers: &'a mut Vec<Layer>, id: &str) -> Option<&'a mut Layer> {
    fn search<'a>(layers: &'a mut [Layer], id: &str) -> Option<&'a mut Layer> {
        layers.iter_mut().find_map(|layer| {
            if layer.id == id {
                return Some(layer);
            }
            if let LayerKind::Group(group) = &mut layer.kind { search(&mut group.layers, id) } else { None }
        })
    }
    find(layers, id)?;
    search(stack_mut(layers), id)
}

/// Where a layer is.
pub fn place_of(layers: &[Layer], id: &str) -> Option<Place> {
    let groups = walk(layers).map(|(_, layer)| (Some(&layer.id), layer.children()));
    std::iter::once((None, stack(layers))).chain(groups).find_map(|(group, list)| {
        Some(Place { index: list.iter().position(|layer| layer.id == id)?, group: group.cloned() })
    })
}

/// `wanted` if no layer has that id, else `wanted_2`, `wanted_3`…
pub fn fresh_id(layers: &[Layer], wanted: &str) -> Id {
    let numbered = (2..).map(|number| Id::from(format!("{wanted}_{number}")));
    std::iter::once(wanted.into()).chain(numbered).find(|id| find(layers, id).is_none()).unwrap_or_default()
}

fn list_mut<'a>(layers: &'a mut Vec<Layer>, group: Option<&Id>) -> Result<&'a mut Vec<Layer>, TreeError> {
    let Some(id) = group else { return Ok(layers) };
    match find_mut(layers, id).map(|layer| &mut layer.kind) {
        Some(LayerKind::Group(group)) => Ok(&mut group.layers),
        _ => Err(TreeError::NotAGroup(id.clone())),
    }
}

fn take(layers: &mut Vec<Layer>, id: &str) -> Result<Layer, TreeError> {
    let place = place_of(layers, id).ok_or_else(|| TreeError::Unknown(id.into()))?;
    Ok(list_mut(layers, place.group.as_ref())?.remove(place.index))
}

fn put(layers: &mut Vec<Layer>, place: &Place, layer: Layer) -> Result<(), TreeError> {
    let list = list_mut(layers, place.group.as_ref())?;
    list.insert(place.index.min(list.len()), layer);
    Ok(())
}

/// Changes a copy, and keeps it unless the change failed or made a problem.
fn change<T>(
    layers: &mut Vec<Layer>,
    edit: impl FnOnce(&mut Vec<Layer>) -> Result<T, TreeError>,
) -> Result<T, TreeError> {
    let mut copy = stack(layers).to_vec();
    let result = edit(&mut copy)?;
    if copy.is_empty() {
        return Err(TreeError::Last);
    }
    let before = faults(layers);
    if let Some(fault) = faults(&copy).into_iter().find(|fault| !before.contains(fault)) {
        return Err(fault);
    }
    *layers = copy;
    Ok(result)
}

/// Adds a layer.
pub fn insert(layers: &mut Vec<Layer>, place: &Place, layer: Layer) -> Result<(), TreeError> {
    change(layers, |layers| put(layers, place, layer))
}

/// Takes a layer out, with all that it holds.
pub fn remove(layers: &mut Vec<Layer>, id: &str) -> Result<Layer, TreeError> {
    change(layers, |layers| take(layers, id))
}

/// Moves a layer. The index counts the other layers only.
pub fn relocate(layers: &mut Vec<Layer>, id: &str, to: &Place) -> Result<(), TreeError> {
    change(layers, |layers| take(layers, id).and_then(|layer| put(layers, to, layer)))
}

fn faults(layers: &[Layer]) -> Vec<TreeError> {
    let mut ids = BTreeSet::new();
    let twice = walk(layers).filter(|(_, layer)| !ids.insert(&layer.id));
    let mut faults: Vec<_> = twice.map(|(_, layer)| TreeError::Taken(layer.id.clone())).collect();
    faults.extend((walk(layers).count() > limits::LAYERS).then_some(TreeError::TooMany));
    faults.extend(walk(layers).any(|(depth, _)| depth > NESTING).then_some(TreeError::TooDeep));
    faults
}

/// Mistakes that reading cannot see, each as a sentence.
pub fn problems(layers: &[Layer]) -> Vec<String> {
    let lost = walk(layers).filter_map(|(_, layer)| {
        let LayerKind::Terrain(TerrainLayer { source: Some(source), .. }) = &layer.kind else { return None };
        let found = find(layers, source).is_some_and(|source| matches!(source.kind, LayerKind::Terrain(_)));
        (!found).then(|| format!("the source of layer `{}` is `{source}`, which is not a terrain layer", layer.id))
    });
    faults(layers).iter().map(ToString::to_string).chain(lost).collect()
}

/// Follows a level that is resized to `to`, a rectangle in its old cells: everything moves so that
/// the corner of `to` becomes (0, 0). With `crop`, tiles outside it are dropped.
pub fn resize(layers: &mut [Layer], grid: &Grid, to: Rect, crop: bool) {
    let by = Cell::default() - to.min();
    for_each_mut(layers, &mut |layer| {
        let ([own_w, own_h], [w, h]) = (grid.with_cell(layer.cell()).cell_size(), grid.cell_size());
        let scaled = |cells: i32, level: f32, own: f32| f64::from(cells) * f64::from(level) / f64::from(own);
        let own_by = Cell::new(scaled(by.x, w, own_w).round() as i32, scaled(by.y, h, own_h).round() as i32);
        let kept = Rect::new(0, 0, scaled(to.w, w, own_w).ceil() as i32, scaled(to.h, h, own_h).ceil() as i32);
        let moved = |at: (f32, f32), [x, y]: [f32; 2]| (at.0 + x, at.1 + y);
        match &mut layer.kind {
            LayerKind::Tiles(tiles) => tiles.rows = tiles.rows.shifted(own_by, crop.then_some(kept)),
            LayerKind::Terrain(TerrainLayer { cells: Some(cells), .. }) => {
                *cells = cells.cut_out(kept.moved(Cell::default() - own_by), TerrainLayer::EMPTY);
            }
            LayerKind::Shapes(layer) => {
                layer.shapes.iter_mut().for_each(|shape| shape.at = moved(shape.at, grid.shape_step(by)));
            }
            LayerKind::Image(_) => layer.offset = moved(layer.offset, grid.pixel_step(by)),
            _ => {}
        }
    });
}
