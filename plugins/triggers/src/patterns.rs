//! Every pattern, one entry each: its fields, its sentence, what it matches, and the event of the same name.

use barrow_engine::Id;
use barrow_engine::meta::{Bounds, Initial, Names};

use crate::pattern::patterns;
use crate::{Ending, FlagValue, counted};

fn encounter(monster: &Option<Id>) -> String {
    monster.as_ref().map_or("an encounter".to_owned(), |monster| format!("an encounter with {monster}"))
}

patterns! {
    |names|

    /// A flag is written, even with the value that it had.
    FlagSet {
        /// The flag to watch.
        #[reflect(@Names::Flag)]
        key: Id,
        /// Only writes of this value. Without it, every write.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        value: Option<FlagValue>,
    } => {
        says: match value {
            Some(value) => format!("{key} is set to {value}"),
            None => format!("{key} is written"),
        },
        subject: key,
        matches: Happening::FlagSet { key: written, value: to }
            if key == written && value.as_ref().is_none_or(|value| value == to),
        /// A flag was written.
        event { key: Id, value: FlagValue } => {
            tells: format!("The flag {key} is now {value}."),
            subjects: [key],
        }
    }

    /// The party steps into an area from outside it.
    AreaEntered {
        /// The level that has the area.
        #[reflect(@Names::Level)]
        level: Id,
        /// The area to watch.
        #[reflect(@Names::Area)]
        area: Id,
    } => {
        says: format!("the party enters {area} in {level}"),
        subject: area,
        matches: Happening::AreaEntered { level: on, area: met } if level == on && area == met,
        /// The party came into an area from outside it.
        event { level: Id, area: Id } => {
            tells: format!("Entered the area {area} in {level}."),
            subjects: [area],
        }
    }

    /// The party arrives on a level.
    LevelEntered {
        /// The level to watch.
        #[reflect(@Names::Level)]
        level: Id,
    } => {
        says: format!("the party arrives in {level}"),
        subject: level,
        matches: Happening::LevelEntered { level: on }
            | Happening::DungeonEntered { level: on, .. }
            | Happening::TownEntered { level: on } if level == on,
        /// The party came to another level of the same dungeon, or of town.
        event { level: Id } => {
            tells: format!("Entered the level {level}."),
            subjects: [level],
        }
    }

    /// The party arrives in a dungeon from town or another dungeon, or is placed in it.
    DungeonEntered {
        /// The dungeon to watch.
        #[reflect(@Names::Dungeon)]
        dungeon: Id,
    } => {
        says: format!("the party enters the dungeon {dungeon}"),
        subject: dungeon,
        matches: Happening::DungeonEntered { dungeon: entered, .. } if dungeon == entered,
        /// The party arrived in a dungeon, on this level.
        event { dungeon: Id, level: Id } => {
            tells: format!("Entered the dungeon {dungeon}, in {level}."),
            subjects: [level, dungeon],
        }
    }

    /// The party comes back to town, or is placed in it.
    #[default]
    TownEntered => {
        says: "the party enters town",
        subject: "",
        matches: Happening::TownEntered { .. },
        /// The party arrived in town, on this level.
        event { level: Id } => {
            tells: format!("Entered town, in {level}."),
            subjects: [level, ""],
        }
    }

    /// A member picks up or is granted an item, in any quantity.
    ItemAcquired {
        /// The item to watch.
        #[reflect(@Names::Item)]
        item: Id,
    } => {
        says: format!("the party gets {item}"),
        subject: item,
        matches: Happening::ItemAcquired { item: acquired, .. } if item == acquired,
        /// A member, by place in the marching order, picked up or was granted an item.
        event { item: Id, quantity: u32, member: usize } => {
            tells: format!("{} gets {}.", names.member(*member), counted(*quantity, names.item(item))),
            subjects: [item],
        }
    }

    /// An encounter ends: once for each monster of this kind that was beaten in it.
    MonsterDefeated {
        /// The kind of monster to watch.
        #[reflect(@Names::Monster)]
        monster: Id,
    } => {
        says: format!("a {monster} is defeated"),
        subject: monster,
        matches: Happening::MonsterDefeated { monster: defeated } if monster == defeated,
        /// An encounter ended with this monster beaten.
        event { monster: Id } => {
            tells: format!("Defeated a {monster}."),
            subjects: [monster],
        }
    }

    /// The party steps out of an area, or leaves it by stairs.
    AreaLeft {
        /// The level that has the area.
        #[reflect(@Names::Level)]
        level: Id,
        /// The area to watch.
        #[reflect(@Names::Area)]
        area: Id,
    } => {
        says: format!("the party leaves {area} in {level}"),
        subject: area,
        matches: Happening::AreaLeft { level: on, area: met } if level == on && area == met,
        /// The party went out of an area.
        event { level: Id, area: Id } => {
            tells: format!("Left the area {area} in {level}."),
            subjects: [area],
        }
    }

    /// The party pulls a lever, takes stairs, or uses any other entity that it stands on.
    EntityUsed {
        /// The level that has the entity.
        #[reflect(@Names::Level)]
        level: Id,
        /// The entity to watch.
        #[reflect(@Names::Entity)]
        entity: Id,
    } => {
        says: format!("the party uses {entity} in {level}"),
        subject: entity,
        matches: Happening::EntityUsed { level: on, entity: met } if level == on && entity == met,
        /// The party used an entity.
        event { level: Id, entity: Id } => {
            tells: format!("Used {entity} in {level}."),
            subjects: [entity],
        }
    }

    /// The party solves the hex puzzle of an entity.
    PuzzleSolved {
        /// The level that has the entity.
        #[reflect(@Names::Level)]
        level: Id,
        /// The puzzle entity to watch.
        #[reflect(@Names::Entity)]
        entity: Id,
    } => {
        says: format!("the party solves {entity} in {level}"),
        subject: entity,
        matches: Happening::PuzzleSolved { level: on, entity: met } if level == on && entity == met,
        /// The party solved the hex puzzle of an entity.
        event { level: Id, entity: Id } => {
            tells: "The puzzle is solved.",
            subjects: [entity],
        }
    }

    /// A closed door is opened, by the party or by a consequence.
    DoorOpened {
        /// The level that has the door.
        #[reflect(@Names::Level)]
        level: Id,
        /// The door to watch.
        #[reflect(@Names::Door)]
        door: Id,
    } => {
        says: format!("{door} in {level} opens"),
        subject: door,
        matches: Happening::DoorOpened { level: on, door: met } if level == on && door == met,
        /// A closed door became open.
        event { level: Id, door: Id } => {
            tells: format!("The door {door} in {level} has opened."),
            subjects: [door],
        }
    }

    /// An encounter opens.
    EncounterBegan {
        /// Only an encounter with this kind of monster. Without it, any.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[reflect(@Names::Monster)]
        monster: Option<Id>,
    } => {
        says: format!("{} begins", encounter(monster)),
        subject: "",
        matches: Happening::EncounterBegan { monster: met, .. } if monster.is_none() || monster == met,
        /// An encounter opened with this many foes of this name. Rival adventurers are no kind of monster.
        event { monster: Option<Id>, foe: Id, count: usize } => {
            tells: format!("A fight begins: {}.", counted(*count as u64, foe)),
            subjects: [""],
        }
    }

    /// An encounter ends.
    EncounterEnded {
        /// Only an encounter with this kind of monster. Without it, any.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[reflect(@Names::Monster)]
        monster: Option<Id>,
        /// Only if it ended this way. Without it, any way.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ending: Option<Ending>,
    } => {
        says: format!("{} {}", encounter(monster), match ending {
            None => "ends",
            Some(Ending::Won) => "is won",
            Some(Ending::Fled) => "is fled from",
            Some(Ending::Lost) => "is lost",
            Some(Ending::CalledOff) => "is called off",
        }),
        subject: "",
        matches: Happening::EncounterEnded { monster: met, ending: how }
            if (monster.is_none() || monster == met) && ending.is_none_or(|ending| ending == *how),
        /// An encounter is over.
        event { monster: Option<Id>, ending: Ending } => {
            tells: match ending {
                Ending::Won => "The fight is won.",
                Ending::Fled => "The party flees.",
                Ending::Lost => "The fight is lost.",
                Ending::CalledOff => "The fight is over.",
            },
            subjects: [""],
        }
    }

    /// A member of the party loses the last hit point.
    MemberFell => {
        says: "a member falls",
        subject: "",
        matches: Happening::MemberFell { .. },
        /// A member, by place in the marching order, lost the last hit point.
        event { member: usize } => {
            tells: format!("{} falls.", names.member(*member)),
            subjects: [""],
        }
    }

    /// The rounds since play began reach a multiple of a number. One action takes one round.
    TimePassed {
        /// The number. A trigger that is not repeatable fires once, after so many.
        #[reflect(@Initial(60.0), @Bounds(1.0, u32::MAX as f64))]
        rounds: u32,
    } => {
        says: if *rounds == 1 { "a round has passed".to_owned() } else { format!("{rounds} rounds have passed") },
        subject: "",
        matches: Happening::TimePassed { from, to }
            if to.checked_div((*rounds).into()) > from.checked_div((*rounds).into()),
        /// The count of rounds went from one number to another.
        event { from: u64, to: u64 } => {
            tells: format!("It is now round {to}."),
            subjects: [""],
        }
    }

    /// A timer runs out. This is how consequences are delayed.
    TimerEnded {
        /// The timer.
        #[reflect(@Names::Timer)]
        timer: Id,
    } => {
        says: format!("the timer {timer} ends"),
        subject: timer,
        matches: Happening::TimerEnded { timer: ended } if timer == ended,
        /// A timer ran out, or a consequence ended it.
        event { timer: Id } => {
            tells: format!("The timer {timer} has ended."),
            subjects: [timer],
        }
    }
}
