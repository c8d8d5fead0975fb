//! Levels whose maps are drawn from the play seed.

use std::sync::Arc;

use barrow_engine::rng::Rng;

use crate::{Compiled, Generated};

impl Generated {
    /// The seed that its pipeline runs with in a game. Play seed 0 leaves it as it is.
    pub fn seed_in(&self, level: &str, play_seed: u64) -> u64 {
        let level = self.stream.as_deref().unwrap_or(level);
        // Short, so that a designer can type it into the pipeline editor to see that map.
        let drawn = || Rng::fork(play_seed, &format!("{level}#{}", self.seed)).next_u32().into();
        if self.varies && play_seed != 0 { drawn() } else { self.seed }
    }
}

impl Compiled {
    /// Whether some level's map varies with the play seed.
    pub fn varies(&self) -> bool {
        self.project.levels.values().any(|level| level.generated.as_ref().is_some_and(|from| from.varies))
    }

    /// The project as it is played with a seed: this very one, unless some level's map varies.
    /// A pipeline may fail on one seed and not on another, so the result has errors of its own, and no lints.
    pub fn for_seed(self: &Arc<Self>, play_seed: u64) -> Arc<Self> {
        if !self.varies() || self.play_seed == play_seed || self.content().is_none() {
            return self.clone();
        }
        let mut seeded = self.project.clone();
        for (id, level) in seeded.levels.iter_mut().filter(|(_, level)| level.generated.is_some()) {
            level.generated.iter_mut().for_each(|from| from.seed = from.seed_in(id, play_seed));
        }
        let mut compiled = self.variant(&seeded, Vec::new());
        (compiled.project, compiled.play_seed) = (self.project.clone(), play_seed);
        Arc::new(compiled)
    }
}
