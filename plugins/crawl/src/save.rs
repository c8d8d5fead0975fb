//! A saved game: the rules' state as versioned text.

use std::fmt;

use barrow_engine::tape::Tape;
use barrow_engine::text;
use serde::{Deserialize, Serialize};

use crate::{Game, State};

/// The version of the saves that this program writes, and the newest that it reads.
pub const SAVE_FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Save<S> {
    format: u32,
    state: S,
}

/// Why a save cannot be written or loaded.
#[derive(Clone, Debug, PartialEq)]
pub enum SaveError {
    /// Its text is not a save.
    Text(text::Error),
    /// A later version wrote it, in this format.
    Newer(u32),
    /// It was made on other content: its party, level or place does not exist here.
    OtherContent,
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(error) => write!(f, "the save cannot be read: {error}"),
            Self::Newer(format) => write!(f, "the save has format {format}, and this Barrow reads up to {SAVE_FORMAT}"),
            Self::OtherContent => {
                f.write_str("the save is of another game: its party or its place does not exist in this one")
            }
        }
    }
}

impl std::error::Error for SaveError {}

impl Game {
    /// The state as text.
    pub fn save(&self) -> Result<String, SaveError> {
        text::write(&Save { format: SAVE_FORMAT, state: &self.state }).map_err(SaveError::Text)
    }

    /// Goes on from a save, with an empty log. If that fails, nothing changes.
    pub fn load(&mut self, save: &str) -> Result<(), SaveError> {
        let format = text::read::<Save<serde::de::IgnoredAny>>(save).value.map_err(SaveError::Text)?.format;
        if format > SAVE_FORMAT {
            return Err(SaveError::Newer(format));
        }
        let state = text::read::<Save<State>>(save).value.map_err(SaveError::Text)?.state;
        let on_map = self.content.levels.get(&state.level).is_some_and(|floor| floor.terrain.rect().contains(state.at));
        if !on_map || state.party.len() != self.content.party.len() {
            return Err(SaveError::OtherContent);
        }
        (self.state, self.log) = (state, Tape::default());
        Ok(())
    }
}
