//! Adding, copying, moving and deleting layers.

use barrow_engine::Id;
use barrow_engine::grid::Terrain;
use barrow_project::editing::over_ground;
use barrow_project::{DocId, Level};
use barrow_tiles::tree::{self, Place, TreeError};
use barrow_tiles::{Layer, LayerKind, TerrainLayer};

use super::super::{Editor, actions};
use crate::Cx;
use crate::actions::Action;

/// What a new layer holds, on a level as it is played.
type Blank = fn(&Level) -> LayerKind;

fn own_terrain(level: &Level) -> LayerKind {
    let size = level.terrain.rect();
    let cells = Terrain::from_fn(size.w, size.h, |_| TerrainLayer::EMPTY);
    LayerKind::Terrain(TerrainLayer { cells: Some(cells), ..TerrainLayer::default() })
}

/// The layers that can be added, each with the id that it is first given.
pub(super) static NEW: &[(&Action, &str, Blank)] = &[
    (&actions::ADD_TILES, "tiles", |_| LayerKind::Tiles(Default::default())),
    (&actions::ADD_ENTITIES, "entities", |_| LayerKind::Entities),
    (&actions::ADD_OVERLAY, "overlay", own_terrain),
    (&actions::ADD_TERRAIN, "terrain", |_| LayerKind::Terrain(Default::default())),
    (&actions::ADD_AREAS, "areas", |_| LayerKind::Areas),
    (&actions::ADD_IMAGE, "image", |_| LayerKind::Image(Default::default())),
    (&actions::ADD_SHAPES, "shapes", |_| LayerKind::Shapes(Default::default())),
    (&actions::ADD_GROUP, "group", |_| LayerKind::Group(Default::default())),
];

/// Changes the tree. The inspector knows a layer by its place, so it is shown `follow` anew.
fn rearrange<T>(
    cx: &mut Cx,
    doc: &DocId,
    label: &str,
    follow: Option<&Id>,
    change: impl Fn(&mut Vec<Layer>) -> Result<T, TreeError> + 'static,
) {
    let mut after = Level {
        layers: cx.project.levels.get(&doc.id).map(|it| it.layers.clone()).unwrap_or_default(),
        ..Level::default()
    };
    let (is_done, id) = (change(&mut after.layers).is_ok(), doc.id.clone());
    cx.edit(label, move |project| project.levels.get_mut(&id).ok_or_else(crate::cx::gone)?.rearrange(change));
    if is_done {
        cx.select(doc, Vec::from_iter(follow.and_then(|layer| after.layer_path(layer))));
    }
}

/// Adds a layer, and works on it.
pub(in crate::level) fn add(cx: &mut Cx, doc: &DocId, editor: &mut Editor, layer: Layer, place: Place) {
    let id = editor.coming.insert(layer.id.clone());
    rearrange(cx, doc, "Add a layer", Some(id), move |layers| tree::insert(layers, &place, layer.clone()));
}

/// Moves a layer to a place that counts it among the others.
pub(super) fn relocate(cx: &mut Cx, doc: &DocId, level: &Level, id: &Id, mut to: Place) {
    let Some(from) = tree::place_of(&level.layers, id) else { return };
    to.index -= usize::from(from.group == to.group && from.index < to.index);
    if to != from {
        let moved = id.clone();
        rearrange(cx, doc, "Reorder layers", Some(id), move |layers| tree::relocate(layers, &moved, &to));
    }
}

/// The place one step up or down, which may be in a group or out of one.
fn next_place(layers: &[Layer], from: &Place, up: bool) -> Option<Place> {
    let list =
        from.group.as_ref().map_or(Some(tree::stack(layers)), |group| Some(tree::find(layers, group)?.children()))?;
    match if up { list.get(from.index + 1) } else { from.index.checked_sub(1).and_then(|below| list.get(below)) } {
        Some(next) if matches!(next.kind, LayerKind::Group(_)) => {
            Some(Place { group: Some(next.id.clone()), index: if up { 0 } else { next.children().len() } })
        }
        Some(_) => Some(Place { index: if up { from.index + 2 } else { from.index - 1 }, ..from.clone() }),
        None => {
            tree::place_of(layers, from.group.as_ref()?).map(|it| Place { index: it.index + usize::from(up), ..it })
        }
    }
}

/// Carries out the actions that are about layers, on a level as it is played.
pub(in crate::level) fn run(cx: &mut Cx, doc: &DocId, level: &Level, editor: &mut Editor) {
    let (layers, id) = (&level.layers, editor.layer.clone());
    let Some((active, here)) = tree::find(layers, &id).zip(tree::place_of(layers, &id)) else { return };
    let above = Place { index: here.index + 1, ..here.clone() };
    let has_areas = |layers: &[Layer]| tree::walk(layers).any(|(_, layer)| matches!(layer.kind, LayerKind::Areas));
    let asked = NEW.iter().find(|(action, ..)| cx.take(doc, action));
    let new = asked.map(|(_, name, kind)| Layer::new(tree::fresh_id(layers, name), kind(level)));
    let is_copy = cx.take(doc, &actions::COPY_LAYER);
    match new.or_else(|| is_copy.then(|| level.layer_copy(&id)).flatten()) {
        Some(layer) if has_areas(layers) && has_areas(std::slice::from_ref(&layer)) => {
            cx.notify(Err("a level has one layer for all its areas".into()))
        }
        Some(layer) => {
            let is_ground = !matches!(layer.kind, LayerKind::Entities | LayerKind::Areas | LayerKind::Shapes(_));
            let place = match &active.kind {
                _ if is_copy => above,
                LayerKind::Group(_) => Place { group: Some(id.clone()), index: usize::MAX },
                LayerKind::Entities | LayerKind::Areas if is_ground => over_ground(layers),
                _ if is_ground || here.group.is_some() => above,
                _ => Place::TOP,
            };
            add(cx, doc, editor, layer, place);
        }
        None => {}
    }
    for (action, up) in [(&actions::RAISE_LAYER, true), (&actions::LOWER_LAYER, false)] {
        if let Some(to) = cx.take(doc, action).then(|| next_place(layers, &here, up)).flatten() {
            relocate(cx, doc, level, &id, to);
        }
    }
    for (action, step) in [(&actions::LAYER_ABOVE, 1), (&actions::LAYER_BELOW, -1)] {
        if cx.take(doc, action) {
            let all = Vec::from_iter(tree::walk(layers).map(|(_, layer)| &layer.id));
            let next =
                all.iter().position(|other| **other == id).and_then(|place| all.get(place.checked_add_signed(step)?));
            editor.layer = next.map_or(&id, |next| next).clone();
        }
    }
    if cx.take(doc, &actions::SOLO_LAYER) {
        editor.solo = editor.solo.take().is_none_or(|solo| solo != id).then(|| id.clone());
    }
    if cx.take(doc, &actions::HIDE_LAYER) {
        super::edit(cx, doc, "Hide or show a layer", active, |layer| layer.hidden ^= true);
    }
    if cx.take(doc, &actions::LOCK_LAYER) {
        super::edit(cx, doc, "Lock or unlock a layer", active, |layer| layer.locked ^= true);
    }
    if cx.take(doc, &actions::RENAME_LAYER) {
        editor.renaming = Some((id.clone(), None));
        cx.open(crate::Tab::Layers);
    }
    if cx.take(doc, &actions::LAYER_SETTINGS) {
        super::edit(cx, doc, "Write out the layers", active, |_| {});
        cx.select(doc, Vec::from_iter(level.layer_path(&id)));
    }
    if cx.take(doc, &actions::DELETE_LAYER) {
        rearrange(cx, doc, "Delete a layer", None, move |layers| tree::remove(layers, &id));
    }
}
