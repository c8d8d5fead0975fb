//! Rearranging a level's layers, with its entities staying on theirs.

use std::collections::BTreeMap;

use barrow_engine::Id;
use barrow_engine::path;
use barrow_engine::path::Path;
use barrow_tiles::tree::{self, Place, TreeError};
use barrow_tiles::{Layer, LayerKind, TerrainLayer};

use crate::Level;

/// The layer that shows the entities that name none.
pub(super) fn first_for_entities(layers: &[Layer]) -> Option<&Id> {
    tree::walk(layers).find(|(_, layer)| matches!(layer.kind, LayerKind::Entities)).map(|(_, layer)| &layer.id)
}

/// The place for a new layer of cells: over the others, and under the entities and areas that top them.
pub fn over_ground(layers: &[Layer]) -> Place {
    let is_ground = |layer: &Layer| !matches!(layer.kind, LayerKind::Entities | LayerKind::Areas);
    Place { group: None, index: tree::stack(layers).iter().rposition(is_ground).map_or(0, |below| below + 1) }
}

impl Level {
    /// The path of a layer. It leads nowhere until the default layers are written out.
    pub fn layer_path(&self, id: &str) -> Option<Path> {
        let place = tree::place_of(&self.layers, id)?;
        let within =
            place.group.map_or(Some(Path::new()), |group| Some([self.layer_path(&group)?, path!["kind", 0]].concat()));
        Some([within?, path!["layers", place.index]].concat())
    }

    /// Adds, moves or removes layers by `change`. Entities keep their layers, and those whose layer has
    /// gone go to the first.
    pub fn rearrange<T>(&mut self, change: impl FnOnce(&mut Vec<Layer>) -> Result<T, TreeError>) -> Result<(), String> {
        let before = first_for_entities(&self.layers).cloned();
        change(&mut self.layers).map_err(|why| why.to_string())?;
        let ids: Vec<Id> = tree::walk(&self.layers).map(|(_, layer)| layer.id.clone()).collect();
        tree::for_each_mut(&mut self.layers, &mut |layer| {
            if let LayerKind::Terrain(terrain) = &mut layer.kind {
                terrain.source.take_if(|source| !ids.contains(source));
            }
        });
        let homes = self.entities.iter().map(|(id, entity)| (id.clone(), entity.layer.clone().or(before.clone())));
        homes
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|(id, home)| self.move_to_layer(&id, home.filter(|it| ids.contains(it))));
        Ok(())
    }

    /// Shows an entity on an entities layer, or with none on the first.
    pub fn move_to_layer(&mut self, entity: &Id, layer: Option<Id>) {
        let layer = layer.filter(|layer| Some(layer) != first_for_entities(&self.layers));
        if self.entities.get(entity).is_some_and(|entity| entity.layer != layer) {
            self.entities.get_mut(entity).into_iter().for_each(|entity| entity.layer = layer.clone());
        }
    }

    /// A copy of a layer and all that it holds, under ids that are free. Entities and areas are not copied.
    pub fn layer_copy(&self, id: &str) -> Option<Layer> {
        let (mut copy, mut all) = ([tree::find(&self.layers, id)?.clone()], tree::stack(&self.layers).to_vec());
        let mut new_ids = BTreeMap::new();
        tree::for_each_mut(&mut copy, &mut |layer| {
            let id = tree::fresh_id(&all, &layer.id);
            all.push(Layer::new(id.clone(), LayerKind::Entities));
            new_ids.insert(std::mem::replace(&mut layer.id, id.clone()), id);
        });
        tree::for_each_mut(&mut copy, &mut |layer| {
            if let LayerKind::Terrain(TerrainLayer { source: Some(source), .. }) = &mut layer.kind {
                *source = new_ids.get(source).unwrap_or(source).clone();
            }
        });
        let [mut copy] = copy;
        copy.name += if copy.name.is_empty() { "" } else { " copy" };
        Some(copy)
    }
}
