//! A saved game: the rules' state and a few chosen values, as text with a version.

use std::collections::{BTreeMap, BTreeSet};

use barrow_crawl::{Content, State};
use barrow_engine::grid::Dir;
use barrow_engine::shared::Shared;
use barrow_engine::{Id, text};
use barrow_physics::Yard;
use serde::{Deserialize, Serialize};

use crate::Session;
use crate::effects::Effects;
use crate::loose::Loose;
use crate::timers::{Timers, steps_in};

/// The version of the saves that this program writes, and the newest that it reads.
pub const SAVE_FORMAT: u32 = 1;

/// A saved game. What is drawn, tweens and animators are not in it, and begin afresh when it is loaded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    /// The version of its format.
    pub format: u32,
    /// The play seed, which decides the maps that vary. Only a session with this seed should load it.
    pub seed: u64,
    /// How long the game had been played, in milliseconds.
    pub played_ms: u64,
    /// The way that the party faced.
    pub facing: Dir,
    /// The rules' state.
    pub state: Shared<State>,
    /// The running timers, the next to end first, each with the milliseconds that it has left.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub timers: Vec<(Id, u64)>,
    /// For each level, the props that have been moved.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub props: BTreeMap<Id, Yard>,
    /// The plates that are down, each after its level.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub plates: BTreeSet<(Id, Id)>,
}

/// Why a save cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SaveError {
    /// A later version wrote it, in this format.
    #[error("a newer version made it (save format {0}; this one reads up to {SAVE_FORMAT})")]
    Newer(u32),
    /// Its text is not a whole save.
    #[error("it is damaged or cut short (line {line}: {cause})")]
    Damaged {
        /// Where, from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// Its party, its place or its puzzles do not exist in the game as it is now.
    #[error("it does not fit this game: its party, its place or its puzzles are others")]
    OtherGame,
}

impl Save {
    /// The text of its file.
    pub fn to_text(&self) -> Result<String, text::Error> {
        text::write(self)
    }

    /// Reads the text of a file.
    pub fn from_text(file: &str) -> Result<Self, SaveError> {
        #[derive(Deserialize)]
        #[serde(rename = "Save")]
        struct Version {
            format: u32,
        }
        let damaged = |error: text::Error| SaveError::Damaged {
            line: text::Places::new(file).line_and_column(error.span.map_or(0, |span| span.start)).0,
            cause: error.message,
        };
        match text::read::<Version>(file).value.map_err(damaged)?.format {
            format if format > SAVE_FORMAT => Err(SaveError::Newer(format)),
            _ => text::read(file).value.map_err(damaged),
        }
    }

    /// Whether it can be played on some content, which must be that of its seed.
    pub fn check(&self, content: &Content) -> Result<(), SaveError> {
        if self.state.fits(content) { Ok(()) } else { Err(SaveError::OtherGame) }
    }
}

impl Session {
    /// How long the game has been played, in milliseconds, counting the play before a loaded save.
    pub fn played_millis(&self) -> u64 {
        let (before, loaded_at) = self.resumed;
        before.saturating_add(self.steps() - loaded_at).saturating_mul(1_000) / u64::from(self.clock().rate())
    }

    /// The game as a save. [`crate::Input::Load`] goes on from one.
    pub fn save(&self) -> Save {
        let (props, plates) = self.loose.to_save();
        Save {
            format: SAVE_FORMAT,
            seed: self.seed(),
            played_ms: self.played_millis(),
            facing: self.facing(),
            state: self.game().state().clone().into(),
            timers: self.timers().collect(),
            props,
            plates,
        }
    }

    /// Takes all of a save but the rules' state, which has been restored.
    pub(crate) fn take_values_of(&mut self, save: &Save) {
        let rate = self.clock().rate();
        self.timers = Timers::restored(&save.timers, self.game.state(), rate);
        self.loose = Loose::restored(&save.props, &save.plates, &self.game, rate);
        self.effects = Effects::default();
        self.resumed = (steps_in(save.played_ms, rate), self.steps());
    }
}
