//! Time within a state, in whole units, so that many steps at once give just what they give one by one.

use crate::Repeat;

/// The units in one pass through a clip.
pub(crate) const PASS: u64 = 1 << 32;

/// Some passes in units. It rounds down, so that a moment which is meant to fall on a step is not missed by it.
pub(crate) fn units(passes: f32) -> u64 {
    const FINEST: u128 = 1_000_000;
    let millionths = (f64::from(passes).min(1e6) * FINEST as f64) as u128;
    (millionths * u128::from(PASS) / FINEST) as u64
}

/// How a state goes through its clip.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Course {
    pub repeat: Repeat,
    pub backwards: bool,
}

impl Course {
    fn runs_back(self, pass: u64) -> bool {
        self.backwards != (self.repeat == Repeat::PingPong && pass % 2 == 1)
    }

    /// The part of the clip that shows at a time, from 0 to 1.
    pub fn part(self, time: u64) -> f32 {
        let (pass, within) = if self.repeat == Repeat::Once { (0, time.min(PASS)) } else { (time / PASS, time % PASS) };
        ((if self.runs_back(pass) { PASS - within } else { within }) as f64 / PASS as f64) as f32
    }

    /// The last pass that has begun at a time.
    pub fn pass_at(self, time: u64) -> u64 {
        if self.repeat == Repeat::Once { 0 } else { time / PASS }
    }

    /// The times at which one pass comes to some points of the clip, which are sorted, in the order of time.
    pub fn times<T>(self, pass: u64, points: &[(u64, T)]) -> impl Iterator<Item = (u64, &T)> {
        let runs_back = self.runs_back(pass);
        (0..points.len()).filter_map(move |index| {
            let (at, what) = points.get(if runs_back { points.len() - 1 - index } else { index })?;
            Some(((pass * PASS).checked_add(if runs_back { PASS - at } else { *at })?, what))
        })
    }

    /// The first time after `time` at which the playhead comes to one of some points.
    pub fn next<T>(self, time: u64, points: &[(u64, T)]) -> Option<u64> {
        let passes = self.pass_at(time)..=self.pass_at(time.saturating_add(PASS));
        passes.flat_map(|pass| self.times(pass, points)).map(|(at, _)| at).find(|at| *at > time)
    }

    /// The first time after `time` at which an exit time is reached. It is `time` itself if the exit is open for good.
    pub fn next_exit(self, exit: u64, time: u64) -> u64 {
        if time < exit {
            exit
        } else if self.repeat == Repeat::Once || exit > PASS {
            time
        } else {
            time.saturating_add(PASS - (time - exit) % PASS)
        }
    }
}
