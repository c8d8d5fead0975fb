//! A project's pictures, and its levels as scenes to draw.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use barrow_animation::Still;
use barrow_crawl::Entity;
use barrow_engine::diagnostic::Diagnostic;
use barrow_engine::limits::PROJECT_PIXELS;
use barrow_engine::meta::Names;
use barrow_engine::{Id, disk, hash};
use barrow_tiles::{Art, Flip, Paint, Picture, PixelRect, Point, Quad, Scene};
use rayon::prelude::*;

use crate::{Level, Project, Use, Uses};

#[derive(Clone, Debug, Default)]
struct Loaded {
    /// The hash of the bytes that `picture` was decoded from.
    of_bytes: u64,
    /// The last good picture.
    picture: Option<Picture>,
    fault: Option<String>,
}

/// The decoded pictures of a project, by their paths in it.
#[derive(Clone, Debug, Default)]
pub struct Pictures(BTreeMap<Id, Loaded>);

impl Pictures {
    /// The paths of the pictures that some uses name.
    pub fn wanted(uses: &Uses) -> BTreeSet<Id> {
        uses.iter()
            .filter(|used| used.wants == Names::Image && !used.name.id.is_empty())
            .map(|used| used.name.id.clone())
            .collect()
    }

    /// Reads pictures. One that is as it was is not decoded again, and one whose file has gone bad,
    /// as it does for a moment while a paint program saves, stays as it last was.
    pub fn read_again(&self, root: &Path, wanted: &BTreeSet<Id>) -> Self {
        self.read_with(wanted, |path| {
            disk::under(root, path).and_then(|file| disk::read(&file)).map_err(|error| error.source)
        })
    }

    /// [`Self::read_again`], of files that need not be in a folder.
    pub fn read_with(&self, wanted: &BTreeSet<Id>, bytes: impl Fn(&str) -> std::io::Result<Vec<u8>> + Sync) -> Self {
        let files: Vec<_> = wanted.par_iter().map(|path| (path, bytes(path))).collect();
        let pixels: u64 = files.iter().filter_map(|(_, bytes)| Picture::pixels_in(bytes.as_ref().ok()?)).sum();
        let read = |(path, bytes): (&Id, std::io::Result<Vec<u8>>)| {
            let before = self.0.get(path).cloned().unwrap_or_default();
            let loaded = match bytes {
                Ok(_) if pixels > PROJECT_PIXELS => {
                    let fault = format!("the images have {pixels} pixels, past the limit of {PROJECT_PIXELS} in all");
                    Loaded { fault: Some(fault), ..before }
                }
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
                    Loaded { fault: Some("there is no such file".into()), ..Loaded::default() }
                }
                Err(error) => Loaded { fault: Some(error.to_string()), ..before },
                Ok(bytes) if before.picture.is_some() && before.of_bytes == hash::of_bytes(&bytes) => {
                    Loaded { fault: None, ..before }
                }
                Ok(bytes) => match Picture::decode(&bytes) {
                    Ok(picture) => Loaded { of_bytes: hash::of_bytes(&bytes), picture: Some(picture), fault: None },
                    Err(error) => Loaded { fault: Some(error.to_string()), ..before },
                },
            };
            (path.clone(), loaded)
        };
        Self(files.into_par_iter().map(read).collect())
    }

    /// The paths of those that can be drawn, in order.
    pub fn ready(&self) -> impl Iterator<Item = &Id> {
        self.0.iter().filter(|(_, loaded)| loaded.picture.is_some()).map(|(path, _)| path)
    }

    /// The same, as if some had not been read yet.
    pub fn without(&self, paths: &BTreeSet<Id>) -> Self {
        let mut rest = self.clone();
        rest.0.retain(|path, _| !paths.contains(path));
        rest
    }

    /// Whether both would make the same art.
    pub fn looks_like(&self, other: &Self) -> bool {
        let look = |(path, loaded): (&Id, &Loaded)| (path.clone(), loaded.of_bytes);
        self.0.iter().map(look).eq(other.0.iter().map(look))
    }

    /// A warning for each use of a picture that could not be read.
    pub fn findings(&self, uses: &Uses) -> Vec<Diagnostic> {
        let finding = |used: &Use| {
            let fault = self.0.get(&used.name.id).filter(|_| used.wants == Names::Image)?.fault.as_ref()?;
            let found = Diagnostic::warning(
                "missing_image",
                used.doc.file(),
                used.path.clone(),
                format!("the image {} cannot be used: {fault}", used.name.id),
            );
            Some(found.help("put the file back, or choose another; no tile is lost meanwhile"))
        };
        uses.iter().filter_map(finding).collect()
    }
}

impl Project {
    /// The project's tilesets, joined with their pictures.
    pub fn art(&self, pictures: &Pictures) -> Art {
        let pictures = pictures.0.iter().filter_map(|(path, loaded)| Some((path.to_string(), loaded.picture.clone()?)));
        let tilesets = self.tilesets.iter().map(|(id, tileset)| (id.clone(), tileset.arc()));
        Art::with_main(tilesets, pictures, self.manifest.tileset.as_ref())
    }

    /// Whether both make the same art of the same pictures.
    pub fn has_art_of(&self, other: &Self) -> bool {
        self.tilesets == other.tilesets && self.manifest.tileset == other.manifest.tileset
    }

    /// A level as a scene to draw, without the designer's outlines.
    pub fn scene(&self, level: &Level, art: &Art) -> Scene {
        let colors = self.manifest.terrain_kinds().all().map(|(symbol, kind)| (symbol, kind.color)).collect();
        Scene {
            grid: level.grid,
            terrain: level.terrain.clone(),
            layers: level.layers.clone(),
            art: art.clone(),
            colors,
            outlines: false,
            parallax_origin: level.parallax_origin.into(),
        }
    }

    /// The name of the sprite that shows an entity as it is when play begins.
    pub fn sprite_of(&self, entity: &Entity, art: &Art) -> Id {
        let (manifest, active) = (&self.manifest, self.begins_active(entity));
        first_sprite(entity.sprites(active, &manifest.items, &manifest.monsters, &manifest.entity_types), art)
    }
}

/// The first of some names that the art has a sprite for, or else the last.
pub fn first_sprite(names: impl IntoIterator<Item = Id>, art: &Art) -> Id {
    let mut last = Id::default();
    names.into_iter().inspect(|name| last = name.clone()).find(|name| art.find_sprite(name).is_some()).unwrap_or(last)
}

/// One frame of a sprite's sheet, for a figure that stands on a point, at a scale.
pub fn still_quad(sheet: Paint, still: &Still, stands_on: Point, scale: f32) -> Quad {
    let [x, y, w, h] = still.place().map(|pixels| pixels * scale);
    let paint = match sheet {
        Paint::Image { image, source } => Paint::Image { image, source: still.frame.rect.intersection(source) },
        other => other,
    };
    let mut quad = Quad::new(paint, PixelRect::new(x, y, w, h).moved(stands_on));
    quad.flip = Flip::X.when(still.mirrored);
    quad.tint.0[3] = (still.opacity * 255.0).round() as u8;
    quad
}
