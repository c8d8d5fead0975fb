//! The answers that the game gives to conditions.

use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_triggers::{DoorIs, Facts, FlagValue, Happening};

use crate::{Content, Entity, EntityKind, Floor, State};

/// A state with the content that it is played on, which together answer any condition.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    /// What is played.
    pub content: &'a Content,
    /// How it stands.
    pub state: &'a State,
}

impl<'a> Situation<'a> {
    /// Whether a cell of the party's level is walkable and has no closed door.
    pub fn is_open(self, floor: &Floor, cell: Cell) -> bool {
        self.content.terrain_kinds().walkable(self.state.terrain(floor, cell)) && !self.state.is_shut(floor, cell)
    }

    /// What `Use` acts on: the lever or the stairs under the party, or else an entity there whose
    /// use some trigger or quest waits for.
    pub fn usable(self) -> Option<(&'a Id, &'a Entity)> {
        let Self { content, state } = self;
        let floor = content.levels.get(&state.level)?;
        let here = || floor.on(state.at).filter(|(id, entity)| state.is_in_play(id, entity));
        let is_awaited =
            |id: &Id| content.awaits(&Happening::EntityUsed { level: state.level.clone(), entity: id.clone() });
        here().find(|(_, entity)| entity.kind.is_usable()).or_else(|| here().find(|(id, _)| is_awaited(id)))
    }
}

impl Facts for Situation<'_> {
    fn flag(&self, key: &str) -> Option<&FlagValue> {
        self.state.flags.get(key)
    }

    fn has_item(&self, item: &str) -> bool {
        self.state.count_of(item) > 0
    }

    fn effect_active(&self, kind: &str) -> bool {
        self.state.party.iter().any(|hero| hero.effects.contains_key(kind))
    }

    fn timer_runs(&self, timer: &str) -> bool {
        self.state.timers.contains(timer)
    }

    fn door_is(&self, level: &str, door: &str, asked: DoorIs) -> bool {
        let entity = self.content.levels.get(level).and_then(|floor| floor.entities().get(door));
        let Some(EntityKind::Door(authored)) = entity.map(|entity| &entity.kind) else { return false };
        let door = self.state.door(level, door, authored);
        match asked {
            DoorIs::Open => door.open,
            DoorIs::Closed => !door.open,
            DoorIs::Locked => door.locked,
            DoorIs::Stuck => door.stuck,
            DoorIs::Secret => !door.discovered,
        }
    }

    fn coins(&self) -> u64 {
        self.state.coins()
    }

    fn level(&self) -> &str {
        &self.state.level
    }

    fn in_area(&self, area: &str) -> bool {
        let floor = self.content.levels.get(&self.state.level);
        floor.and_then(|floor| floor.areas.get(area)).is_some_and(|area| area.contains(self.state.at))
    }
}
