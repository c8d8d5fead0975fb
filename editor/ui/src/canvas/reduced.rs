//! A level seen from afar: a few textures, each a page of reduced chunk pictures. A job makes the
//! pictures, and stale ones are shown until it has.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use barrow_engine::grid::{Cell, Rect as Cells};
use barrow_engine::jobs::Job;
use barrow_tiles::{DrawCache, DrawList, PixelRect};
use egui::{Color32, ColorImage, Context, Painter, Pos2, Rect, TextureFilter, TextureHandle, TextureOptions};

use super::{View, to_rect};

/// The side of a page in pixels, unless one chunk is larger.
const PAGE: f32 = 512.0;
/// Pages that are out of view are dropped past this many.
const MOST_PAGES: usize = 40;
/// A job hands back what it has after this long, so that a large level fills in as it is drawn.
const SLICE: Duration = Duration::from_millis(40);
const OPTIONS: TextureOptions = TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };

/// Some layers at one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Book {
    layers: (usize, usize),
    /// How many times the level's pixels are halved.
    halvings: i32,
}

impl Book {
    fn of(painter: &Painter, view: &View, list: &DrawList, layers: &Range<usize>) -> Self {
        let chunk = list.chunk_rect(Cell::default());
        let side = chunk.w.max(chunk.h);
        let scale = (view.zoom() * painter.pixels_per_point() * 0.8).min(1.0).clamp(8.0 / side, PAGE / side);
        Self { layers: (layers.start, layers.end), halvings: (-scale.log2()).floor() as i32 }
    }

    fn scale(self) -> f32 {
        0.5f32.powi(self.halvings)
    }

    /// The pixels of one chunk's picture, and how many chunks lie along a page.
    fn layout(self, list: &DrawList) -> ([usize; 2], i32) {
        let chunk = list.chunk_rect(Cell::default());
        let slot = [chunk.w, chunk.h].map(|side| ((side * self.scale()).round() as usize).max(1));
        (slot, (PAGE as usize / slot[0].max(slot[1])).max(1) as i32)
    }

    /// The keys of the chunks of each page that some pixels touch.
    fn pages(self, list: &DrawList, pixels: PixelRect) -> impl Iterator<Item = Cells> + use<> {
        let (keys, (_, span)) = (list.keys_over(pixels), self.layout(list));
        let page = |x: i32, y: i32| Cell::new(x.div_euclid(span), y.div_euclid(span));
        let pages = Cells::spanning(page(keys.x, keys.y), page(keys.right() - 1, keys.bottom() - 1));
        pages.cells().map(move |page| Cells::new(page.x * span, page.y * span, span, span))
    }
}

struct Page {
    chunks: Cells,
    /// The level's pixels that it shows.
    rect: Rect,
    picture: Option<(ColorImage, TextureHandle)>,
    drawn: BTreeSet<Cell>,
    /// The chunks to draw, or `None` when that must be found out anew.
    stale: Option<BTreeSet<Cell>>,
    /// Every chunk has been drawn at some time.
    is_whole: bool,
    pass: u64,
}

/// A page by its book and its first chunk.
type PageKey = (Book, Cell);
/// Chunks of a page, each with its picture unless time ran out.
type Batch = (PageKey, Vec<(Cell, Option<ColorImage>)>);

pub(super) struct Reduced {
    pages: BTreeMap<PageKey, Page>,
    /// The size of the chunks that the pages were laid out for.
    chunk: PixelRect,
    job: Job<u64, Vec<Batch>>,
    batches: u64,
    is_busy: bool,
}

impl Default for Reduced {
    fn default() -> Self {
        // The painter asks for frames while the job runs, so the job has nobody to wake.
        let job = Job::new(Arc::new(|| {}));
        Self { pages: BTreeMap::new(), chunk: PixelRect::default(), job, batches: 0, is_busy: false }
    }
}

impl Page {
    fn take_in(&mut self, ctx: &Context, pictures: Vec<(Cell, Option<ColorImage>)>) {
        let (mut changed, mut is_done) = (Cells::default(), true);
        for (key, picture) in pictures {
            let Some(picture) = picture else {
                self.stale.iter_mut().for_each(|stale| _ = stale.insert(key));
                is_done = false;
                continue;
            };
            let ([w, h], slot) = (picture.size, key - self.chunks.min());
            let (page, _) = self.picture.get_or_insert_with(|| {
                let blank = ColorImage::filled([w, h].map(|side| side * self.chunks.w as usize), Color32::TRANSPARENT);
                (blank.clone(), ctx.load_texture("level from afar", blank, OPTIONS))
            });
            let (x, y) = (slot.x as usize * w, slot.y as usize * h);
            for (row, pixels) in page.pixels.chunks_mut(page.size[0]).skip(y).zip(picture.pixels.chunks(w)) {
                row.iter_mut().skip(x).zip(pixels).for_each(|(old, new)| *old = *new);
            }
            changed = changed.union(Cells::new(x as i32, y as i32, w as i32, h as i32));
            self.drawn.insert(key);
        }
        self.is_whole |= is_done && self.stale.as_ref().is_some_and(BTreeSet::is_empty);
        if let Some((page, texture)) = self.picture.as_mut().filter(|_| !changed.is_empty()) {
            let (at, size) = ([changed.x as usize, changed.y as usize], [changed.w as usize, changed.h as usize]);
            texture.set_partial(at, page.region_by_pixels(at, size), OPTIONS);
        }
    }

    fn paint(&self, painter: &Painter, view: &View) {
        if let Some((_, texture)) = &self.picture {
            let whole = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
            painter.image(texture.id(), view.transform * self.rect, whole, Color32::WHITE);
        }
    }
}

impl Reduced {
    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// Marks what the cache's last update has changed as stale.
    pub fn follow(&mut self, cache: &DrawCache) {
        let chunk = cache.list().chunk_rect(Cell::default());
        if chunk != self.chunk {
            *self = Self { chunk, ..Self::default() };
        }
        for ((book, _), page) in &mut self.pages {
            match (cache.touched(book.layers.0..book.layers.1), &mut page.stale) {
                (Some(keys), Some(stale)) => stale.extend(keys.filter(|key| page.chunks.contains(*key))),
                _ => page.stale = None,
            }
        }
    }

    /// Takes in the pictures that the job has made.
    pub fn collect(&mut self, ctx: &Context) {
        self.job.poll();
        for (key, pictures) in self.job.take().and_then(|(_, answer)| answer.ok()).into_iter().flatten() {
            if let Some(page) = self.pages.get_mut(&key) {
                page.take_in(ctx, pictures);
            }
        }
        self.is_busy = self.job.progress().is_some();
    }

    /// Sets the job to work on what is stale of the pixels that show. Returns whether all of them
    /// have a picture, stale or not.
    pub fn prepare(
        &mut self,
        painter: &Painter,
        view: &View,
        list: &DrawList,
        layers: &Range<usize>,
        shown: PixelRect,
    ) -> bool {
        let (book, pass) = (Book::of(painter, view, list, layers), painter.ctx().cumulative_pass_nr());
        let (mut work, mut room, mut is_ready) = (Vec::new(), if self.is_busy { 0 } else { 512 }, true);
        for chunks in book.pages(list, shown) {
            let last = Cell::new(chunks.right() - 1, chunks.bottom() - 1);
            let pixels = list.chunk_rect(chunks.min()).union(list.chunk_rect(last));
            let page = self.pages.entry((book, chunks.min())).or_insert_with(|| {
                let (picture, drawn, stale) = Default::default();
                Page { chunks, rect: to_rect(pixels), picture, drawn, stale, is_whole: false, pass }
            });
            let stale = page.stale.get_or_insert_with(|| {
                let keys = layers.clone().flat_map(|layer| list.keys(layer, pixels));
                let keys: BTreeSet<_> =
                    keys.filter(|key| chunks.contains(*key)).chain(page.drawn.iter().copied()).collect();
                page.is_whole |= keys.is_empty();
                keys
            });
            let keys: Vec<Cell> = std::iter::from_fn(|| stale.pop_first()).take(room).collect();
            (page.pass, room, is_ready) = (pass, room - keys.len(), is_ready && page.is_whole);
            work.extend((!keys.is_empty()).then_some(((book, chunks.min()), keys)));
        }
        if !work.is_empty() {
            (self.batches, self.is_busy) = (self.batches + 1, true);
            let list = list.clone();
            self.job.ask(self.batches, move |_| draw(&list, work));
        }
        if self.is_busy {
            painter.ctx().request_repaint_after(Duration::from_millis(20));
        }
        while self.pages.len() > MOST_PAGES {
            let oldest = self.pages.iter().filter(|(_, page)| page.pass + 1 < pass).min_by_key(|(_, page)| page.pass);
            let Some(key) = oldest.map(|(key, _)| *key) else { break };
            self.pages.remove(&key);
        }
        is_ready
    }

    /// Paints the pixels that show. Where a page is not whole yet, one of another size stands in.
    pub fn paint(&self, painter: &Painter, view: &View, list: &DrawList, layers: &Range<usize>, shown: PixelRect) {
        let book = Book::of(painter, view, list, layers);
        for page in book.pages(list, shown).filter_map(|chunks| self.pages.get(&(book, chunks.min()))) {
            let others = self.pages.iter().take_while(|_| !page.is_whole).filter(|((other, _), stand_in)| {
                other.layers == book.layers && stand_in.is_whole && stand_in.rect.intersects(page.rect)
            });
            for (_, stand_in) in others.collect::<Vec<_>>().into_iter().rev() {
                stand_in.paint(&painter.with_clip_rect(view.transform * page.rect), view);
            }
            page.paint(painter, view);
        }
    }
}

fn draw(list: &DrawList, work: Vec<(PageKey, Vec<Cell>)>) -> Vec<Batch> {
    let start = Instant::now();
    let picture = |book: Book, key: Cell| {
        let (slot, _) = book.layout(list);
        let picture = list.chunk_picture(book.layers.0..book.layers.1, key, book.scale()).ok();
        let picture = picture.filter(|picture| [picture.width() as usize, picture.height() as usize] == slot);
        picture.map_or_else(
            || ColorImage::filled(slot, Color32::TRANSPARENT),
            |it| ColorImage::from_rgba_unmultiplied(slot, it.rgba()),
        )
    };
    let mut is_first = true;
    let mut in_time = || std::mem::take(&mut is_first) || start.elapsed() < SLICE;
    let batch = |(page, keys): (PageKey, Vec<Cell>)| {
        (page, keys.into_iter().map(|key| (key, in_time().then(|| picture(page.0, key)))).collect())
    };
    work.into_iter().map(batch).collect()
}
