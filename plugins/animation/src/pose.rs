//! What an animator tells a renderer.

use barrow_engine::Id;
use smallvec::SmallVec;

/// One clip's part in a pose.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    /// The clip's name in its clip set.
    pub clip: Id,
    /// Seconds from the clip's start, never past its length.
    pub playhead: f32,
    /// The same as a part of its length, from 0 to 1.
    pub part: f32,
    /// More than 0. The weights of a pose sum to 1.
    pub weight: f32,
}

/// The clips that show at one moment. A clip stands twice while it fades into a new start of itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pose {
    /// The clips, those of the current state first. There are none only if a state names none.
    pub samples: SmallVec<[Sample; 4]>,
}

impl Pose {
    /// The whole weight of a clip.
    pub fn weight(&self, clip: &str) -> f32 {
        self.samples.iter().filter(|sample| sample.clip == clip).fold(0.0, |sum, sample| sum + sample.weight)
    }
}
