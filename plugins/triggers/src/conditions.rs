//! Every condition that has no parts, one entry each: its fields, its sentence, when it holds, and what it found.

use barrow_engine::Id;
use barrow_engine::meta::{Initial, Names, is_default};

use crate::condition::conditions;
use crate::{DoorIs, Facts, FlagValue};

fn value_of(key: &Id, facts: &(impl Facts + ?Sized)) -> String {
    facts.flag(key).map_or_else(|| format!("{key} has no value"), |value| format!("{key} = {value}"))
}

conditions! {
    |facts, holds|

    /// Some member carries an item.
    HasItem {
        /// The item to look for.
        #[reflect(@Names::Item)]
        item: Id,
        /// On a gate: each success uses one up.
        #[serde(default, skip_serializing_if = "is_default")]
        consumes: bool,
    } => {
        says: if *consumes { format!("the party gives up one {item}") } else { format!("the party has {item}") },
        holds: facts.has_item(item),
        found: if holds { format!("{item} is carried") } else { format!("nobody carries {item}") },
    }

    /// A flag holds exactly this value. One that was never written equals nothing, not even false.
    FlagEquals {
        /// The flag to read.
        #[reflect(@Names::Flag)]
        key: Id,
        /// The value that it must hold.
        value: FlagValue,
    } => {
        says: format!("{key} is {value}"),
        holds: facts.flag(key) == Some(value),
        found: value_of(key, facts),
    }

    /// A flag holds a whole number that is at least this.
    FlagAtLeast {
        /// The flag to read.
        #[reflect(@Names::Flag)]
        key: Id,
        /// The least number that passes.
        #[reflect(@Initial(1.0))]
        value: i64,
    } => {
        says: format!("{key} is at least {value}"),
        holds: matches!(facts.flag(key), Some(FlagValue::Int(held)) if held >= value),
        found: value_of(key, facts),
    }

    /// Some member is under a timed effect, such as a lit torch.
    EffectActive {
        /// The effect to look for.
        #[reflect(@Names::Effect)]
        kind: Id,
    } => {
        says: format!("{kind} is active"),
        holds: facts.effect_active(kind),
        found: if holds { format!("a member is under {kind}") } else { format!("nobody is under {kind}") },
    }

    /// A door is open, closed, locked, stuck or secret.
    DoorIs {
        /// The level that has the door.
        #[reflect(@Names::Level)]
        level: Id,
        /// The door to look at.
        #[reflect(@Names::Door)]
        door: Id,
        /// What it must be.
        #[serde(default)]
        state: DoorIs,
    } => {
        says: format!("{door} in {level} is {state}"),
        holds: facts.door_is(level, door, *state),
        found: if holds { format!("{door} is {state}") } else { format!("{door} is not {state}") },
    }

    /// The members together carry at least so many coins.
    CoinsAtLeast {
        /// The least number that passes.
        #[reflect(@Initial(10.0))]
        amount: u32,
    } => {
        says: format!("the party has at least {amount} coins"),
        holds: facts.coins() >= u64::from(*amount),
        found: format!("the party has {} coins", facts.coins()),
    }

    /// The party is on a level.
    OnLevel {
        /// The level.
        #[reflect(@Names::Level)]
        level: Id,
    } => {
        says: format!("the party is in {level}"),
        holds: facts.level() == level,
        found: format!("the party is in {}", facts.level()),
    }

    /// The party stands in an area.
    InArea {
        /// The level that has the area.
        #[reflect(@Names::Level)]
        level: Id,
        /// The area.
        #[reflect(@Names::Area)]
        area: Id,
    } => {
        says: format!("the party is in {area} in {level}"),
        holds: facts.level() == level && facts.in_area(area),
        found: if holds {
            format!("the party is in {area}")
        } else {
            format!("the party is elsewhere, in {}", facts.level())
        },
    }

    /// A timer has been started, and has neither ended nor been cancelled.
    TimerRunning {
        /// The timer.
        #[reflect(@Names::Timer)]
        timer: Id,
    } => {
        says: format!("the timer {timer} is running"),
        holds: facts.timer_runs(timer),
        found: format!("{timer} is {}running", if holds { "" } else { "not " }),
    }
}
