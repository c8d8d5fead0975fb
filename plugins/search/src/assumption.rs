//! What a verdict takes for granted.

use std::collections::BTreeSet;
use std::fmt;

use barrow_crawl::{Consequence, Content, EntityKind, State};

use crate::rules::Rules;
use crate::slice::Slice;
use crate::things::Thing;

/// Something that the search takes for granted. A witness takes each such step as a referee's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Assumption {
    /// Of fights.
    Fights,
    /// Of secret doors.
    Searching,
    /// Of stuck doors.
    Forcing,
    /// Of hex puzzles.
    Puzzles,
    /// Of how long those take, where the rounds are counted.
    NoTime,
}

impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Fights => "each fight is won, or fled before a foe falls, and no member is hurt in it",
            Self::Searching => "searching finds a secret door in the end",
            Self::Forcing => "a stuck door gives way in the end",
            Self::Puzzles => "a puzzle that has a solution gets solved",
            Self::NoTime => "a fight, a search and forcing a door need take no extra rounds",
        })
    }
}

impl Assumption {
    /// Those that an answer about a slice of some content rests on.
    pub(crate) fn used(content: &Content, start: &State, rules: &Rules, slice: &Slice) -> Vec<Self> {
        let mut used = BTreeSet::new();
        let mut note = |assumption, is_used: bool| used.extend(is_used.then_some(assumption));
        note(Self::Fights, start.encounter.is_some());
        for (level, floor) in content.levels.iter().filter(|(level, _)| slice.levels.contains(*level)) {
            for (id, entity) in floor.entities().iter() {
                match &entity.kind {
                    EntityKind::Monsters { .. } => note(Self::Fights, true),
                    EntityKind::Puzzle { .. } => {
                        note(Self::Puzzles, slice.matters(&Thing::Entity(level.clone(), id.clone())));
                    }
                    EntityKind::Door(door) => {
                        let door = start.door(level, id, door);
                        note(Self::Searching, !door.discovered);
                        note(Self::Forcing, door.stuck);
                    }
                    _ => {}
                }
            }
        }
        for (_, consequence, touch) in rules.deeds() {
            note(Self::Fights, touch.fights);
            if let Consequence::SetDoorState { stuck, discovered, .. } = consequence {
                note(Self::Searching, *discovered == Some(false));
                note(Self::Forcing, *stuck == Some(true));
            }
        }
        let timed = rules.cascade([&Thing::Clock], true);
        let time_brings_fights = timed.iter().flat_map(|rule| &rules.all[*rule].deeds).any(|(_, touch)| touch.fights);
        if (slice.matters(&Thing::Clock) || time_brings_fights) && used.iter().any(|used| *used != Self::Puzzles) {
            used.insert(Self::NoTime);
        }
        used.into_iter().collect()
    }
}
