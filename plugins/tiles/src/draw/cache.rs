//! Keeps chunks of quads between frames, and knows which of them an edit has touched.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use barrow_engine::grid::{Cell, ChunkGrid, Rect};

use super::content::Content;
use crate::{Art, DrawLayer, DrawList, Mesh, PixelRect, Quad, Scene};

/// Past this many quads, the chunks that are out of use are dropped. About 25 MB.
const MOST_QUADS: usize = 500_000;

/// A number that no chunk or layer of any cache has had, so that renderers can key on it alone.
fn fresh() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// The quads of one layer in one chunk.
#[derive(Debug)]
pub struct DrawChunk {
    /// No other chunk has it, and it changes whenever the quads may have.
    pub version: u64,
    /// Its pixels. Quads that reach beyond them are in the next chunk too, so clip to them.
    pub rect: PixelRect,
    /// In the order in which they are drawn.
    pub quads: Vec<Quad>,
    /// The times, in milliseconds, for which it is right.
    pub valid: Range<u64>,
}

impl DrawChunk {
    /// Its triangles, clipped.
    pub fn meshes(&self, art: &Art) -> Vec<Mesh> {
        Mesh::of(&self.quads, art, Some(self.rect))
    }

    /// When an animated tile in it next changes, if it has one.
    pub fn next_change(&self) -> Option<u64> {
        (self.valid.end != u64::MAX).then_some(self.valid.end)
    }
}

/// A [`DrawList`] that follows a level as it is edited.
#[derive(Debug, Default)]
pub struct DrawCache {
    list: DrawList,
    /// One for each of the list's layers, once it has been updated.
    layers: Vec<Kept>,
    frame: u64,
    /// Quads made since the last sweep, and those that it left.
    load: usize,
}

#[derive(Debug)]
struct Kept {
    /// The revision of every chunk that is not in `revisions`.
    base: u64,
    revisions: BTreeMap<Cell, u64>,
    /// The chunks that the last change touched, or `None` if it may have touched any.
    touched: Option<Vec<Cell>>,
    /// Each with the frame that last asked for it.
    chunks: BTreeMap<Cell, (Arc<DrawChunk>, u64)>,
}

impl Kept {
    fn new() -> Self {
        Self { base: fresh(), revisions: BTreeMap::new(), touched: None, chunks: BTreeMap::new() }
    }
}

impl DrawCache {
    /// Takes the level as it is now; call it once a frame. It costs what has changed, and returns
    /// whether anything has.
    pub fn update(&mut self, scene: Scene) -> bool {
        self.sweep();
        let old = self.list.scene();
        let same_setting = old.has_setting_of(&scene) && self.layers.len() == self.list.layers().len();
        let same_content = old.terrain == scene.terrain && old.layers == scene.layers;
        if same_setting && same_content && old.parallax_origin == scene.parallax_origin {
            return false;
        }
        let list = DrawList::after(scene, Some(&self.list));
        let earlier = self.list.layers().iter().zip(self.layers.drain(..)).filter(|_| same_setting);
        let mut earlier: BTreeMap<_, _> = earlier.map(|(old, kept)| (&old.layer.id, (old, kept))).collect();
        let ids = |list: &DrawList| Vec::from_iter(list.layers().iter().map(|drawn| drawn.layer.id.clone()));
        let same_order = ids(&self.list) == ids(&list);
        let layers = list.layers().iter().map(|new| {
            let changed = earlier.remove(&new.layer.id).and_then(|(old, kept)| Some((changes(old, new)?, kept)));
            let Some((changes, mut kept)) = changed else { return Kept::new() };
            let revision = fresh();
            kept.touched = same_order.then(Vec::new);
            for key in changes.into_iter().flat_map(|pixels| list.keys_over(pixels.moved(new.offset)).cells()) {
                kept.revisions.insert(key, revision);
                kept.chunks.remove(&key);
                kept.touched.iter_mut().for_each(|touched| touched.push(key));
            }
            kept
        });
        self.layers = layers.collect();
        self.list = list;
        true
    }

    /// The list as of the last update.
    pub fn list(&self) -> &DrawList {
        &self.list
    }

    /// A number that changes whenever an edit may have changed a chunk of any of these layers.
    /// Animation does not change it, and asking builds nothing.
    pub fn revision(&self, layers: Range<usize>, key: Cell) -> u64 {
        let kept = self.layers.iter().take(layers.end).skip(layers.start);
        let revisions = kept.map(|kept| kept.revisions.get(&key).copied().unwrap_or(kept.base));
        revisions.fold(0, |all, revision| (all.rotate_left(23) ^ revision).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    /// The chunks of some layers that the last update to change anything touched, or `None` if it may
    /// have touched any.
    pub fn touched(&self, layers: Range<usize>) -> Option<impl Iterator<Item = Cell>> {
        let kept = self.layers.get(layers).filter(|kept| kept.iter().all(|kept| kept.touched.is_some()))?;
        Some(kept.iter().flat_map(|kept| kept.touched.iter().flatten().copied()))
    }

    /// A chunk of a layer at a time in milliseconds, built if need be.
    pub fn chunk(&mut self, layer: usize, key: Cell, time: u64) -> Arc<DrawChunk> {
        let mut kept = self.layers.get_mut(layer);
        if let Some((chunk, used)) = kept.as_mut().and_then(|kept| kept.chunks.get_mut(&key))
            && chunk.valid.contains(&time)
        {
            *used = self.frame;
            return chunk.clone();
        }
        let rect = self.list.chunk_rect(key);
        let (quads, valid) = self.list.timed_quads(layer, rect, time);
        self.load += quads.len() + 4;
        let chunk = Arc::new(DrawChunk { version: fresh(), rect, quads, valid });
        if let Some(kept) = kept {
            kept.chunks.insert(key, (chunk.clone(), self.frame));
        }
        chunk
    }

    fn sweep(&mut self) {
        if self.load > MOST_QUADS {
            self.layers.iter_mut().for_each(|kept| kept.chunks.retain(|_, (_, used)| *used == self.frame));
            self.load = 0;
        }
        self.frame += 1;
    }
}

/// The layer's own pixels that differ between two states of it, or `None` if any may.
fn changes(old: &DrawLayer, new: &DrawLayer) -> Option<Vec<PixelRect>> {
    if (old.grid, old.offset, old.tint) != (new.grid, new.offset, new.tint) {
        return None;
    }
    let cells: Vec<Rect> = match (&old.content, &new.content) {
        (Content::Nothing, Content::Nothing) => Vec::new(),
        (Content::Image(old), Content::Image(new)) if old == new => Vec::new(),
        (Content::Shapes(old), Content::Shapes(new)) if Arc::ptr_eq(old, new) => Vec::new(),
        (Content::Tiles { tiles: old, tilesets: before, .. }, Content::Tiles { tiles: new, tilesets: after, .. })
            if before == after =>
        {
            old.paired(new).iter().flat_map(|(old, new)| differences(old, new)).collect()
        }
        (Content::Terrain { terrain: old, look: before, .. }, Content::Terrain { terrain: new, look, .. })
            if Arc::ptr_eq(before, look) && old.rect() == new.rect() =>
        {
            differences(old.symbols(), new.symbols()).map(|cells| cells.grown(look.radius())).collect()
        }
        _ => return None,
    };
    let pixels = |cells| old.content.touched_by(&new.grid, cells).union(new.content.touched_by(&new.grid, cells));
    Some(cells.into_iter().map(pixels).collect())
}

/// For each chunk that differs, the smallest rectangle round the cells that do.
fn differences<'a, T: Copy + PartialEq>(
    old: &'a ChunkGrid<T>,
    new: &'a ChunkGrid<T>,
) -> impl Iterator<Item = Rect> + 'a {
    /// In a change of more chunks than this, the others count as changed all over.
    const MOST_COMPARED: usize = 64;
    old.changed_keys(new).enumerate().map(|(number, key)| {
        let rect = ChunkGrid::<T>::rect_of(key);
        if number >= MOST_COMPARED {
            return rect;
        }
        let (old, new) = (old.read(rect), new.read(rect));
        let rows = (rect.y..).zip(old.chunks(rect.w as usize).zip(new.chunks(rect.w as usize)));
        let spans = rows.filter_map(|(y, (old, new))| {
            let first = old.iter().zip(new).position(|(old, new)| old != new)?;
            let last = old.iter().zip(new).rposition(|(old, new)| old != new)?;
            Some(Rect::new(rect.x + first as i32, y, (last - first + 1) as i32, 1))
        });
        spans.fold(Rect::default(), Rect::union)
    })
}
