//! The triggers that are only there to be stamped.

use std::collections::{BTreeMap, BTreeSet};

use barrow_crawl::EntityKind;
use barrow_engine::Id;
use barrow_procgen::passes::{Stairs, Stamp};
use barrow_procgen::{AnyPass, Need};

use crate::Project;

impl Project {
    /// The enabled passes that generated levels run, through sub-pipelines too.
    fn passes_in_use(&self) -> Vec<&AnyPass> {
        let used = self.levels.values().filter_map(|level| Some(level.generated.as_ref()?.pipeline.clone()));
        let (mut waiting, mut seen, mut passes) = (Vec::from_iter(used), BTreeSet::new(), Vec::new());
        while let Some(id) = waiting.pop() {
            let Some(pipeline) = self.pipelines.get(&id).filter(|_| seen.insert(id.clone())) else { continue };
            waiting.extend(
                pipeline.needs().filter_map(|need| if let Need::Pipeline(id) = need { Some(id) } else { None }),
            );
            passes.extend(pipeline.passes.iter().filter(|entry| entry.enabled).map(|entry| &entry.pass));
        }
        passes
    }

    /// The triggers that are played only as stamps' copies, each with its prefab. A prefab that play starts on, or
    /// that stairs lead to, is a level in its own right as well, and keeps its triggers.
    pub fn prefab_triggers(&self) -> BTreeMap<Id, Id> {
        let passes = self.passes_in_use();
        let stamps = passes.iter().filter(|pass| pass.downcast_ref::<Stamp>().is_some());
        let needs = stamps.flat_map(|stamp| stamp.needs());
        let prefabs =
            BTreeSet::from_iter(needs.filter_map(|need| if let Need::Level(id) = need { Some(id) } else { None }));
        if prefabs.is_empty() {
            return BTreeMap::new();
        }
        let mut entered = BTreeSet::from([&self.manifest.start]);
        entered.extend(passes.iter().filter_map(|pass| Some(&pass.downcast_ref::<Stairs>()?.level)));
        for (id, level) in self.levels.iter() {
            entered.extend(level.entities.values().filter_map(|entity| match &entity.kind {
                EntityKind::Stairs(stairs) if stairs.level != *id => Some(&stairs.level),
                _ => None,
            }));
        }
        let (mut stamped, mut played) = (BTreeMap::new(), BTreeSet::new());
        for prefab in &prefabs {
            let triggers = self.painted(prefab).into_iter().flat_map(|painted| painted.wiring.triggers);
            match entered.contains(prefab) {
                true => played.extend(triggers.map(|trigger| trigger.id)),
                false => stamped.extend(triggers.map(|trigger| (trigger.id, prefab.clone()))),
            }
        }
        stamped.retain(|trigger, _| !played.contains(trigger));
        stamped
    }
}
