//! A number that goes from one value to another over some fixed steps, with easing.
//!
//! A tween is only a start and a length. Nothing ticks it, so it costs nothing until it is read, and it reads the same
//! after a snapshot or a seek.

use serde::{Deserialize, Serialize};

/// How a tween spreads its change over its time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ease {
    /// At one speed.
    #[default]
    Linear,
    /// Starts slowly.
    In,
    /// Ends slowly.
    Out,
    /// Starts and ends slowly.
    InOut,
    /// Goes a little too far, and comes back.
    Overshoot,
}

impl Ease {
    /// Every kind.
    pub const ALL: [Self; 5] = [Self::Linear, Self::In, Self::Out, Self::InOut, Self::Overshoot];

    /// The share of the change that is done after a share of the time. It is 0 up to the start and 1 from the end on.
    pub fn at(self, time: f32) -> f32 {
        let (time, left) = (time.clamp(0.0, 1.0), (1.0 - time).clamp(0.0, 1.0));
        match self {
            Self::Linear => time,
            Self::In => time * time,
            Self::Out => 1.0 - left * left,
            Self::InOut => time * time * (3.0 - 2.0 * time),
            Self::Overshoot => 1.0 - left * left * (1.0 - 2.7 * time),
        }
    }
}

/// A change of a number over some fixed steps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tween {
    /// The value up to the start.
    pub from: f32,
    /// The value from the end on.
    pub to: f32,
    /// The step on which it starts.
    pub start: u64,
    /// How many steps it takes. With none it is at its end at once.
    pub steps: u64,
    /// How it is spread over them.
    pub ease: Ease,
}

impl Tween {
    /// Whether it has reached its end by a step.
    pub fn is_over(&self, step: u64) -> bool {
        step >= self.start.saturating_add(self.steps)
    }

    /// The value at a step and a share of the next, for drawing between steps.
    pub fn at(&self, step: u64, between: f32) -> f32 {
        match step.checked_sub(self.start) {
            None => self.from,
            Some(_) if self.is_over(step) => self.to,
            Some(done) => self.from + (self.to - self.from) * self.ease.at((done as f32 + between) / self.steps as f32),
        }
    }
}
