//! The fixed-step clock. It counts in whole ticks, so a replay splits frames exactly as play did.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A frame's length is a whole number of these a second.
pub const TICKS_PER_SECOND: u32 = 6_000;
/// The longest frame. After a stall the game slows down instead of racing to catch up.
pub const LONGEST_FRAME: u16 = 1_500;

/// Turns frames of any length into steps of one length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    steps_per_second: u16,
    /// Time that no step has used yet, in ticks times steps a second.
    owed: u32,
}

impl Clock {
    /// The usual number of steps a second.
    pub const DEFAULT_RATE: u16 = 60;

    /// A clock that runs this many steps a second, from 1 to 1,000.
    pub fn new(steps_per_second: u16) -> Self {
        Self { steps_per_second: steps_per_second.clamp(1, 1_000), owed: 0 }
    }

    /// Takes a frame's time, and says how many steps it runs: none, one or several.
    pub fn advance(&mut self, ticks: u16) -> u32 {
        let owed = self.owed + u32::from(ticks.min(LONGEST_FRAME)) * u32::from(self.steps_per_second);
        self.owed = owed % TICKS_PER_SECOND;
        owed / TICKS_PER_SECOND
    }

    /// How many steps it runs a second.
    pub fn rate(&self) -> u16 {
        self.steps_per_second
    }

    /// The shortest frame that runs a step.
    pub fn ticks_to_next_step(&self) -> u16 {
        (TICKS_PER_SECOND - self.owed).div_ceil(self.steps_per_second.into()) as u16
    }

    /// How far time has come towards the next step, from 0 to 1, for drawing between steps.
    pub fn between(&self) -> f32 {
        self.owed as f32 / TICKS_PER_SECOND as f32
    }
}

/// Turns real time into ticks, and carries what is left over into the next frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ticker(f64);

impl Ticker {
    /// The ticks of a frame of this length.
    pub fn ticks(&mut self, frame: Duration) -> u16 {
        let exact = self.0 + frame.as_secs_f64() * f64::from(TICKS_PER_SECOND);
        self.0 = exact.fract();
        exact.min(LONGEST_FRAME.into()) as u16
    }
}
