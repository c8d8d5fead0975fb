//! What a project hands to a pipeline.

use barrow_engine::Id;
use barrow_engine::shared::Shared;
use barrow_procgen::{Need, Painted, Pipeline, Sources, Story, Wiring};

use crate::Project;

impl Project {
    /// The kinds of terrain, and the levels and pipelines that a pipeline reads, through its
    /// sub-pipelines too. An edit to anything else leaves the result equal.
    pub fn sources_for(&self, pipeline: &Pipeline) -> Sources {
        let mut sources = Sources { terrain: Shared::new(self.manifest.terrain.clone()), ..Sources::default() };
        let mut waiting = Vec::from_iter(pipeline.needs());
        while let Some(need) = waiting.pop() {
            match need {
                Need::Level(id) if !sources.levels.contains_key(&id) => {
                    sources.levels.extend(self.painted(&id).map(|level| (id, level)));
                }
                Need::Pipeline(id) if !sources.pipelines.contains_key(&id) => {
                    let Some(inner) = self.pipelines.get(&id) else { continue };
                    waiting.extend(inner.needs());
                    sources.pipelines.insert(id, inner.clone());
                }
                Need::Story => sources.story = self.story().into(),
                _ => {}
            }
        }
        sources
    }

    fn story(&self) -> Story {
        let (manifest, stamped) = (&self.manifest, self.prefab_triggers());
        let triggers = self.all_triggers().map(|(_, _, trigger)| trigger);
        Story {
            party: manifest.party.clone(),
            flags: manifest.flags.clone(),
            items: manifest.items.clone(),
            monsters: manifest.monsters.clone(),
            puzzles: (*self.puzzles).clone(),
            triggers: triggers.filter(|trigger| !stamped.contains_key(&trigger.id)).cloned().collect(),
            quests: manifest.quests.clone(),
            dungeons: self.levels.iter().map(|(id, level)| (id.clone(), level.dungeon.clone())).collect(),
        }
    }

    pub(crate) fn painted(&self, id: &Id) -> Option<Painted> {
        let level = self.levels.get(id)?;
        let (terrain, areas, entities) = (level.terrain.clone(), level.areas.clone(), level.entities.clone());
        let triggers = self.all_triggers().map(|(_, _, trigger)| trigger);
        let wiring = Wiring::of(id, &entities, triggers, &self.manifest.flags);
        Some(Painted { terrain, areas, entities, wiring })
    }
}
