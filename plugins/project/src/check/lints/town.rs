//! Monsters that are spawned where there are no fights.

use std::collections::BTreeMap;

use barrow_crawl::Consequence;
use barrow_engine::{Id, path};
use barrow_triggers::Pattern;

use super::Lint;
use crate::Compiled;
use crate::wiring::{Flag, Site, Subject, Wired, Wiring};

pub(super) fn check(compiled: &Compiled, wiring: &Wiring, flags: &BTreeMap<Id, Flag>) -> Vec<Lint> {
    let is_town = |level: &Id| compiled.levels.get(level).is_some_and(|level| level.dungeon.is_none());
    let is_in_town = |site: &Site| matches!(&site.owner, Subject::Entity { level, .. } if is_town(level));
    let comes_in_town = |when: &Pattern| match when {
        Pattern::TownEntered => true,
        Pattern::AreaEntered { level, .. } | Pattern::LevelEntered { level } => is_town(level),
        Pattern::FlagSet { key, .. } => flags
            .get(key)
            .is_some_and(|flag| !flag.writers.is_empty() && flag.writers.iter().all(|(site, _)| is_in_town(site))),
        _ => false,
    };
    let lint = |Wired { trigger, site, .. }: &Wired| {
        let mut in_place =
            trigger.consequences.iter().take_while(|deed| !matches!(deed, Consequence::PlaceParty { .. }));
        let position = in_place.position(super::cascades::is_spawn).filter(|_| comes_in_town(&trigger.when))?;
        let place = Site { path: [site.path.clone(), path!["consequences", position]].concat(), ..site.clone() };
        let message = format!("{} fires in town, where there are no fights, so this spawn will be dropped", site.owner);
        Some(Lint::new("spawn_in_town", place, message, "give the level a dungeon in its inspector"))
    };
    wiring.triggers.iter().filter_map(lint).collect()
}
