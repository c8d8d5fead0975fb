//! What a new level begins as.

use barrow_engine::Id;

use crate::{Generated, Level, Project};

impl Project {
    /// The dungeon that a new level most likely belongs to.
    pub fn usual_dungeon(&self) -> Id {
        self.levels.values().find_map(|level| level.dungeon.clone()).unwrap_or_else(|| "dungeon".into())
    }

    /// A level in that dungeon which a pipeline generates.
    pub fn level_from(&self, pipeline: &Id, seed: u64) -> Level {
        let generated = Generated { pipeline: pipeline.clone(), seed, ..Generated::default() };
        Level { dungeon: Some(self.usual_dungeon()), generated: Some(generated), ..Level::default() }
    }
}
