//! A sprite's frames laid out as one sheet, and its tags as clips.

use std::collections::BTreeMap;

use barrow_animation::{Clip, Direction, Frame};
use barrow_engine::grid::Rect;
use barrow_engine::{Id, limits};
use barrow_tiles::Picture;

use super::aseprite::{self, Sprite, Tag};
use super::clip_name;
use crate::naming::Namer;
use crate::{Error, Notes, Result};

/// Tags may overlap, so a small file could otherwise make a vast document.
const FRAMES_IN_CLIPS: usize = 1_000_000;

/// One picture with each different frame once, and where each frame is in it.
pub(super) fn lay_out(sprite: &Sprite) -> Result<(Picture, Vec<Frame>)> {
    let pictures = || sprite.frames.iter().map(|frame| &frame.picture);
    let [width, height] =
        [Picture::width, Picture::height].map(|side| pictures().map(side).max().unwrap_or(0) as usize);
    if width.min(height) == 0 {
        return Err(Error::new("it has no frames"));
    }
    let mut slots = BTreeMap::new();
    for picture in pictures() {
        let next = slots.len();
        slots.entry(picture.key()).or_insert((next, picture));
    }
    // Near to square, but a few small frames make one row, which is easier to read.
    let side = limits::IMAGE_SIDE as usize;
    let columns = ((slots.len() * height / width).isqrt() + 1).max(256 / width).min(side / width).min(slots.len());
    let size = [columns * width, slots.len().div_ceil(columns) * height];
    if size[1] > side {
        return Err(Error(format!("a sheet of its frames is past the limit of {side} pixels a side")));
    }
    let corner = |slot: usize| (slot % columns * width, slot / columns * height);
    let mut rgba = vec![0; size[0] * size[1] * 4];
    for (slot, picture) in slots.values() {
        let (x, top) = corner(*slot);
        for (y, row) in picture.rgba().chunks(4 * picture.width().max(1) as usize).enumerate() {
            rgba[4 * ((top + y) * size[0] + x)..][..row.len()].copy_from_slice(row);
        }
    }
    let frame = |aseprite::Frame { picture, ms }: &aseprite::Frame| {
        let (x, y) = corner(slots[&picture.key()].0);
        Frame { rect: Rect { x: x as i32, y: y as i32, ..picture.rect() }, ms: *ms, offset: (0, 0) }
    };
    let sheet = Picture::new(size[0] as u32, size[1] as u32, rgba).map_err(Error::new)?;
    Ok((sheet, sprite.frames.iter().map(frame).collect()))
}

/// A clip for each tag. With no tags, all the frames are one clip with the name `untagged`.
pub(super) fn clips(tags: &[Tag], frames: &[Frame], untagged: &str, skipped: &mut Notes) -> Result<Vec<(Id, Clip)>> {
    let last = frames.len().saturating_sub(1);
    let all = [Tag { name: untagged.to_owned(), from: 0, to: last, direction: Default::default(), repeat: 0 }];
    let (mut clips, mut taken, mut used, mut count) = (Vec::new(), Namer::default(), vec![false; frames.len()], 0);
    for tag in if tags.is_empty() { &all } else { tags } {
        let span = tag.from..=tag.to.min(last);
        let Some(shown) = frames.get(span.clone()).filter(|shown| !shown.is_empty()) else {
            skipped.add(format!("the tag \"{}\", whose frames are not there", tag.name));
            continue;
        };
        count += shown.len();
        if count > FRAMES_IN_CLIPS {
            return Err(Error(format!("its tags are past the limit of {FRAMES_IN_CLIPS} frames in all")));
        }
        used[span].fill(true);
        if tag.repeat > 0 {
            skipped
                .add(format!("the repeat count of the tag \"{}\": a graph's state says how a clip repeats", tag.name));
        }
        let direction = match tag.direction {
            aseprite::Direction::Forward => Direction::Forward,
            aseprite::Direction::Reverse => Direction::Reverse,
            aseprite::Direction::Pingpong => Direction::PingPong,
            aseprite::Direction::PingpongReverse => Direction::PingPongReverse,
        };
        let clip = Clip { frames: shown.to_vec(), direction, ..Clip::default() };
        clips.push((clip_name(&tag.name, &mut taken, skipped), clip));
    }
    let unused = used.iter().filter(|used| !**used).count();
    if unused > 0 {
        skipped.add(format!("{} in no tag", barrow_engine::wording::counted(unused, "frame")));
    }
    Ok(clips)
}
