//! The manual's pictures as textures, decoded off the frame and no larger than they are shown.

use std::collections::BTreeMap;

use barrow_engine::jobs::{Job, Waker};
use barrow_tiles::Picture;
use egui::{Color32, ColorImage, Context, TextureHandle, TextureId, TextureOptions, Vec2, vec2};

/// A file, and how many of its pixels a side go into one.
type Wanted = (String, usize);

pub(super) struct Pictures {
    job: Job<Wanted, Option<ColorImage>>,
    /// One that cannot be decoded has none.
    made: BTreeMap<Wanted, Option<TextureHandle>>,
}

/// The size that a PNG's header gives.
pub(super) fn size_of(png: &[u8]) -> Option<Vec2> {
    let number = |at: usize| Some(u32::from_be_bytes(png.get(at..at + 4)?.try_into().ok()?).max(1) as f32);
    png.starts_with(b"\x89PNG").then_some(vec2(number(16)?, number(20)?))
}

/// A texture that is sampled at under half its size loses its thin lines, so squares of pixels are averaged first.
fn reduced(picture: &Picture, step: usize) -> ColorImage {
    let (width, size) =
        (picture.width() as usize, [picture.width(), picture.height()].map(|side| side as usize / step));
    let pixel = |index: usize| {
        let corner = index / size[0] * step * width + index % size[0] * step;
        let square = (0..step * step).map(|within| 4 * (corner + within / step * width + within % step));
        let mean =
            |part| square.clone().map(|at| usize::from(picture.rgba()[at + part])).sum::<usize>() / (step * step);
        let [r, g, b, a] = [0, 1, 2, 3].map(|part: usize| mean(part) as u8);
        Color32::from_rgba_unmultiplied(r, g, b, a)
    };
    ColorImage::new(size, (0..size[0] * size[1]).map(pixel).collect())
}

impl Pictures {
    pub fn new(waker: Waker) -> Self {
        Self { job: Job::new(waker), made: BTreeMap::new() }
    }

    /// The texture for showing a picture at a width, once it is there.
    pub fn texture(&mut self, ctx: &Context, file: &str, png: &'static [u8], width: f32) -> Option<TextureId> {
        self.job.poll();
        if let Some((wanted, image)) = self.job.take() {
            let load = |image| ctx.load_texture(&wanted.0, image, TextureOptions::LINEAR);
            let texture = image.ok().flatten().map(load);
            self.made.retain(|(other, _), _| *other != wanted.0);
            self.made.insert(wanted, texture);
            ctx.request_repaint();
        }
        let size = size_of(png)?;
        let to_fit = (size.max_elem() / ctx.input(|input| input.max_texture_side) as f32).ceil();
        let step = (size.x / (width * ctx.pixels_per_point())).round().max(to_fit).clamp(1.0, size.min_elem()) as usize;
        let wanted = (file.to_owned(), step);
        if !self.made.contains_key(&wanted) && self.job.progress().is_none() {
            self.job.ask(wanted, move |_| Some(reduced(&Picture::decode(png).ok()?, step)));
        }
        self.made.iter().find(|((other, _), _)| other == file)?.1.as_ref().map(TextureHandle::id)
    }
}
