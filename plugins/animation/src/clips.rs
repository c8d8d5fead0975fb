//! `animations/ID.clips.ron`: what the clips that graphs name look like, and how long they last.

use std::collections::BTreeMap;

use barrow_engine::Id;
use barrow_engine::grid::{Dir, Rect};
use barrow_engine::meta::{Bounds, Hidden, Initial, Names, Settled, is_default};
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use crate::Pose;
use crate::machine::tame;

/// The clips of one sprite or one model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default, rename = "Clips")]
pub struct ClipSet {
    /// What the clips move.
    #[reflect(@Settled)]
    pub art: ClipArt,
    /// The file that they were imported from, and are read from again when it changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Id>,
    /// A hash of that file as it was last read.
    #[serde(skip_serializing_if = "Id::is_empty")]
    #[reflect(@Hidden)]
    pub stamp: Id,
    /// How many of a sheet's pixels make the width of a cell. Without it, they are the level's own pixels.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[reflect(@Initial(16.0), @Bounds(1.0, 4_096.0))]
    pub cell_pixels: Option<u32>,
    /// The clips by name. A sprite that faces north shows `walk_north` for `walk`, if there is one.
    #[reflect(@Hidden)]
    pub clips: BTreeMap<Id, Clip>,
}

/// What clips move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
pub enum ClipArt {
    /// A sprite, whose frames are cut from a picture.
    Sheet {
        /// The picture.
        #[reflect(@Names::Image)]
        image: Id,
        /// Whether the frames look east, and are mirrored when the figure faces west.
        #[serde(default, skip_serializing_if = "is_default")]
        mirror: bool,
    },
    /// A glTF model, whose animations have the clips' names.
    Model {
        /// The `.glb` or `.gltf` file, by its path in the project.
        path: Id,
        /// How many cells tall the figure stands in the game.
        #[serde(default = "crate::graph::one", skip_serializing_if = "crate::graph::is_one")]
        #[reflect(@Bounds(0.1, 16.0))]
        height: f32,
    },
}

impl Default for ClipArt {
    fn default() -> Self {
        Self::Sheet { image: Id::default(), mirror: false }
    }
}

/// One clip.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default, Clone)]
pub struct Clip {
    /// A sprite's frames.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub frames: Vec<Frame>,
    /// The order in which they are shown.
    #[serde(skip_serializing_if = "is_default")]
    pub direction: Direction,
    /// The length of a model's animation, which has no frames.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(@Bounds(0.0, 86_400.0))]
    pub seconds: f32,
    /// Its name in the model or the source file, if it has been given another here.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[reflect(@Hidden)]
    pub original: Option<Id>,
}

/// One picture of a sprite's clip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[reflect(Default, Clone)]
pub struct Frame {
    /// Its pixels in the sheet.
    pub rect: Rect,
    /// How many milliseconds it is shown for.
    pub ms: u32,
    /// How many pixels right and down it is moved from where it would stand: with the middle of its
    /// bottom edge on that of the cell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: (i32, i32),
}

/// The order in which a clip shows its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum Direction {
    /// First to last.
    #[default]
    Forward,
    /// Last to first.
    Reverse,
    /// First to last and back, showing each end once.
    PingPong,
    /// Last to first and back, showing each end once.
    PingPongReverse,
}

impl Clip {
    /// The frames as one pass shows them, each with its index.
    pub fn shown(&self) -> impl Iterator<Item = (usize, &Frame)> + Clone {
        let count = self.frames.len();
        let returns = matches!(self.direction, Direction::PingPong | Direction::PingPongReverse);
        let is_reversed = matches!(self.direction, Direction::Reverse | Direction::PingPongReverse);
        let order = (0..count).chain((1..count.saturating_sub(1)).rev().filter(move |_| returns));
        order
            .map(move |index| if is_reversed { count - 1 - index } else { index })
            .filter_map(|index| Some((index, self.frames.get(index)?)))
    }

    /// How many seconds one pass lasts.
    pub fn length(&self) -> f32 {
        if self.frames.is_empty() { tame(self.seconds).max(0.0) } else { self.millis() as f32 / 1_000.0 }
    }

    fn millis(&self) -> u64 {
        self.shown().map(|(_, frame)| u64::from(frame.ms)).sum()
    }

    /// The frame that shows at a part of a pass, from 0 to 1, with its index.
    pub fn frame_at(&self, part: f32) -> Option<(usize, &Frame)> {
        // A playhead that is meant to be on a frame's start may be a rounding short of it.
        let time = f64::from(part) * self.millis() as f64 + 0.1;
        let mut end = 0.0;
        let showing = self.shown().find(|(_, frame)| {
            end += f64::from(frame.ms);
            time < end
        });
        showing.or_else(|| self.shown().last())
    }
}

/// One frame of a sprite, as a pose shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Still {
    /// The frame.
    pub frame: Frame,
    /// Whether left and right change places.
    pub mirrored: bool,
    /// How much of it shows, from 0 to 1.
    pub opacity: f32,
}

impl Still {
    /// Its left, top, width and height in pixels, from the point that the figure stands on.
    pub fn place(&self) -> [f32; 4] {
        let Frame { rect, offset: (x, y), .. } = self.frame;
        let (x, w, h) = (if self.mirrored { -(x as f32) } else { x as f32 }, rect.w as f32, rect.h as f32);
        [x - w / 2.0, y as f32 - h, w, h]
    }
}

impl ClipSet {
    /// The picture that a sprite's frames are cut from.
    pub fn image(&self) -> Option<&Id> {
        if let ClipArt::Sheet { image, .. } = &self.art { Some(image) } else { None }
    }

    /// Whether its clips are those of a model or a source file.
    pub fn is_linked(&self) -> bool {
        self.source.is_some() || self.image().is_none()
    }

    /// What the model or the source file calls a clip.
    pub fn original_name<'a>(&'a self, clip: &'a Id) -> &'a Id {
        self.clips.get(clip).and_then(|clip| clip.original.as_ref()).unwrap_or(clip)
    }

    /// A pose with its clips named as the model names them.
    pub fn in_model(&self, pose: &Pose) -> Pose {
        let mut named = pose.clone();
        named.samples.iter_mut().for_each(|sample| sample.clip = self.original_name(&sample.clip).clone());
        named
    }

    /// The clips that its source has now, under the names that they have been given here.
    pub fn renewed(&self, read: &[(Id, Clip)]) -> BTreeMap<Id, Clip> {
        let mut clips = BTreeMap::new();
        for (name, clip) in read {
            let own: Vec<_> = self.clips.iter().filter(|(own, _)| self.original_name(own) == name).collect();
            if own.is_empty() {
                clips.entry(name.clone()).or_insert_with(|| clip.clone());
            }
            clips.extend(
                own.into_iter()
                    .map(|(own, old)| (own.clone(), Clip { original: old.original.clone(), ..clip.clone() })),
            );
        }
        clips
    }

    /// Renames a clip, if it is there, and keeps its link to the model or the source file. Returns false
    /// if the name is taken.
    pub fn rename(&mut self, old: &Id, new: &Id) -> bool {
        if self.clips.contains_key(old) && self.clips.contains_key(new) {
            return false;
        }
        let original = Some(self.original_name(old).clone()).filter(|original| self.is_linked() && original != new);
        if let Some(clip) = self.clips.remove(old) {
            self.clips.insert(new.clone(), Clip { original, ..clip });
        }
        true
    }

    /// The name of the clip that stands in for another while the figure faces one way.
    pub fn variant(clip: &str, facing: Dir) -> Id {
        format!("{clip}_{facing}").into()
    }

    /// The names of the clips that do not stand in for another.
    pub fn plain_clips(&self) -> impl Iterator<Item = &Id> {
        let is_variant = |name: &Id| {
            let plain = name.rsplit_once('_').map(|(plain, _)| plain).filter(|plain| self.clips.contains_key(*plain));
            plain.is_some_and(|plain| Dir::ALL.iter().any(|facing| Self::variant(plain, *facing) == *name))
        };
        self.clips.keys().filter(move |name| !is_variant(name))
    }

    /// The clip that a sprite shows when it faces one way, and whether it is mirrored.
    fn facing(&self, clip: &str, facing: Option<Dir>) -> Option<(&Clip, bool)> {
        let Some(facing) = facing else { return self.clips.get(clip).zip(Some(false)) };
        let variant = |facing| self.clips.get(&Self::variant(clip, facing));
        let mirrored = facing == Dir::West && matches!(self.art, ClipArt::Sheet { mirror: true, .. });
        let plain = || Some((variant(Dir::East).filter(|_| mirrored).or(self.clips.get(clip))?, mirrored));
        variant(facing).map(|own| (own, false)).or_else(plain)
    }

    /// The frames that show a pose of a sprite, the hindmost first. With no facing, no variant stands in.
    pub fn stills(&self, pose: &Pose, facing: impl Into<Option<Dir>>) -> Vec<Still> {
        let facing = facing.into();
        let mut stills: Vec<Still> = Vec::new();
        for sample in pose.samples.iter().rev() {
            let Some((clip, mirrored)) = self.facing(&sample.clip, facing) else { continue };
            let Some((_, &frame)) = clip.frame_at(sample.part) else { continue };
            match stills.iter_mut().find(|still| (still.frame, still.mirrored) == (frame, mirrored)) {
                Some(same) => same.opacity += sample.weight,
                None => stills.push(Still { frame, mirrored, opacity: sample.weight }),
            }
        }
        // Drawn at their bare weights, two halves would let a quarter of the floor show through the figure.
        // So what lies behind stays whole until it has less than half the weight.
        let mut below = 0.0;
        for still in &mut stills {
            below += still.opacity;
            still.opacity *= (2.0 * below).min(1.0) / below;
        }
        stills
    }
}
