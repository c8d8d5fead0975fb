//! Reading Tiled's files into a project.

mod data;
mod layers;
mod map;
mod objects;
mod terrain_sets;
mod tileset;
mod world;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use barrow_tiles::Properties;
use tileset::Tiles;
pub use world::import_world;

use super::element::Element;
use crate::import::walls::TileSet;
use crate::naming::Namer;
use crate::{Import, Notes, Result, source};

/// An import from Tiled, with the files that its maps share.
struct Reader<'a> {
    import: &'a mut Import,
    tilesets: BTreeMap<PathBuf, Rc<Tiles>>,
    templates: BTreeMap<PathBuf, Option<Rc<objects::Template>>>,
    template_names: Namer,
    /// How many are being read, each for a tile of the tileset of the one before.
    open_templates: usize,
    /// What the level that is being read keeps of its objects' templates.
    used_templates: Properties,
    /// The tiles of each kind of terrain by its name, any of which could be wall.
    terrains: BTreeMap<String, TileSet>,
}

impl<'a> Reader<'a> {
    fn new(import: &'a mut Import) -> Self {
        let (tilesets, templates, template_names, used_templates, terrains) = Default::default();
        Self { import, tilesets, templates, template_names, open_templates: 0, used_templates, terrains }
    }

    fn notes(&mut self) -> &mut Notes {
        &mut self.import.report.skipped
    }

    fn root(&mut self, bytes: &[u8], tag: &str) -> Result<Element> {
        Element::read(&source::decode(bytes)?, tag, &mut self.import.budget)
    }

    fn finish(self) -> Result<()> {
        self.import.paint_walls(self.terrains)
    }
}

/// One file by whatever path it is reached.
fn identity(file: &Path) -> PathBuf {
    file.canonicalize().unwrap_or_else(|_| file.to_owned())
}

/// Imports a map as a level.
pub fn import_map(import: &mut Import, file: &Path, bytes: &[u8]) -> Result<()> {
    let mut reader = Reader::new(import);
    let map = reader.root(bytes, "map")?;
    reader.map(&map, file, Properties::new(), &|progress, done, of| progress.report(done, of))?;
    drop(map);
    reader.finish()
}

/// Imports a tileset by itself.
pub fn import_tileset(import: &mut Import, file: &Path, bytes: &[u8]) -> Result<()> {
    let mut reader = Reader::new(import);
    let tileset = reader.root(bytes, "tileset")?;
    reader.tileset(&tileset, file).map(drop)
}
