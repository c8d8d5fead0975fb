//! Starting play somewhere else than at the start, to try one spot.

use std::collections::BTreeMap;

use barrow_crawl::{Carried, Entity, EntityKind};
use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_triggers::FlagValue;
use serde::{Deserialize, Serialize};

use crate::{Compiled, Project};

/// Where play begins, and with what.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayFrom {
    /// The level.
    pub level: Id,
    /// The cell.
    pub at: Cell,
    /// How many of each item the first member carries, beyond the usual.
    pub items: BTreeMap<Id, u32>,
    /// Starting values in place of the project's.
    pub flags: BTreeMap<Id, FlagValue>,
}

impl PlayFrom {
    /// A copy of a project that begins this way. It is an ordinary project, so a recording of it
    /// carries the chosen start, and giving the items and flags sets off no trigger.
    pub fn project(&self, compiled: &Compiled) -> Project {
        let mut project = compiled.project.clone();
        let manifest = &mut *project.manifest;
        manifest.start = self.level.clone();
        manifest.flags.extend(self.flags.clone());
        let carried = self.items.iter().filter(|(item, count)| **count > 0 && manifest.items.contains_key(*item));
        let carried: Vec<_> = carried.map(|(item, count)| Carried { item: item.clone(), quantity: *count }).collect();
        manifest.party.iter_mut().take(1).for_each(|first| first.items.extend(carried.clone()));
        if let Some((level, played)) = project.levels.get_mut(&self.level).zip(compiled.levels.get(&self.level)) {
            // Stairs may lead to the old start, so it stays, as a marker.
            for (id, start) in played.entities.iter().filter(|(_, entity)| entity.kind == EntityKind::Start) {
                level.entities.entry(id.clone()).or_insert_with(|| start.clone()).kind = EntityKind::Marker;
            }
            let id =
                (1..).map(|number| Id::from(format!("cursor_{number}"))).find(|id| !played.entities.contains_key(id));
            level.entities.insert(id.unwrap_or_default(), Entity::new(self.at, EntityKind::Start).into());
        }
        project
    }
}
