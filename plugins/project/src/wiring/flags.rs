//! The table of flags: for each its starting value, its writers and its readers.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use barrow_crawl::{Entity, EntityKind};
use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_engine::path::Step;
use barrow_triggers::{Condition, Consequence, FlagValue, Pattern};

use super::{Part, Site};
use crate::Compiled;

/// How a flag is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Written {
    /// With this value.
    Value(FlagValue),
    /// By adding this much.
    Added(i64),
    /// By a lever: true and false in turn.
    Toggled,
}

impl Written {
    pub(super) fn by(part: Part<'_>) -> Option<(&Id, Self)> {
        match part {
            Part::Consequence(Consequence::SetFlag { key, value }) => Some((key, Self::Value(value.clone()))),
            Part::Consequence(Consequence::AddToFlag { key, amount }) => Some((key, Self::Added(*amount))),
            Part::QuestFlag(flag) => Some((flag, Self::Value(FlagValue::Bool(true)))),
            Part::Entity(Entity { kind: EntityKind::Puzzle { flag, .. }, .. }) => {
                Some((flag, Self::Value(FlagValue::Bool(true))))
            }
            Part::Entity(Entity { kind: EntityKind::Lever { flag }, .. }) => Some((flag, Self::Toggled)),
            _ => None,
        }
    }

    /// The values that it may leave in the flag.
    pub fn values(&self) -> RangeInclusive<FlagValue> {
        match self {
            Self::Value(value) => value.clone()..=value.clone(),
            Self::Added(_) => FlagValue::Int(i64::MIN)..=FlagValue::Int(i64::MAX),
            Self::Toggled => FlagValue::Bool(false)..=FlagValue::Bool(true),
        }
    }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(value) => write!(f, "sets it to {value}"),
            Self::Added(amount) => write!(f, "adds {amount} to it"),
            Self::Toggled => f.write_str("sets it to true and false in turn"),
        }
    }
}

/// How a flag is read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Read {
    /// A pattern waits for a write of this value, or of any.
    Awaited(Option<FlagValue>),
    /// A condition compares it with this value.
    Equals(FlagValue),
    /// A condition asks for at least this number.
    AtLeast(i64),
    /// A field of one of the project's own entity types names it, for the designer's own game.
    Field,
}

impl Read {
    fn by(part: Part<'_>) -> Option<(&Id, Self)> {
        match part {
            Part::Pattern(Pattern::FlagSet { key, value }) => Some((key, Self::Awaited(value.clone()))),
            Part::Condition(Condition::FlagEquals { key, value }, _) => Some((key, Self::Equals(value.clone()))),
            Part::Condition(Condition::FlagAtLeast { key, value }, _) => Some((key, Self::AtLeast(*value))),
            _ => None,
        }
    }
}

impl fmt::Display for Read {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Awaited(None) => f.write_str("waits for any write"),
            Self::Awaited(Some(value)) => write!(f, "waits for {value}"),
            Self::Equals(value) => write!(f, "asks whether it is {value}"),
            Self::AtLeast(value) => write!(f, "asks whether it is at least {value}"),
            Self::Field => f.write_str("names it in a field"),
        }
    }
}

/// All that a project says of one flag.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Flag {
    /// Its starting value.
    pub start: Option<FlagValue>,
    /// What writes it.
    pub writers: Vec<(Site, Written)>,
    /// What reads it.
    pub readers: Vec<(Site, Read)>,
}

impl Compiled {
    /// Every flag that has a starting value, a writer or a reader.
    pub fn flags(&self) -> BTreeMap<Id, Flag> {
        let stamped = self.generated.values().flat_map(|map| &map.wiring.flags);
        let starts =
            stamped.filter_map(|(key, start)| Some((key, start.as_ref()?))).chain(&self.project.manifest.flags);
        let mut flags: BTreeMap<Id, Flag> =
            starts.map(|(key, start)| (key.clone(), Flag { start: Some(start.clone()), ..Flag::default() })).collect();
        self.each_part(&mut |site, part| {
            if let Some((key, written)) = Written::by(part) {
                flags.entry(key.clone()).or_default().writers.push((site.clone(), written));
            } else if let Some((key, read)) = Read::by(part) {
                flags.entry(key.clone()).or_default().readers.push((site.clone(), read));
            }
        });
        for used in self.uses.iter().filter(|used| used.name.kind == Names::Flag && used.owner == "Custom") {
            if let Some(Step::Name(entity)) = used.path.get(1) {
                let site = Site { path: used.path.clone(), ..Site::of_entity(&used.doc.id, entity) };
                flags.entry(used.name.id.clone()).or_default().readers.push((site, Read::Field));
            }
        }
        // A field in which no flag is chosen yet names none.
        flags.remove("");
        flags
    }
}
