//! Draws quads into pixels, with no GPU.

use std::collections::BTreeMap;

use barrow_engine::color::Color;
use barrow_engine::grid::Rect;

use super::quad::multiply;
use crate::pixels::turning;
use crate::{Art, Flip, Paint, Picture, PictureError, PixelRect, Point, Quad};

/// A picture of a part of a level, being drawn. A quad covers the pixels whose middles it holds.
#[derive(Debug)]
pub struct Raster {
    rect: Rect,
    origin: Point,
    scale: f32,
    pixels: Vec<[u8; 4]>,
}

/// The pixels that a quad is filled from.
#[derive(Clone, Copy)]
struct Source<'a> {
    pixels: &'a [[u8; 4]],
    stride: usize,
    part: Rect,
}

impl<'a> Source<'a> {
    const WHITE: Source<'static> = Source { pixels: &[[255; 4]], stride: 1, part: Rect::new(0, 0, 1, 1) };

    fn of(picture: &'a Picture, part: Rect) -> Self {
        Self { pixels: picture.pixels(), stride: picture.width() as usize, part: part.intersection(picture.rect()) }
    }

    /// How far into the pixels a point lies that is `part` of the way across (0) or down (1).
    fn along(&self, axis: usize, part: f32) -> usize {
        let (start, count, step) =
            if axis == 0 { (self.part.x, self.part.w, 1) } else { (self.part.y, self.part.h, self.stride) };
        (start + ((part * count as f32) as i32).clamp(0, count - 1)) as usize * step
    }
}

impl Raster {
    /// A clear picture of `area`, with `scale` of its pixels to each of the level's.
    pub fn new(area: PixelRect, scale: f32) -> Result<Self, PictureError> {
        let [width, height] = [area.w, area.h].map(|side| ((side * scale).round() as u32).max(1));
        let pixels = vec![[0; 4]; Picture::byte_count(width, height)? / 4];
        Ok(Self { rect: Rect::new(0, 0, width as i32, height as i32), origin: [area.x, area.y], scale, pixels })
    }

    /// Gives every pixel one colour.
    pub fn fill(&mut self, color: Color) {
        self.pixels.fill(color.0);
    }

    /// What was drawn.
    pub fn finish(self) -> Picture {
        Picture::of_checked(self.rect.w as u32, self.rect.h as u32, self.pixels.into_flattened())
    }

    fn placed(&self, rect: PixelRect) -> PixelRect {
        let scale = self.scale;
        PixelRect::new(
            (rect.x - self.origin[0]) * scale,
            (rect.y - self.origin[1]) * scale,
            rect.w * scale,
            rect.h * scale,
        )
    }

    /// The pixels whose middles a rectangle of the level holds. Rectangles that meet leave no gap.
    fn covered(&self, rect: PixelRect) -> Rect {
        let edge = |at: f32, axis: usize| ((at - self.origin[axis]) * self.scale + 0.5).floor() as i32;
        let (x, y) = (edge(rect.x, 0).max(0), edge(rect.y, 1).max(0));
        Rect::new(x, y, edge(rect.right(), 0).max(0) - x, edge(rect.bottom(), 1).max(0) - y).intersection(self.rect)
    }

    /// Draws quads in order. With `clip`, only within it. Where a tile is drawn at half its size or
    /// less it is averaged first, down to its one mean colour.
    pub fn draw(&mut self, quads: &[Quad], art: &Art, clip: Option<PixelRect>) {
        let clip = clip.map_or(self.rect, |clip| self.covered(clip));
        let (mut reduced, mut columns) = (BTreeMap::new(), Vec::new());
        for quad in quads {
            let target = self.covered(quad.bounds()).intersection(clip);
            if target.is_empty() {
                continue;
            }
            let source = match quad.paint {
                Paint::Color => Some(Source::WHITE),
                Paint::Image { image, source } => {
                    let shrink = source.w.max(source.h) as f32 / (quad.dest.w.max(quad.dest.h) * self.scale);
                    if self.scale < 1.0 && shrink >= 2.0 {
                        let step = 1 << (shrink as u32).ilog2().min(14);
                        let key = (image, [source.x, source.y, source.w, source.h], step);
                        let picture: &Option<Picture> = reduced.entry(key).or_insert_with(|| art.reduced(key));
                        picture.as_ref().map(|picture| Source::of(picture, picture.rect()))
                    } else {
                        art.picture(image).map(|picture| Source::of(picture, source))
                    }
                }
            };
            match source.filter(|source| !source.part.is_empty()) {
                Some(source) if quad.rotation == 0.0 => self.upright(quad, source, target, &mut columns),
                Some(source) => self.turned(quad, source, target),
                None => {}
            }
        }
    }

    fn row(&mut self, target: Rect, y: i32) -> &mut [[u8; 4]] {
        let start = y as usize * self.rect.w as usize + target.x as usize;
        &mut self.pixels[start..start + target.w as usize]
    }

    /// A pixel's place in the source is a part from its column plus a part from its row.
    fn upright(&mut self, quad: &Quad, source: Source<'_>, target: Rect, columns: &mut Vec<usize>) {
        let dest = self.placed(quad.dest);
        let across = usize::from(quad.flip.has(Flip::DIAGONAL));
        let part = |pixel: i32, start: f32, length: f32, mirror: Flip| {
            let part = (pixel as f32 + 0.5 - start) / length;
            if quad.flip.has(mirror) { 1.0 - part } else { part }
        };
        columns.clear();
        columns.extend((target.x..target.right()).map(|x| source.along(across, part(x, dest.x, dest.w, Flip::X))));
        let straight = quad.tint == Color::WHITE && columns.windows(2).all(|pair| pair[1] == pair[0] + 1);
        for y in target.y..target.bottom() {
            let line = &source.pixels[source.along(1 - across, part(y, dest.y, dest.h, Flip::Y))..];
            let row = self.row(target, y);
            if straight {
                let run = &line[columns[0]..columns[0] + row.len()];
                if run.iter().fold(u8::MAX, |all, pixel| all & pixel[3]) == u8::MAX {
                    row.copy_from_slice(run);
                    continue;
                }
            }
            for (pixel, column) in row.iter_mut().zip(columns.iter()) {
                blend(pixel, line[*column], quad.tint);
            }
        }
    }

    fn turned(&mut self, quad: &Quad, source: Source<'_>, target: Rect) {
        let dest = self.placed(quad.dest);
        let back = turning(dest.centre(), -quad.rotation);
        for y in target.y..target.bottom() {
            for (x, pixel) in (target.x..).zip(self.row(target, y)) {
                let [x, y] = back([x as f32 + 0.5, y as f32 + 0.5]);
                let within = [(x - dest.x) / dest.w, (y - dest.y) / dest.h];
                if within.iter().all(|part| (0.0..1.0).contains(part)) {
                    let [u, v] = quad.flip.source_of(within);
                    blend(pixel, source.pixels[source.along(0, u) + source.along(1, v)], quad.tint);
                }
            }
        }
    }
}

/// Lays one pixel over another. Neither is premultiplied.
#[inline]
fn blend(under: &mut [u8; 4], over: [u8; 4], tint: Color) {
    let over = if tint == Color::WHITE { over } else { multiply(Color(over), tint).0 };
    match (over[3], under[3]) {
        (0, _) => {}
        (255, _) | (_, 0) => *under = over,
        (top, bottom) => {
            let (top, bottom) = (u32::from(top) * 255, u32::from(bottom) * u32::from(255 - top));
            let both = top + bottom;
            let mixed = |channel: usize| {
                ((u32::from(over[channel]) * top + u32::from(under[channel]) * bottom + both / 2) / both) as u8
            };
            *under = [mixed(0), mixed(1), mixed(2), ((both + 127) / 255) as u8];
        }
    }
}
