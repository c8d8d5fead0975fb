//! The animated entities of the party's level.

use barrow_animation::signals;
use barrow_crawl::{Entity, EntityKind, Game, State};
use barrow_engine::shared::Shared;
use barrow_engine::{Id, hash};
use serde::Serialize;

use super::performer::{Beat, Performer};

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Things {
    #[serde(skip)]
    pub level: Id,
    /// Sorted by id.
    #[serde(skip)]
    pub performers: Shared<Vec<(Id, Performer)>>,
    /// The first step in which any has something to do.
    #[serde(skip)]
    wake: u64,
    /// Covers every step that any has run, so that the game's hash costs nothing for those asleep.
    pub digest: u64,
}

fn tell(performer: &mut Performer, beat: Beat, state: &State, id: &Id, entity: &Entity) {
    match &entity.kind {
        EntityKind::Door(door) => {
            let door = state.door(&state.level, id, door);
            performer.set(beat, signals::OPEN, door.open);
            performer.set(beat, signals::LOCKED, door.locked);
        }
        EntityKind::Lever { flag } | EntityKind::Plate { flag, .. } => {
            performer.set(beat, signals::ON, state.is_on(flag))
        }
        EntityKind::Puzzle { .. } => performer.set(beat, signals::ON, state.is_solved(id)),
        EntityKind::Monsters { .. } => performer.set(beat, signals::HEALTH, 1.0_f32),
        _ => {}
    }
    performer.follow_flags(beat, state);
}

impl Things {
    /// Those of the level that the party is on, each at rest.
    pub fn new(game: &Game, beat: Beat) -> Self {
        let (content, state) = (game.content(), game.state());
        let performer = |(id, entity): (&Id, &Shared<Entity>)| {
            let mut performer = Performer::new(content, content.animation_of(entity)?, beat)?;
            tell(&mut performer, beat, state, id, entity);
            // A row of monsters does not breathe as one.
            performer.settle((hash::of_bytes(id.as_bytes()) % 16) as f32 / 16.0);
            Some((id.clone(), performer))
        };
        let performers = game.floor().into_iter().flat_map(|floor| floor.entities().iter()).filter_map(performer);
        Self { level: state.level.clone(), performers: Shared::new(performers.collect()), wake: 0, digest: 0 }
    }

    pub fn get(&self, id: &Id) -> Option<&Performer> {
        let place = self.performers.binary_search_by_key(&id, |(id, _)| id).ok()?;
        self.performers.get(place).map(|(_, performer)| performer)
    }

    /// Tells each how the game now has it, and those in `used` that the party has used them.
    pub fn follow(&mut self, game: &Game, beat: Beat, used: &[&Id]) {
        for (id, performer) in self.performers.iter_mut() {
            if let Some(entity) = game.floor().and_then(|floor| floor.entities().get(id)) {
                tell(performer, beat, game.state(), id, entity);
            }
            if used.contains(&&*id) {
                performer.set(beat, signals::USE, true);
            }
            self.wake = self.wake.min(performer.wake);
        }
    }

    pub fn step(&mut self, beat: Beat, mut hear: impl FnMut(&Id, &Id)) {
        if self.wake > beat.now {
            return;
        }
        self.wake = u64::MAX;
        for (id, performer) in self.performers.iter_mut() {
            if performer.wake <= beat.now {
                performer.step(beat, |event| hear(id, event));
                self.digest = hash::of(&(self.digest, &*id, &*performer));
            }
            self.wake = self.wake.min(performer.wake);
        }
    }
}
