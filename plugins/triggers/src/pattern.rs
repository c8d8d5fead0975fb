//! The events that a trigger can answer, and the patterns that match them.

use std::fmt;

use barrow_engine::meta::{Bounds, Initial, Names};
use barrow_engine::{Id, text};
use bevy_reflect::Reflect;
use bevy_reflect::enums::Enum;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use crate::FlagValue;

/// An event that patterns can match. It carries its own place, so matching never asks where the
/// party is now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Reflect)]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Happening {
    /// The party came into an area from outside it.
    AreaEntered { level: Id, area: Id },
    /// The party came to another level of the same dungeon, or of town.
    LevelEntered { level: Id },
    /// The party arrived in a dungeon, on this level.
    DungeonEntered { dungeon: Id, level: Id },
    /// The party arrived in town, on this level.
    TownEntered { level: Id },
    /// A member, by place in the marching order, picked up or was granted an item.
    ItemAcquired { item: Id, quantity: u32, member: usize },
    /// An encounter ended with this monster beaten.
    MonsterDefeated { monster: Id },
    /// A flag was written.
    FlagSet { key: Id, value: FlagValue },
    /// The party went out of an area.
    AreaLeft { level: Id, area: Id },
    /// The party used an entity.
    EntityUsed { level: Id, entity: Id },
    /// A closed door became open.
    DoorOpened { level: Id, door: Id },
    /// An encounter opened with this many foes of this name. Rival adventurers are no kind of monster.
    EncounterBegan { monster: Option<Id>, foe: Id, count: usize },
    /// An encounter is over.
    EncounterEnded { monster: Option<Id>, ending: Ending },
    /// A member, by place in the marching order, lost the last hit point.
    MemberFell { member: usize },
    /// The count of rounds went from one number to another.
    TimePassed { from: u64, to: u64 },
    /// The party solved the hex puzzle of an entity.
    PuzzleSolved { level: Id, entity: Id },
}

/// How an encounter ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Reflect)]
pub enum Ending {
    /// Every foe fell.
    #[default]
    Won,
    /// The party fled.
    Fled,
    /// The game was lost.
    Lost,
    /// A consequence ended it.
    CalledOff,
}

/// The event that a trigger waits for.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Reflect)]
#[reflect(Default, Clone)]
pub enum Pattern {
    /// A flag is written, even with the value that it had.
    FlagSet {
        /// The flag to watch.
        #[reflect(@Names::Flag)]
        key: Id,
        /// Only writes of this value. Without it, every write.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        value: Option<FlagValue>,
    },
    /// The party steps into an area from outside it.
    AreaEntered {
        /// The level that has the area.
        #[reflect(@Names::Level)]
        level: Id,
        /// The area to watch.
        #[reflect(@Names::Area)]
        area: Id,
    },
    /// The party arrives on a level.
    LevelEntered {
        /// The level to watch.
        #[reflect(@Names::Level)]
        level: Id,
    },
    /// The party arrives in a dungeon from town or another dungeon, or is placed in it.
    DungeonEntered {
        /// The dungeon to watch.
        #[reflect(@Names::Dungeon)]
        dungeon: Id,
    },
    /// The party comes back to town, or is placed in it.
    #[default]
    TownEntered,
    /// A member picks up or is granted an item, in any quantity.
    ItemAcquired {
        /// The item to watch.
        #[reflect(@Names::Item)]
        item: Id,
    },
    /// An encounter ends: once for each monster of this kind that was beaten in it.
    MonsterDefeated {
        /// The kind of monster to watch.
        #[reflect(@Names::Monster)]
        monster: Id,
    },
    /// The party steps out of an area, or leaves it by stairs.
    AreaLeft {
        /// The level that has the area.
        #[reflect(@Names::Level)]
        level: Id,
        /// The area to watch.
        #[reflect(@Names::Area)]
        area: Id,
    },
    /// The party pulls a lever, takes stairs, or uses any other entity that it stands on.
    EntityUsed {
        /// The level that has the entity.
        #[reflect(@Names::Level)]
        level: Id,
        /// The entity to watch.
        #[reflect(@Names::Entity)]
        entity: Id,
    },
    /// The party solves the hex puzzle of an entity.
    PuzzleSolved {
        /// The level that has the entity.
        #[reflect(@Names::Level)]
        level: Id,
        /// The puzzle entity to watch.
        #[reflect(@Names::Entity)]
        entity: Id,
    },
    /// A closed door is opened, by the party or by a consequence.
    DoorOpened {
        /// The level that has the door.
        #[reflect(@Names::Level)]
        level: Id,
        /// The door to watch.
        #[reflect(@Names::Door)]
        door: Id,
    },
    /// An encounter opens.
    EncounterBegan {
        /// Only an encounter with this kind of monster. Without it, any.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[reflect(@Names::Monster)]
        monster: Option<Id>,
    },
    /// An encounter ends.
    EncounterEnded {
        /// Only an encounter with this kind of monster. Without it, any.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[reflect(@Names::Monster)]
        monster: Option<Id>,
        /// Only if it ended this way. Without it, any way.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ending: Option<Ending>,
    },
    /// A member of the party loses the last hit point.
    MemberFell,
    /// The rounds since play began reach a multiple of a number. One action takes one round.
    TimePassed {
        /// The number. A trigger that is not repeatable fires once, after so many.
        #[reflect(@Initial(60.0), @Bounds(1.0, u32::MAX as f64))]
        rounds: u32,
    },
}

impl Pattern {
    /// Whether this pattern answers an event.
    pub fn matches(&self, happening: &Happening) -> bool {
        use Happening as H;
        match (self, happening) {
            (Self::FlagSet { key, value }, H::FlagSet { key: written, value: to }) => {
                key == written && value.as_ref().is_none_or(|value| value == to)
            }
            (Self::AreaEntered { level, area: id }, H::AreaEntered { level: on, area: met })
            | (Self::AreaLeft { level, area: id }, H::AreaLeft { level: on, area: met })
            | (Self::EntityUsed { level, entity: id }, H::EntityUsed { level: on, entity: met })
            | (Self::PuzzleSolved { level, entity: id }, H::PuzzleSolved { level: on, entity: met })
            | (Self::DoorOpened { level, door: id }, H::DoorOpened { level: on, door: met }) => {
                level == on && id == met
            }
            (Self::EncounterBegan { monster }, H::EncounterBegan { monster: met, .. }) => {
                monster.is_none() || monster == met
            }
            (Self::EncounterEnded { monster, ending }, H::EncounterEnded { monster: met, ending: how }) => {
                (monster.is_none() || monster == met) && ending.is_none_or(|ending| ending == *how)
            }
            (Self::MemberFell, H::MemberFell { .. }) => true,
            (Self::TimePassed { rounds }, H::TimePassed { from, to }) => {
                to.checked_div((*rounds).into()) > from.checked_div((*rounds).into())
            }
            (
                Self::LevelEntered { level },
                H::LevelEntered { level: on } | H::DungeonEntered { level: on, .. } | H::TownEntered { level: on },
            ) => level == on,
            (Self::DungeonEntered { dungeon }, H::DungeonEntered { dungeon: entered, .. }) => dungeon == entered,
            (Self::TownEntered, H::TownEntered { .. }) => true,
            (Self::ItemAcquired { item }, H::ItemAcquired { item: acquired, .. }) => item == acquired,
            (Self::MonsterDefeated { monster }, H::MonsterDefeated { monster: defeated }) => monster == defeated,
            _ => false,
        }
    }

    /// Whether an event that it does not match is so like one that it does, that a designer may have
    /// meant it: it is of the same kind, or about something of the same name.
    pub fn nearly_matches(&self, happening: &Happening) -> bool {
        let (subject, second) = happening.subjects();
        let is_alike = match (self, happening) {
            (Self::FlagSet { key, .. }, Happening::FlagSet { key: written, .. }) => {
                text::nearest(key, [written.as_str()]).is_some()
            }
            _ => {
                self.variant_name() == happening.variant_name()
                    || (!self.subject().is_empty() && [Some(subject), second].contains(&Some(self.subject())))
            }
        };
        is_alike && !self.matches(happening)
    }

    /// The name under which the interpreter files it. Every event that it matches has this among
    /// its [`Happening::subjects`].
    pub(crate) fn subject(&self) -> &str {
        match self {
            Self::FlagSet { key: name, .. }
            | Self::AreaEntered { area: name, .. }
            | Self::AreaLeft { area: name, .. }
            | Self::EntityUsed { entity: name, .. }
            | Self::PuzzleSolved { entity: name, .. }
            | Self::DoorOpened { door: name, .. }
            | Self::LevelEntered { level: name }
            | Self::DungeonEntered { dungeon: name }
            | Self::ItemAcquired { item: name }
            | Self::MonsterDefeated { monster: name } => name,
            Self::TownEntered
            | Self::EncounterBegan { .. }
            | Self::EncounterEnded { .. }
            | Self::MemberFell
            | Self::TimePassed { .. } => "",
        }
    }
}

impl Happening {
    pub(crate) fn subjects(&self) -> (&str, Option<&str>) {
        match self {
            Self::FlagSet { key: name, .. }
            | Self::AreaEntered { area: name, .. }
            | Self::AreaLeft { area: name, .. }
            | Self::EntityUsed { entity: name, .. }
            | Self::PuzzleSolved { entity: name, .. }
            | Self::DoorOpened { door: name, .. }
            | Self::LevelEntered { level: name }
            | Self::ItemAcquired { item: name, .. }
            | Self::MonsterDefeated { monster: name } => (name, None),
            Self::DungeonEntered { dungeon, level } => (level, Some(dungeon)),
            Self::TownEntered { level } => (level, Some("")),
            Self::EncounterBegan { .. }
            | Self::EncounterEnded { .. }
            | Self::MemberFell { .. }
            | Self::TimePassed { .. } => ("", None),
        }
    }
}

fn encounter(monster: &Option<Id>) -> String {
    monster.as_ref().map_or("an encounter".to_owned(), |monster| format!("an encounter with {monster}"))
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FlagSet { key, value: Some(value) } => write!(f, "{key} is set to {value}"),
            Self::FlagSet { key, value: None } => write!(f, "{key} is written"),
            Self::AreaEntered { level, area } => write!(f, "the party enters {area} in {level}"),
            Self::LevelEntered { level } => write!(f, "the party arrives in {level}"),
            Self::DungeonEntered { dungeon } => write!(f, "the party enters the dungeon {dungeon}"),
            Self::TownEntered => write!(f, "the party enters town"),
            Self::ItemAcquired { item } => write!(f, "the party gets {item}"),
            Self::MonsterDefeated { monster } => write!(f, "a {monster} is defeated"),
            Self::AreaLeft { level, area } => write!(f, "the party leaves {area} in {level}"),
            Self::EntityUsed { level, entity } => write!(f, "the party uses {entity} in {level}"),
            Self::PuzzleSolved { level, entity } => write!(f, "the party solves {entity} in {level}"),
            Self::DoorOpened { level, door } => write!(f, "{door} in {level} opens"),
            Self::EncounterBegan { monster } => write!(f, "{} begins", encounter(monster)),
            Self::EncounterEnded { monster, ending } => {
                let how = ending.map_or("ends", |ending| match ending {
                    Ending::Won => "is won",
                    Ending::Fled => "is fled from",
                    Ending::Lost => "is lost",
                    Ending::CalledOff => "is called off",
                });
                write!(f, "{} {how}", encounter(monster))
            }
            Self::MemberFell => write!(f, "a member falls"),
            Self::TimePassed { rounds: 1 } => write!(f, "a round has passed"),
            Self::TimePassed { rounds } => write!(f, "{rounds} rounds have passed"),
        }
    }
}
