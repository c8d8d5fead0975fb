//! A project's tilesets joined with their pictures, ready to draw from.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use barrow_engine::grid::Rect;
use barrow_engine::{Id, text};

use crate::{Frame, Paint, Picture, TileId, Tileset};

const BUILT_IN_TEXT: &str = include_str!("../../../projects/keep/tilesets/keep.tileset.ron");
const BUILT_IN_SHEET: &[u8] = include_bytes!("../../../projects/keep/art/keep.png");

// A test holds both embedded files to being readable, so the fallbacks are never seen.
static BUILT_IN: LazyLock<(Arc<Tileset>, Option<Picture>)> = LazyLock::new(|| {
    let tileset = text::read::<Tileset>(BUILT_IN_TEXT).value.unwrap_or_default();
    (Arc::new(tileset), Picture::decode(BUILT_IN_SHEET).ok())
});

static DEFAULT: LazyLock<Art> = LazyLock::new(|| Art::new([], []));

/// One of the pictures of an [`Art`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ImageId(u32);

/// Tilesets and pictures. A clone shares them; make a new one when any of them changes.
#[derive(Clone, Debug)]
pub struct Art(Arc<Library>);

#[derive(Debug, Default)]
struct Library {
    pictures: Vec<Picture>,
    paths: BTreeMap<String, ImageId>,
    atlases: BTreeMap<Id, Atlas>,
    main: Id,
    reduced: Mutex<BTreeMap<ReducedKey, Picture>>,
}

/// An image, a part of it, and how many pixels a side are averaged.
pub(crate) type ReducedKey = (ImageId, [i32; 4], i32);

/// One tileset, with its tiles found in their pictures.
#[derive(Debug)]
pub(crate) struct Atlas {
    pub tileset: Arc<Tileset>,
    /// The sheet, with its columns and rows.
    sheet: Option<(ImageId, (u16, u16))>,
    collection: BTreeMap<TileId, Option<Paint>>,
    /// The frames of each animated tile, and their whole length.
    animations: BTreeMap<TileId, (Vec<Frame>, u64)>,
    /// The greatest width and height of a tile.
    pub largest: (i32, i32),
}

impl Atlas {
    /// A tile as it is in its picture, or `None` if that is missing or too small.
    pub fn still(&self, tile: TileId) -> Option<Paint> {
        self.collection.get(&tile).copied().unwrap_or_else(|| {
            let (image, _) = self.sheet.filter(|(_, (columns, rows))| tile.x < *columns && tile.y < *rows)?;
            Some(Paint::Image { image, source: self.tileset.sheet_rect(tile) })
        })
    }

    /// A tile at a time. Narrows `valid` to the times at which it looks the same.
    pub fn paint(&self, tile: TileId, time: u64, valid: &mut Range<u64>) -> Option<Paint> {
        let Some((frames, length)) = self.animations.get(&tile) else { return self.still(tile) };
        let mut start = time - time % length;
        for frame in frames {
            let end = start.saturating_add(frame.ms.into());
            if time < end {
                *valid = valid.start.max(start)..valid.end.min(end);
                return self.still(frame.tile);
            }
            start = end;
        }
        self.still(tile)
    }
}

impl Library {
    fn add_picture(&mut self, picture: Picture) -> ImageId {
        self.pictures.push(picture);
        ImageId(self.pictures.len() as u32 - 1)
    }

    fn find(&self, path: &str) -> Option<(ImageId, Picture)> {
        let id = *self.paths.get(path)?;
        Some((id, self.pictures.get(id.0 as usize)?.clone()))
    }

    fn add_atlas(&mut self, id: Id, tileset: Arc<Tileset>, sheet: Option<(ImageId, Picture)>) {
        let sheet = sheet.map(|(image, picture)| {
            let image = tileset.transparent.map_or(image, |color| self.add_picture(picture.without(color)));
            (image, tileset.columns_and_rows(picture.width(), picture.height()))
        });
        let first =
            sheet.filter(|(_, (columns, rows))| *columns.min(rows) > 0).map(|_| tileset.sheet_rect(TileId::default()));
        let mut largest = first.map_or((0, 0), |rect| (rect.w, rect.h));
        let mut collection = BTreeMap::new();
        for tile in &tileset.collection {
            let paint = self.find(&tile.image).and_then(|(image, picture)| {
                let source = tile.part.map_or(picture.rect(), |part| part.intersection(picture.rect()));
                largest = (largest.0.max(source.w), largest.1.max(source.h));
                (!source.is_empty()).then_some(Paint::Image { image, source })
            });
            collection.insert(tile.tile, paint);
        }
        let lengths =
            tileset.tiles.iter().map(|info| (info, info.frames.iter().map(|frame| u64::from(frame.ms)).sum()));
        let animations = lengths
            .filter(|(_, length)| *length > 0)
            .map(|(info, length)| (info.tile, (info.frames.clone(), length)))
            .collect();
        self.atlases.insert(id, Atlas { tileset, sheet, collection, animations, largest });
    }
}

impl Default for Art {
    /// Only the built-in tileset.
    fn default() -> Self {
        DEFAULT.clone()
    }
}

impl Art {
    /// The id of the built-in tileset, which every project has. No document can have it: it has a dot.
    pub const BUILT_IN: &'static str = "barrow.keep";

    /// Joins tilesets with the pictures that could be read, by their paths in the project. Whatever
    /// is absent is drawn as a placeholder.
    pub fn new(
        tilesets: impl IntoIterator<Item = (Id, Arc<Tileset>)>,
        pictures: impl IntoIterator<Item = (String, Picture)>,
    ) -> Self {
        Self::with_main(tilesets, pictures, None)
    }

    /// The same, with a choice of the [main tileset](Self::main_tileset).
    pub fn with_main(
        tilesets: impl IntoIterator<Item = (Id, Arc<Tileset>)>,
        pictures: impl IntoIterator<Item = (String, Picture)>,
        chosen: Option<&Id>,
    ) -> Self {
        let mut library = Library::default();
        for (path, picture) in pictures {
            let id = library.add_picture(picture);
            library.paths.insert(path, id);
        }
        for (id, tileset) in tilesets {
            let sheet = tileset.image.as_deref().and_then(|path| library.find(path));
            library.add_atlas(id, tileset, sheet);
        }
        let own = library.atlases.iter().map(|(id, atlas)| (id, &*atlas.tileset));
        library.main = Self::main_among(own, chosen).map_or(Self::BUILT_IN.into(), Id::clone);
        let (tileset, sheet) = BUILT_IN.clone();
        let sheet = sheet.map(|picture| (library.add_picture(picture.clone()), picture));
        library.add_atlas(Self::BUILT_IN.into(), tileset, sheet);
        Self(Arc::new(library))
    }

    /// The main one of a project's tilesets, unless that is the built-in one for want of any other.
    pub fn main_among<'a>(
        mut own: impl Iterator<Item = (&'a Id, &'a Tileset)> + Clone,
        chosen: Option<&'a Id>,
    ) -> Option<&'a Id> {
        let chosen = chosen.filter(|id| *id == Self::BUILT_IN || own.clone().any(|(own, _)| own == *id));
        chosen.or_else(|| Some(own.find(|(_, tileset)| tileset.groups.iter().any(|group| group.set.is_empty()))?.0))
    }

    /// Art with one tileset of its own, on the pictures that this has: to try a change out.
    pub fn only(&self, id: &Id, tileset: Arc<Tileset>) -> Self {
        let pictures: Vec<_> =
            tileset.images().filter_map(|path| Some((path.to_owned(), self.0.find(path)?.1))).collect();
        Self::new([(id.clone(), tileset)], pictures)
    }

    /// The built-in tileset's text and its PNG sheet, for a project that wants a copy to change.
    pub fn built_in_files() -> (&'static str, &'static [u8]) {
        (BUILT_IN_TEXT, BUILT_IN_SHEET)
    }

    /// The built-in tileset.
    pub fn built_in_tileset() -> &'static Tileset {
        &BUILT_IN.0
    }

    /// Whether both are the very same copy.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The tileset of a terrain layer that names none: the chosen one, or the project's first with rules in no
    /// named set, or else the built-in one.
    pub fn main_tileset(&self) -> &Id {
        &self.0.main
    }

    /// Every tileset, the built-in one among them.
    pub fn tilesets(&self) -> impl Iterator<Item = (&Id, &Arc<Tileset>)> {
        self.0.atlases.iter().map(|(id, atlas)| (id, &atlas.tileset))
    }

    /// A tileset by its id.
    pub fn tileset(&self, id: &str) -> Option<&Arc<Tileset>> {
        self.atlas(id).map(|atlas| &atlas.tileset)
    }

    pub(crate) fn atlas(&self, id: &str) -> Option<&Atlas> {
        self.0.atlases.get(id)
    }

    /// The picture that a quad or a tile refers to.
    pub fn picture(&self, image: ImageId) -> Option<&Picture> {
        self.0.pictures.get(image.0 as usize)
    }

    /// A whole picture by its path in the project.
    pub fn image(&self, path: &str) -> Option<Paint> {
        self.0.find(path).map(|(image, picture)| Paint::Image { image, source: picture.rect() })
    }

    /// A tileset's sheet, with its columns and rows, for a palette.
    pub fn sheet(&self, tileset: &str) -> Option<(ImageId, (u16, u16))> {
        self.atlas(tileset)?.sheet
    }

    /// A tile at a time in milliseconds, or `None` if it, its tileset or its picture is missing.
    pub fn tile(&self, tileset: &str, tile: TileId, time: u64) -> Option<Paint> {
        self.atlas(tileset)?.paint(tile, time, &mut (0..u64::MAX))
    }

    /// A tile as it is in its picture, whatever its animation shows.
    pub fn still_tile(&self, tileset: &str, tile: TileId) -> Option<Paint> {
        self.atlas(tileset)?.still(tile)
    }

    /// The tileset and the tile of a sprite: from the main tileset, else another of the project's, else
    /// the built-in one.
    pub fn find_sprite(&self, name: &str) -> Option<(&Id, TileId)> {
        let all = self.tilesets().filter_map(|(id, tileset)| Some((id, *tileset.sprites.get(name)?)));
        all.min_by_key(|(id, _)| (*id == Self::BUILT_IN, *id != self.main_tileset()))
    }

    /// A sprite at a time in milliseconds. An unknown name gives the placeholder.
    pub fn sprite(&self, name: &str, time: u64) -> Paint {
        self.find_sprite(name).and_then(|(id, tile)| self.tile(id, tile, time)).unwrap_or_else(|| self.placeholder())
    }

    /// What is drawn in place of something that is missing.
    pub fn placeholder(&self) -> Paint {
        let missing = self.atlas(Self::BUILT_IN).and_then(|atlas| atlas.still(*atlas.tileset.sprites.get("missing")?));
        missing.unwrap_or(Paint::Color)
    }

    /// A part of a picture, averaged down. Made once for each part and step.
    pub(crate) fn reduced(&self, key: ReducedKey) -> Option<Picture> {
        let (image, [x, y, w, h], step) = key;
        let picture = self.picture(image)?;
        let mut made = self.0.reduced.lock().unwrap_or_else(PoisonError::into_inner);
        Some(made.entry(key).or_insert_with(|| picture.reduced(Rect::new(x, y, w, h), step)).clone())
    }
}
