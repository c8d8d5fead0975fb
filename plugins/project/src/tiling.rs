//! Which tileset draws a level's terrain, and the edits of rules that reach into levels.

use barrow_engine::Id;
use barrow_tiles::{Art, Layer, LayerKind, Projection, TerrainLayer, Tileset, tree};

use crate::{Level, Project};

impl Level {
    /// Its terrain layers with their ids, bottom first.
    pub fn terrain_layers(&self) -> impl Iterator<Item = (&Id, &TerrainLayer)> {
        tree::walk(&self.layers).filter_map(|(_, layer)| match &layer.kind {
            LayerKind::Terrain(terrain) => Some((&layer.id, terrain)),
            _ => None,
        })
    }

    /// The tilesets whose rules draw its terrain layers, bottom first.
    pub fn terrain_tilesets<'a>(&'a self, art: &'a Art) -> impl Iterator<Item = &'a Id> {
        self.terrain_layers().map(|(_, layer)| layer.tileset.as_ref().unwrap_or(art.main_tileset()))
    }

    /// Makes a tileset draw its lowest terrain layer, which is added if there is none. Where no other
    /// layer depends on the size of a cell, the cells take the size of the sheet's tiles.
    pub fn draw_terrain_with(&mut self, id: &Id, tileset: &Tileset) {
        let lowest = self.terrain_layers().next().map(|(layer, _)| layer.clone());
        let lowest = lowest.unwrap_or_else(|| {
            let layer =
                Layer::new(tree::fresh_id(&self.layers, "terrain"), LayerKind::Terrain(TerrainLayer::default()));
            self.layers.insert(0, layer);
            self.layers[0].id.clone()
        });
        if let Some(Layer { kind: LayerKind::Terrain(layer), .. }) = tree::find_mut(&mut self.layers, &lowest) {
            if tileset.groups.iter().all(|group| group.set != layer.set) {
                layer.set = tileset.groups.first().map(|group| group.set.clone()).unwrap_or_default();
            }
            (layer.tileset, layer.frozen) = (Some(id.clone()), None);
        }
        let is_free = tree::walk(&self.layers).all(|(_, layer)| {
            (layer.id == lowest && layer.cell().is_none())
                || matches!(layer.kind, LayerKind::Entities | LayerKind::Areas)
        });
        if is_free && tileset.image.is_some() && self.grid.projection == Projection::Orthogonal {
            self.grid.cell = tileset.tile_size;
        }
    }
}

impl Project {
    /// The tileset that draws terrain where a layer names none, unless that is the built-in one for want of any other.
    pub fn main_tileset(&self) -> Option<&Id> {
        Art::main_among(self.tilesets.iter().map(|(id, tileset)| (id, &**tileset)), self.manifest.tileset.as_ref())
    }

    /// Names the tileset that was the main one in the settings, if another would else take its place and repaint every
    /// level, just by coming first in the alphabet.
    pub fn keep_main_tileset(&mut self, was: Option<&Id>) {
        let was = was.and_then(|id| self.tilesets.get_key_value(id));
        let was = was.and_then(|(id, tileset)| Art::main_among([(id, &**tileset)].into_iter(), None)).cloned();
        if self.manifest.tileset.is_none() && was.is_some() && self.main_tileset() != was.as_ref() {
            self.manifest.tileset = was;
        }
    }

    /// Renames a group of rules. The layers that list it among their options follow.
    pub fn rename_rule_group(&mut self, tileset: &Id, group: usize, new: &str, main: &Id) -> Result<(), String> {
        let (new, gone) = (Id::from(new.trim()), || "the group is no longer there".to_owned());
        let groups = &mut self.tilesets.get_mut(tileset).ok_or_else(gone)?.groups;
        if new.is_empty() {
            return Err("a name cannot be empty".into());
        } else if groups.iter().enumerate().any(|(index, other)| index != group && other.name == new) {
            return Err(format!("another group is already named {new}"));
        }
        let old = std::mem::replace(&mut groups.get_mut(group).ok_or_else(gone)?.name, new.clone());
        let lists_it =
            |layer: &TerrainLayer| layer.tileset.as_ref().unwrap_or(main) == tileset && layer.options.contains(&old);
        for level in self.levels.values_mut().filter(|level| level.terrain_layers().any(|(_, layer)| lists_it(layer))) {
            tree::for_each_mut(&mut level.layers, &mut |layer| match &mut layer.kind {
                LayerKind::Terrain(layer) if lists_it(layer) => {
                    layer.options.iter_mut().filter(|option| **option == old).for_each(|option| *option = new.clone());
                }
                _ => {}
            });
        }
        Ok(())
    }
}
