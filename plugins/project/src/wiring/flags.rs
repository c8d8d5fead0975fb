//! The table of flags: for each its starting value, its writers and its readers.

use std::collections::BTreeMap;
use std::fmt;

use barrow_crawl::{Upshot, Written};
use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_engine::path::Step;
use barrow_triggers::{Condition, FlagValue, Pattern};

use super::{Part, Site, Subject};
use crate::{Compiled, DocKind};

/// The flags that a part writes, and how.
fn written_by(part: Part<'_>) -> impl Iterator<Item = (&Id, Written)> {
    part.upshots().into_iter().filter_map(|upshot| match upshot {
        Upshot::Writes(key, written) => Some((key, written)),
        _ => None,
    })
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
    /// A field of one of the project's own entity types names it, or a parameter of an animation graph.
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
        let starts = self.content.flags.iter();
        let mut flags: BTreeMap<Id, Flag> =
            starts.map(|(key, start)| (key.clone(), Flag { start: Some(start.clone()), ..Flag::default() })).collect();
        self.each_part(&mut |site, part| {
            for (key, written) in written_by(part) {
                flags.entry(key.clone()).or_default().writers.push((site.clone(), written));
            }
            if let Some((key, read)) = Read::by(part) {
                flags.entry(key.clone()).or_default().readers.push((site.clone(), read));
            }
        });
        for used in self.uses.iter().filter(|used| used.name.kind == Names::Flag && used.owner == "Custom") {
            if let Some(Step::Name(entity)) = used.path.get(1) {
                let site = Site { path: used.path.clone(), ..Site::of_entity(&used.doc.id, entity) };
                flags.entry(used.name.id.clone()).or_default().readers.push((site, Read::Field));
            }
        }
        for used in self.uses.iter().filter(|used| used.name.kind == Names::Flag && used.doc.kind == DocKind::Animation)
        {
            let owner = Subject::Animation { graph: used.doc.id.clone(), state: None };
            let site = Site { doc: used.doc.clone(), path: used.path.clone(), owner };
            flags.entry(used.name.id.clone()).or_default().readers.push((site, Read::Field));
        }
        // A field in which no flag is chosen yet names none.
        flags.remove("");
        flags
    }
}
